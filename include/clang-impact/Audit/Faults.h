// The faults of an audit, and the harmless edits that hide them.

#ifndef CLANG_IMPACT_AUDIT_FAULTS_H
#define CLANG_IMPACT_AUDIT_FAULTS_H

#include "clang-impact/Diff/Change.h"
#include "clang-impact/Index/Rewrites.h"

namespace impact {

/// The files that differ from the project's: their text, or nothing if they are
/// deleted.
using Overlay = std::map<std::string, std::optional<std::string>>;

Digest digestOf(const Overlay &Files);

struct Fault {
  /// The kind of fault, such as "condition" or "patch", and what was done
  /// where.
  std::string Kind, Name;
  Overlay Files;
  /// The rewrite that makes the fault, or null for a patch.
  const Rewrite *Seeded = nullptr;
};

Fault faultOf(StringRef PatchName, const Change &Patched);

/// Draws faults and harmless edits at random. A seed gives the same faults and
/// edits on every machine.
class Seeder {
public:
  /// \p Texts has the files of \p Rewrites, and must outlive the seeder.
  Seeder(std::vector<Rewrite> Rewrites, const FileTexts &Texts, uint64_t Seed);
  Seeder(Seeder &&) = default;

  /// Returns the next fault, or nothing once each has been drawn. A quarter
  /// each are conditions, operators and statements, and the rest are in
  /// declarations, for as long as those last.
  std::optional<Fault> next();

  /// Returns the files of \p Hidden with harmless edits, to make \p Hunks in
  /// all. These lie in its own file and in as few others as will do, but at
  /// least one.
  Overlay disguise(const Fault &Hidden, unsigned Hunks) const;

private:
  std::vector<Rewrite> Rewrites;
  const FileTexts &Texts;
  uint64_t Seed;
  std::vector<const Rewrite *> Faults, Harmless;
  size_t Drawn = 0;
};

} // namespace impact

#endif
