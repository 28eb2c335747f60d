// Reads and writes a baseline's file bit by bit. docs/formats.md describes it.

#ifndef CLANG_IMPACT_BASELINE_STORE_H
#define CLANG_IMPACT_BASELINE_STORE_H

#include "clang-impact/Baseline/Baseline.h"

namespace impact {

/// Reads only the rows that it is asked for. A row that is missing or damaged
/// is an error, never an empty answer. It stays with the file that it opened,
/// even if that is replaced.
class BaselineReader {
public:
  /// Never changes the file. One of format 1 is converted in memory.
  static Expected<BaselineReader> open(StringRef Path);
  /// Also refuses a shard, which would pass for a suite with fewer tests.
  static Expected<BaselineReader> openWhole(StringRef Path);
  BaselineReader(BaselineReader &&);
  ~BaselineReader();

  /// The members of the baseline that have no table of their own: all but its
  /// texts, units, modules, map and tests.
  const Baseline &project() const;

  /// The text of a file of the project, if a unit read it.
  Expected<std::optional<std::string>> text(StringRef Path);
  /// The numbers of the units that read \p Path or looked for it.
  Expected<std::vector<uint32_t>> unitsReading(StringRef Path);
  Expected<Shared<UnitFacts>> unit(uint32_t Number);
  Expected<Index> units();
  /// The symbols that have a use of \p Key.
  Expected<std::vector<Shared<Symbol>>> usersOf(Digest Key);

  Expected<CoverageMap> map();
  /// In declared order, which gives them their numbers. They have no Blocks.
  Expected<std::vector<RecordedTest>> tests();
  Expected<BlockBits> blocksOf(uint32_t Test);
  /// The numbers of the tests that entered \p Block.
  Expected<std::vector<uint32_t>> testsEntering(BlockId Block);

  Expected<Baseline> readAll();

private:
  friend class Excerpt;
  struct State;
  explicit BaselineReader(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

/// Writes a draft, which takes the baseline's place in one step when it is
/// finished. After a failure or a kill, the earlier baseline is still there.
class BaselineWriter {
public:
  /// The draft is at \p DraftPath, which is overwritten, or else beside \p
  /// Path.
  static Expected<BaselineWriter> create(StringRef Path,
                                         StringRef DraftPath = "");
  BaselineWriter(BaselineWriter &&);
  ~BaselineWriter();

  /// Stores what a test entered as soon as that is known, in any order. Equal
  /// sets are stored once, so addTest() has nothing more to write for them.
  void addCoverage(const BlockBits &Blocks);
  /// Adds the next test in declared order.
  void addTest(RecordedTest Test);
  /// Adds the tests of \p Base and all the rest of it, and puts the file in
  /// place. Reports what has gone wrong since create().
  Error finish(const Baseline &Base);

private:
  struct State;
  explicit BaselineWriter(std::unique_ptr<State> Self);
  std::unique_ptr<State> Self;
};

} // namespace impact

#endif
