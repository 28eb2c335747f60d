#include "clang-impact/Graph/LinkDoubts.h"
#include "Comparison.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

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

/// Whether \p Is has an edited unit that is not compiled as
/// position-independent code. In a shared library, such a unit links only as
/// long as it refers to nothing that another module could define.
static bool hasEditedFixedCode(const Program &Old, const LinkedModule &Was,
                               const Program &New, const LinkedModule &Is) {
  return llvm::any_of(llvm::zip(Was.Units, Is.Units), [&](auto Ids) {
    const UnitFacts *Unit = New.units()[std::get<1>(Ids)].get();
    return Unit != Old.units()[std::get<0>(Ids)].get() &&
           llvm::none_of(Unit->CodeFlags, [](StringRef Flag) {
             return Flag.equals_insensitive("-fPIC");
           });
  });
}

std::vector<const LinkedModule *>
findLinkDoubts(const Program &Old, const Program &New,
               function_ref<bool(StringRef)> IsShared) {
  StrongNames Before(Old), After(New);
  // A flag such as -fno-rtti alters which names an object defines.
  auto ObjectsIn = [](const Program &Whole) {
    return [&Whole](UnitId Id) {
      return std::tie(Whole.units()[Id]->Output, Whole.units()[Id]->CodeFlags);
    };
  };
  std::vector<const LinkedModule *> Doubts;
  for (const LinkedModule &Is : New.modules()) {
    const LinkedModule *Was = Old.findModule(Is.Recipe.Path);
    auto IsUnknown = [&](UnitId Id) { return New.units()[Id]->Unparsed; };
    if (!Was || llvm::any_of(Is.Visible, IsUnknown) ||
        Was->Recipe.Inputs != Is.Recipe.Inputs ||
        !std::ranges::equal(Was->Units, Is.Units, {}, ObjectsIn(Old),
                            ObjectsIn(New)) ||
        After.countClashes(Is) > Before.countClashes(*Was) ||
        (IsShared(Is.Recipe.Path) && hasEditedFixedCode(Old, *Was, New, Is)))
      Doubts.push_back(&Is);
  }
  return Doubts;
}

std::vector<StringRef> withLinkingModules(const Program &Whole,
                                          ArrayRef<std::string> Paths) {
  llvm::StringMap<std::vector<StringRef>> Users;
  for (const LinkedModule &Each : Whole.modules())
    for (const std::string &Library : sharedLibraries(Each.Recipe))
      Users[Library].push_back(Each.Recipe.Path);
  llvm::SetVector<StringRef> Reached(Paths.begin(), Paths.end());
  for (size_t I = 0; I < Reached.size(); ++I)
    for (StringRef User : Users.lookup(Reached[I]))
      Reached.insert(User);
  return {Reached.begin(), Reached.end()};
}

} // namespace impact
