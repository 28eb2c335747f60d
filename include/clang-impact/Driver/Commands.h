// The use cases, one for each command. docs/commands.md describes them.

#ifndef CLANG_IMPACT_DRIVER_COMMANDS_H
#define CLANG_IMPACT_DRIVER_COMMANDS_H

#include "clang-impact/Support/Console.h"
#include <optional>
#include <string>
#include <vector>

namespace impact {

/// What the command line says. What it does not say is empty.
struct Options {
  /// The absolute path of lib/clang-impact.
  std::string ResourceFolder;

  std::string Build, SourceRoot, Baseline, TestFolder;
  unsigned Jobs = 1;
  bool NoBuild = false;

  std::string Diff, Base;
  std::vector<std::string> Coverage, Binaries, Remappings;
  std::string Model, Lambda, Catalog;
  std::optional<std::string> Budget;

  std::string Format;
  bool ByFeature = false;
  /// The most rows of a table; 0 is no limit.
  unsigned MostRows = 0;
  std::optional<double> FailUnder;

  std::optional<unsigned> Retries;
  bool FailFast = false, All = false, Update = false;
  std::string JUnit;
  /// The name of a manual test to record, or to remove.
  std::string Name, Forget;

  /// The options of an audit, from here to Patches.
  std::optional<unsigned> Faults;
  unsigned Seed = 1, Hunks = 1;
  std::vector<std::string> Within;
  std::string Patches;

  /// The test to explain, or the kind of flags to print.
  std::string Subject;
  /// What follows "--": a manual test's command, or else arguments for CMake.
  std::vector<std::string> Trailing;

  /// The K/N of --shard, and the files to merge.
  std::optional<std::string> Shard;
  std::vector<std::string> Shards;
  /// The page or the findings file to write.
  std::string Output;
  /// The configuration of a TestFolder that has several.
  std::string Config;
  std::optional<unsigned> MaxShare, MaxSuppliers;
  /// Whether the process ends after the command, which then need not free what
  /// it has read, nor unlock the build folder.
  bool DisableFree = false;
  /// A build folder whose options the instrumented one takes.
  std::string Like;
  bool AssumeFresh = false;
  /// Whether `run` builds in the TestFolder.
  bool BuildTargets = false;
  /// Whether to parse every unit in doubt, or only where that pays. `run` does
  /// the latter by default, and other commands the former.
  bool Exact = false, Quick = false;
  /// Whether `record` builds only what its tests need.
  bool OnlyNeeded = false;
  /// The patterns of -L, -LE, -R and -E.
  std::vector<std::string> Labels, WithoutLabels;
  std::string Names, WithoutNames;
};

enum class ExitStatus {
  /// The command did its work. That includes finding that nothing needs to run.
  Done = 0,
  /// A test failed, or a requested gate was missed.
  Failed = 1,
  /// Bad usage or input, or the work could not be done: any error.
  Error = 2,
};

/// A command, which writes its result to the stream and all else to the
/// console.
using Command = Expected<ExitStatus>(const Options &, raw_ostream &, Console &);

Command recordCommand, importCommand, exportCommand, rankCommand, selectCommand,
    runCommand, explainCommand, gapsCommand, couplingCommand, auditCommand,
    flagsCommand, findingsCommand, mergeCommand, reportCommand;

} // namespace impact

#endif
