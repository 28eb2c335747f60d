// The tokens of the project's files in the order in which the parser gets them,
// with macros expanded.

#ifndef CLANG_IMPACT_LIB_INDEX_WITNESS_TOKENSTREAM_H
#define CLANG_IMPACT_LIB_INDEX_WITNESS_TOKENSTREAM_H

#include "../SourceView.h"
#include "clang/Basic/TokenKinds.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/StringSet.h"
#include <optional>

namespace clang {
class Preprocessor;
} // namespace clang

namespace impact {

struct StreamToken {
  enum class Form : uint8_t {
    Plain,
    /// The token's Value is not to be replaced by what the AST holds.
    Fixed,
    /// Part of an attribute. It counts wherever it stands, unless it is advice.
    Attribute,
    /// A whole pragma, which may act on all that follows it.
    Pragma,
    /// A whole pragma that ends with its function, if it is in one.
    LocalPragma,
  };

  /// A digest of the token's meaning.
  Digest Value = 0;
  clang::SourceLocation Loc;
  /// The index of the token's owner in Ownership::Owners.
  uint32_t Owner = 0;
  /// How many expressions and branches begin and end with the token. These
  /// stand in for the parentheses and braces, which may be redundant.
  uint16_t Opens = 0, Closes = 0;
  clang::tok::TokenKind Kind = clang::tok::unknown;
  Form What = Form::Plain;
  /// Whether the token is known to make no difference.
  bool Omitted = false;
  /// Whether the token is in a declaration of a known kind.
  bool Understood = false;

  bool isPragma() const {
    return What == Form::Pragma || What == Form::LocalPragma;
  }
  bool isAttribute() const { return What == Form::Attribute; }
  void addTo(Hasher &Hash) const;
};

/// Positions in the stream, from Begin up to but not including End.
struct TokenRange {
  uint32_t Begin = 0, End = 0;

  bool empty() const { return Begin >= End; }
  auto positions() const { return llvm::seq(Begin, std::max(Begin, End)); }
};

class TokenStream {
public:
  /// Starts to listen to \p PP.
  TokenStream(clang::Preprocessor &PP, SourceView &View);

  /// Marks the attributes. Call once, after the parse.
  void finish();

  /// The position of the token at \p Loc; nothing if it is not the project's.
  std::optional<uint32_t> find(clang::SourceLocation Loc) const;
  /// Returns the positions of the tokens of \p Range. The result is empty
  /// unless both ends are tokens of the project.
  TokenRange find(clang::SourceRange Range) const;
  llvm::MutableArrayRef<StreamToken> operator[](TokenRange Range) {
    return llvm::MutableArrayRef(Tokens).slice(
        Range.Begin, Range.empty() ? 0 : Range.End - Range.Begin);
  }
  /// Whether there is a token at \p At, and it is of this kind.
  bool is(uint32_t At, clang::tok::TokenKind Kind) const {
    return At < Tokens.size() && Tokens[At].Kind == Kind;
  }
  /// The position after the bracket that closes the one at \p Open.
  uint32_t skipBrackets(uint32_t Open) const;

  /// Leaves out the tokens of \p Range, other than attributes and pragmas.
  void omit(TokenRange Range);

  std::vector<StreamToken> Tokens;
  /// Roots::identify of each file that #embed made tokens of.
  llvm::StringSet<> Embedded;
  SourceView &View;

private:
  class Listener;

  void markAttributes(TokenRange Whole, TokenRange List);

  llvm::DenseMap<clang::SourceLocation, uint32_t> Positions;
  /// The positions of the words that name harmless attributes, ascending.
  std::vector<uint32_t> AdviceWords;
};

} // namespace impact

#endif
