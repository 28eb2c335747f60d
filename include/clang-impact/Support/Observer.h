// How files, folders and the environment are now.

#ifndef CLANG_IMPACT_SUPPORT_OBSERVER_H
#define CLANG_IMPACT_SUPPORT_OBSERVER_H

#include "clang-impact/Support/FileState.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"
#include <functional>
#include <optional>

namespace impact {

/// Computes the current FileState::State of portable paths.
class Observer {
public:
  explicit Observer(Roots Paths) : Paths(std::move(Paths)) {}

  /// Returns the aspect \p What of \p Path. A file is read again only if it has
  /// been written since the last call.
  Digest content(StringRef Path, FileState::Kind What);
  Digest listing(StringRef Path) const;

  /// Says whether listings leave out a portable path. It may be null.
  std::function<bool(StringRef)> IsHidden;
  Roots Paths;

private:
  std::optional<Digest> digest(StringRef Path, const std::string &File);

  /// By path, the stamp and the digest of a file.
  llvm::StringMap<std::pair<Digest, std::optional<Digest>>> Read;
};

/// Returns a digest that changes whenever the file \p Path is written, even if
/// its time is then set back. The digest is 0 if there is no file, and means
/// nothing on another machine.
Digest stampOfFile(const Twine &Path);

/// Whether a variable only says which machine or job this is, or how results
/// are to be shown.
bool isIdleVariable(StringRef Name);

/// The state of a variable of our own environment: 0 if it is not set, and
/// FileState::Unknown if it may hold a secret.
Digest observeVariable(StringRef Name, const Roots &Paths);

} // namespace impact

#endif
