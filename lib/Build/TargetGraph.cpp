#include "clang-impact/Build/TargetGraph.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace path = llvm::sys::path;

namespace impact {

TargetGraph::TargetGraph(std::vector<Target> All) : Targets(std::move(All)) {
  for (auto [Position, Each] : llvm::enumerate(Targets)) {
    ByName[Each.Name] = Position;
    if (!Each.File.empty())
      ByOutput[Each.File] = Position;
    for (const std::string &Object : Each.Objects)
      ByOutput[Object] = Position;
  }
}

const Target *TargetGraph::find(StringRef Name) const {
  auto Found = ByName.find(Name);
  return Found == ByName.end() ? nullptr : &Targets[Found->second];
}

const Target *TargetGraph::makerOf(StringRef Path) const {
  auto Found = ByOutput.find(Path);
  return Found == ByOutput.end() ? nullptr : &Targets[Found->second];
}

const Target *TargetGraph::behindPlaceholder(const Entry &Test) const {
  return Test.isPlaceholder()
             ? find(StringRef(Test.Name).split(PlaceholderMark).first)
             : nullptr;
}

TargetSet TargetGraph::closure(const TargetSet &Names) const {
  llvm::SetVector<const Target *> Reached;
  for (const Target &Each : Targets)
    if (Names.contains(Each.Name) ||
        (!Each.IsExcluded && Names.contains(DefaultTarget)))
      Reached.insert(&Each);
  TargetSet All;
  for (size_t I = 0; I < Reached.size(); ++I) {
    All.insert(Reached[I]->Name);
    for (const std::string &Name : Reached[I]->Dependencies)
      if (const Target *Needed = find(Name))
        Reached.insert(Needed);
  }
  return All;
}

/// Whether \p Word holds \p File, other than as the start of a longer name.
static bool mentions(StringRef Word, StringRef File) {
  for (size_t At = 0; (At = Word.find(File, At)) != StringRef::npos;)
    if (StringRef Rest = Word.substr(At += File.size());
        Rest.empty() ||
        !(llvm::isAlnum(Rest[0]) || Rest[0] == '_' || Rest[0] == '-'))
      return true;
  return false;
}

TargetSet TargetGraph::namedBy(const Entry &Test, const Roots &Paths) const {
  TargetSet Names;
  if (const Target *Unbuilt = behindPlaceholder(Test))
    Names.insert(Unbuilt->Name);
  std::vector<std::string> Words;
  for (const std::string &Word : llvm::concat<const std::string>(
           Test.Command, Test.List, Test.Environment,
           Test.EnvironmentModification, Test.RequiredFiles))
    Words.push_back(Paths.portableText(Word));
  for (const Target &Each : Targets) {
    auto Mentions = [&](StringRef Word) { return mentions(Word, Each.File); };
    if (!Each.File.empty() &&
        (llvm::any_of(Words, Mentions) ||
         // CTest looks for the program of the old form of add_test() by name.
         (!Test.Command.empty() &&
          path::filename(Test.Command.front()) == path::filename(Each.File))))
      Names.insert(Each.Name);
  }
  return Names;
}

/// Returns the utility targets with names such as `check`, and the targets that
/// they depend on.
static TargetSet targetsOfChecks(const TargetGraph &Graph) {
  static const llvm::Regex Check("(^|[-_])(check|(unit)?tests?)($|[-_])",
                                 llvm::Regex::IgnoreCase);
  llvm::SetVector<const Target *> Reached;
  for (const Target &Each : Graph.all())
    if (Each.What == Target::Kind::Utility && Check.match(Each.Name))
      Reached.insert(&Each);
  TargetSet Names;
  for (size_t I = 0; I < Reached.size(); ++I) {
    Names.insert(Reached[I]->Name);
    for (const std::string &Name : Reached[I]->Dependencies)
      if (const Target *Needed = Graph.find(Name);
          Needed && Reached[I]->What == Target::Kind::Utility)
        Reached.insert(Needed);
  }
  return Names;
}

Expected<ExtraTargets>
TargetGraph::findExtras(function_ref<Expected<std::vector<Entry>>()> Entries,
                        const Roots &Paths) const {
  TargetSet Default = closure({DefaultTarget.str()});
  std::vector<Target> LeftOut;
  llvm::copy_if(Targets, std::back_inserter(LeftOut), [&](const Target &Each) {
    return !Each.File.empty() && !Default.contains(Each.Name);
  });
  TargetGraph Candidates(std::move(LeftOut));
  ExtraTargets Extra;
  if (Candidates.empty())
    return Extra;
  Expected<std::vector<Entry>> Tests = Entries();
  if (!Tests)
    return Tests.takeError();
  // The program of a test with a fixture may be built by that fixture, as a
  // part of the test.
  for (const Entry &Test : *Tests)
    if (!Test.Disabled)
      (Test.FixturesRequired.empty() && Test.Depends.empty() ? Extra.Needed
                                                             : Extra.Wanted)
          .merge(Candidates.namedBy(Test, Paths));
  TargetSet Checked = targetsOfChecks(*this);
  for (const Target &Each : Candidates.all())
    if (Extra.Needed.contains(Each.Name))
      Extra.Wanted.erase(Each.Name);
    else if (Checked.contains(Each.Name) ||
             llvm::sys::fs::exists(Paths.absolute(Each.File)))
      Extra.Wanted.insert(Each.Name);
  return Extra;
}

} // namespace impact
