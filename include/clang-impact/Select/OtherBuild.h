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
  /// Of the baseline.
  UnitId Unit = 0;
  std::vector<DivergentText> Was, Is;
  /// As in Divergence.
  bool SeesMore = false;
};

struct OtherBuild {
  /// A changed file that it compiles.
  struct Change {
    std::string File;
    /// The programs and libraries that it links from that, if those are known.
    std::optional<std::vector<std::string>> Programs;
  };

  bool rebuilds(StringRef Program) const {
    return llvm::any_of(Changes, [&](const Change &Each) {
      return !Each.Programs || llvm::is_contained(*Each.Programs, Program);
    });
  }

  /// What differs in its options, sources or definitions, if anything does.
  std::string Difference;
  /// Only if nothing does.
  std::vector<DivergentUnit> Units;
  std::vector<Change> Changes;
  /// As in BuildGraph, but only the files that have changed.
  std::vector<std::string> Scripts, Presets;
  /// If there are such scripts, the programs and libraries that it compiles or
  /// links with other flags. Nothing if more than that may differ.
  std::optional<std::vector<std::string>> BuiltOtherwise;
  std::string Manifest, Log;
};

} // namespace impact

#endif
