// The fingerprints of OpenMP directives, whose clauses are not their children.

#include "CodeHasher.h"
#include "Tokens.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtOpenMP.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace impact {

/// Adds an OpenMP directive and its clauses. Keywords such as a schedule's kind
/// are known by the directive's tokens, which say all only if no macro has a
/// part in them.
void CodeHasher::addDirective(const OMPExecutableDirective *Directive) {
  Indivisible = Facts.Opaque = true;
  SourceRange Range = Directive->getSourceRange();
  StringRef Text =
      Lexer::getSourceText(CharSourceRange::getCharRange(Range), Table.View.SM,
                           Table.Context.getLangOpts());
  hash().add(scanTokens(Text).Tokens);
  const IdentifierTable &Names = Table.Context.Idents;
  if (Range.getBegin().isMacroID() || !Text.starts_with("#") ||
      llvm::any_of(lexTokens(Text), [&](const RawToken &Word) {
        auto Name = Names.find(Word.Text);
        return Name != Names.end() && Name->second->hadMacroDefinition();
      }))
    addUnknown(Directive);
  for (const OMPClause *Clause : Directive->clauses())
    addClause(Clause);
}

/// Whether a clause means no more than its keywords and its expressions.
static bool isPlain(const OMPClause *Clause) {
  return isa<OMPIfClause, OMPFinalClause, OMPNumThreadsClause, OMPSafelenClause,
             OMPSimdlenClause, OMPCollapseClause, OMPDefaultClause,
             OMPProcBindClause, OMPScheduleClause, OMPOrderedClause,
             OMPNowaitClause, OMPUntiedClause, OMPReadClause, OMPWriteClause,
             OMPUpdateClause, OMPCaptureClause, OMPSeqCstClause,
             OMPSharedClause, OMPPrivateClause, OMPFirstprivateClause,
             OMPLastprivateClause, OMPReductionClause>(Clause);
}

void CodeHasher::addClause(const OMPClause *Clause) {
  bool Understood = isPlain(Clause);
  for (const Stmt *Child : Clause->children()) {
    add(Child);
    // A private copy of an object calls functions that no child names.
    if (const auto *E = dyn_cast_or_null<Expr>(Child);
        E && !isa<OMPSharedClause>(Clause))
      Understood &= !E->getType()->getBaseElementTypeUnsafe()->isRecordType();
  }
  if (const auto *Reduction = dyn_cast<OMPReductionClause>(Clause))
    for (const Expr *Combination : Reduction->reduction_ops())
      add(Combination);
  if (!Understood)
    addUnknown("OMPClause");
}

} // namespace impact
