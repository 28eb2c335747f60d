#include "clang-impact/Select/WorkTree.h"
#include <set>

namespace impact {

bool isImage(const Baseline &Base, const FileState &File) {
  return File.isOfContent() &&
         std::ranges::binary_search(Base.Modules, File.Path, {}, &Module::Path);
}

bool WorkTree::differs(const FileState &Was) const {
  Digest State = StateOf(Was.Path, Was.What);
  // A folder that is not compiled says nothing of what the build makes.
  bool IsBuilt = Build.IsPartial ? Made.contains(Was.Path) &&
                                       Was.What != FileState::Kind::Listing
                                 : Tests.has_value();
  if (!IsBuilt && Roots::isInBuild(Was.Path) &&
      (!State || Was.What == FileState::Kind::Listing ||
       Was.What == FileState::Kind::Origin))
    return false;
  return Was.differsFrom(State);
}

bool WorkTree::differs(const std::string &Path, StringRef OldText) const {
  std::optional<std::string> Text = TextOf(Path);
  return Text ? *Text != OldText : !Roots::isInBuild(Path);
}

std::vector<Module>
assumeOldLink(const Baseline &Base, const Index &Units,
              function_ref<std::optional<Digest>(StringRef)> DigestOf) {
  auto Outputs = [](const Index &Of) {
    std::set<StringRef> Paths;
    for (const Shared<UnitFacts> &U : Of)
      Paths.insert(U->Output);
    return Paths;
  };
  if (Outputs(Units) != Outputs(Base.Units))
    return {};
  std::vector<Module> Modules = Base.Modules;
  for (Module &M : Modules)
    for (LinkInput &Input : M.Inputs)
      if (Input.What == LinkInput::Kind::Prebuilt)
        Input.Content = DigestOf(Input.Path).value_or(Input.Content);
  return Modules;
}

} // namespace impact
