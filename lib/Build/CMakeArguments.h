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
  /// Returns CMake's command line for the portable \p Words. \p Cache is empty
  /// for a folder that is configured for the first time.
  std::vector<std::string> command(ArrayRef<std::string> Words,
                                   const CMakeCache &Cache,
                                   const Roots &Paths) const;

private:
  std::string defaultCompiler(bool IsCXX) const;

  /// The compilers that the user has named, by the name of their variable.
  llvm::StringMap<std::string> Compilers;
};

/// Adds \p Word to \p Words, in place of any word that is the same or sets the
/// same variable.
void remember(std::vector<std::string> &Words, const std::string &Word);

bool namesSource(ArrayRef<std::string> Words);

/// Returns the arguments that give a folder the options of \p Other, whatever
/// the compilers of the two.
Expected<std::vector<std::string>> argumentsLike(const Roots &Other);

} // namespace impact

#endif
