// What the baseline's coverage and graph say about one changed line.

#ifndef CLANG_IMPACT_LIB_REVIEW_LINEVERDICT_H
#define CLANG_IMPACT_LIB_REVIEW_LINEVERDICT_H

#include "VersionPair.h"
#include "clang-impact/Review/Gaps.h"

namespace impact {

/// A line that a change adds or removes, in the version that has it.
struct ChangedLine {
  VersionPair &Versions;
  Side In;
  /// The file's path in that version, and in the opposite one.
  StringRef Path, OppositePath;
  uint32_t Number = 0;
  bool IsRemoved = false;
  /// Whether its edit removes no line.
  bool IsInserted = false;

  const FileInUnits &file() const { return Versions.file(In, Path); }
  const LexedFile &text() const { return Versions.tokens(In, Path); }
  const Alignment &alignment() const {
    return Versions.alignment(In, Path, OppositePath);
  }
  llvm::iota_range<TokenId> tokens() const {
    return text().on({Number, Number});
  }
  /// Whether the line has nothing but braces, semicolons and `else`.
  bool isPunctuation() const;
  /// Whether the opposite version has a line with just the same tokens.
  bool isOnlyLaidOutAnew() const;
  /// Returns the arm that holds all that has changed on the line, or null. \p
  /// Changed are its tokens that the opposite version lacks.
  const Arm *editedArm(std::vector<TokenId> Changed) const;
};

struct LineVerdict : Judgement {
  /// These two are as in JudgedHunk.
  TestSet Meeting;
  std::vector<const Symbol *> Altered;
  /// The symbols that a test must come to if it is to reach the line.
  std::vector<const Symbol *> Subjects;

  /// Returns the verdict \p IfTested if there are \p Tests, and else NoTest.
  static LineVerdict of(TestSet Tests, HunkVerdict IfTested, Basis Why);

  bool hasEffect() const { return Verdict != HunkVerdict::NoEffect; }
  /// Adds another way to test the same code, such as another instantiation. The
  /// better verdict holds.
  void addAlternative(const LineVerdict &Another);
  /// Adds another part of the line. The worse verdict holds, and a part without
  /// an effect adds only to Meeting and Altered.
  void addPart(const LineVerdict &Another);
};

/// Judges the tokens of \p Line that are in the functions that units use. Sets
/// \p IsAllInBodies to whether the bodies of those functions hold every token.
LineVerdict judgeFunctionLine(const ChangedLine &Line, bool &IsAllInBodies);

/// Judges a line that has no coverage of its own, such as that of a constant, a
/// type or a macro. If \p IsInBody, only what a function declares within itself
/// counts, such as a static local.
LineVerdict judgeDeclarationLine(const ChangedLine &Line,
                                 bool IsInBody = false);

} // namespace impact

#endif
