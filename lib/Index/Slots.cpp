#include "Slots.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/VTableBuilder.h"

using namespace clang;

namespace impact {

void noteSlot(SymbolTable &Table, const CXXMethodDecl *Method,
              SlotFact::Kind What, uint32_t Piece, Symbol &Facts) {
  Method = Method->getCanonicalDecl();
  if (!VTableContextBase::hasVtableSlot(Method) || Method->isTemplated() ||
      !Table.View.isInProject(Method->getLocation()))
    return;
  auto *Layouts =
      dyn_cast<ItaniumVTableContext>(Table.Context.getVTableContext());
  if (!Layouts)
    return;
  const auto *Destructor = dyn_cast<CXXDestructorDecl>(Method);
  uint32_t Number = Layouts->getMethodVTableIndex(
      Destructor ? GlobalDecl(Destructor, Dtor_Complete) : GlobalDecl(Method));
  Facts.Slots.push_back({What, Table.Key.of(Method->getParent()),
                         Table.Key.of(Method), Table.Key.ofName(Method), Number,
                         Piece});
}

static void noteReinterpreted(SymbolTable &Table, const CXXRecordDecl *Class,
                              Symbol &Facts) {
  if (!Class || !Class->hasDefinition() || !Class->isDynamicClass())
    return;
  if (Table.View.isInProject(Class->getLocation()))
    Facts.Slots.push_back({SlotFact::Kind::Reinterprets, Table.Key.of(Class)});
  for (const CXXBaseSpecifier &Base : Class->bases())
    noteReinterpreted(Table, Base.getType()->getAsCXXRecordDecl(), Facts);
}

/// The class of \p T, or of what it leads to through any number of pointers.
static const CXXRecordDecl *classBehind(QualType T) {
  while (T->isPointerType())
    T = T->getPointeeType();
  return T->getAsCXXRecordDecl();
}

/// Whether \p Call passes a pointer to a function that it finds in a table. In
/// C any pointer to a function may have come from one.
static bool callsThroughTable(const CallExpr *Call, bool IsC) {
  if (Call->getDirectCallee() || Call->getNumArgs() == 0 ||
      !Call->getArg(0)->getType()->isPointerType())
    return false;
  const Expr *Callee = Call->getCallee()->IgnoreParenCasts();
  const auto *Member = dyn_cast<MemberExpr>(Callee);
  return IsC || isa<ArraySubscriptExpr, UnaryOperator>(Callee) ||
         (Member && Member->isArrow() && !Member->isImplicitAccess());
}

static bool fillsTable(const InitListExpr *List) {
  return llvm::any_of(List->inits(), [](const Expr *Entry) {
    return Entry && Entry->getType()->isFunctionPointerType();
  });
}

void noteHiddenDispatch(SymbolTable &Table, const Expr *E, Symbol &Facts) {
  if (Facts.isOutside())
    return;
  bool IsC = !Table.Context.getLangOpts().CPlusPlus;
  const auto *Call = dyn_cast<CallExpr>(E);
  const auto *List = dyn_cast<InitListExpr>(E);
  if ((Call && callsThroughTable(Call, IsC)) ||
      (List && IsC && fillsTable(List)))
    Facts.Slots.push_back({SlotFact::Kind::Imitates});

  const auto *Cast = dyn_cast<CastExpr>(E);
  if (Cast && llvm::is_contained({CK_BitCast, CK_LValueBitCast,
                                  CK_LValueToRValueBitCast,
                                  CK_PointerToIntegral, CK_IntegralToPointer},
                                 Cast->getCastKind()))
    for (QualType T : {Cast->getType(), Cast->getSubExpr()->getType()})
      noteReinterpreted(Table, classBehind(T), Facts);
}

} // namespace impact
