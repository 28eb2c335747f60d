#include "clang-impact/Record/Outline.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Places.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Path.h"

namespace impact {

ProjectTargets::ProjectTargets(TargetGraph All, ExtraTargets Extra,
                               ArrayRef<std::string> Omitted)
    : Graph(std::move(All)), Extra(std::move(Extra)),
      Whole(this->Extra.Needed) {
  if (Omitted.empty())
    Whole.emplace(DefaultTarget);
  else
    for (const Target &Each : Graph.all())
      if (!Each.IsExcluded && !llvm::binary_search(Omitted, Each.Name))
        Whole.insert(Each.Name);
  Kept = Graph.closure(Whole);
  Kept.merge(Graph.closure(this->Extra.Wanted));
}

bool ProjectTargets::leavesOut(StringRef Path) const {
  const Target *Maker = Graph.makerOf(Path);
  return Maker && !Kept.contains(Maker->Name);
}

static bool isBookkeeping(StringRef Path) {
  return Path.contains("/CMakeFiles") || isWithin(Path, "<build>/.cmake") ||
         isBookkeepingFile(llvm::sys::path::filename(Path));
}

BuildOutline outlineOf(const BuildSystem &System, const ProjectTargets &Targets,
                       ArrayRef<std::string> Configured) {
  BuildOutline Outline{
      System.recipes(Targets.Graph, System.chooseConfiguration(""))};
  llvm::erase_if(Outline.Recipes, [&](const Recipe &Each) {
    return !Each.Target.empty() && !Targets.Kept.contains(Each.Target);
  });
  llvm::copy_if(Configured, std::back_inserter(Outline.Files),
                std::not_fn(isBookkeeping));
  for (const Target &Each : Targets.Graph.all())
    if (!Each.File.empty() && Targets.Kept.contains(Each.Name))
      Outline.Files.push_back(Each.File);
  sortUnique(Outline.Files);
  return Outline;
}

void noteProducts(const BuildSystem &System, const ProjectTargets &Targets,
                  Baseline &Base) {
  llvm::StringMap<const UnitFacts *> Units;
  for (const Shared<UnitFacts> &U : Base.Units)
    Units[U->Output] = U.get();
  for (Product &Made : System.products(Targets.Graph)) {
    if (const UnitFacts *Unit = Units.lookup(Made.Path))
      Made.ParseSeconds =
          parseTimeOf(System.Paths, *Unit).value_or(Made.Seconds);
    else if (Roots::isOutside(Made.Path) || Made.Path.ends_with(".o.d"))
      continue;
    Base.Build.Products.push_back(std::move(Made));
  }
  for (const std::string &Name : Targets.Graph.closure({DefaultTarget.str()}))
    if (!Targets.Kept.contains(Name))
      Base.Build.Omitted.push_back(Name);
}

void dropUnbuiltModules(std::vector<Module> &Modules, const Index &Units) {
  llvm::StringSet<> Objects;
  for (const Shared<UnitFacts> &U : Units)
    Objects.insert(U->Output);
  llvm::erase_if(Modules, [&](const Module &Each) {
    return llvm::any_of(Each.Inputs, [&](const LinkInput &Input) {
      return !Input.Objects.empty() &&
             llvm::none_of(Input.Objects, [&](StringRef Object) {
               return Objects.contains(Object);
             });
    });
  });
}

} // namespace impact
