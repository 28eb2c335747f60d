// What Runner has to know about a test framework. A file for each.

#ifndef CLANG_IMPACT_LIB_RUNNER_ADAPTER_H
#define CLANG_IMPACT_LIB_RUNNER_ADAPTER_H

#include "Process.h"
#include "clang-impact/Runner/Entry.h"
#include <optional>

namespace impact {

/// A line of output that says that a case has begun or ended.
struct CaseEvent {
  std::string Name;
  /// How the case ended, or Unknown if it has only begun. A case may end once
  /// for each of its sections.
  Verdict Result = Verdict::Unknown;
  double Seconds = 0;
};

/// What an adapter remembers between lines.
struct ReadingState {
  /// The case that has begun, after the suites that it is in.
  Words Open;
  /// What the lines since the last event suggest.
  Verdict Suggested = Verdict::Passed;
  /// What the framework says its cases took together with their set-up.
  std::optional<double> TotalSeconds;
};

class Adapter {
public:
  virtual ~Adapter() = default;

  /// The name of the one case that \p Command asks for, if it does so.
  virtual std::optional<std::string> soleCase(const Words &Command) const {
    return std::nullopt;
  }
  /// Why the cases that \p Test lists may not add up to what it runs; empty if
  /// they do.
  virtual std::string misgiving(const Launch &Test) const { return ""; }
  /// Makes \p Test list its cases rather than run them.
  virtual void list(Launch &Test) const = 0;
  /// Returns the cases that \p Test would run, from the \p Output of its
  /// listing, or none if that cannot be told.
  virtual Words readList(const Launch &Test, StringRef Output) const = 0;
  /// Whether select() can pick each of \p Names without any of the others.
  virtual bool tellsApart(const Words &Names) const = 0;

  /// Makes \p Test print what readLine() needs.
  virtual void report(Launch &Test) const = 0;
  /// Makes \p Command run \p Names, in place of what its own filter names.
  virtual void select(Words &Command, const Words &Names) const = 0;
  virtual std::optional<CaseEvent> readLine(StringRef Line,
                                            ReadingState &State) const = 0;

  /// Whether cases are seen to begin, and a failure that is seen is certain.
  bool Exact = false;
  /// Whether to list again with a filter, to see that it is heeded.
  bool FiltersList = true;
  /// Whether the exit status of a listing is the number of cases.
  bool ListExitsWithCount = false;
  /// The exit status if each case has asked to be skipped.
  int AllSkippedStatus = 0;
  /// Whether a suite can have a set-up that is not in the time of its cases.
  bool SetsUpSuites = true;
  /// Whether cases can share the start-up of a fork server.
  bool Forks = true;
  /// Whether the time that the framework gives for a case includes all set-up.
  bool TimesSetUp = false;
  /// Whether one command can run several cases. Otherwise it runs one, and only
  /// its exit status tells of that.
  bool RunsSeveral = true;
};

const Adapter &googleTestAdapter();
const Adapter &catchAdapter(Framework Version);
const Adapter &doctestAdapter();
const Adapter &boostTestAdapter();
const Adapter &pytestAdapter();
const Adapter &unittestAdapter();
const Adapter &litAdapter();
const Adapter &harnessAdapter();

/// Returns the adapter of \p Kind, or null for Framework::None.
const Adapter *adapterFor(Framework Kind);

/// The framework whose symbols \p Program has, if there is exactly one.
Framework frameworkOf(StringRef Program);

/// The framework that the command or the settings of \p Test name, if any.
Framework frameworkNamedBy(const Entry &Test);

// Helpers for the adapters.

/// The most bytes that go into one argument, for which Linux allows 128 KiB.
constexpr size_t MostArgumentBytes = 127 << 10;

/// The place of the script or of "-m" in a command that starts Python, else 0.
size_t findPythonProgram(const Words &Command);
/// The name of the Python script or module that \p Command runs, or else of its
/// own program.
StringRef pythonProgramOf(const Words &Command);

/// Removes each word that starts with one of \p Prefixes, and returns the rest
/// of each.
Words takeOptions(Words &Command, ArrayRef<StringRef> Prefixes);

/// Returns \p Name with '?' for each of the characters \p Special.
std::string withWildcards(StringRef Name, StringRef Special);
/// Whether each of \p Names, after withWildcards(), still matches only itself.
bool distinctWithWildcards(const Words &Names, StringRef Special);

/// Returns \p Name with a backslash before each of the characters \p Special.
std::string withEscapes(StringRef Name, StringRef Special);
/// Undoes withEscapes(). Returns nothing if \p Pattern has one of \p Special
/// without a backslash.
std::optional<std::string> withoutEscapes(StringRef Pattern, StringRef Special);

/// Reads "0.012 s: NAME", by which Catch2 and doctest end a case.
std::optional<CaseEvent> readDuration(StringRef Line, ReadingState &State);

/// Returns the names of those of \p Skipped that are of one of \p Kinds, less
/// any that \p Fold makes equal to the name of one of \p Selected.
Words namesToExclude(ArrayRef<TestInfo> Selected, ArrayRef<TestInfo> Skipped,
                     ArrayRef<Framework> Kinds,
                     function_ref<std::string(StringRef)> Fold);

} // namespace impact

#endif
