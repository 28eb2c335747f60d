// The baseline and one other version, with the lookups that judging needs.

#ifndef CLANG_IMPACT_LIB_REVIEW_VERSIONPAIR_H
#define CLANG_IMPACT_LIB_REVIEW_VERSIONPAIR_H

#include "Arms.h"
#include "PieceMap.h"
#include "clang-impact/Select/CodeComparison.h"
#include "llvm/ADT/SetVector.h"
#include <functional>

namespace impact {

/// What the units of one version make of a file.
struct FileInUnits {
  std::vector<const Symbol *> Symbols;
  std::vector<UnitId> Readers;
  /// The distinct ways in which its readers saw it.
  llvm::SmallSetVector<const FileFacts *, 2> Views;
  /// Whether one of its readers does not parse.
  bool Failed = false;

  /// Whether the preprocessor skips \p Line in every reader.
  bool skips(uint32_t Line) const;
  /// Whether \p Line is in a function that no unit uses or emits. Such a
  /// function has no symbol.
  bool isInUnusedFunction(uint32_t Line) const;
};

/// Works out each answer when it is first asked for, and keeps it.
class VersionPair {
public:
  /// \p OtherText returns a file of the version that \p Code compares with the
  /// baseline.
  VersionPair(const CodeComparison &Code, const Settings &Rules,
              std::function<std::string(StringRef)> OtherText);

  const Program &program(Side Of) const {
    return Of == Recorded ? Code.Recorded.Old : Code.New;
  }
  const FileInUnits &file(Side Of, StringRef Path) { return Files[Of][Path]; }
  const LexedFile &tokens(Side Of, StringRef Path);
  /// Returns the arms of \p Text, which tokens() has returned.
  const ArmMap &arms(const LexedFile &Text) {
    return Arms.try_emplace(&Text, Text).first->second;
  }
  /// Aligns the file at \p Path with the one at \p OppositePath.
  const Alignment &alignment(Side Of, StringRef Path, StringRef OppositePath);

  /// Returns what \p S is in the opposite version, which is nothing if it has
  /// come or gone.
  ArrayRef<const Symbol *> counterparts(Side Of, const Symbol &S);
  /// Returns the changes whose old or new symbol is \p S.
  ArrayRef<const SymbolChange *> changesTo(const Symbol &S) {
    return Changes[&S];
  }
  /// Whether the tokens of a changed symbol differ, and not only their meaning.
  /// \p Change must have an old symbol.
  bool isRewritten(const SymbolChange &Change);
  /// Whether a chain of changed symbols leads from \p S, which is of the other
  /// version, to an edited type, variable or heading of a function.
  bool followsFromEdit(const Symbol &S);
  /// Returns what mapPieces() makes of the two functions.
  ArrayRef<PieceOrigin> origins(const Symbol &Was, const Symbol &Edited);
  /// Whether the settings have selection ignore \p S.
  bool isIgnored(const Symbol &S) const {
    return Rules.IgnoreSymbols.matches(S.Name) || Rules.Ignore.matches(S.File);
  }

  /// Returns the tests that entered a piece of a recorded function.
  const TestSet &testsRunning(const Symbol &Was, uint32_t Piece);
  /// Returns the tests that \p Some reach through the users of their symbols.
  const TestSet &testsReachedBy(std::vector<const SymbolChange *> Some);
  /// Returns a change that stands for any edit to a piece of a recorded symbol.
  const SymbolChange *editOf(const Symbol &Was, uint32_t Piece);

  const CodeComparison &Code;
  const Settings &Rules;

private:
  std::vector<const Symbol *> findByKey(Side Of, const Symbol &S) const;
  std::vector<const Symbol *> findByPlace(Side Of, const Symbol &S);
  std::vector<StringRef> wordsOf(Side Of, const Symbol &S,
                                 bool OnlyHeading = false);

  using PieceId = std::pair<const Symbol *, uint32_t>;

  std::function<std::string(StringRef)> OtherText;
  llvm::StringMap<FileInUnits> Files[2];
  llvm::StringMap<LexedFile> Tokens[2];
  std::map<const LexedFile *, ArmMap> Arms;
  std::map<std::pair<const LexedFile *, const LexedFile *>, Alignment>
      Alignments;
  std::map<const Symbol *, std::vector<const Symbol *>> Counterparts[2];
  std::map<const Symbol *, std::vector<const SymbolChange *>> Changes;
  std::map<std::pair<const Symbol *, const Symbol *>, std::vector<PieceOrigin>>
      Origins;
  std::optional<llvm::SetVector<Digest>> Explained;
  std::map<PieceId, TestSet> Running;
  std::map<std::vector<const SymbolChange *>, TestSet> ReachedBy;
  std::map<PieceId, SymbolChange> Edits;
};

} // namespace impact

#endif
