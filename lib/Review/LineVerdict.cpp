#include "LineVerdict.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

bool ChangedLine::isPunctuation() const {
  return llvm::all_of(tokens(), [&](TokenId Id) {
    return text().hasAny(Id, Id + 1, {"{", "}", ";", "else"});
  });
}

bool ChangedLine::isOnlyLaidOutAnew() const {
  const Alignment &Texts = alignment();
  auto Own = tokens();
  if (Own.empty() || !Texts.isKept(In, *Own.begin(), *Own.rbegin()))
    return false;
  const LexedFile &There = Texts.file(opposite(In));
  uint32_t Line = There[Texts.partner(In, *Own.begin())].Begin.Line;
  return There.on({Line, Line}).size() == Own.size();
}

const Arm *ChangedLine::editedArm(std::vector<TokenId> Changed) const {
  const Alignment &Texts = alignment();
  const ArmMap &Own = Versions.arms(text());
  if (!Changed.empty())
    return Own.around(Changed);
  // Tokens that only the opposite version has lay in the arm of their
  // neighbours, unless they began an arm themselves.
  const ArmMap &Opposite = Versions.arms(Texts.file(opposite(In)));
  auto Tokens = tokens();
  for (TokenId Id : llvm::drop_begin(Tokens)) {
    TokenId Before = Texts.partner(In, Id - 1), After = Texts.partner(In, Id);
    if (Before == NoToken || After == NoToken || Before + 1 == After)
      continue;
    if (llvm::any_of(llvm::seq(Before + 1, After),
                     [&](TokenId Gone) { return Opposite.after(Gone); }))
      return Own.around(llvm::to_vector(Tokens));
    llvm::append_range(Changed, llvm::seq_inclusive(Id - 1, Id));
  }
  if (Changed.empty())
    llvm::append_range(Changed, Tokens);
  return Own.around(Changed);
}

LineVerdict LineVerdict::of(TestSet Tests, HunkVerdict IfTested, Basis Why) {
  if (Tests.empty())
    return {{HunkVerdict::NoTest}};
  return {{IfTested, Why, Tests}, Tests};
}

/// Ranks the verdicts that have an effect, from untested to executed.
static int rankOf(HunkVerdict Verdict) {
  return Verdict == HunkVerdict::Executed ? 2 : Verdict == HunkVerdict::Reached;
}

static void merge(auto &Into, const auto &More) {
  llvm::append_range(Into, More);
  sortUnique(Into);
}

/// Joins two verdicts. \p Sign is 1 if the better one holds, and else -1.
static void join(LineVerdict &Into, const LineVerdict &Another, int Sign) {
  merge(Into.Meeting, Another.Meeting);
  for (const Symbol *S : Another.Altered)
    if (!llvm::is_contained(Into.Altered, S))
      Into.Altered.push_back(S);
  if (!Another.hasEffect())
    return;
  int Gain = Sign * (rankOf(Another.Verdict) - rankOf(Into.Verdict));
  if (!Into.hasEffect() || Gain > 0) {
    static_cast<Judgement &>(Into) = Another;
    Into.Subjects = Another.Subjects;
  } else if (Gain == 0) {
    merge(Into.Tests, Another.Tests);
    merge(Into.Subjects, Another.Subjects);
    Into.Why = std::max(Into.Why, Another.Why);
  }
}

void LineVerdict::addAlternative(const LineVerdict &Another) {
  join(*this, Another, 1);
}

void LineVerdict::addPart(const LineVerdict &Another) {
  join(*this, Another, -1);
}

} // namespace impact
