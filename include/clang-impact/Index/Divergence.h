// The text of a unit that another compiler, or other flags, compile otherwise.
// No parse has seen that text, so it is known by its tokens and their names.

#ifndef CLANG_IMPACT_INDEX_DIVERGENCE_H
#define CLANG_IMPACT_INDEX_DIVERGENCE_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Compilation.h"
#include "clang-impact/Support/Console.h"
#include <map>

namespace impact {

/// A declaration or a macro with lines that only one of two builds compiles, or
/// with a name that such lines define.
struct DivergentText {
  std::string File;
  /// The first line that makes the text divergent.
  uint32_t Line = 0;
  /// A digest of the text's tokens, and of those of the declarations and macros
  /// that it names, at any depth.
  Digest Content = 0;
  /// The keys of the functions that the text is a part or another definition
  /// of. If there are none, the text may concern all of the unit.
  std::vector<Digest> Functions;
  /// All the names that were followed to work out Content.
  std::vector<std::string> Names;
  /// The content of the text's string literals, which may name files.
  std::vector<std::string> Strings;
  /// Whether the text differs only by attributes, so that coverage still shows
  /// what it calls.
  bool TakesSamePaths = false;
};

/// Returns the name that stands for every member of \p Class among
/// DivergentText::Names.
inline std::string membersOf(StringRef Class) { return (Class + "::").str(); }

/// Whether \p Path is a file of a test framework. The names in such a file
/// never mean the project's own code.
bool isFileOfTestFramework(StringRef Path);

struct Divergence {
  std::vector<DivergentText> Was, Is;
  /// Whether the tested build reads a header of the project that the other does
  /// not.
  bool SeesMore = false;
};

/// One unit, in the two builds and in the two versions.
struct DivergenceQuestion {
  const CompileCommand &Tested;
  const UnitFacts &Was, &Is;
};

struct DivergenceSetting {
  /// The roots of the analysed build and of the tested one.
  const Roots &Analysed, &Tested;
  /// The texts of the files that the old units read, by portable path.
  const std::map<std::string, std::string> &OldTexts;
  /// The sorted files that differ between the versions.
  ArrayRef<std::string> Changed;
  unsigned Jobs = 1;
};

/// Returns the divergence of each of \p Units. It runs Clang's preprocessor on
/// each unit with the macros of its tested compiler, and asks that compiler
/// whatever a condition asks.
std::vector<Divergence> findDivergences(ArrayRef<DivergenceQuestion> Units,
                                        const DivergenceSetting &Setting,
                                        Console &Log);

} // namespace impact

#endif
