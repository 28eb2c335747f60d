// The names that the modules of one program define and need.

#ifndef CLANG_IMPACT_LIB_GRAPH_MODULENAMES_H
#define CLANG_IMPACT_LIB_GRAPH_MODULENAMES_H

#include "clang-impact/Graph/Program.h"
#include "clang-impact/Project/Binaries.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

/// The digests of linker names.
using NameSet = llvm::DenseSet<Digest>;

struct ModuleNames {
  /// Exported is the part of Defined that other modules may see.
  NameSet Defined, Exported, Undefined;
};

/// Works out the names of each module once, when they are asked for.
class NameTable {
public:
  enum class Source : uint8_t {
    Facts,
    /// The names come from the real file, or from the facts if a module has
    /// none.
    Shapes,
  };

  NameTable(const Program &Whole, Source From) : Whole(Whole), From(From) {}

  const ModuleNames &of(const LinkedModule &Module);
  /// Returns, for people to read, a name that \p Module defines or leaves
  /// undefined.
  std::string describe(Digest Name, const LinkedModule &Module) const;

private:
  const Program &Whole;
  Source From;
  std::map<const LinkedModule *, ModuleNames> Known;
};

/// The prebuilt code of \p Linked, or that of an unknown link.
const PrebuiltCode &prebuiltOf(const Module &Linked,
                               const PrebuiltByModule &Prebuilt);

inline bool defines(const PrebuiltCode::Files &Files, Digest Name) {
  return llvm::any_of(Files, [&](const auto &File) {
    return llvm::binary_search(File->Defines, Name);
  });
}

/// Whether an object, given as NAME or ARCHIVE(NAME), is a part of GoogleMock.
/// A program's first mock takes those in, and their start-up is known to leave
/// other tests alone.
inline bool isMockLibrary(StringRef Object) {
  return Object.starts_with("libgmock.a(") || Object.starts_with("gmock-") ||
         Object.starts_with("gmock.cc");
}

} // namespace impact

#endif
