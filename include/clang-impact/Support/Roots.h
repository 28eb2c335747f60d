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
///
/// An *annex* is a folder outside the source root from which the build compiles
/// code, and which is therefore part of the project. Its files are named as in
/// "../plugin/p.c" if it moves with the checkout, and as in
/// "<root>/usr/src/lib/a.c" if it has a fixed place.
class Roots {
public:
  Roots() = default;
  Roots(StringRef Source, StringRef Build);

  /// The source root and the build folder are absolute, with symbolic links
  /// resolved.
  const std::string &source() const { return Source; }
  const std::string &build() const { return Build; }
  /// The folder for the tool's own files, inside the build folder.
  std::string workFolder() const;
  static constexpr StringRef WorkFolderName = "clang-impact.d";

  /// Returns these roots with \p Folders, which are absolute, as their only
  /// annexes.
  Roots withAnnexes(ArrayRef<std::string> Folders) const;
  /// Returns these roots and their annexes with another build folder.
  Roots withBuild(StringRef Folder) const;
  /// The portable paths of the annexes, sorted.
  std::vector<std::string> annexes() const;
  /// The nearest folder that holds both the source root and \p Path, which is
  /// absolute.
  std::string commonFolder(StringRef Path) const;
  /// Whether \p Path, which is absolute, is taken to keep its place beside the
  /// source root when that moves.
  bool movesWithSource(StringRef Path) const;
  /// Whether \p Folder is one in which a system keeps unrelated things, such as
  /// / or /usr/src.
  static bool isSystemFolder(StringRef Folder);

  /// The portable form of an absolute path, as it is spelled. Opening the
  /// result follows the same symbolic links.
  std::string portable(StringRef Path) const;
  /// The one portable path of a file however it was reached: symbolic links
  /// are resolved unless that leaves the roots.
  std::string identify(StringRef Path) const;
  std::string absolute(StringRef Portable) const;
  /// Whether a path is in the build folder, and no link on the way to it leads
  /// out of that.
  bool liesInBuild(StringRef Portable) const;

  /// Returns \p Text, such as an argument or a string literal, with each
  /// mention of a root replaced by "<source>" or "<build>".
  std::string portableText(StringRef Text) const;
  /// Undoes portableText(): puts this machine's roots in place of "<source>"
  /// and "<build>".
  std::string localText(StringRef Portable) const;

  static bool isOutside(StringRef Portable) {
    return Portable.starts_with("/");
  }
  static bool isInBuild(StringRef Portable) {
    return Portable == "<build>" || Portable.starts_with("<build>/");
  }
  /// Whether \p Portable is below the source root or in an annex.
  static bool isInSource(StringRef Portable) {
    return !isOutside(Portable) && !isInBuild(Portable);
  }
  static bool isInAnnex(StringRef Portable) {
    return Portable == ".." || Portable.starts_with("../") ||
           Portable.starts_with("<root>/");
  }

  void fields(auto &Visit) { Visit(Source, Build, Spellings); }

private:
  struct Spelling {
    std::string Path, Portable;

    void fields(auto &Visit) { Visit(Path, Portable); }
  };

  void sortSpellings();

  std::string Source, Build;
  /// The roots and annexes as given and as resolved, the longest first.
  std::vector<Spelling> Spellings;
};

} // namespace impact

#endif
