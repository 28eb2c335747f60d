#include "Registrations.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

namespace impact {

using Registrations = ArrayRef<const Symbol *>;

/// Returns the registrations of \p Own that \p Other lacks. Units may name
/// their statics alike, so each is matched once.
static std::vector<const Symbol *> without(Registrations Own,
                                           Registrations Other) {
  auto Identity = [](const Symbol *S) {
    return Hasher().add(S->Key).add(S->TestNames).add(S->TestEffects).digest();
  };
  std::map<Digest, int> Left;
  for (const Symbol *S : Other)
    ++Left[Identity(S)];
  std::vector<const Symbol *> Unmatched;
  for (const Symbol *S : Own)
    if (Left[Identity(S)]-- <= 0)
      Unmatched.push_back(S);
  return Unmatched;
}

/// A glob for the other tests that \p S can alter by coming or going.
static std::string reachOf(const Symbol &S) {
  if (S.TestEffects)
    return "*";
  return S.TestPrefix.empty() ? S.TestNames : S.TestSuite;
}

static llvm::MapVector<StringRef, std::vector<const Symbol *>>
bySuite(Registrations All) {
  llvm::MapVector<StringRef, std::vector<const Symbol *>> Suites;
  for (const Symbol *S : All)
    if (S->TestFixture)
      Suites[S->TestSuite].push_back(S);
  return Suites;
}

/// Notes the suites whose cases may have come to disagree on their fixture.
/// GoogleTest fails the cases whose fixture is not that of their suite's first.
static void compareFixtures(Registrations Old, Registrations New,
                            const LinkedModule &Where, Difference &Result) {
  auto Before = bySuite(Old);
  for (const auto &[Suite, Cases] : bySuite(New)) {
    auto Clash = std::ranges::adjacent_find(Cases, std::not_equal_to(),
                                            &Symbol::TestFixture);
    if (Clash != Cases.end() &&
        !std::ranges::equal(Before[Suite], Cases, [](auto *A, auto *B) {
          return A->Key == B->Key && A->TestFixture == B->TestFixture;
        }))
      Result.Registrations.push_back({&Where, *Clash, false, Suite.str()});
  }
}

void compareRegistrations(Registrations Old, Registrations New,
                          const LinkedModule &Where, Difference &Result) {
  std::vector<const Symbol *> Came = without(New, Old),
                              Went = without(Old, New);
  // A suite that loses its last instantiation gains a test that says so, and
  // one that loses a decorator may no longer be disabled.
  auto Reveals =
      llvm::find_if(Went, [](auto *S) { return mayRegisterMany(*S); });
  // A framework may sort its cases by their files.
  auto Place = [](const Symbol *S) { return std::tie(S->Key, S->File); };
  const auto *Moved = std::ranges::mismatch(Old, New, {}, Place, Place).in1;
  if (!Came.empty() || Reveals != Went.end())
    Result.Registrations.push_back(
        {&Where, Came.empty() ? *Reveals : Came.front(), /*IsNew=*/true});
  else if (Moved != Old.end())
    Result.Registrations.push_back({&Where, *Moved});

  for (const Symbol *S : llvm::concat<const Symbol *>(Came, Went))
    if (std::string Reach = reachOf(*S); !Reach.empty())
      Result.Registrations.push_back({&Where, S, false, std::move(Reach)});
  compareFixtures(Old, New, Where, Result);
}

} // namespace impact
