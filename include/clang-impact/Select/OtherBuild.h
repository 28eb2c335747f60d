// How the build that tests run in differs from the recorded one.

#ifndef CLANG_IMPACT_SELECT_OTHERBUILD_H
#define CLANG_IMPACT_SELECT_OTHERBUILD_H

#include "clang-impact/Graph/Program.h"
#include "clang-impact/Index/Divergence.h"
#include <optional>

namespace impact {

/// The text that the two builds compile differently in a unit, in the baseline
/// and in the work tree.
struct DivergentUnit {
  /// The unit, in the baseline's program.
  UnitId Unit = 0;
  std::vector<DivergentText> Was, Is;
  /// A copy of Divergence::SeesMore.
  bool SeesMore = false;
};

struct OtherBuild {
  /// A changed file that the tested build compiles.
  struct Change {
    std::string File;
    /// The programs and libraries that the build links from that file, if those
    /// are known.
    std::optional<std::vector<std::string>> Programs;
  };

  bool rebuilds(StringRef Program) const {
    return llvm::any_of(Changes, [&](const Change &Each) {
      return !Each.Programs || llvm::is_contained(*Each.Programs, Program);
    });
  }

  /// What differs in the tested build's options, sources or definitions, if
  /// anything does.
  std::string Difference;
  /// The units with divergent text. They are known only if Difference is empty.
  std::vector<DivergentUnit> Units;
  std::vector<Change> Changes;
  /// Those of BuildGraph::Scripts and BuildGraph::Presets that have changed.
  std::vector<std::string> Scripts, Presets;
  /// If there are such scripts, the programs and libraries that the tested
  /// build compiles or links with other flags. Nothing if more than that may
  /// differ.
  std::optional<std::vector<std::string>> BuiltOtherwise;
  std::string Manifest, Log;
};

} // namespace impact

#endif
