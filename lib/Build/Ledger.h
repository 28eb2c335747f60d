// What each step read and wrote when it last ran in a build folder. It decides
// by content which steps must run again.

#ifndef CLANG_IMPACT_LIB_BUILD_LEDGER_H
#define CLANG_IMPACT_LIB_BUILD_LEDGER_H

#include "StepRecorder.h"
#include "clang-impact/Build/Surroundings.h"
#include "clang-impact/Project/Steps.h"
#include "llvm/Support/Chrono.h"

namespace impact {

struct LedgerFile {
  bool hasChanged(Surroundings &Now) const;

  /// An output, a file outside the project and one that the build compiles or
  /// links are of the kind Origin. They are known by their stamps alone.
  FileState Was;
  /// While this stays the same, the file is not read again.
  Digest Stamp = 0;

  auto operator<=>(const LedgerFile &) const = default;
  void fields(auto &Visit) { Visit(Was, Stamp); }
};

struct LedgerStep {
  /// These three are as in ObservedStep.
  Digest Job = 0, Command = 0;
  std::string Unseen;
  /// Positions in Ledger::Files.
  std::vector<uint32_t> Inputs;
  /// Sorted. They stay its own also when it finds them up to date.
  std::vector<LedgerFile> Outputs;
  /// It makes one object file; it reads one; it reads a file of the project.
  bool Compiles = false, Links = false, Reads = false;
  double Seconds = 0;

  void fields(auto &Visit) {
    Visit(Job, Command, Unseen, Inputs, Outputs, Compiles, Links, Reads,
          Seconds);
  }
};

struct Ledger {
  /// What can be said of a step. Later ones outweigh earlier ones.
  enum class Standing : uint8_t {
    Fresh,
    /// The content of an input has changed.
    Edited,
    /// Its outputs cannot stay: running it again may not replace them all.
    Void,
  };

  /// For each of Steps.
  std::vector<Standing> judge(Surroundings &Now) const;
  /// Takes in a run of the build tool.
  void absorb(const std::deque<ObservedStep> &Ran,
              llvm::sys::TimePoint<> Started, Surroundings &Now);
  /// Drops the steps of some jobs, and returns their outputs.
  std::vector<std::string> dropJobs(const llvm::DenseSet<Digest> &Jobs);

  std::vector<LedgerFile> Files;
  std::vector<LedgerStep> Steps;

  void fields(auto &Visit) { Visit(Files, Steps); }
};

/// Of the size and the time of a file, or of a folder's being there; else 0.
Digest stampOfOutput(const Roots &Paths, StringRef Portable);

} // namespace impact

#endif
