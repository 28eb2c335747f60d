// From the counters of an instrumented process to blocks.

#ifndef CLANG_IMPACT_COVERAGE_COUNTERS_H
#define CLANG_IMPACT_COVERAGE_COUNTERS_H

#include "clang-impact/Coverage/Blocks.h"
#include "clang-impact/Support/Roots.h"
#include <functional>
#include <memory>

namespace impact {

/// Parses the coverage mapping of each binary once, and decodes any number of
/// counter sections with it. It may be called from several threads.
class CounterDecoder {
public:
  using PathTest = std::function<bool(StringRef)>;
  /// Makes a decoder. \p IsRead tells whether the build reads a file outside
  /// the roots. Without that, the build is taken to read any.
  explicit CounterDecoder(const Roots &Paths, PathTest IsRead = {});
  ~CounterDecoder();

  /// Adds the functions of an executable or shared library to the map, unless
  /// it was added before. Returns false if it has no coverage mapping, and an
  /// error if it has one in a layout that we do not know. Adding the same
  /// binaries in the same order gives the same block ids.
  Expected<bool> addBinary(StringRef Path);
  /// Adds each of \p Paths in turn, but parses up to \p Jobs of them at a time.
  Error addBinaries(ArrayRef<std::string> Paths, unsigned Jobs);

  /// Returns the blocks that one process entered in one binary, which is added
  /// if need be. \p Counters is the whole of its `__llvm_prf_cnts` section.
  Expected<BlockSet> decode(StringRef Path, ArrayRef<uint64_t> Counters);

  /// The binaries with a mapping, as they were named, in the order of adding.
  std::vector<std::string> binaries() const;
  /// The functions of all binaries so far. The map must not be read while
  /// another thread adds or decodes.
  const CoverageMap &map() const;
  /// For each of binaries(), the positions in map() of the functions that it
  /// describes or counts. Not to be called while another thread adds.
  std::vector<std::vector<uint32_t>> functionsOfBinaries() const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace impact

#endif
