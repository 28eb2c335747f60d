// What is known of the part of a baseline that has not been read.

#ifndef CLANG_IMPACT_BASELINE_OMISSIONS_H
#define CLANG_IMPACT_BASELINE_OMISSIONS_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Graph/Program.h"

namespace impact {

/// What an excerpt knows of its unread modules. It is empty for a baseline that
/// has been read whole.
struct Omissions {
  /// Whether \p Test loads an unread module, so that no change to code reaches
  /// it.
  bool hides(const RecordedTest &Test) const;
  /// Gives Links, which counts in the baseline's units \p Old, as positions in
  /// \p New.
  UnreadLinks linksIn(const Index &Old, const Index &New) const;

  UnreadLinks Links;
  /// The positions of CoverageJoin::strays(), which takes all symbols to find.
  /// Nothing if the baseline was read whole from the start.
  std::optional<std::vector<uint32_t>> Strays;
  /// The CoverageJoin::clashes() of all symbols.
  std::vector<Digest> Clashes;
};

} // namespace impact

#endif
