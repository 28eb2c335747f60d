// Judges a line of a function by the coverage of the block that holds it.

#include "LineVerdict.h"
#include <set>

namespace impact {

static constexpr StringRef BranchingWords[] = {"if",     "for",   "while",
                                               "switch", "catch", "goto"};

static bool hasIfConstexpr(const Symbol &Function, const LexedFile &Text) {
  for (TokenId Id = Text.find(Function.Pieces[0].Begin),
               End = Text.find(Function.Pieces[0].End);
       Id < End; ++Id)
    if (Text[Id].Text == "if" && Text[Id + 1].Text == "constexpr")
      return true;
  return false;
}

/// Whether the pieces of \p Function are coarser than its branches. That is so
/// with labels, in coroutines, and for `if constexpr`.
static bool hasUndividedBranches(const Symbol &Function,
                                 const LexedFile &Text) {
  const Piece &Body = Function.Pieces[0];
  return Function.Pieces.size() == 1
             ? Text.hasAny(Text.find(Body.Begin), Text.find(Body.End),
                           BranchingWords)
             : hasIfConstexpr(Function, Text);
}

/// Returns the tests that entered the coverage region of \p Was that begins at
/// \p Begin, or the function itself if there is no such region.
static TestSet testsFrom(const CodeDependents &Coverage, const Symbol &Was,
                         Position Begin) {
  Symbol Divided{.File = Was.File,
                 .LinkNames = Was.LinkNames,
                 .Pieces = {{.Begin = Was.Pieces[0].Begin}, {.Begin = Begin}}};
  return Coverage.testsRunning(Divided, 1);
}

/// Returns the tests that entered the innermost coverage region at \p Where in
/// the recorded function \p Was.
static TestSet testsInRegion(const CodeDependents &Coverage, const Symbol &Was,
                             Position Where) {
  const Region *Inner = nullptr;
  for (const Function *Compiled : Coverage.Counts.functionsOf(Was))
    for (const Region &Each : Compiled->Regions)
      if (!Each.ExpandedAt.Line && Each.Kind != RegionKind::Gap &&
          Each.Begin <= Where && Where < Each.End &&
          (!Inner || Inner->Begin < Each.Begin ||
           (Inner->Begin == Each.Begin && Each.End < Inner->End)))
        Inner = &Each;
  if (!Inner)
    return Coverage.testsRunning(Was, 0);
  if (Inner->Kind == RegionKind::Skipped)
    return {};
  return testsFrom(Coverage, Was, Inner->Begin);
}

/// Returns the tests that ran a piece of \p Was, going by coverage that has
/// only lines. Its first statement stands for the piece.
static TestSet testsInLines(VersionPair &Versions, const Symbol &Was,
                            uint32_t Piece) {
  const CodeDependents &Coverage = Versions.Code.Recorded;
  const LexedFile &Text = Versions.tokens(Recorded, Was.File);
  TokenId First = Text.find(Was.Pieces[Piece].Begin);
  First += Text[First].Text == "{";
  Symbol Part{.File = Was.File,
              .Lines = {Text[First].Begin.Line, Was.Pieces[Piece].End.Line}};
  if (Piece == 0 || Coverage.Counts.lineBlocksOf(Part).empty())
    return Versions.testsRunning(Was, Piece);
  return Coverage.testsRunning(Part, 0);
}

namespace {

/// Where in a recorded piece some tokens lie, or what they took the place of.
struct RecordedPlace {
  TokenId Token = NoToken;
  /// The first token of a block within the piece that holds them all, such as
  /// an arm.
  TokenId Block = NoToken;
  /// Whether an arm around them is new, or has another condition.
  bool IsRedirected = false;
};

/// Which piece a token is judged by.
enum class Owner : uint8_t {
  /// The piece that holds it, if that has changed.
  Piece,
  /// The piece above that one, if it has changed.
  Parent,
  /// The piece that holds it, even if only the way into that has changed.
  Entrance,
};

/// Judges the tokens of one line.
class TokenJudge {
public:
  /// \p EditedArm is the arm that holds all that has changed on \p Line, or
  /// null.
  TokenJudge(const ChangedLine &Line, const Arm *EditedArm)
      : Line(Line), EditedArm(EditedArm), Versions(Line.Versions),
        Text(Line.text()), Coverage(Versions.Code.Recorded),
        IsOnlyLaidOut(Line.isOnlyLaidOutAnew()) {
    for (const Symbol *S : Line.file().Symbols)
      if (S->Kind == SymbolKind::Function && S->Pieces[0].Begin.Line &&
          S->Lines.overlaps({Line.Number, Line.Number}))
        Functions.push_back(S);
  }

  /// Returns the worst verdict among \p Tokens, or the best if the line is
  /// removed.
  LineVerdict judge(ArrayRef<TokenId> Tokens, Owner By = Owner::Piece) {
    LineVerdict All;
    std::set<std::pair<const Symbol *, uint32_t>> Done;
    for (TokenId Id : Tokens) {
      LineVerdict Best;
      for (const Symbol *Form : functionsAt(Text[Id].Begin)) {
        uint32_t Piece = pieceAt(*Form, Text[Id].Begin);
        if (By == Owner::Parent)
          Piece = Form->Pieces[Piece].Parent;
        if (Versions.isIgnored(*Form) || !Done.emplace(Form, Piece).second)
          continue;
        LineVerdict Own = Line.In == Recorded
                              ? judgeRecorded(*Form, Piece, Id, By)
                              : judgeEdited(*Form, Piece, Id, By);
        Own.Subjects = {Form};
        Best.addAlternative(Own);
      }
      if (Line.IsRemoved)
        All.addAlternative(Best);
      else
        All.addPart(Best);
    }
    return All;
  }

  bool isInBody(TokenId Id) const {
    return llvm::any_of(Functions, [&](const Symbol *S) {
      return S->Pieces[0].Begin <= Text[Id].Begin &&
             Text[Id].Begin <= S->Pieces[0].End;
    });
  }

private:
  /// Returns the instantiations of the innermost function whose body holds
  /// \p Where, or else of the function whose body comes next.
  std::vector<const Symbol *> functionsAt(Position Where) const {
    std::optional<Position> Around, Next;
    for (const Symbol *S : Functions)
      if (const Piece &Body = S->Pieces[0]; Where < Body.Begin)
        Next = std::min(Next.value_or(Body.Begin), Body.Begin);
      else if (Where <= Body.End)
        Around = std::max(Around.value_or(Body.Begin), Body.Begin);
    std::vector<const Symbol *> Forms;
    for (const Symbol *S : Functions)
      if (S->Pieces[0].Begin == (Around ? Around : Next))
        Forms.push_back(S);
    return Forms;
  }

  /// Judges a token of the baseline's function \p Was.
  LineVerdict judgeRecorded(const Symbol &Was, uint32_t Piece, TokenId Id,
                            Owner By) {
    ArrayRef<const Symbol *> Others = Versions.counterparts(Recorded, Was);
    for (const Symbol *Edited : Others) {
      if (By == Owner::Entrance)
        break;
      ArrayRef<PieceOrigin> Origins = Versions.origins(Was, *Edited);
      if (IsOnlyLaidOut) {
        const PieceOrigin &Origin = Origins[pieceOfPartner(*Edited, Id)];
        if (Origin.Piece == Piece && !Origin.IsNew)
          return {};
      }
      for (const PieceOrigin &Origin : Origins)
        if (Origin.Piece == Piece && Origin.IsSame && !isDiscarded(Was, Id))
          return {};
    }
    TokenId Block = By == Owner::Entrance ? *Line.tokens().begin()
                    : EditedArm           ? EditedArm->Operator + 1
                                          : NoToken;
    LineVerdict Result = judgeByCoverage(Was, {Piece}, {Id, Block});
    // A function that is gone needs no test.
    if (Line.IsRemoved && Others.empty() && !Result.isTested())
      return {};
    return Result;
  }

  /// Judges a token of \p Edited, which the baseline lacks or has otherwise.
  LineVerdict judgeEdited(const Symbol &Edited, uint32_t Piece, TokenId Id,
                          Owner By) {
    ArrayRef<const Symbol *> Before = Versions.counterparts(Other, Edited);
    if (Before.empty() && !Line.IsRemoved) {
      // Recorded code can use a new function if it replaces one of a library.
      std::vector<const SymbolChange *> Defined = Versions.changesTo(Edited);
      llvm::erase_if(Defined, std::mem_fn(&SymbolChange::Old));
      return LineVerdict::of(Versions.testsReachedBy(std::move(Defined)),
                             HunkVerdict::Reached, Basis::Declaration);
    }
    LineVerdict Best;
    for (const Symbol *Was : Before) {
      PieceOrigin Origin = Versions.origins(*Was, Edited)[Piece];
      const Alignment &Texts = Versions.alignment(Other, Line.Path, Was->File);
      TokenId Place = placeInRecorded(*Was, Texts, Id);
      if (By != Owner::Entrance &&
          ((Origin.IsSame && !isDiscarded(*Was, Place)) ||
           (IsOnlyLaidOut && !Origin.IsNew &&
            pieceOfPartner(*Was, Id) == Origin.Piece)))
        continue;
      if (!Origin.DecidedIn && hasUndividedBranches(Edited, Text) &&
          followsNewBranch(Edited, Texts, Id))
        Origin.DecidedIn = Origin.Piece;
      // The line is a new label of an old piece.
      if (!Origin.DecidedIn && By == Owner::Entrance &&
          Texts.partner(Other, *Line.tokens().begin()) == NoToken)
        Origin.DecidedIn = Was->Pieces[Origin.Piece].Parent;
      Best.addAlternative(
          judgeByCoverage(*Was, Origin, followArms(Texts, Place)));
    }
    return Best;
  }

  /// Returns \p Token of the recorded text, with what the edited arm and those
  /// above it were there.
  RecordedPlace followArms(const Alignment &Texts, TokenId Token) {
    RecordedPlace Place{Token};
    const ArmMap &Old = Versions.arms(Texts.file(Recorded));
    for (const Arm *Each = EditedArm; Each; Each = Each->Parent) {
      const Arm *Was = Old.after(Texts.partner(Other, Each->Operator));
      Place.IsRedirected |= !Was || !Texts.isKept(Other, Each->BeforeCondition,
                                                  Each->AfterCondition);
      if (Was && Place.Block == NoToken)
        Place.Block = Was->Operator + 1;
    }
    return Place;
  }

  /// Returns the piece of \p Opposite that has the token \p Id of this line.
  uint32_t pieceOfPartner(const Symbol &Opposite, TokenId Id) const {
    const Alignment &Texts = Line.alignment();
    return pieceAt(
        Opposite,
        Texts.file(opposite(Line.In))[Texts.partner(Line.In, Id)].Begin);
  }

  /// Whether a line with new tokens lies, at \p Place of the recorded text, in
  /// a branch of an `if constexpr` that \p Was leaves out.
  bool isDiscarded(const Symbol &Was, TokenId Place) const {
    const LexedFile &Old = Versions.tokens(Recorded, Was.File);
    if (IsOnlyLaidOut || !hasIfConstexpr(Was, Old))
      return false;
    Position Where = Old[Place].Begin;
    for (const Function *Compiled : Coverage.Counts.functionsOf(Was))
      for (const Region &Each : Compiled->Regions)
        if (Each.Kind == RegionKind::Skipped && !Each.ExpandedAt.Line &&
            Each.Begin <= Where && Where < Each.End)
          return true;
    return false;
  }

  /// Returns the compiled token of \p Was that \p Id is, or that stood in its
  /// place.
  TokenId placeInRecorded(const Symbol &Was, const Alignment &Texts,
                          TokenId Id) const {
    const LexedFile &Old = Texts.file(Recorded);
    const FileInUnits &File = Versions.file(Recorded, Was.File);
    TokenId Kept = Id;
    while (Kept > 0 && Texts.partner(Other, Kept) == NoToken)
      --Kept;
    TokenId Place = Texts.partner(Other, Kept);
    Place += Kept != Id && Old[Place + 1].Text != "}";
    while (Old[Place].InDirective || File.skips(Old[Place].Begin.Line))
      ++Place;
    return Place;
  }

  /// Whether \p Edited has gained a branch before the token \p Id.
  bool followsNewBranch(const Symbol &Edited, const Alignment &Texts,
                        TokenId Id) const {
    for (TokenId Before = Text.find(Edited.Pieces[0].Begin); Before < Id;
         ++Before)
      if (Texts.partner(Other, Before) == NoToken &&
          Text.hasAny(Before, Before + 1, BranchingWords))
        return true;
    return false;
  }

  /// Returns the tests that ran the token \p Place, in a piece of \p Was.
  TestSet testsAt(const Symbol &Was, uint32_t Piece, TokenId Place) {
    if (!Coverage.Counts.hasCoverage(Was))
      return {};
    if (Coverage.Counts.functionsOf(Was).empty())
      return testsInLines(Versions, Was, Piece);
    const LexedFile &Old = Versions.tokens(Recorded, Was.File);
    Position Where = Old[Place].Begin;
    if (hasUndividedBranches(Was, Old) && Was.Pieces[Piece].Begin <= Where &&
        pieceAt(Was, Where) == Piece)
      return testsInRegion(Coverage, Was, Where);
    return Versions.testsRunning(Was, Piece);
  }

  /// Keeps those of \p Tests that entered the block of \p Was which begins with
  /// the token \p First. Coverage that has only lines cannot tell them.
  void keepEntering(TestSet &Tests, const Symbol &Was, TokenId First) {
    if (Coverage.Counts.functionsOf(Was).empty())
      return;
    const LexedFile &Old = Versions.tokens(Recorded, Was.File);
    TestSet Entering = testsFrom(Coverage, Was, Old[First].Begin);
    llvm::erase_if(Tests, [&](uint32_t Test) {
      return !llvm::binary_search(Entering, Test);
    });
  }

  LineVerdict judgeByCoverage(const Symbol &Was, const PieceOrigin &Origin,
                              RecordedPlace Place) {
    TestSet Tests = testsAt(Was, Origin.Piece, Place.Token);
    bool MeetsNewCondition =
        (Place.IsRedirected && !Tests.empty()) ||
        (Origin.DecidedIn && *Origin.DecidedIn != Origin.Piece &&
         !Versions.testsRunning(Was, *Origin.DecidedIn).empty());
    if (Place.Block != NoToken)
      keepEntering(Tests, Was, Place.Block);
    LineVerdict Result;
    // What the compiler evaluates leaves no trace in the coverage.
    if (Tests.empty() && (Was.Constexpr || !Coverage.Counts.hasCoverage(Was)) &&
        !isDiscarded(Was, Place.Token))
      Result = LineVerdict::of(
          Versions.testsReachedBy({Versions.editOf(Was, Origin.Piece)}),
          HunkVerdict::Reached, Basis::Declaration);
    else if (Origin.DecidedIn || Place.IsRedirected)
      Result = LineVerdict::of(Tests, HunkVerdict::Reached, Basis::Branch);
    else
      Result = LineVerdict::of(Tests, HunkVerdict::Executed, Basis::None);
    if (!Result.isTested() && MeetsNewCondition)
      Result.Why = Basis::Branch;
    Result.Altered = {&Was};
    return Result;
  }

  const ChangedLine &Line;
  const Arm *EditedArm;
  VersionPair &Versions;
  const LexedFile &Text;
  const CodeDependents &Coverage;
  bool IsOnlyLaidOut;
  /// The functions that lie on the line, and whose body no macro writes.
  std::vector<const Symbol *> Functions;
};

} // namespace

/// Returns the first token of the piece that a line leads into, if the line
/// begins with the token \p First of a label or of a handler's heading.
static std::optional<TokenId> pieceEnteredAt(const LexedFile &Text,
                                             TokenId First) {
  auto IsLabel = [&](TokenId Id) {
    return Text.hasAny(Id, Id + 1, {"case", "default"});
  };
  auto Find = [&](StringRef Word) {
    TokenId Id = First;
    while (Id + 1 < Text.size() && Text[Id].Text != Word)
      ++Id;
    return Id;
  };
  if (Text[First].Text == "catch")
    return Find("{");
  if (!IsLabel(First))
    return std::nullopt;
  // Of several labels in a row, only the last belongs to the piece.
  while (IsLabel(Find(":") + 1))
    First = Find(":") + 1;
  return First;
}

LineVerdict judgeFunctionLine(const ChangedLine &Line, bool &IsAllInBodies) {
  const LexedFile &Text = Line.text();
  const Alignment &Texts = Line.alignment();
  // A brace or an `else` lies between two pieces, and is no code of either.
  std::vector<TokenId> Code, Changed;
  bool IsPunctuation = Line.isPunctuation();
  for (TokenId Id : Line.tokens())
    if (IsPunctuation || !Text.hasAny(Id, Id + 1, {"{", "}", ";", "else"}))
      Code.push_back(Id);
  llvm::copy_if(Code, std::back_inserter(Changed), [&](TokenId Id) {
    return Texts.partner(Line.In, Id) == NoToken;
  });
  TokenJudge Judge(Line, Line.editedArm(Changed));
  IsAllInBodies =
      llvm::all_of(Code, [&](TokenId Id) { return Judge.isInBody(Id); });

  LineVerdict Result = Judge.judge(Changed);
  // The edit may only have taken tokens out of the line.
  if (!Result.hasEffect())
    Result = Judge.judge(Code);
  // The piece above decides which label or handler is taken, and covers where
  // braces are.
  std::optional<TokenId> Entered = pieceEnteredAt(Text, Code[0]);
  if (!IsPunctuation && !Entered)
    return Result;
  LineVerdict Above =
      Judge.judge(Entered ? ArrayRef(*Entered) : ArrayRef(Code), Owner::Parent);
  if (Entered && Above.hasEffect() && !Line.IsRemoved &&
      !Line.isOnlyLaidOutAnew())
    Result.addPart(Judge.judge(*Entered, Owner::Entrance));
  if (!Result.hasEffect())
    return Above;
  Above.Verdict = HunkVerdict::NoEffect;
  Result.addPart(Above);
  return Result;
}

} // namespace impact
