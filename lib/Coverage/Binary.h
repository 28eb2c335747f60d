// What an instrumented binary says about its functions and their counters.

#ifndef CLANG_IMPACT_LIB_COVERAGE_BINARY_H
#define CLANG_IMPACT_LIB_COVERAGE_BINARY_H

#include "clang-impact/Coverage/Blocks.h"
#include <optional>

namespace impact {

/// What joins a mapping to counters: the MD5 of the profile name, and the
/// compiler's hash of the control flow.
using ProfileKey = std::pair<uint64_t, uint64_t>;

/// The count of each block of a function, as a weighted sum of its counters.
struct Formulas {
  struct Term {
    uint32_t Counter;
    int32_t Factor;
    bool operator==(const Term &) const = default;
  };
  /// The terms of all blocks, one block after the other.
  std::vector<Term> Terms;
  /// For each block, where its terms end.
  std::vector<uint32_t> Ends;
};

struct MappedFunction {
  ProfileKey Key;
  /// A digest of the profile name alone.
  Digest Name = 0;
  /// A digest of the key, the regions and the formulas, which renumberFiles()
  /// sets. The key alone will not do: two programs can each have a `main` with
  /// the same one.
  Digest Shape = 0;
  /// Whether the compiler saw the function and emitted no code for it.
  bool IsUnused = false;
  /// The function as a CoverageMap has it, but without a FirstBlock yet.
  Function Described;
  Formulas Counts;
};

/// One function's part of the counter section.
struct CounterRange {
  ProfileKey Key;
  uint32_t First = 0, Size = 0;
};

struct CounterLayout {
  /// The counters of each function, in order of First. Weak functions can share
  /// counters.
  std::vector<CounterRange> Ranges;
  size_t CounterCount = 0;
};

struct BinaryContents {
  std::vector<MappedFunction> Functions;
  CounterLayout Layout;
  /// For each Region::File, its name as the compiler wrote it down.
  std::vector<std::string> Files;
};

/// Reads the coverage mapping and the layout of the counters of the binary
/// \p Path. Returns nothing if it has no mapping.
Expected<std::optional<BinaryContents>> readBinary(StringRef Path);

/// Replaces each Region::File by its item of \p Numbers, and sets the Shape.
void renumberFiles(MappedFunction &Mapped, ArrayRef<uint32_t> Numbers);

/// Returns the Function::Identity for MappedFunction::Name and the compiler's
/// hash.
inline Digest identityOf(Digest Name, uint64_t Hash) {
  return Hasher().add(Name).add(Hash).digest();
}

} // namespace impact

#endif
