#include "clang-impact/Build/Surroundings.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Diff/Tracking.h"
#include "llvm/Support/Program.h"

namespace impact {

using Kind = FileState::Kind;

Surroundings::Surroundings(const Roots &Paths) : Files(Paths) {
  Files.IsHidden = [this](StringRef Path) {
    return Hidden.contains(Path) ||
           (Roots::isInBuild(Path) ? isBookkeepingFile(Path.rsplit('/').second)
                                   : Roots::isInSource(Path) &&
                                         isBuildFolder(paths().absolute(Path)));
  };
}

Digest Surroundings::stateOf(StringRef Path, Kind What) {
  switch (What) {
  case Kind::Listing:
    return Files.listing(Path);
  case Kind::Variable:
    return observeVariable(Path.substr(1), paths());
  case Kind::Revision:
    return checkedOutRevision(paths().source());
  case Kind::Command: {
    StringRef Name = Path.split('/').second;
    auto Found = Name.empty() ? Name.str() : llvm::sys::findProgramByName(Name);
    return Found ? Files.content(paths().identify(*Found), Kind::Presence) : 0;
  }
  default:
    return Files.content(Path, What);
  }
}

} // namespace impact
