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

  /// The nearest file of that name, from the build folder up and else from the
  /// source file up. Empty if there is none.
  std::string findFile(StringRef Name) const;
  /// The findings file, if it is of the text that the unit has.
  Expected<Evidence> read(StringRef Path) const;
  /// The clients that the unit shows by itself.
  Expected<Evidence> observe() const;

  /// Invalid if the finding is in a file that the unit does not read.
  clang::SourceLocation locate(const Evidence &Known,
                               const Finding &Found) const;

private:
  clang::ASTContext &Context;
  std::string Build, Main;
  /// By real path.
  llvm::StringMap<clang::FileID> Files;
  /// The nearest folder with all of them but the system's headers.
  std::string Common;
};

} // namespace impact

#endif
