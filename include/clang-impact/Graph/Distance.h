// How far code is from a change, along the uses between definitions.

#ifndef CLANG_IMPACT_GRAPH_DISTANCE_H
#define CLANG_IMPACT_GRAPH_DISTANCE_H

#include "clang-impact/Graph/Program.h"

namespace impact {

/// One definition as it is written, with all its instantiations.
struct Neighbour {
  std::vector<const Symbol *> Forms;
  unsigned Distance = 0;
  /// The index, in the result of findNeighbours(), of the nearest source.
  uint32_t Nearest = 0;
};

/// Returns the definitions in scope that are at most \p Reach from one of
/// \p Sources, the nearest first.
///
/// A use counts in both directions. It has length 1 within a class, or among
/// the free functions and variables of a file, and 2 otherwise. Types and
/// enumerators would make all code close, so they take part only as sources.
std::vector<Neighbour> findNeighbours(const Program &Whole,
                                      ArrayRef<const Symbol *> Sources,
                                      function_ref<bool(StringRef)> InScope,
                                      unsigned Reach);

} // namespace impact

#endif
