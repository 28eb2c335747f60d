// The facts of a unit whose files have changed in ways that it cannot notice.

#ifndef CLANG_IMPACT_LIB_INDEX_UNAFFECTED_H
#define CLANG_IMPACT_LIB_INDEX_UNAFFECTED_H

#include "Confinement.h"
#include "FileCache.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

struct UnaffectedUnit {
  /// The old facts, with the lines and the inputs of the work tree.
  Shared<UnitFacts> Facts;
  /// The unit's group, which is 0 unless the unit holds new code that it makes
  /// no use of. Such code may still not compile, or instantiate something with
  /// effects. The parse of one unit shows that for all that have the same group
  /// and flags.
  Digest Group = 0;
};

class UnaffectedUnits {
public:
  /// \p OldTexts are the texts of the files that the old facts were made from.
  UnaffectedUnits(FileCache &Files, const FileCache::Texts &OldTexts)
      : Files(Files), OldTexts(OldTexts) {}

  /// Returns the facts \p Old carried over to the work tree, or nothing if the
  /// unit has to be parsed.
  std::optional<UnaffectedUnit> carry(const UnitFacts &Old);

private:
  const ConfinedEdit *editOf(const FileFacts &Seen, Digest OldContent);
  std::optional<std::string> textOf(const std::string &Path) const;
  /// Whether any file of \p Unit may define or undefine one of \p Macros.
  bool redefines(const UnitFacts &Unit, ArrayRef<std::string> Macros);
  void moveLines(UnitFacts &Unit, const FileFacts &Seen,
                 const ConfinedEdit &Edit);

  FileCache &Files;
  const FileCache::Texts &OldTexts;
  std::map<const FileFacts *, std::optional<ConfinedEdit>> Edits;
  /// By path, the macros that a file may define or undefine.
  llvm::StringMap<llvm::StringSet<>> Defined;
  /// The moved copies of facts, by the old facts, so that units go on sharing
  /// them.
  llvm::DenseMap<const Symbol *, Shared<Symbol>> MovedSymbols;
  llvm::DenseMap<const FileFacts *, Shared<FileFacts>> MovedFiles;
};

/// Whether two units differ in nothing but positions and their files' content.
bool meanTheSame(const UnitFacts &A, const UnitFacts &B);

} // namespace impact

#endif
