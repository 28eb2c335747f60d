#include "clang-impact/Index/Rewrites.h"
#include "Parse.h"
#include "SourceView.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/RecursiveASTVisitor.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include <atomic>

using namespace clang;

namespace impact {
namespace {

using Kind = Rewrite::Kind;

/// Makes rewrites of text that is written in a wanted file, outside macros.
class Pen {
public:
  Pen(CompilerInstance &Compiler, FileCache &Files,
      const std::set<std::string> &Wanted, std::vector<Rewrite> &Found)
      : View(Compiler.getSourceManager(), Files),
        Language(Compiler.getLangOpts()), Wanted(Wanted), Found(Found) {}

  bool wants(SourceLocation Loc) {
    return Wanted.contains(View.fileOf(Loc).str());
  }

  /// Returns the source text of \p Range, or "" if it cannot be rewritten.
  StringRef textOf(SourceRange Range) {
    if (!Range.getBegin().isFileID() || !Range.getEnd().isFileID() ||
        !wants(Range.getBegin()))
      return "";
    return Lexer::getSourceText(CharSourceRange::getTokenRange(Range), View.SM,
                                Language);
  }

  bool replace(Kind What, SourceRange Range, const Twine &Text) {
    uint32_t Length = textOf(Range).size();
    if (Length)
      Found.push_back({View.fileOf(Range.getBegin()).str(),
                       View.SM.getFileOffset(Range.getBegin()), Length,
                       View.linesOf(Range), Text.str(), What});
    return Length > 0;
  }

  bool wrap(Kind What, SourceRange Range, StringRef Before,
            const Twine &After) {
    return replace(What, Range, Before + textOf(Range) + After);
  }

  /// Gives another value to the token at \p Loc, if it is a literal.
  bool changeLiteral(Kind What, SourceLocation Loc) {
    StringRef Text = textOf(Loc);
    if (Text == "true" || Text == "false")
      return replace(What, Loc, Text == "true" ? "false" : "true");
    if (Text.starts_with("\""))
      return replace(What, Loc, "\"X" + Text.drop_front());
    if (Text.starts_with("'"))
      return replace(What, Loc, Text == "'X'" ? "'Y'" : "'X'");
    return !Text.empty() && isDigit(Text[0]) && wrap(What, Loc, "(", " + 1)");
  }

private:
  SourceView View;
  const LangOptions &Language;
  const std::set<std::string> &Wanted;
  std::vector<Rewrite> &Found;
};

class MacroWatcher : public PPCallbacks {
public:
  explicit MacroWatcher(Pen &Edit) : Edit(Edit) {}

  void MacroExpands(const Token &, const MacroDefinition &Macro, SourceRange,
                    const MacroArgs *) override {
    const MacroInfo *Info = Macro.getMacroInfo();
    if (Info && Seen.insert(Info).second)
      for (const Token &Word : Info->tokens())
        if (Edit.changeLiteral(Kind::Macro, Word.getLocation()))
          return;
  }

private:
  Pen &Edit;
  llvm::DenseSet<const MacroInfo *> Seen;
};

StringRef rivalOf(StringRef Operator) {
  static constexpr std::pair<StringRef, StringRef> Pairs[] = {
      {"==", "!="}, {"<", "<="},  {">", ">="}, {"&&", "||"}, {"+", "-"},
      {"*", "/"},   {"+=", "-="}, {"|", "&"},  {"<<", ">>"}};
  for (auto [One, Other] : Pairs)
    if (Operator == One || Operator == Other)
      return Operator == One ? Other : One;
  return "";
}

class SiteFinder : public ASTConsumer, public RecursiveASTVisitor<SiteFinder> {
public:
  explicit SiteFinder(Pen &Edit) : Edit(Edit) {}

  void HandleTranslationUnit(ASTContext &Context) override {
    TraverseAST(Context);
  }

  bool TraverseDecl(Decl *D) {
    if (D && isa<FunctionDecl>(D) && !Edit.wants(D->getLocation()))
      return true;
    return RecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitIfStmt(IfStmt *S) {
    negate(S->getCond(), S->getConditionVariable());
    drop(S->getThen());
    drop(S->getElse());
    return true;
  }
  bool VisitWhileStmt(WhileStmt *S) {
    negate(S->getCond(), S->getConditionVariable());
    drop(S->getBody());
    return true;
  }
  bool VisitForStmt(ForStmt *S) {
    negate(S->getCond(), S->getConditionVariable());
    drop(S->getBody());
    return true;
  }
  bool VisitConditionalOperator(ConditionalOperator *E) {
    negate(E->getCond(), nullptr);
    return true;
  }
  bool VisitSwitchCase(SwitchCase *S) {
    drop(S->getSubStmt());
    return true;
  }
  bool VisitCompoundStmt(CompoundStmt *S) {
    for (const Stmt *Child : S->body())
      drop(Child);
    return true;
  }

  bool VisitBinaryOperator(BinaryOperator *E) {
    // The operands of a shift may be a stream, and pointers have no sum.
    if (!(E->isShiftOp() && E->isTypeDependent()) &&
        !(E->isAdditiveOp() && E->getRHS()->getType()->isPointerType()))
      swapOperator(E->getOperatorLoc());
    return true;
  }
  bool VisitCXXOperatorCallExpr(CXXOperatorCallExpr *E) {
    if (E->isComparisonOp())
      swapOperator(E->getOperatorLoc());
    return true;
  }

  bool VisitVarDecl(VarDecl *D) {
    if (const auto *Parameter = dyn_cast<ParmVarDecl>(D)) {
      if (!Parameter->hasInheritedDefaultArg())
        changeValue(Kind::DefaultArgument, Parameter->getInit());
    } else if (D->getType().isConstant(D->getASTContext()) &&
               (D->hasGlobalStorage() ||
                D->isUsableInConstantExpressions(D->getASTContext()))) {
      changeValue(Kind::Constant, D->getInit());
    }
    return true;
  }
  bool VisitFieldDecl(FieldDecl *D) {
    changeValue(Kind::MemberInitializer, D->getInClassInitializer());
    return true;
  }
  bool VisitCXXConstructorDecl(CXXConstructorDecl *D) {
    for (const CXXCtorInitializer *Init : D->inits())
      if (Init->isWritten() && Init->isAnyMemberInitializer())
        changeValue(Kind::MemberInitializer, Init->getInit());
    return true;
  }
  /// Makes a fault for each enumerator. One without a value of its own gets
  /// that of the one before it.
  bool VisitEnumDecl(EnumDecl *D) {
    const EnumConstantDecl *Last = nullptr;
    for (const EnumConstantDecl *Each : D->enumerators()) {
      if (const Expr *Init = Each->getInitExpr())
        Edit.wrap(Kind::Enumerator, Init->getSourceRange(), "(", ") + 1");
      else if (Last)
        Edit.wrap(Kind::Enumerator, Each->getLocation(), "",
                  " = " + Last->getName());
      Last = Each;
    }
    return true;
  }

private:
  void negate(const Expr *Condition, const VarDecl *Declared) {
    if (!Condition || Declared)
      return;
    Edit.wrap(Kind::Condition, Condition->getSourceRange(), "!(", ")");
    Edit.wrap(Kind::Harmless, Condition->getSourceRange(), "((",
              ") ? 1 == 1 : 1 == 0)");
  }

  void drop(const Stmt *S) {
    if (!isa_and_nonnull<Expr>(S))
      return;
    Edit.replace(Kind::Statement, S->getSourceRange(), "(void)0");
    Edit.wrap(Kind::Harmless, S->getSourceRange(), "(void)0, ", "");
  }

  void swapOperator(SourceLocation Loc) {
    if (StringRef Rival = rivalOf(Edit.textOf(Loc)); !Rival.empty())
      Edit.replace(Kind::Operator, Loc, Rival);
  }

  /// Changes the first literal or enumerator in \p S.
  bool changeValue(Kind What, const Stmt *S) {
    if (!S || isa<LambdaExpr>(S))
      return false;
    if (isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral,
            CXXBoolLiteralExpr>(S))
      return Edit.changeLiteral(What, S->getBeginLoc());
    if (const auto *Ref = dyn_cast<DeclRefExpr>(S);
        Ref && isa<EnumConstantDecl>(Ref->getDecl()))
      for (const EnumConstantDecl *Other :
           cast<EnumDecl>(Ref->getDecl()->getDeclContext())->enumerators())
        if (Other != Ref->getDecl())
          return Edit.replace(What, Ref->getLocation(), Other->getName());
    return llvm::any_of(S->children(), [&](const Stmt *Child) {
      return changeValue(What, Child);
    });
  }

  Pen &Edit;
};

} // namespace

static std::vector<size_t> chooseUnits(const Index &Units,
                                       const std::set<std::string> &Wanted) {
  std::map<StringRef, size_t> Smallest;
  for (auto [Number, U] : llvm::enumerate(Units))
    for (const Shared<FileFacts> &File : U->Files)
      if (File->Parsed && U->Failure.empty() && Wanted.contains(File->Path))
        if (size_t &Best =
                Smallest.try_emplace(File->Path, Number).first->second;
            U->Inputs.size() < Units[Best]->Inputs.size())
          Best = Number;
  std::vector<size_t> Chosen;
  llvm::append_range(Chosen, llvm::make_second_range(Smallest));
  sortUnique(Chosen);
  return Chosen;
}

std::vector<Rewrite> findRewrites(ArrayRef<CompileCommand> Commands,
                                  const Index &Units,
                                  const std::set<std::string> &Wanted,
                                  const Roots &Paths, unsigned Jobs,
                                  Console &Log) {
  std::vector<size_t> Chosen = chooseUnits(Units, Wanted);
  FileCache::Texts NoOverlay;
  FileCache Files(Paths, NoOverlay);
  std::vector<std::vector<Rewrite>> ByUnit(Chosen.size());
  std::atomic<size_t> Done = 0;
  inParallel(Chosen.size(), Jobs, [&](size_t I) {
    std::optional<Pen> Edit;
    consumeUnit(Commands[Chosen[I]], Files, [&](CompilerInstance &Compiler) {
      Edit.emplace(Compiler, Files, Wanted, ByUnit[I]);
      Compiler.getPreprocessor().addPPCallbacks(
          std::make_unique<MacroWatcher>(*Edit));
      return std::make_unique<SiteFinder>(*Edit);
    });
    Log.progress("Finding places for faults", ++Done, Chosen.size());
  });
  std::vector<Rewrite> All;
  for (const std::vector<Rewrite> &Some : ByUnit)
    llvm::append_range(All, Some);
  sortUnique(All);
  return All;
}

} // namespace impact
