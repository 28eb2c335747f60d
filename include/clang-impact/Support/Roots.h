// Paths that keep their meaning in another checkout or on another machine.

#ifndef CLANG_IMPACT_SUPPORT_ROOTS_H
#define CLANG_IMPACT_SUPPORT_ROOTS_H

#include "clang-impact/Support/LLVM.h"
#include <string>
#include <vector>

namespace impact {

/// The source root and the build folder.
///
/// Everything that is stored names files by *portable path*: "src/a.cpp" below
/// the source root, "<build>/gen.h" below the build folder, and an absolute
/// path anywhere else. The roots themselves are "." and "<build>". A build
/// folder that is the source root has no paths of its own.
class Roots {
public:
  Roots() = default;
  Roots(StringRef Source, StringRef Build);

  /// Absolute, with symbolic links resolved.
  const std::string &source() const { return Source; }
  const std::string &build() const { return Build; }
  /// The folder for the tool's own files, inside the build folder.
  std::string workFolder() const;
  static constexpr StringRef WorkFolderName = "clang-impact.d";

  /// The portable form of an absolute path, as it is spelled. Opening the
  /// result follows the same symbolic links.
  std::string portable(StringRef Path) const;
  /// The one portable path of a file however it was reached: symbolic links
  /// are resolved unless that leaves the roots.
  std::string identify(StringRef Path) const;
  std::string absolute(StringRef Portable) const;

  /// \p Text, such as an argument or a string literal, with each mention of a
  /// root replaced by "<source>" or "<build>".
  std::string portableText(StringRef Text) const;
  /// The reverse.
  std::string localText(StringRef Portable) const;

  static bool isOutside(StringRef Portable) {
    return Portable.starts_with("/");
  }
  static bool isInBuild(StringRef Portable) {
    return Portable == "<build>" || Portable.starts_with("<build>/");
  }
  static bool isInSource(StringRef Portable) {
    return !isOutside(Portable) && !isInBuild(Portable);
  }

  void fields(auto &Visit) { Visit(Source, Build, Spellings); }

private:
  struct Spelling {
    std::string Path;
    bool IsBuild = false;

    void fields(auto &Visit) { Visit(Path, IsBuild); }
  };

  std::string Source, Build;
  /// The roots as given and as resolved, the longest first.
  std::vector<Spelling> Spellings;
};

} // namespace impact

#endif
