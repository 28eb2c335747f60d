// The evidence for the unit that clang-tidy has parsed.

#ifndef CLANG_IMPACT_TOOLS_TIDYUNIT_H
#define CLANG_IMPACT_TOOLS_TIDYUNIT_H

#include "clang-impact/Findings/Findings.h"
#include "clang/AST/ASTContext.h"

namespace impact {

class TidyUnit {
public:
  /// \p Build is the folder of the compile command.
  TidyUnit(clang::ASTContext &Context, StringRef Build);

  /// Looks for a file called \p Name from the build folder upwards, and then
  /// from the source file upwards. Returns an empty path if there is none.
  std::string findFile(StringRef Name) const;
  /// Reads the findings file. It fails if that was made from other text than
  /// the unit has.
  Expected<Evidence> read(StringRef Path) const;
  /// Returns the evidence of coupling that the unit shows by itself.
  Expected<Evidence> observe() const;

  /// Returns where \p Found is in the unit. The location is invalid if the unit
  /// does not read that file.
  clang::SourceLocation locate(const Evidence &Known,
                               const Finding &Found) const;

private:
  clang::ASTContext &Context;
  std::string Build, Main;
  /// The files that the unit reads, by their real paths.
  llvm::StringMap<clang::FileID> Files;
  /// The nearest folder that holds all of Files except the system's headers.
  std::string Common;
};

} // namespace impact

#endif
