// The baseline and the work tree, loaded and compared.

#ifndef CLANG_IMPACT_LIB_DRIVER_VERSIONS_H
#define CLANG_IMPACT_LIB_DRIVER_VERSIONS_H

#include "Query.h"
#include "clang-impact/Baseline/Excerpt.h"
#include "clang-impact/Index/GradualIndex.h"
#include "clang-impact/Record/Needs.h"
#include "clang-impact/Record/TestedBuild.h"

namespace impact {

/// The two versions, and all that is known of them. The members point into each
/// other, so an object stays where it is made.
struct Versions {
  Baseline Base;
  /// The reader of more of Base. It is null if the baseline did not come from a
  /// file.
  std::unique_ptr<Excerpt> Stored;
  /// The sorted files of the change that the query names.
  std::vector<std::string> Named;
  /// The units of the work tree.
  Index Units;
  /// The commands of all units of the build, unless Units were at hand.
  std::vector<CompileCommand> Commands;
  std::vector<Module> Modules;
  /// The entries of the tested folder, or nothing if they have no bearing on
  /// the baseline's tests.
  std::optional<std::vector<Entry>> Entries;
  /// The tested folder, or nothing if the tests run in the analysed one.
  std::optional<TestedFolder> Tested;
  /// The baseline's code, and its comparison with the work tree. Both are empty
  /// if fingerprints cannot be compared.
  std::optional<CodeDependents> Recorded;
  std::optional<CodeComparison> Code;
  /// The Excerpt::progress() at which Recorded was made.
  size_t RecordedAt = 0;
  /// The targets that tests need. It is mutable because it remembers its
  /// answers.
  mutable std::optional<Needs> Needed;
  /// The tests that the programs have listed, or nothing if they were not
  /// asked.
  std::optional<Suite> Live;
  WorkTree Now;
};

/// Frees versions, unless DisableFree is set. Freeing large ones takes a tenth
/// of the time that loading them did.
struct VersionsDeleter {
  void operator()(Versions *Done) const {
    if (!DisableFree)
      delete Done;
  }
  bool DisableFree = false;
};

using OwnedVersions = std::unique_ptr<Versions, VersionsDeleter>;

/// Whether the test programs are asked for their cases.
enum class Listing : uint8_t { Never, IfFresh, Always };

/// What the facts of the work tree are for. Selection does without the parse of
/// a unit that cannot notice an edit.
enum class Purpose : uint8_t { Anything, Selection };

/// Reads the baseline, brings the build folder up to date as far as the options
/// allow, and indexes the work tree.
Expected<OwnedVersions> loadVersions(Query &Asked,
                                     Listing Cases = Listing::IfFresh,
                                     Purpose For = Purpose::Anything);

/// Compares \p Base with \p Units, which are at hand, in a workspace that is up
/// to date.
Expected<OwnedVersions> compareVersions(const Workspace &Space, Baseline Base,
                                        Index Units);

// The steps of loadVersions(), for a command that takes them more than once.

/// Reads the baseline, and configures. It builds nothing.
Expected<OwnedVersions> openVersions(Query &Asked);
/// Reads the modules, the entries and the trace.
Error describeBuild(const Workspace &Space, Listing Cases, Versions &Both);
Expected<std::unique_ptr<GradualIndex>>
openIndex(const Workspace &Space, const Versions &Both, Purpose For);
/// Says what is amiss with the units or the folders.
void warnOfOddities(const Workspace &Space, const Versions &Both);

// Comparing.cpp has the steps that read the baseline as far as they need it.

/// Compares \p Units with the baseline's. A first look leaves out the texts
/// that only the tested build compiles, and so selects too little.
Error compareUnits(const Workspace &Space, Index Units, Versions &Both,
                   bool IsFirstLook = false);

SelectionInput inputOf(const Versions &Both, const Settings &Rules);

Expected<Selection> selectTests(const Workspace &Space, Versions &Both);

/// Selects as selectTests() does, less what is selected only because it has
/// failed here. It is for --shard, with which all of the baseline is read.
Selection selectOnAnyMachine(const Versions &Both, const Settings &Rules);

} // namespace impact

#endif
