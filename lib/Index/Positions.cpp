// The fingerprints of literals and builtins, which may tell where code stands.

#include "CodeHasher.h"
#include "Reporting.h"
#include "clang/AST/ASTContext.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace impact {

/// Notes the arguments of \p Call if \p Callee only reports them.
void CodeHasher::exemptArguments(const FunctionDecl *Callee, const Expr *Call) {
  if (!Callee || !onlyReportsPositions(Callee))
    return;
  for (const Stmt *Argument : Call->children())
    Reported.insert(cast<Expr>(Argument)->IgnoreParenCasts());
}

void CodeHasher::addInteger(const IntegerLiteral *Literal) {
  SourceLocation Loc = Literal->getLocation();
  if (Reported.contains(Literal) && Table.Volatile.isValueOfMacro(Loc))
    return;
  if (std::optional<Digest> Rest = Table.Volatile.withoutExemptValues(Loc))
    hash().add(*Rest);
  else
    add(Literal->getValue());
}

void CodeHasher::addString(const StringLiteral *Literal) {
  const SourceManager &SM = Table.View.SM;
  const Roots &Paths = Table.View.Files.Paths;
  hash().add(Literal->getCharByteWidth());
  // A mangled name is of use only for looking up its symbol.
  if (Literal->getBytes().starts_with("_Z"))
    use(nameKey(Literal->getBytes()), Use::Kind::Named);
  auto Tokens =
      llvm::make_range(Literal->tokloc_begin(), Literal->tokloc_end());
  auto Exempt = [&](SourceLocation Loc) -> std::optional<Digest> {
    if (Reported.contains(Literal) && Table.Volatile.isValueOfMacro(Loc))
      return 0;
    return Table.Volatile.withoutExemptValues(Loc);
  };
  if (llvm::none_of(Tokens, Exempt)) {
    hash().add(Paths.portableText(Literal->getBytes()));
    return;
  }
  for (SourceLocation Loc : Tokens) {
    llvm::SmallString<64> Buffer;
    if (std::optional<Digest> Rest = Exempt(Loc))
      hash().add(*Rest);
    else
      hash().add(Paths.portableText(Lexer::getSpelling(
          SM.getSpellingLoc(Loc), Buffer, SM, Table.Context.getLangOpts())));
  }
}

/// Whether \p E is the size of a string that is an exempt value. Boost.Test
/// passes the length of __FILE__ along with it.
bool CodeHasher::isSizeOfExemptString(const Expr *E) const {
  const auto *Size = dyn_cast<UnaryExprOrTypeTraitExpr>(E);
  if (!Size || Size->isArgumentType())
    return false;
  const auto *Text =
      dyn_cast<StringLiteral>(Size->getArgumentExpr()->IgnoreParens());
  return Text && Text->getNumConcatenated() == 1 &&
         Table.Volatile.withoutExemptValues(Text->getBeginLoc());
}

void CodeHasher::addFunctionName(const PredefinedExpr *Name) {
  hash().add(static_cast<unsigned>(Name->getIdentKind()));
  if (Name->getFunctionName() && !Reported.contains(Name) &&
      !Table.Volatile.isInReportingMacro(Name->getLocation()))
    hash().add(Table.View.Files.Paths.portableText(
        Name->getFunctionName()->getBytes()));
}

void CodeHasher::addPosition(const SourceLocExpr *Position) {
  hash().add(static_cast<unsigned>(Position->getIdentKind()));
  if (!Reported.contains(Position) &&
      !Table.Volatile.isInReportingMacro(Position->getLocation()))
    hash().add(
        Table.Key.of(Position->EvaluateInContext(Table.Context, DefaultUse)));
}

bool asksForPosition(const Stmt *S) {
  if (!S)
    return false;
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
    return asksForPosition(Default->getExpr());
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
    return asksForPosition(Default->getExpr());
  if (const auto *List = dyn_cast<InitListExpr>(S);
      List && asksForPosition(List->getArrayFiller()))
    return true;
  return isa<SourceLocExpr>(S) || llvm::any_of(S->children(), asksForPosition);
}

} // namespace impact
