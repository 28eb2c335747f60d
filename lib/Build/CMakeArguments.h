// The user's arguments for CMake.

#ifndef CLANG_IMPACT_LIB_BUILD_CMAKEARGUMENTS_H
#define CLANG_IMPACT_LIB_BUILD_CMAKEARGUMENTS_H

#include "CMakeFolder.h"

namespace impact {

class CMakeArguments {
public:
  /// Returns \p Given with each option as one word of portable text, less the
  /// compilers, which it keeps.
  std::vector<std::string> take(ArrayRef<std::string> Given,
                                const Roots &Paths);

  Error checkCompilers() const;
  bool changesCompiler(const CMakeCache &Cache) const;
  /// The command line for the portable \p Words. \p Cache is empty for a folder
  /// that is configured for the first time.
  std::vector<std::string> command(ArrayRef<std::string> Words,
                                   const CMakeCache &Cache,
                                   const Roots &Paths) const;

private:
  std::string defaultCompiler(bool IsCXX) const;

  /// By the name of their variable.
  llvm::StringMap<std::string> Compilers;
};

/// Adds \p Word in place of any that is the same or sets the same variable.
void remember(std::vector<std::string> &Words, const std::string &Word);

bool namesSource(ArrayRef<std::string> Words);

/// The arguments that give a folder the options of \p Other, whatever the
/// compilers of the two.
Expected<std::vector<std::string>> argumentsLike(const Roots &Other);

} // namespace impact

#endif
