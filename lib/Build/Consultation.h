// What a configure step read in the project, and what it wrote.

#ifndef CLANG_IMPACT_LIB_BUILD_CONSULTATION_H
#define CLANG_IMPACT_LIB_BUILD_CONSULTATION_H

#include "Ledger.h"
#include "clang-impact/Support/Console.h"
#include "clang-impact/Support/Encoding.h"

namespace impact {

struct Consultation {
  enum class Need : uint8_t {
    Nothing,
    /// The step must run again: a folder has other files, or a file that it
    /// copies has changed.
    Again,
    /// The step must start afresh: what it worked out and kept may no longer
    /// hold.
    Afresh,
  };

  struct Copy {
    std::string From, To;

    void fields(auto &Visit) { Visit(From, To); }
  };

  /// Returns what the changes to the inputs call for. It also removes each copy
  /// whose original has changed or gone, since the step would go by their
  /// times.
  Need review(const Roots &Paths) const;

  /// Runs the step, and tells whether it succeeded. Unless it starts afresh, it
  /// still depends on what it read before. To start afresh, \p Stays tells the
  /// outputs that are not removed first.
  Expected<bool> run(const Roots &Paths, std::vector<std::string> Command,
                     StringRef ResourceFolder,
                     function_ref<bool(StringRef)> Stays, Console &Out);

  /// Whether an archive or a patch that the step has read has changed, or a
  /// file that it has copied into \p Folder.
  bool hasOtherPackages(const Roots &Paths, StringRef Folder) const;

  /// What the step read. Without a trace these are all files of the repository,
  /// and their folders.
  std::vector<LedgerFile> Inputs;
  /// The portable paths of what the step wrote, sorted.
  std::vector<std::string> Outputs;
  std::vector<Copy> Copies;
  /// Why the step may have read more than Inputs; empty if it has not.
  std::string Gap;

  void fields(auto &Visit) { Visit(Inputs, Outputs, Copies, Gap); }

private:
  void absorb(const Roots &Paths, ObservedStep Seen, bool Afresh,
              llvm::sys::TimePoint<> Started);
  void findCopies(const ObservedStep &Seen, Surroundings &Now);
};

} // namespace impact

#endif
