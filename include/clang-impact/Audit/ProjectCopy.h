// A copy of the project, in the work folder, that an audit may edit.

#ifndef CLANG_IMPACT_AUDIT_PROJECTCOPY_H
#define CLANG_IMPACT_AUDIT_PROJECTCOPY_H

#include "clang-impact/Audit/Faults.h"
#include "clang-impact/Support/Encoding.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/FolderLock.h"

namespace impact {

class ProjectCopy {
public:
  /// Opens the copy. It goes on with the last one if that is of the same files
  /// and \p Recipe, and otherwise drops it with all that was kept beside it.
  static Expected<std::unique_ptr<ProjectCopy>>
  open(const Roots &Project, ArrayRef<std::string> Recipe, Console &Log);

  std::string source() const { return joinPath(Folder, "source"); }
  std::string build() const { return joinPath(Folder, "build"); }

  /// Whether \p Path is the copy's own file, and not one that a symbolic link
  /// shares with the outside.
  bool owns(StringRef Path) const;
  /// Makes the copy differ from the project by \p Files and nothing else.
  Error show(const Overlay &Files);

  /// Stores \p Value under \p Name, so that an interrupted audit need not work
  /// it out again.
  Error keep(const Twine &Name, const auto &Value) const {
    return writeFile(keptPath(Name), pack(Value));
  }
  template <class T> std::optional<T> recall(const Twine &Name) const {
    return readPacked<T>(keptPath(Name));
  }

private:
  /// A file that show() has touched, as it was before.
  struct Displaced {
    std::string Path, Text;
    bool Existed = false;

    void fields(auto &Visit) { Visit(Path, Text, Existed); }
  };

  explicit ProjectCopy(std::string Folder) : Folder(std::move(Folder)) {}
  std::string keptPath(const Twine &Name) const {
    return joinPath(Folder, ("kept/" + Name).str());
  }
  Error lock();
  /// The file as it is without a fault.
  std::optional<std::string> original(StringRef Path) const;
  Error put(const std::string &Path, const std::optional<std::string> &Text);

  std::string Folder;
  std::vector<Displaced> Touched;
  std::optional<FolderLock> Lock;
};

} // namespace impact

#endif
