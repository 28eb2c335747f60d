// Reads the shapes of the modules that the build has linked.

#include "ELF.h"
#include "RunPath.h"
#include "llvm/Object/Binary.h"
#include "llvm/Support/FileSystem.h"

namespace impact {

static Expected<LinkedShape> readShape(const std::string &Path) {
  auto File = llvm::object::createBinary(Path);
  if (!File)
    return File.takeError();
  return shapeOf(*File->getBinary());
}

void readShapes(const Roots &Paths, llvm::MutableArrayRef<Module> Modules) {
  for (Module &Linked : Modules) {
    std::string Path = Paths.absolute(Linked.Path);
    Linked.Shape.reset();
    if (!llvm::sys::fs::exists(Path))
      continue;
    LinkedShape &Shape = Linked.Shape.emplace();
    if (Error Failure = readShape(Path).moveInto(Shape))
      Shape.Traits = {"unreadable=" + toString(std::move(Failure))};
    makePortable(Shape.RunPath, Linked, Paths);
    // A library without a soname is needed by its path.
    for (std::string &Name : Shape.Needed)
      Name = Paths.portableText(Name);
  }
}

} // namespace impact
