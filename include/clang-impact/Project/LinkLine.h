// Reads a link line as the linker would.

#ifndef CLANG_IMPACT_PROJECT_LINKLINE_H
#define CLANG_IMPACT_PROJECT_LINKLINE_H

#include "clang-impact/Project/Links.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// The files that a link line can name.
class LinkableFiles {
public:
  explicit LinkableFiles(const Roots &Paths) : Paths(Paths) {}

  /// Notes that the build makes the file \p Absolute, which brings \p Inputs.
  void addBuilt(StringRef Absolute, std::vector<LinkInput> Inputs);
  /// Whether the file exists, or will once the build has run.
  bool has(StringRef Absolute) const;
  /// Returns the inputs that the file \p Absolute brings to a link. A file that
  /// the build does not make is one Prebuilt input.
  const std::vector<LinkInput> &inputsOf(StringRef Absolute);

  const Roots &Paths;
  /// Where the compiler looks for -lname after the -L folders.
  std::vector<std::string> SystemFolders;

private:
  std::string keyOf(StringRef Absolute) const;
  const std::vector<LinkInput> &lookUp(StringRef Absolute);

  llvm::StringMap<std::vector<LinkInput>> Built, Prebuilt;
  /// What inputsOf() has given, since most link lines name the same libraries.
  llvm::StringMap<const std::vector<LinkInput> *> Answers;
};

/// Adds to \p Into the inputs and flags of the link line \p Words, whose paths
/// are relative to \p Folder.
void readLinkLine(ArrayRef<std::string> Words, StringRef Folder,
                  LinkableFiles &Files, Module &Into);

} // namespace impact

#endif
