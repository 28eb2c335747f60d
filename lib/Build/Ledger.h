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

  /// The file as it was. An output, a file outside the project and one that the
  /// build compiles or links are of the kind Origin. They are known by their
  /// stamps alone.
  FileState Was;
  /// The file's stamp. While that stays the same, the file is not read again.
  Digest Stamp = 0;

  auto operator<=>(const LedgerFile &) const = default;
  void fields(auto &Visit) { Visit(Was, Stamp); }
};

struct LedgerStep {
  /// These three are copied from the ObservedStep.
  Digest Job = 0, Command = 0;
  std::string Unseen;
  /// What the step read, as positions in Ledger::Files.
  std::vector<uint32_t> Inputs;
  /// What the step wrote, sorted. The files stay its own also when it finds
  /// them up to date.
  std::vector<LedgerFile> Outputs;
  /// Whether the step makes one object file, whether it reads one, and whether
  /// it reads a file of the project.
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
    /// The step's outputs cannot stay: running it again may not replace them
    /// all.
    Void,
  };

  /// Returns the standing of each of Steps.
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

/// Returns a digest of the size and the time of a file, or of a folder's being
/// there. It is 0 if there is nothing at the path.
Digest stampOfOutput(const Roots &Paths, StringRef Portable);

} // namespace impact

#endif
