// Whole files, with errors that name them.

#ifndef CLANG_IMPACT_SUPPORT_FILES_H
#define CLANG_IMPACT_SUPPORT_FILES_H

#include "clang-impact/Support/Digest.h"
#include "llvm/Support/Chrono.h"
#include <optional>
#include <string>

namespace impact {

/// Returns the bytes of \p Path; "-" is standard input. Fails as soon as the
/// input proves larger than \p MostMebibytes.
Expected<std::string> readFile(const Twine &Path, size_t MostMebibytes = 2048);

/// The bytes of a regular file, or nothing if it cannot be read.
std::optional<std::string> readIfThere(const Twine &Path);

/// Replaces \p Path in one step, making its folder if need be.
Error writeFile(const Twine &Path, StringRef Bytes);

/// The digestOf() a regular file's bytes, or nothing if it cannot be read. One
/// of over 256 MiB is read in parts, and has a digest of another kind.
std::optional<Digest> digestFile(const Twine &Path);

/// \p Path below \p Folder, or \p Path itself if it is absolute.
std::string joinPath(StringRef Folder, StringRef Path);

/// Returns when \p Path was last written, or the epoch if there is no such
/// file.
llvm::sys::TimePoint<> lastModified(const Twine &Path);

/// Whether a regular file has been written between \p Start and now. A time in
/// the future says nothing.
bool wasSavedSince(const Twine &Path, llvm::sys::TimePoint<> Start);

} // namespace impact

#endif
