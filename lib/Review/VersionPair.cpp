#include "VersionPair.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

static bool holds(ArrayRef<LineSpan> Spans, uint32_t Line) {
  return llvm::any_of(
      Spans, [&](LineSpan Lines) { return Lines.overlaps({Line, Line}); });
}

bool FileInUnits::skips(uint32_t Line) const {
  return !Views.empty() && llvm::all_of(Views, [&](const FileFacts *View) {
    return holds(View->SkippedLines, Line);
  });
}

bool FileInUnits::isInUnusedFunction(uint32_t Line) const {
  return llvm::any_of(Views,
                      [&](const FileFacts *View) {
                        return holds(View->Functions, Line);
                      }) &&
         llvm::none_of(Symbols, [&](const Symbol *S) {
           return S->Kind == SymbolKind::Function && holds(S->Lines, Line);
         });
}

VersionPair::VersionPair(const CodeComparison &Code, const Settings &Rules,
                         std::function<std::string(StringRef)> OtherText)
    : Code(Code), Rules(Rules), OtherText(std::move(OtherText)) {
  for (Side Of : {Recorded, Other}) {
    for (const Symbol *S : program(Of).symbols())
      if (!S->isOutside())
        Files[Of][S->File].Symbols.push_back(S);
    for (auto [Id, Unit] : llvm::enumerate(program(Of).units()))
      for (const Shared<FileFacts> &View : Unit->Files) {
        FileInUnits &File = Files[Of][View->Path];
        File.Readers.push_back(Id);
        File.Views.insert(View.get());
        File.Failed |= !Unit->Failure.empty();
      }
  }
  for (const SymbolChange &Change : Code.Changes.Symbols)
    if (Change.What != SymbolChange::Kind::Recompiled)
      for (const Symbol *S : {Change.Old, Change.New})
        if (S)
          Changes[S].push_back(&Change);
}

const LexedFile &VersionPair::tokens(Side Of, StringRef Path) {
  if (auto Known = Tokens[Of].find(Path); Known != Tokens[Of].end())
    return Known->second;
  std::string Text;
  if (!Path.empty())
    Text = Of == Recorded ? Code.Recorded.Base.textOf(Path.str()).str()
                          : OtherText(Path);
  return Tokens[Of].try_emplace(Path, std::move(Text)).first->second;
}

const Alignment &VersionPair::alignment(Side Of, StringRef Path,
                                        StringRef OppositePath) {
  if (Of == Other)
    std::swap(Path, OppositePath);
  const LexedFile &A = tokens(Recorded, Path), &B = tokens(Other, OppositePath);
  return Alignments.try_emplace({&A, &B}, A, B).first->second;
}

static bool haveSamePieces(const Symbol &A, const Symbol &B) {
  return std::ranges::equal(A.Pieces, B.Pieces, [](auto &X, auto &Y) {
    return X.Fingerprint == Y.Fingerprint && X.Tokens == Y.Tokens;
  });
}

static bool isLambda(const Symbol &S) {
  return StringRef(S.Name).contains("(lambda)");
}

/// Finds the definitions of the key of \p S in the opposite version. One in
/// another file is a namesake, unless it has left that file.
std::vector<const Symbol *> VersionPair::findByKey(Side Of,
                                                   const Symbol &S) const {
  std::vector<const Symbol *> Found;
  for (const Symbol *There : program(opposite(Of)).definitions(S.Key))
    if (There->File == S.File ||
        llvm::none_of(program(Of).definitions(S.Key), [&](const Symbol *Here) {
          return Here->File == There->File;
        }))
      Found.push_back(There);
  return Found;
}

/// Finds the functions of the same name whose body opens with the same brace as
/// that of \p S. The key of a function changes with its parameters, and that of
/// a lambda with the number of lambdas before it.
std::vector<const Symbol *> VersionPair::findByPlace(Side Of, const Symbol &S) {
  std::vector<const Symbol *> Found;
  if (S.Kind != SymbolKind::Function || !S.Pieces[0].Begin.Line)
    return Found;
  for (const Symbol *There : file(opposite(Of), S.File).Symbols) {
    if (There->Name != S.Name || There->Kind != SymbolKind::Function ||
        (!isLambda(S) && !findByKey(opposite(Of), *There).empty()))
      continue;
    const Alignment &Texts = alignment(Of, S.File, S.File);
    if (Texts.partner(Of, Texts.file(Of).find(S.Pieces[0].Begin)) ==
        Texts.file(opposite(Of)).find(There->Pieces[0].Begin))
      Found.push_back(There);
  }
  return Found;
}

ArrayRef<const Symbol *> VersionPair::counterparts(Side Of, const Symbol &S) {
  auto [Known, IsNew] = Counterparts[Of].try_emplace(&S);
  std::vector<const Symbol *> &Found = Known->second;
  if (!IsNew)
    return Found;
  Found = findByKey(Of, S);
  if (auto Same = llvm::find_if(
          Found, [&](auto *There) { return haveSamePieces(S, *There); });
      Same != Found.end())
    Found = {*Same};
  else if (Found.empty() || isLambda(S))
    Found = findByPlace(Of, S);
  return Found;
}

/// Returns the tokens on the lines of \p S. With \p OnlyHeading it stops at the
/// body, since nothing in that can alter a caller.
std::vector<StringRef> VersionPair::wordsOf(Side Of, const Symbol &S,
                                            bool OnlyHeading) {
  std::vector<StringRef> Words;
  const LexedFile &Text = tokens(Of, S.File);
  for (TokenId Id : Text.on(S.Lines))
    if (!OnlyHeading || Text[Id].Begin < S.Pieces[0].Begin)
      Words.push_back(Text[Id].Text);
  return Words;
}

bool VersionPair::isRewritten(const SymbolChange &Change) {
  const Symbol &Was = *Change.Old;
  if (Change.New)
    return wordsOf(Recorded, Was) != wordsOf(Other, *Change.New);
  const Alignment &Texts = alignment(Recorded, Was.File, Was.File);
  auto Own = Texts.file(Recorded).on(Was.Lines);
  return !Own.empty() && !Texts.isKept(Recorded, *Own.begin(), *Own.rbegin());
}

bool VersionPair::followsFromEdit(const Symbol &S) {
  if (Explained)
    return Explained->contains(S.Key);
  Explained.emplace();
  llvm::DenseMap<Digest, std::vector<Digest>> ChangedUsers;
  for (const SymbolChange &Change : Code.Changes.Symbols) {
    if (!Change.Old || !Change.New)
      continue;
    bool OnlyHeading = Change.New->Kind == SymbolKind::Function;
    if (wordsOf(Recorded, *Change.Old, OnlyHeading) !=
        wordsOf(Other, *Change.New, OnlyHeading))
      Explained->insert(Change.New->Key);
    for (const Piece &Part : Change.New->Pieces)
      for (Use Used : Part.Uses)
        ChangedUsers[Used.Key].push_back(Change.New->Key);
  }
  for (size_t I = 0; I < Explained->size(); ++I)
    for (Digest User : ChangedUsers[(*Explained)[I]])
      Explained->insert(User);
  return Explained->contains(S.Key);
}

ArrayRef<PieceOrigin> VersionPair::origins(const Symbol &Was,
                                           const Symbol &Edited) {
  std::vector<PieceOrigin> &Known = Origins[{&Was, &Edited}];
  if (Known.empty())
    Known = mapPieces(Was, Edited, alignment(Recorded, Was.File, Edited.File));
  return Known;
}

const TestSet &VersionPair::testsRunning(const Symbol &Was, uint32_t Piece) {
  auto [Known, IsNew] = Running.try_emplace({&Was, Piece});
  if (IsNew)
    Known->second = Code.Recorded.testsRunning(Was, Piece);
  return Known->second;
}

const TestSet &
VersionPair::testsReachedBy(std::vector<const SymbolChange *> Some) {
  sortUnique(Some);
  auto [Known, IsNew] = ReachedBy.try_emplace(std::move(Some));
  TestSet &Tests = Known->second;
  if (IsNew && !Known->first.empty()) {
    Code.Recorded.trace(
        Known->first, Code.Changes.SeenByPrebuilt,
        [&](const TestSet &More, auto) { llvm::append_range(Tests, More); });
    sortUnique(Tests);
  }
  return Tests;
}

const SymbolChange *VersionPair::editOf(const Symbol &Was, uint32_t Piece) {
  SymbolChange Change{SymbolChange::Kind::Edited, &Was, &Was, Piece};
  return &Edits.try_emplace({&Was, Piece}, Change).first->second;
}

} // namespace impact
