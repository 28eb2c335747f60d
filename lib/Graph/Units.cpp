// Compares a unit with its successor.

#include "Comparison.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

using Kind = SymbolChange::Kind;

void compareUnits(Comparison &Both, UnitId WasId, UnitId IsId) {
  const UnitFacts &Was = *Both.Old.units()[WasId],
                  &Is = *Both.New.units()[IsId];
  for (const Shared<Symbol> &S : Was.Symbols)
    if (const Symbol *Now = Both.New.definitionIn(IsId, S->Key))
      Both.compareSymbols(Kind::Edited, S.get(), Now, nullptr);

  // Marking a library's inline functions or a type would reach other units.
  auto NoteCode = [&](Kind What, const std::string &Detail, auto Wanted) {
    for (const Shared<Symbol> &S : Was.Symbols)
      if (S->isFunctionOrVariable() && Wanted(*S))
        Both.note({What, S.get(), nullptr, 0, nullptr, Detail});
  };
  if (std::string How = describeCompilation(Was, Is); !How.empty())
    NoteCode(Kind::Recompiled, Is.File + " is now compiled " + How,
             [](const Symbol &S) { return S.Emitted || !S.isOutside(); });

  llvm::StringMap<Digest> Skipped;
  for (const Shared<FileFacts> &File : Is.Files)
    Skipped[File->Path] = File->Skipped;
  for (const Shared<FileFacts> &File : Was.Files)
    if (auto Now = Skipped.find(File->Path);
        Now != Skipped.end() && Now->second != File->Skipped)
      NoteCode(Kind::SkippedText, File->Path, [&](const Symbol &S) {
        return S.Emitted || S.File == File->Path || S.File == Was.File;
      });
}

} // namespace impact
