// Finding the tests inside entries, running them and recording them.

#ifndef CLANG_IMPACT_RUNNER_SUITE_H
#define CLANG_IMPACT_RUNNER_SUITE_H

#include "clang-impact/Runner/Access.h"
#include "clang-impact/Runner/Entry.h"
#include "clang-impact/Runner/Outcome.h"
#include "clang-impact/Support/Console.h"
#include <functional>

namespace impact {

class CounterDecoder;

/// What listing and running have shown about entries, by name. Both lists are
/// sorted.
struct Splitting {
  /// The entries whose cases cannot run apart.
  std::vector<std::string> Whole;
  /// The entries whose cases cannot run side by side.
  std::vector<std::string> Serial;

  void fields(auto &Visit) { Visit(Whole, Serial); }
};

struct Suite {
  std::vector<Entry> Entries;
  /// The tests in declared order, without the disabled ones.
  std::vector<TestInfo> Tests;
  Splitting Limits;
};

struct TestResult {
  TestInfo Test;
  Outcome Ended;
  /// What the test did. It is empty unless the test was recorded.
  Trace Did;
  /// What RunOptions::Shelve gave for the test's blocks.
  std::optional<uint64_t> Shelved;
};

struct RunOptions {
  /// The absolute path of lib/clang-impact.
  std::string ResourceFolder;
  unsigned Jobs = 1;
  /// How often a test that fails is tried again.
  unsigned Retries = 0;
  /// Whether to start nothing but the clean-up of fixtures after a failure.
  bool FailFast = false;
  /// Whether to start nothing but that clean-up after a test has timed out.
  bool StopAtTimeout = false;
  /// The time limit, in seconds, of an entry that has none of its own.
  double Timeout = 1500;
  /// Whether to make two further checks. One finds out whether a case that
  /// fails needs the others of its entry, also if only some of them are
  /// recorded. The other, where it is quick, finds out whether an entry whose
  /// cases all pass alone also passes as it is written.
  bool Thorough = false;
  /// Receives each result as it comes, from one thread at a time.
  std::function<void(const TestResult &)> OnResult;
  /// Lists of test ids, each of one entry, whose cases run in one process in
  /// declared order. A list runs if any of its tests is asked for. The others
  /// have a result only if they fail.
  std::vector<std::vector<std::string>> Together;
  /// Whether each entry that is split into cases runs in one process, as it is
  /// written, if its first case is asked for. Its other cases are treated as in
  /// Together.
  bool WholeEntries = false;
  /// With WholeEntries, the number of tests at the start of the order that do
  /// not wait for the run of their entry, unless they are much of it.
  size_t Urgent = 0;
  /// If set, this hears of each use of a file by a test that is not being
  /// recorded. It is called from several threads.
  std::function<void(const Entry &, const Access &)> OnAccess;
  /// The portable paths, sorted, of the programs in which nothing but
  /// GoogleTest looks at the command. Their cases share more of their start-up.
  std::vector<std::string> PlainPrograms;
  /// If set, this takes the blocks of each recorded test, which the result then
  /// lacks. It is called from one thread at a time.
  std::function<uint64_t(const BlockSet &)> Shelve;
};

/// Lists the cases of each entry whose program has the symbols of a framework,
/// instrumented or not. \p Known is what an earlier run left in Suite::Limits.
Expected<Suite> findTests(std::vector<Entry> Entries, Splitting Known,
                          const Roots &Paths, const RunOptions &Options,
                          Console &Out);

/// Runs the tests of \p All that have the ids \p Order, and the fixtures that
/// they need, as nearly in that order as their dependencies allow.
///
/// An entry may prove impossible to split. It then runs as one test, which
/// takes the place of its cases in \p All and in the results, though OnResult
/// may have seen some of them. The results are in declared order; a test that
/// FailFast held back has none.
///
/// SIGINT, SIGTERM or SIGHUP ends every process that was started, and is then
/// raised again.
Expected<std::vector<TestResult>>
runTests(Suite &All, ArrayRef<std::string> Order, const Roots &Paths,
         const RunOptions &Options, Console &Out);

/// Does what runTests() does, but runs each test alone and traces it. What is
/// finished goes into a journal, and is not run again by the next call unless
/// its definition, its files or a binary has changed. To profit from that,
/// \p Decoder must be new, or have been given the same binaries as before.
Expected<std::vector<TestResult>>
recordTests(Suite &All, ArrayRef<std::string> Order, CounterDecoder &Decoder,
            const Roots &Paths, const RunOptions &Options, Console &Out);

/// Whether a recording has been interrupted.
bool hasJournal(const Roots &Paths);
/// Removes the journal. Call it once the results of recordTests() are saved.
void discardJournal(const Roots &Paths);

} // namespace impact

#endif
