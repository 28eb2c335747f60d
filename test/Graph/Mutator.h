// Makes small random edits that keep the line numbers of a source text. It
// knows tokens but no grammar, so many of its edits do not compile.

#ifndef CLANG_IMPACT_TEST_GRAPH_MUTATOR_H
#define CLANG_IMPACT_TEST_GRAPH_MUTATOR_H

#include "clang-impact/Support/LLVM.h"
#include <random>
#include <string>
#include <vector>

namespace impact {

class Mutator {
public:
  /// \p Text must outlive it. A seed gives the same edits on every machine.
  Mutator(StringRef Text, unsigned Seed);

  /// The text with one edit.
  std::string next();

private:
  size_t below(size_t Limit) { return Random() % Limit; }
  StringRef anyOf(StringRef Words);
  StringRef nearby(size_t Token, size_t Distance);
  StringRef lineOf(StringRef Token) const;
  std::string replace(StringRef Part, const Twine &With) const;

  // Each gives an empty text if it does not apply to the token.
  std::string changeLiteral(size_t Token);
  std::string changeToRelative(size_t Token);
  std::string changeName(size_t Token);
  std::string addKeyword(size_t Token);
  std::string dropKeyword(size_t Token);
  std::string dropClause(size_t Token);
  std::string blankLine(size_t Token);
  std::string swapLines(size_t Token);

  StringRef Text;
  std::vector<StringRef> Tokens;
  std::mt19937 Random;
};

} // namespace impact

#endif
