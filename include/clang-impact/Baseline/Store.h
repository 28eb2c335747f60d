// Reads and writes a baseline's file bit by bit. docs/formats.md describes it.

#ifndef CLANG_IMPACT_BASELINE_STORE_H
#define CLANG_IMPACT_BASELINE_STORE_H

#include "clang-impact/Baseline/Baseline.h"

namespace impact {

class Excerpt;

/// Reads only the rows that it is asked for. A row that is missing or damaged
/// is an error, never an empty answer. A reader stays with the file that it
/// opened, even if that is replaced.
class BaselineReader {
public:
  /// Opens a baseline without changing its file. One of format 1 is converted
  /// in memory.
  static Expected<BaselineReader> open(StringRef Path);
  /// Opens a baseline as open() does, but refuses a shard, which would pass for
  /// a suite with fewer tests.
  static Expected<BaselineReader> openWhole(StringRef Path);
  BaselineReader(BaselineReader &&);
  ~BaselineReader();

  /// The members of the baseline that have no table of their own: all but its
  /// texts, units, modules, map and tests.
  const Baseline &project() const;

  Expected<Index> units();
  Expected<CoverageMap> map();
  /// Reads the tests without their Blocks, in declared order, which gives them
  /// their numbers.
  Expected<std::vector<RecordedTest>> tests();
  Expected<BlockBits> blocksOf(uint32_t Test);

  Expected<Baseline> readAll();

private:
  friend class Amendment;
  friend class Excerpt;
  struct State;
  explicit BaselineReader(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

/// By the portable path of each instrumented binary, the ascending positions of
/// its functions in a CoverageMap.
using FunctionsByBinary = std::map<std::string, std::vector<uint32_t>>;

struct WriteOptions {
  /// Where the draft is made, overwriting what is there. By default it is
  /// beside the baseline.
  std::string DraftPath;
  /// The binaries from which the map was read. A baseline that is written
  /// without them cannot be amended.
  FunctionsByBinary Binaries;
  /// An optional function that gives the writer the blocks of each test in
  /// turn, so that they need not all be in memory.
  std::function<Expected<BlockBits>(const RecordedTest &)> BlocksOf;
  /// An amendable excerpt, or null. The new baseline lacks what the excerpt has
  /// not read: the symbols of units, the functions of binaries and the blocks
  /// of tests. These are copied from the excerpt's file, without being decoded.
  Excerpt *Amended = nullptr;
};

/// Writes a draft, which takes the place of \p Path in one step. After a
/// failure or a kill, the earlier baseline is still there.
Error writeBaseline(const Baseline &Base, StringRef Path,
                    const WriteOptions &How);

} // namespace impact

#endif
