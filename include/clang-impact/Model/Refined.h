// The formulas of the refined model; docs/refined.md states them.

#ifndef CLANG_IMPACT_MODEL_REFINED_H
#define CLANG_IMPACT_MODEL_REFINED_H

#include "clang-impact/Model/Model.h"

namespace impact {

/// The λ of `auto`. Both levels are shares, so they need no scaling.
inline constexpr double RefinedLambda = 1;
/// The distance beyond which a block has no weight.
inline constexpr unsigned MostDistance = 8;

/// The weight of a block at \p Distance, before the weights around one changed
/// definition are scaled to its size.
inline double weightAt(unsigned Distance) { return 1.0 / (1U << Distance); }

/// The weight of each changed place, and of each block near one. Each list sums
/// to 1 or to 0.
struct Weights {
  std::vector<double> Places, Blocks;
};

/// How a test or a feature meets the change.
struct Contact {
  /// Indices into Weights: the places that reach the test and the blocks that
  /// it ran.
  std::vector<uint32_t> Places, Blocks;
  /// Whether the test is new, or failed when it last ran.
  bool Suspect = false;
};

/// Returns the levels of \p Test under the refined model, which leaves COF at
/// 0.
Levels refinedLevels(const Measures &Test, const Contact &Met,
                     const Weights &Change, double Lambda);

/// Returns the order in which to run \p Tests, as indices. Each has the highest
/// priority once the weights that earlier ones met have been lowered.
std::vector<size_t> spread(ArrayRef<const Measures *> Tests,
                           ArrayRef<Contact> Met, Weights Change,
                           double Lambda);

} // namespace impact

#endif
