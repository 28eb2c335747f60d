#include "ChangedCode.h"
#include "NamePattern.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace impact {

std::vector<const Symbol *> counterparts(const Symbol &S,
                                         const Program &Other) {
  std::vector<const Symbol *> All = Other.definitions(S.Key), InSameFile;
  llvm::copy_if(All, std::back_inserter(InSameFile),
                [&](const Symbol *Each) { return Each->File == S.File; });
  return S.Bound == Binding::Local && !InSameFile.empty() ? InSameFile : All;
}

std::vector<ChangedCode> findChangedCode(const CodeComparison &Code) {
  std::vector<const SymbolChange *> Changes;
  for (const SymbolChange &Change : Code.Changes.Symbols)
    Changes.push_back(&Change);
  std::vector<ChangedCode> ByTest(Code.Recorded.Base.Tests.size());
  Code.Recorded.trace(
      Changes, Code.Changes.SeenByPrebuilt,
      [&](const TestSet &Tests, const UseChain &Way) {
        const SymbolChange &Change = *Way.change();
        const Symbol *Met = Way.symbols().front();
        // What the project has come to define is a symbol of the new program.
        bool IsOld = Change.Old || Met != Change.New;
        std::vector<const Symbol *> New = counterparts(*Met, Code.New);
        if (Change.New && !llvm::is_contained(New, Change.New))
          New.push_back(Change.New);
        for (uint32_t Test : Tests) {
          ChangedCode &Into = ByTest[Test];
          if (IsOld && (Into.Old.empty() || Into.Old.back() != Met))
            Into.Old.push_back(Met);
          if (!New.empty() && (Into.New.empty() ||
                               Into.New.back() != New.back() || New.size() > 1))
            llvm::append_range(Into.New, New);
        }
      });
  return ByTest;
}

/// Returns the registrations of \p Module in the order in which their cases
/// run. GoogleTest runs a whole suite in the place of its first case.
static std::vector<const Symbol *> registrationsOf(const Program &Whole,
                                                   StringRef Module) {
  llvm::MapVector<StringRef, llvm::SetVector<const Symbol *>> Suites;
  for (const LinkedModule &Linked : Whole.modules())
    if (Linked.Recipe.Path == Module)
      for (UnitId Id : Linked.Units)
        for (const Shared<Symbol> &S : Whole.units()[Id]->Symbols)
          if (S->Purpose == Role::Registration)
            Suites[S->TestSuite].insert(S.get());
  std::vector<const Symbol *> Found;
  for (const auto &Cases : llvm::make_second_range(Suites))
    llvm::append_range(Found, Cases);
  return Found;
}

/// What tells one registration from another. The file counts, since a case that
/// goes to another file may change its turn.
static std::tuple<Digest, StringRef, StringRef>
identityOf(const Symbol *Registration) {
  return {Registration->Key, Registration->TestNames, Registration->File};
}

/// Moves the registrations of \p From that \p Other lacks to \p Into.
static void takeUnmatched(std::vector<const Symbol *> &From,
                          ArrayRef<const Symbol *> Other,
                          std::vector<const Symbol *> &Into) {
  llvm::DenseSet<std::tuple<Digest, StringRef, StringRef>> Known;
  for (const Symbol *S : Other)
    Known.insert(identityOf(S));
  auto Unmatched = std::ranges::stable_partition(
      From, [&](const Symbol *S) { return Known.contains(identityOf(S)); });
  llvm::append_range(Into, Unmatched);
  From.erase(Unmatched.begin(), Unmatched.end());
}

std::vector<ChangedCases> findChangedCases(const CodeComparison &Code) {
  llvm::SetVector<const LinkedModule *> Modules;
  for (const RegistrationChange &Change : Code.Changes.Registrations)
    Modules.insert(Change.Where);
  std::vector<ChangedCases> Result;
  for (const LinkedModule *Where : Modules) {
    ChangedCases Cases{Code.Recorded.testsLoading(*Where)};
    std::vector<const Symbol *> Was = registrationsOf(Code.Recorded.Old,
                                                      Where->Recipe.Path),
                                Is = registrationsOf(Code.New,
                                                     Where->Recipe.Path);
    takeUnmatched(Was, Is, Cases.Displaced.Old);
    takeUnmatched(Is, Was, Cases.Added.New);
    // All that lies between the first and the last difference has a new
    // neighbour.
    size_t First =
        std::ranges::mismatch(Was, Is, {}, identityOf, identityOf).in1 -
        Was.begin();
    while (Was.size() > First && !Is.empty() &&
           identityOf(Was.back()) == identityOf(Is.back())) {
      Was.pop_back();
      Is.pop_back();
    }
    llvm::append_range(Cases.Displaced.Old, llvm::drop_begin(Was, First));
    Result.push_back(std::move(Cases));
  }
  return Result;
}

std::vector<const Symbol *> registrationsNaming(ArrayRef<StringRef> Names,
                                                const Program &Whole) {
  std::vector<const Symbol *> Found;
  for (const Symbol *S : Whole.symbols())
    if (S->Purpose == Role::Registration &&
        llvm::any_of(Names, NamePattern(S->TestNames)))
      Found.push_back(S);
  return Found;
}

} // namespace impact
