// The functions of several binaries as one CoverageMap.

#ifndef CLANG_IMPACT_LIB_COVERAGE_FUNCTIONTABLE_H
#define CLANG_IMPACT_LIB_COVERAGE_FUNCTIONTABLE_H

#include "Binary.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include <functional>

namespace impact {

/// Numbers the blocks of the binaries that are added. A function's blocks get
/// their ids for good once a binary has its counters. The other functions wait
/// at the end of the map: no BlockSet mentions them, so they can still be
/// renumbered, or dropped for a copy that has code.
class FunctionTable {
public:
  /// Stands for the function of counters whose binary has no mapping for them.
  static constexpr uint32_t Unmapped = ~0U;

  struct AddedBinary {
    CounterLayout Layout;
    /// For each range, an index into CoverageMap::Functions, or Unmapped.
    std::vector<uint32_t> Functions;
    /// The shapes of the functions that it describes and has no counters for.
    std::vector<Digest> Uncounted;
  };

  /// \p Locate gives the entry of CoverageMap::Files for a name in a binary.
  explicit FunctionTable(std::function<std::string(StringRef)> Locate)
      : Locate(std::move(Locate)) {}

  AddedBinary add(BinaryContents Read);

  /// Appends the blocks that \p Counters, of which one at least is not zero,
  /// show to have been entered.
  void evaluate(uint32_t Function, ArrayRef<uint64_t> Counters,
                std::vector<BlockId> &Entered) const;
  /// Appends the entered blocks of every function with \p Key. Returns false if
  /// no binary knows the key. A binary can have counters but no mapping, as for
  /// an implicit destructor.
  bool evaluate(ProfileKey Key, ArrayRef<uint64_t> Counters,
                std::vector<BlockId> &Entered) const;

  const CoverageMap &map();
  /// For each of \p Binaries, the ascending positions in map() of the functions
  /// that it describes or counts.
  std::vector<std::vector<uint32_t>>
  functionsOf(ArrayRef<const AddedBinary *> Binaries) const;

private:
  uint32_t indexOfFile(StringRef Name);
  uint32_t admit(MappedFunction Mapped);
  void addWaiting(std::vector<MappedFunction> Candidates);
  void append(Function Described);

  std::function<std::string(StringRef)> Locate;
  llvm::StringMap<uint32_t> FileByName, FileByPath;

  CoverageMap Map;
  /// The formulas of each function that has counters. Those functions come
  /// first in the map.
  std::vector<Formulas> Counts;
  llvm::DenseMap<Digest, uint32_t> ByShape;
  llvm::DenseMap<ProfileKey, llvm::SmallVector<uint32_t, 1>> ByKey;
  /// The functions without counters, as they were read.
  std::vector<MappedFunction> Waiting;
  llvm::DenseSet<uint64_t> NamesWithCounters;
  llvm::DenseSet<ProfileKey> UnmappedKeys;
};

} // namespace impact

#endif
