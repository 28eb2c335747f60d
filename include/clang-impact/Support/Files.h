// Whole files, with errors that name them.

#ifndef CLANG_IMPACT_SUPPORT_FILES_H
#define CLANG_IMPACT_SUPPORT_FILES_H

#include "clang-impact/Support/Digest.h"
#include "llvm/Support/Chrono.h"
#include <optional>
#include <string>

namespace impact {

/// The bytes of \p Path; "-" is standard input.
Expected<std::string> readFile(const Twine &Path);

/// The same, or nothing if it cannot be read.
inline std::optional<std::string> readIfThere(const Twine &Path) {
  return llvm::expectedToOptional(readFile(Path));
}

/// Replaces \p Path in one step, making its folder if need be.
Error writeFile(const Twine &Path, StringRef Bytes);

/// The digest of a regular file's bytes, or nothing if it cannot be read.
std::optional<Digest> digestFile(const Twine &Path);

/// \p Path below \p Folder, or \p Path itself if it is absolute.
std::string joinPath(StringRef Folder, StringRef Path);

/// The epoch if there is no such file.
llvm::sys::TimePoint<> lastModified(const Twine &Path);

} // namespace impact

#endif
