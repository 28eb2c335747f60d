// Something outside the code that a test or a step of the build depends on.

#ifndef CLANG_IMPACT_SUPPORT_FILESTATE_H
#define CLANG_IMPACT_SUPPORT_FILESTATE_H

#include "clang-impact/Support/Digest.h"
#include <compare>
#include <string>

namespace impact {

/// One aspect of a path, and how it was.
struct FileState {
  enum class Kind : uint8_t {
    Bytes,
    Listing,
    /// The path was only looked at. A program that does so may go by a copy
    /// that it made earlier, so the bytes of a file count here too.
    Presence,
    /// Which of the build's modules the file is a copy of.
    Origin,
    /// The path is "$NAME", for a variable of the environment.
    Variable,
    /// The path is "$PATH/NAME", for the program that PATH leads to.
    Command,
    /// The path is ".git", for the commit that is checked out.
    Revision,
    /// Only whether there is a file or a folder at the path counts.
    Existence,
  };

  /// The state of what cannot be read or must not be stored. It is taken to
  /// differ from any, even from itself.
  static constexpr Digest Unknown = 1;

  bool differsFrom(Digest Now) const { return Now != State || Now == Unknown; }
  bool isOfContent() const {
    return What == Kind::Bytes || What == Kind::Presence;
  }

  /// A portable path, unless the kind says otherwise.
  std::string Path;
  Kind What = Kind::Bytes;
  /// The digest of that aspect, or 0 if there was nothing at the path.
  Digest State = 0;

  auto operator<=>(const FileState &) const = default;
  void fields(auto &Visit) { Visit(Path, What, State); }
};

} // namespace impact

#endif
