// The symbols of one unit: a work list of declarations, and their fingerprints.

#ifndef CLANG_IMPACT_LIB_INDEX_SYMBOLTABLE_H
#define CLANG_IMPACT_LIB_INDEX_SYMBOLTABLE_H

#include "Keys.h"
#include "SourceView.h"
#include "clang/AST/Mangle.h"

namespace impact {

class CodeHasher;

class SymbolTable {
public:
  struct Entry {
    /// The definition. For a vtable it is the class, and for a default argument
    /// or member initializer the parameter or field.
    const clang::Decl *Source;
    const clang::Expr *Value;
    Symbol Facts;
  };

  SymbolTable(clang::ASTContext &Context, SourceView &View,
              VolatileTokens &Volatile, bool Instrumented);

  /// Returns the key of a function, variable, type or enumerator. If the unit
  /// defines it, the definition joins the table.
  Digest require(const clang::NamedDecl *D);
  Digest requireVTable(const clang::CXXRecordDecl *Class);
  /// Adds the vtables of other units with which the type information of \p T,
  /// or of what it points to, is defined.
  void requireTypeInformation(clang::QualType T);
  /// Adds the default argument or member initializer \p Value, and returns its
  /// key. Returns nothing if the declaration already has a symbol for another
  /// value.
  std::optional<Digest> requireDefault(const clang::ValueDecl *ParameterOrField,
                                       const clang::Expr *Value);
  /// Adds a definition that the compiler emits even if it is unused.
  Symbol *requireEmitted(const clang::Decl *D);
  /// Returns the key of the class or enumeration whose layout a value of type
  /// \p T has, or 0. Layout stops at pointers and references.
  Digest requireLayout(clang::QualType T);

  /// Returns a digest of what a caller or reader assumes of \p D: its key, type
  /// and attributes.
  Digest interfaceOf(const clang::ValueDecl *D);

  /// Whether \p T is the type of the table that Unsized names.
  bool isUnsized(clang::QualType T) const;

  /// All that was passed to require(), defined or not, with its key.
  const llvm::DenseMap<const clang::Decl *, Digest> &required() const {
    return Required;
  }

  /// Gives every entry its fingerprints, which may add further ones.
  void complete();

  clang::ASTContext &Context;
  SourceView &View;
  VolatileTokens &Volatile;
  Keys Key;
  std::deque<Entry> Entries;
  /// Set if some code cannot be followed; see UnitFacts::Failure.
  std::string Failure;
  /// Set if an atomic operation is one that the processor does not have.
  bool CallsAtomicLibrary = false;
  /// The table of cases that the symbol being described uses, and one whose
  /// rows and their number are to be left out.
  const clang::VarDecl *UsedTable = nullptr, *Unsized = nullptr;

private:
  Entry &add(Digest Key, SymbolKind Kind, const clang::Decl *Source);
  void describe(const clang::FunctionDecl *Function, Symbol &Facts);
  void describe(const clang::VarDecl *Variable, Symbol &Facts);
  void describe(const clang::TagDecl *Tag, Symbol &Facts);
  void describeWithoutRows(const clang::Decl *Source,
                           const clang::VarDecl *Cases, Symbol &Facts);
  void describeVTable(const clang::CXXRecordDecl *Class, Symbol &Facts);
  void addImplicitCode(const clang::CXXMethodDecl *Method, CodeHasher &Code);
  void addLinkNames(const clang::FunctionDecl *Function, Symbol &Facts);

  bool Instrumented;
  std::unique_ptr<clang::MangleContext> Mangler;
  std::unordered_map<Digest, Entry *> ByKey;
  llvm::DenseMap<const clang::Decl *, Digest> Required, Interfaces;
  llvm::DenseMap<const clang::Type *, Digest> Layouts;
};

} // namespace impact

#endif
