// Translation units into facts.

#ifndef CLANG_IMPACT_INDEX_INDEX_H
#define CLANG_IMPACT_INDEX_INDEX_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Compilation.h"
#include "clang-impact/Support/Console.h"
#include <map>
#include <optional>

namespace impact {

/// Returns a text that names the fingerprint algorithm and the LLVM that it
/// runs on. Fingerprints of different versions cannot be compared.
std::string fingerprintVersion();

struct IndexOptions {
  unsigned Jobs = 1;
  /// Units to take over where their command and inputs are unchanged. They must
  /// be of this fingerprintVersion().
  const Index *Earlier = nullptr;
  /// Whether to keep facts in the work folder from one call to the next.
  bool Cache = true;
  /// Texts to use in place of what is on disk, by portable path.
  std::map<std::string, std::string> Overlay;
  /// If set, this receives the number of units that had to be parsed.
  size_t *Parsed = nullptr;
};

/// Returns the facts of all \p Commands. It parses, in parallel, the units
/// whose facts are not known yet. A unit that does not parse has a Failure and
/// is named in a warning.
Index buildIndex(ArrayRef<CompileCommand> Commands, const Roots &Paths,
                 const IndexOptions &Options, Console &Log);

/// Returns how many seconds the parse of \p Unit took, if the unit has been
/// parsed or compiled in this build folder.
std::optional<double> parseTimeOf(const Roots &Paths, const UnitFacts &Unit);

/// The compressed form of an index, with each shared fact stored once.
std::string packIndex(const Index &Units);
Expected<Index> unpackIndex(StringRef Packed);

} // namespace impact

#endif
