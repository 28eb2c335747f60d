// What came of running one test.

#ifndef CLANG_IMPACT_RUNNER_OUTCOME_H
#define CLANG_IMPACT_RUNNER_OUTCOME_H

#include "clang-impact/Coverage/Blocks.h"
#include "clang-impact/Support/Test.h"

namespace impact {

struct Outcome {
  Verdict Result = Verdict::Unknown;
  double Seconds = 0;
  /// What a test that did not pass printed, and how it ended.
  std::string Output;
  /// Whether a signal ended the test.
  bool Crashed = false;

  void fields(auto &Visit) { Visit(Result, Seconds, Output, Crashed); }
};

/// What a test and all of its child processes did. Lists are sorted, and
/// paths are as Places::nameOf() gives them.
struct Trace {
  BlockSet Blocks;
  /// The instrumented executables and libraries that were loaded.
  std::vector<std::string> Modules;
  /// Files whose bytes were read before the test had written them, among them
  /// scripts, and programs and libraries that have no instrumentation.
  std::vector<std::string> Read;
  /// Folders whose entries were listed.
  std::vector<std::string> Listed;
  /// Paths that were only looked for, whether they were found or not.
  std::vector<std::string> Probed;
  /// Paths that were written, made, renamed or removed.
  std::vector<std::string> Written;
  /// The variables of the environment that the test's compiled code asked for,
  /// and the programs that it found through PATH.
  std::vector<std::string> Variables, Commands;
  /// Whether a process had a second thread, so that counts may have been lost.
  bool Threaded = false;
  /// Why some of what the test did may be missing, if that is so.
  std::string Incomplete;
  /// Why some of the test's use of files may be missing, if that is so.
  std::string Unseen;
  /// Those of Written that the test made, or of which it left nothing as it
  /// was.
  std::vector<std::string> Made;

  void fields(auto &Visit) {
    Visit(Blocks, Modules, Read, Listed, Probed, Written, Variables, Commands,
          Threaded, Incomplete, Unseen, Made);
  }
};

} // namespace impact

#endif
