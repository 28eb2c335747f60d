// Arrays that pair names with functions, as a home-made harness lists its
// cases.

#include "CodeHasher.h"
#include "clang-impact/Support/Sorted.h"

using namespace clang;

namespace impact {

const InitListExpr *rowsOfCaseTable(const ValueDecl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  if (!Variable || !Variable->hasGlobalStorage())
    return nullptr;
  const auto *Array = D->getASTContext().getAsConstantArrayType(D->getType());
  const RecordDecl *Row =
      Array ? Array->getElementType()->getAsRecordDecl() : nullptr;
  if (!Row || llvm::none_of(Row->fields(), [](const FieldDecl *Field) {
        return Field->getType()->isFunctionPointerType();
      }))
    return nullptr;
  const auto *List = dyn_cast_or_null<InitListExpr>(Variable->getInit());
  return List && List->isSemanticForm() && !List->hasArrayFiller() &&
                 Variable->hasConstantInitialization()
             ? List
             : nullptr;
}

static void addNames(const Stmt *S, std::vector<Digest> &Names) {
  if (const auto *Text = dyn_cast_or_null<StringLiteral>(S))
    Names.push_back(digestOf(Text->getBytes()));
  else if (S)
    for (const Stmt *Child : S->children())
      addNames(Child, Names);
}

void SymbolTable::describeWithoutRows(const Decl *Source, const VarDecl *Cases,
                                      Symbol &Facts) {
  auto Blank = [&] {
    return Symbol{.Key = Facts.Key, .Kind = Facts.Kind, .File = Facts.File};
  };
  Symbol Again = Blank();
  Unsized = Cases;
  if (Source == Cases)
    describe(Cases, Again);
  else
    describe(cast<FunctionDecl>(Source), Again);
  Unsized = nullptr;
  Hasher Sum;
  for (const Piece &Part : Again.Pieces)
    Sum.add(Part.Parent).add(Part.Fingerprint);
  Facts.CaseTable = Key.of(Cases);
  Facts.WithoutRows = Sum.digest();
  if (Source != Cases)
    return;
  for (const Expr *Value : rowsOfCaseTable(Cases)->inits()) {
    Symbol Part = Blank();
    CodeHasher Code(*this, Part);
    Code.add(Value);
    Code.finish();
    CaseRow &Row = Facts.Rows.emplace_back(CaseRow{Part.Pieces[0].Fingerprint});
    addNames(Value, Row.Names);
    sortUnique(Row.Names);
  }
}

bool SymbolTable::isUnsized(QualType T) const {
  return Unsized && Context.hasSameUnqualifiedType(T.getNonReferenceType(),
                                                   Unsized->getType());
}

} // namespace impact
