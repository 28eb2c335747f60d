// File names in the headers of a diff.

#ifndef CLANG_IMPACT_LIB_DIFF_NAMES_H
#define CLANG_IMPACT_LIB_DIFF_NAMES_H

#include "clang-impact/Support/LLVM.h"
#include <string>

namespace impact {

/// What follows "--- " or "+++ ".
struct Label {
  /// The file's name, which is empty for /dev/null.
  std::string Name;
  /// Whether the label says that there is no such file.
  bool IsAbsent = false;
  /// Whether the label has the date that `diff -N` gives an absent file.
  bool IsAtEpoch = false;
};

Label parseLabel(StringRef Text);

/// Undoes the C-style quotes that git and GNU diff put around unusual names.
std::string unquote(StringRef Name);

/// Splits two names of one file, which may themselves hold \p Separator.
std::pair<std::string, std::string> splitNames(StringRef Both,
                                               StringRef Separator);

/// What stands before \p Path in the last name of a "diff --git" line.
std::string prefixOfLastName(StringRef Both, StringRef Path);

} // namespace impact

#endif
