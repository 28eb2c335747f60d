// Indexes a few lines of code.

#ifndef CLANG_IMPACT_TEST_INDEX_SNIPPETS_H
#define CLANG_IMPACT_TEST_INDEX_SNIPPETS_H

#include "Testing.h"
#include "clang-impact/Index/Index.h"

namespace impact {

/// Compiles \p File, which is below the source root, as C++20 or as C.
CompileCommand commandFor(const Roots &Paths, StringRef File,
                          std::vector<std::string> Flags = {});

/// The facts of one file with \p Code in it, which must parse.
Shared<UnitFacts> indexSnippet(StringRef Code, StringRef File = "a.cpp",
                               std::vector<std::string> Flags = {});

struct EditedUnit {
  Shared<UnitFacts> Old, New;

  /// Names the old pieces whose \p Field differs, as NAME.PIECE, and the
  /// symbols that are gone, as -NAME.
  std::string piecesWithAnother(Digest Piece::*Field) const;
};

/// \p Code holds "«old|new»" for each edit.
EditedUnit indexEdit(StringRef Code,
                     const std::vector<std::string> &Flags = {});

/// The pieces to which the edits in \p Code give another fingerprint.
std::string edited(StringRef Code, const std::vector<std::string> &Flags = {});

} // namespace impact

#endif
