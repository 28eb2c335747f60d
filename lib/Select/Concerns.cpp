#include "clang-impact/Select/Concerns.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Support/Path.h"

namespace impact {

static llvm::DenseSet<const UnitFacts *> setOf(const Index &Units) {
  llvm::DenseSet<const UnitFacts *> Set;
  for (const Shared<UnitFacts> &U : Units)
    Set.insert(U.get());
  return Set;
}

std::vector<const UnitFacts *> findTouchedUnits(const Baseline &Base,
                                                const Index &Units,
                                                ArrayRef<std::string> Named) {
  llvm::DenseSet<const UnitFacts *> Kept = setOf(Units);
  auto IsNamed = [&](const Shared<FileFacts> &File) {
    return llvm::binary_search(Named, File->Path);
  };
  std::vector<const UnitFacts *> Touched;
  for (const Shared<UnitFacts> &U : Base.Units)
    if (!Kept.contains(U.get()) || !U->Failure.empty() ||
        llvm::any_of(U->Files, IsNamed))
      Touched.push_back(U.get());
  return Touched;
}

/// Whether a link that left the archive member \p Old may take \p New.
static bool mayNowBeTaken(const UnitFacts *Old, const UnitFacts &New) {
  auto Definitions = [](const UnitFacts &Unit) {
    std::vector<std::pair<Digest, ArrayRef<Digest>>> Found;
    for (const Shared<Symbol> &S : Unit.Symbols)
      if (S->isDefinedForOthers() || S->Kind == SymbolKind::Assembly)
        Found.emplace_back(S->Key, S->ExternalNames);
    std::ranges::sort(Found, {}, [](const auto &Each) { return Each.first; });
    return Found;
  };
  return !Old || New.Unparsed || !New.Failure.empty() ||
         Definitions(*Old) != Definitions(New) ||
         (!New.Symbols.empty() && New.Symbols[0]->Kind == SymbolKind::Assembly);
}

/// Whether the real link of \p Was may have taken a unit in \p Touched, which
/// is by object file. The link that is worked out from the facts can lack a
/// member, such as one that is taken for a template or by a linker script.
static bool mayHaveTaken(const Module &Was, ArrayRef<UnitId> Foreseen,
                         const Index &Units,
                         const llvm::StringMap<const UnitFacts *> &Touched) {
  auto IsNamed = [&](const UnitFacts &U) {
    return Was.Shape && llvm::binary_search(Was.Shape->Sources,
                                            llvm::sys::path::filename(U.File));
  };
  // A file that is stripped, or optimised as a whole, names none of its
  // sources.
  bool NamesSources = !Foreseen.empty() && IsNamed(*Units[Foreseen.front()]);
  auto MayBeUnnamed = [](const UnitFacts &U) {
    return !isCFamilyFile(U.File) ||
           llvm::any_of(U.CodeFlags, [](StringRef Flag) {
             return Flag.starts_with("-flto");
           });
  };
  for (const LinkInput &Input : Was.Inputs)
    for (const std::string &Object : Input.Objects)
      if (const UnitFacts *U = Touched.lookup(Object);
          U && (!NamesSources || IsNamed(*U) || MayBeUnnamed(*U)))
        return true;
  return llvm::any_of(
      Foreseen, [&](UnitId Id) { return Touched.contains(Units[Id]->Output); });
}

static bool isLinkedAlike(const Module &Was, const Module &Is) {
  return Was.Inputs == Is.Inputs && Was.Flags == Is.Flags &&
         Was.RunPath == Is.RunPath && (!Is.Shape || Was.Shape == Is.Shape);
}

ModuleSet findChangedModules(const Baseline &Base, const UnreadLinks &Links,
                             ArrayRef<const UnitFacts *> Touched,
                             const Index &Units, ArrayRef<Module> Modules) {
  llvm::StringMap<const UnitFacts *> Old;
  for (const UnitFacts *U : Touched)
    Old[U->Output] = U;
  llvm::DenseSet<const UnitFacts *> Recorded = setOf(Base.Units);
  llvm::StringSet<> Inviting;
  for (const Shared<UnitFacts> &U : Units)
    if (!Recorded.contains(U.get()) && mayNowBeTaken(Old.lookup(U->Output), *U))
      Inviting.insert(U->Output);
  auto MayTakeMore = [&](const LinkInput &Input) {
    return !Inviting.empty() &&
           llvm::any_of(Input.Objects, [&](StringRef Object) {
             return Inviting.contains(Object);
           });
  };

  ModuleSet Changed;
  llvm::StringMap<const Module *> New;
  for (const Module &Is : Modules)
    New[Is.Path] = &Is;
  for (const Module &Was : Base.Modules) {
    const Module *Is = New.lookup(Was.Path);
    New.erase(Was.Path);
    if (!Is || !isLinkedAlike(Was, *Is) ||
        llvm::any_of(Was.Inputs, MayTakeMore) ||
        (!Old.empty() &&
         mayHaveTaken(Was, Links.at(Was.Path), Base.Units, Old)))
      Changed.insert(Was.Path);
  }
  Changed.insert(New.keys().begin(), New.keys().end());
  return Changed;
}

/// Adds each module that needs a shared library in \p Some, directly or not;
/// or with \p Downwards, each library that one of them needs.
static void followLibraries(const Baseline &Base, ArrayRef<Module> New,
                            bool Downwards, ModuleSet &Some) {
  for (size_t Before = 0; std::exchange(Before, Some.size()) != Some.size();)
    for (ArrayRef<Module> Version : {ArrayRef(Base.Modules), New})
      for (const Module &User : Version)
        for (const LinkInput &Input : User.Inputs)
          if (Input.What == LinkInput::Kind::Shared &&
              Some.contains(Downwards ? User.Path : Input.Path))
            Some.insert(Downwards ? Input.Path : User.Path);
}

void addCompanions(const Baseline &Base, ArrayRef<Module> New,
                   ModuleSet &Some) {
  followLibraries(Base, New, /*Downwards=*/false, Some);
  llvm::StringSet<> Entries;
  auto IsAmong = [&](StringRef Path) { return Some.contains(Path); };
  for (const RecordedTest &Test : Base.Tests)
    if (llvm::any_of(Test.Modules, IsAmong))
      Entries.insert(Test.Info.Entry);
  for (const RecordedTest &Test : Base.Tests)
    if (Entries.contains(Test.Info.Entry))
      Some.insert(Test.Modules.begin(), Test.Modules.end());
}

bool mayBeLibrary(const Module &Linked) {
  const std::optional<LinkedShape> &Shape = Linked.Shape;
  return !Shape || (!(Shape->Exported.empty() && Shape->WeakExported.empty()) &&
                    llvm::none_of(Shape->Traits, [](StringRef Trait) {
                      return Trait.starts_with("interpreter=");
                    }));
}

void addLibraries(const Baseline &Base, ArrayRef<Module> New, ModuleSet &Some) {
  if (Some.empty())
    return;
  // Changed code may load a plugin that no test has loaded before.
  for (const Module &Linked : Base.Modules)
    if (mayBeLibrary(Linked))
      Some.insert(Linked.Path);
  followLibraries(Base, New, /*Downwards=*/true, Some);
}

bool mayHaveChanged(const Function &Stray, const Baseline &Base,
                    const WorkTree &Now, const Settings &Rules) {
  const std::string &Path = Base.Map.Files[Stray.Regions[0].File];
  return !Rules.Ignore.matches(Path) &&
         (!Base.Texts.contains(Path) || Now.differs(Path, Base.textOf(Path)));
}

} // namespace impact
