// Values and names that depend on where code stands rather than on what it
// says: those made from __LINE__, __COUNTER__, __FILE__ and their like.
//
// A program can observe such a value, so it counts like any other. The exempt
// ones are the clock's and those that an assertion or a test framework writes.

#ifndef CLANG_IMPACT_LIB_INDEX_VOLATILE_H
#define CLANG_IMPACT_LIB_INDEX_VOLATILE_H

#include "clang-impact/Support/Digest.h"
#include "clang/Basic/SourceLocation.h"
#include "llvm/ADT/DenseMap.h"
#include <optional>
#include <string>
#include <vector>

namespace clang {
class MacroArgs;
class MacroInfo;
class Preprocessor;
} // namespace clang

namespace impact {

class SourceView;

class VolatileTokens {
public:
  /// Starts to listen to \p PP.
  VolatileTokens(clang::Preprocessor &PP, SourceView &View);

  /// Whether the literal token at \p Loc is the value of __LINE__ or its like.
  bool isValueOfMacro(clang::SourceLocation Loc) const;

  /// If the token at \p Loc is an exempt value, or was made from one with # or
  /// ##, returns a digest of all else that decides the token.
  std::optional<Digest> withoutExemptValues(clang::SourceLocation Loc) const;

  /// Whether the token at \p Loc is written in a macro of a header that puts
  /// positions only into failure messages and registrations.
  bool isInReportingMacro(clang::SourceLocation Loc);

  /// If the name at \p Loc was made with __LINE__ or its like, returns a digest
  /// to stand for it: of its letters and of the macro call that made it.
  std::optional<Digest> standIn(StringRef Name, clang::SourceLocation Loc);

  /// The text of the outermost macro call that \p Loc is in.
  StringRef macroCall(clang::SourceLocation Loc) const;

  /// Where __LINE__ was expanded and is not exempt.
  ArrayRef<clang::SourceLocation> countedLines() const { return Lines; }

private:
  class Listener;

  void noteBuiltin(StringRef Name, clang::SourceLocation Loc);
  void noteCall(const clang::MacroInfo &Macro, const clang::MacroArgs &Given,
                clang::SourceLocation Loc);
  bool isInReportingHeader(clang::SourceLocation Loc);
  /// Whether the token \p Text at \p Loc is the value of __LINE__ or its like,
  /// or was made from one with ##.
  bool holdsValue(StringRef Text, clang::SourceLocation Loc) const;

  clang::Preprocessor &PP;
  SourceView &View;
  /// Whether each expansion is exempt, by the location of the macro's name.
  llvm::DenseMap<clang::SourceLocation, bool> Builtins;
  std::vector<clang::SourceLocation> Lines;
  /// The calls of macros with # or ## that were given an exempt value, by the
  /// location of the name. Each has a digest of the macro and of its other
  /// argument tokens.
  llvm::DenseMap<clang::SourceLocation, Digest> Calls;
  /// For the calls of macros with # or ##, the argument tokens that hold any
  /// value.
  llvm::DenseMap<clang::SourceLocation, std::vector<std::string>> Operands;
  llvm::DenseMap<clang::FileID, bool> ReportingHeaders;
};

} // namespace impact

#endif
