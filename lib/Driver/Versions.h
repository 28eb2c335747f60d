// The baseline and the work tree, loaded and compared.

#ifndef CLANG_IMPACT_LIB_DRIVER_VERSIONS_H
#define CLANG_IMPACT_LIB_DRIVER_VERSIONS_H

#include "Query.h"

namespace impact {

/// Its members point into each other, so it stays where it is made.
struct Versions {
  Baseline Base;
  /// Of the work tree.
  Index Units;
  /// Those of Units, unless they were at hand.
  std::vector<CompileCommand> Commands;
  /// Both are empty if fingerprints cannot be compared.
  std::optional<CodeDependents> Recorded;
  std::optional<CodeComparison> Code;
  /// Empty if the test programs were not asked.
  std::optional<Suite> Live;
  WorkTree Now;
};

/// Freeing large versions takes a tenth of the time that loading them did.
struct VersionsDeleter {
  void operator()(Versions *Done) const {
    if (!DisableFree)
      delete Done;
  }
  bool DisableFree = false;
};

using OwnedVersions = std::unique_ptr<Versions, VersionsDeleter>;

/// Whether the test programs are asked for their cases.
enum class Listing : uint8_t { IfFresh, Always };

/// Reads the baseline, brings the build folder up to date as far as the options
/// allow, and indexes the work tree.
Expected<OwnedVersions> loadVersions(Query &Asked,
                                     Listing Cases = Listing::IfFresh);

/// The same from what is at hand, in a workspace that is up to date.
Expected<OwnedVersions> compareVersions(const Workspace &Space, Baseline Base,
                                        Index Units);

SelectionInput inputOf(const Versions &Both, const Settings &Rules);

Selection selectTests(const Versions &Both, const Settings &Rules);

/// The same, less what is selected only because it has failed here.
Selection selectOnAnyMachine(const Versions &Both, const Settings &Rules);

} // namespace impact

#endif
