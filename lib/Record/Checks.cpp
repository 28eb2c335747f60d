#include "clang-impact/Record/Checks.h"
#include "clang-impact/Graph/LinkDoubts.h"
#include "clang-impact/Index/GradualIndex.h"

namespace impact {

/// The objects of the units that no parse of ours vouches for.
static std::set<std::string>
findDoubtfulUnits(const SelectionInput &In,
                  function_ref<bool(StringRef)> IsStrict) {
  llvm::StringMap<const UnitFacts *> Old;
  for (const Shared<UnitFacts> &U : In.Base.Units)
    Old[U->Output] = U.get();
  std::set<std::string> Objects;
  for (const Shared<UnitFacts> &U : In.Code->New.units())
    if (const UnitFacts *Was = Old.lookup(U->Output);
        Was != U.get() &&
        (!Was || U->Unparsed || !U->Failure.empty() ||
         U->OtherFlags != Was->OtherFlags || U->CodeFlags != Was->CodeFlags ||
         (U->Command != Was->Command && IsStrict(U->Output))))
      Objects.insert(U->Output);
  return Objects;
}

/// By edited file, the objects of the units that read it, the quickest first.
static std::map<StringRef, std::vector<StringRef>>
findReaders(const SelectionInput &In) {
  llvm::DenseSet<const UnitFacts *> Same;
  for (const Shared<UnitFacts> &U : In.Base.Units)
    Same.insert(U.get());
  std::vector<const UnitFacts *> Touched;
  for (const Shared<UnitFacts> &U : In.Code->New.units())
    if (!Same.contains(U.get()))
      Touched.push_back(U.get());
  std::ranges::stable_sort(Touched, {},
                           [](const UnitFacts *U) { return U->Inputs.size(); });
  std::map<StringRef, std::vector<StringRef>> Readers;
  for (const UnitFacts *U : Touched)
    for (const Shared<FileFacts> &File : U->Files)
      Readers[File->Path].push_back(U->Output);
  std::erase_if(Readers, [&](const auto &Each) {
    return !In.Now.differs(Each.first.str(), In.Base.textOf(Each.first.str()));
  });
  return Readers;
}

BuildChecks findChecks(const SelectionInput &In, const Selection &Planned,
                       Needs &Needed, const TargetSet &Built,
                       function_ref<bool(StringRef)> IsStrict) {
  BuildChecks Checks{
      {Planned.Open.Targets.begin(), Planned.Open.Targets.end()}};
  if (!In.Code || !Needed.isKnown())
    return {{DefaultTarget.str()}};
  const TargetGraph &Graph = Needed.Targets.Graph;
  auto IsShared = [&](StringRef Module) {
    const Target *Maker = Graph.makerOf(Module);
    return Maker && Maker->What != Target::Kind::Program;
  };
  std::vector<std::string> Modules = Planned.Open.Modules;
  for (const LinkedModule *Module :
       findLinkDoubts(In.Code->Recorded.Old, In.Code->New, IsShared))
    Modules.push_back(Module->Recipe.Path);
  for (StringRef Path : withLinkingModules(In.Code->New, Modules))
    add(Checks.Targets, Needed.ofFile(Path));
  for (StringRef Path : Planned.Open.Generated)
    add(Checks.Targets, Needed.ofFile(Path));

  // A target that a plain build leaves out need not compile.
  TargetSet Required = Graph.closure(Needed.Targets.Whole);
  std::erase_if(Checks.Targets, [&](const std::string &Name) {
    return Name != DefaultTarget &&
           (Built.contains(Name) || !Required.contains(Name));
  });
  TargetSet Covered = Graph.closure(Checks.Targets);
  add(Covered, Built);
  auto IsIn = [&](const TargetSet &Names) {
    return [&](StringRef Object) {
      const Target *Maker = Graph.makerOf(Object);
      return Maker && Names.contains(Maker->Name);
    };
  };
  for (const std::string &Object : findDoubtfulUnits(In, IsStrict))
    if (IsIn(Required)(Object) && !IsIn(Covered)(Object))
      Checks.Objects.insert(Object);

  // Our parse has no warnings, and may not be the tested compiler's.
  for (auto &[File, Objects] : findReaders(In)) {
    bool HasNewCode = differInTokens(In.Base.textOf(File.str()),
                                     In.Now.TextOf(File).value_or(""));
    llvm::erase_if(Objects, std::not_fn(IsIn(Required)));
    if (llvm::any_of(Objects, IsStrict))
      llvm::erase_if(Objects, std::not_fn(IsStrict));
    else if (!HasNewCode)
      continue;
    if (!Objects.empty() && llvm::none_of(Objects, [&](StringRef Object) {
          return IsIn(Covered)(Object) || Checks.Objects.contains(Object.str());
        }))
      Checks.Objects.emplace(Objects.front());
  }
  return Checks;
}

} // namespace impact
