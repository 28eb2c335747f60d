#include "clang-impact/Graph/LinkDoubts.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {
namespace {

/// The names that each unit defines strongly, worked out once.
class StrongNames {
public:
  explicit StrongNames(const Program &Whole) : Whole(Whole) {}

  size_t countClashes(const LinkedModule &Module) {
    llvm::DenseSet<Digest> Seen;
    size_t Clashes = 0;
    for (UnitId Id : Module.Units)
      for (Digest Name : of(Id))
        Clashes += !Seen.insert(Name).second;
    return Clashes;
  }

private:
  ArrayRef<Digest> of(UnitId Id) {
    auto [Known, IsNew] = Names.try_emplace(Id);
    if (IsNew)
      for (const Shared<Symbol> &S : Whole.units()[Id]->Symbols)
        if (S->Bound == Binding::Strong)
          llvm::append_range(Known->second, S->ExternalNames);
    return Known->second;
  }

  const Program &Whole;
  llvm::DenseMap<UnitId, std::vector<Digest>> Names;
};

} // namespace

std::vector<const LinkedModule *> findLinkDoubts(const Program &Old,
                                                 const Program &New) {
  StrongNames Before(Old), After(New);
  auto ObjectsIn = [](const Program &Whole) {
    return
        [&Whole](UnitId Id) -> StringRef { return Whole.units()[Id]->Output; };
  };
  std::vector<const LinkedModule *> Doubts;
  for (const LinkedModule &Is : New.modules()) {
    const LinkedModule *Was = Old.findModule(Is.Recipe.Path);
    auto IsUnknown = [&](UnitId Id) { return New.units()[Id]->Unparsed; };
    if (!Was || llvm::any_of(Is.Visible, IsUnknown) ||
        Was->Recipe.Inputs != Is.Recipe.Inputs ||
        !std::ranges::equal(Was->Units, Is.Units, {}, ObjectsIn(Old),
                            ObjectsIn(New)) ||
        After.countClashes(Is) > Before.countClashes(*Was))
      Doubts.push_back(&Is);
  }
  return Doubts;
}

} // namespace impact
