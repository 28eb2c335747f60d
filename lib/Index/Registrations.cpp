#include "Registrations.h"
#include "Frameworks.h"
#include "Names.h"
#include "Registrars.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace impact {
namespace {

using Kind = RegisteredTests::Kind;

/// Goes through the initializer of a variable, and through the functions of the
/// project that it calls if a macro wrote them.
class StartUpReader {
public:
  StartUpReader(SourceView &View, const VarDecl *Variable) : View(View) {
    visit(Variable->getInit());
    for (size_t I = 0; I != Helpers.size(); ++I) {
      const FunctionDecl *Helper = Helpers[I];
      visit(Helper->getBody());
      if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Helper))
        for (const CXXCtorInitializer *Member : Constructor->inits())
          visit(Member->getInit());
    }
  }

  RegisteredTests Tests;
  /// The functions that were gone through.
  llvm::SetVector<const FunctionDecl *> Helpers;
  /// The functions and variables whose use may affect any test.
  llvm::SetVector<const NamedDecl *> Effects;

private:
  void visit(const Stmt *S) {
    if (!S)
      return;
    if (const auto *Call = dyn_cast<CallExpr>(S);
        Call && Call->getDirectCallee()) {
      visitCall(Call, Call->getDirectCallee(),
                {Call->getArgs(), Call->getNumArgs()});
      if (isa<DeclRefExpr>(Call->getCallee()->IgnoreParenImpCasts())) {
        for (const Expr *Argument : Call->arguments())
          visit(Argument);
        return;
      }
    } else if (const auto *Made = dyn_cast<CXXConstructExpr>(S)) {
      visitCall(Made, Made->getConstructor(),
                {Made->getArgs(), Made->getNumArgs()});
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      if (isMadeByMacro(Lambda->getCallOperator())) {
        Helpers.insert(Lambda->getCallOperator());
        for (const Expr *Capture : Lambda->capture_inits())
          visit(Capture);
        return;
      }
    } else if (const auto *Reference = dyn_cast<DeclRefExpr>(S)) {
      visitReference(Reference->getDecl());
    }
    for (const Stmt *Child : S->children())
      visit(Child);
  }

  void visitCall(const Expr *Call, const FunctionDecl *Callee,
                 ArrayRef<const Expr *> Arguments) {
    readRegistrarCall(Call, Callee, Arguments, Tests);
    run(Callee);
  }

  void visitReference(const ValueDecl *D) {
    // An instantiation is given the functions that make its values and names,
    // and any other registration the function that is its test.
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      return Tests.Prefix.empty() ? Tests.Bodies.push_back(Function)
                                  : run(Function);
    const auto *Variable = dyn_cast<VarDecl>(D);
    if (!Variable || !Variable->isFileVarDecl() || isOfTestLibrary(Variable) ||
        Variable->getType().isConstant(Variable->getASTContext()))
      return;
    const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
    if (!Class || outermostNamespace(Class) != "testing")
      Effects.insert(Variable);
  }

  void run(const FunctionDecl *Function) {
    if (const FunctionDecl *Definition = Function->getDefinition();
        Definition && isMadeByMacro(Definition) && !registersTests(Function))
      Helpers.insert(Definition);
    else if (!isOfTestLibrary(Function) && !Function->isDefaulted() &&
             !Function->isConstexpr())
      Effects.insert(Function);
  }

  bool isMadeByMacro(const FunctionDecl *Function) {
    const Stmt *Body = Function->getBody();
    return Body && !Function->isDefaulted() &&
           Body->getBeginLoc().isMacroID() &&
           View.isInProject(Body->getBeginLoc());
  }

  SourceView &View;
};

/// Takes the initializers of a unit in the order in which they run, since one
/// that opens a suite or names a decorator bears on those that follow.
class RegistrationFinder {
public:
  explicit RegistrationFinder(SymbolTable &Table) : Table(Table) {
    for (SymbolTable::Entry &Entry : Table.Entries) {
      ByKey[Entry.Facts.Key] = &Entry.Facts;
      if (const auto *Function = dyn_cast<FunctionDecl>(Entry.Source);
          Function && Function->getLocation().isMacroID() &&
          Function->getBody() && Function->getBody()->getBeginLoc().isFileID())
        WrittenBodies[placeOf(Function)].push_back(Entry.Facts.Key);
    }
  }

  void run() {
    std::vector<std::pair<const VarDecl *, Symbol *>> Initializers;
    for (auto [D, Key] : Table.required()) {
      const auto *Variable = dyn_cast<VarDecl>(D);
      if (!Variable || !Variable->getInit() ||
          !Variable->getLocation().isMacroID())
        continue;
      if (Symbol *Facts = ByKey.lookup(Key);
          Facts && Facts->Purpose == Role::Initializer)
        Initializers.emplace_back(Variable, Facts);
    }
    llvm::sort(Initializers, [&](const auto &A, const auto &B) {
      SourceLocation First = A.first->getLocation(),
                     Second = B.first->getLocation();
      return First == Second
                 ? A.second->Key < B.second->Key
                 : Table.View.SM.isBeforeInTranslationUnit(First, Second);
    });
    for (auto [Variable, Facts] : Initializers)
      visit(Variable, *Facts);
    // A suite that is left open takes in the cases of the units that follow.
    for (Symbol *Facts : llvm::make_second_range(OpenSuites))
      Facts->Purpose = Role::Initializer;
  }

private:
  SourceLocation placeOf(const Decl *D) const {
    return Table.View.SM.getExpansionLoc(D->getLocation());
  }

  /// Makes \p Facts change if it comes to stand under another \p Context, or if
  /// that changes.
  static void dependOn(Symbol &Facts, const Symbol &Context) {
    Piece &Whole = Facts.Pieces.front();
    Whole.Fingerprint =
        Hasher().add(Whole.Fingerprint).add(Context.Key).digest();
    Whole.Uses.push_back({Context.Key});
    sortUnique(Whole.Uses);
  }

  void visit(const VarDecl *Variable, Symbol &Facts) {
    StartUpReader Code(Table.View, Variable);
    if (Code.Tests.What == Kind::None) {
      const CXXRecordDecl *Class =
          Variable->getType().getNonReferenceType()->getAsCXXRecordDecl();
      if (Class && outermostNamespace(Class) == "boost" &&
          Class->getName() == "collector_t")
        Decorators.push_back(&Facts);
      return;
    }

    std::string Names = enter(Code.Tests, Facts);
    // Two uses of a macro that are written alike may be one symbol.
    if (std::exchange(Facts.Purpose, Role::Registration) ==
        Role::Registration) {
      Digest &Fingerprint = Facts.Pieces.front().Fingerprint;
      Fingerprint = Hasher().add(Fingerprint).add(Names).digest();
      if (Names != Facts.TestNames)
        Names = "*";
    }
    Facts.TestNames = std::move(Names);
    Facts.TestPrefix = Code.Tests.Prefix;
    Facts.TestSuite = Code.Tests.Suite;
    Facts.TestFixture = digestOfFixture(Code.Tests.Fixture);
    for (const NamedDecl *Used : Code.Effects)
      Facts.TestEffects += Table.Key.of(Used);

    llvm::append_range(Facts.TestBodies,
                       WrittenBodies.lookup(placeOf(Variable)));
    for (const FunctionDecl *Body : Code.Tests.Bodies)
      Facts.TestBodies.push_back(Table.Key.of(Body));
    sortUnique(Facts.TestBodies);
    for (const FunctionDecl *Helper : Code.Helpers)
      if (Symbol *Known = ByKey.lookup(Table.Key.of(Helper)))
        Known->Uncounted |=
            Code.Effects.empty() || placeOf(Helper) == placeOf(Variable);
  }

  /// Notes what a registration does to the open suites, and what they do to it.
  /// Returns its Symbol::TestNames.
  std::string enter(const RegisteredTests &Tests, Symbol &Facts) {
    bool Decorated = Tests.Decorated || !Decorators.empty();
    if (Tests.What == Kind::OpensSuite || Tests.What == Kind::CasesOfOpenSuite)
      for (const Symbol *Decorator : std::exchange(Decorators, {}))
        dependOn(Facts, *Decorator);
    auto Path = [&] {
      return llvm::join(llvm::make_first_range(OpenSuites), "");
    };

    switch (Tests.What) {
    case Kind::None:
    case Kind::Cases:
      if (CurrentSuite)
        dependOn(Facts, *CurrentSuite);
      return Tests.glob();
    case Kind::CasesOfOpenSuite:
      return Path() + Tests.glob();
    case Kind::OpensSuite:
      OpenSuites.emplace_back(Tests.glob() + "/", &Facts);
      return Decorated ? Path() + "*" : "";
    case Kind::ClosesSuite:
      if (OpenSuites.empty())
        return "*";
      OpenSuites.pop_back();
      return "";
    case Kind::SetsSuite:
      CurrentSuite = &Facts;
      return "";
    case Kind::ClearsSuite:
      CurrentSuite = nullptr;
      return "";
    }
    llvm_unreachable("unknown kind of registration");
  }

  /// Returns the Symbol::TestFixture for \p Parts. Classes of one name in the
  /// unnamed namespaces of two units differ.
  Digest digestOfFixture(ArrayRef<const NamedDecl *> Parts) {
    if (Parts.empty())
      return 0;
    Hasher Hash;
    for (const NamedDecl *Part : Parts) {
      if (Part)
        Hash.add(Table.Key.of(Part));
      if (!Part || !Part->isExternallyVisible())
        Hash.add(Table.View.fileOf(Table.View.SM.getMainFileID()));
    }
    return Hash.digest();
  }

  SymbolTable &Table;
  llvm::DenseMap<Digest, Symbol *> ByKey;
  /// For each use of a macro, the functions whose bodies follow it.
  llvm::DenseMap<SourceLocation, std::vector<Digest>> WrittenBodies;
  /// For Boost.Test: the open suites, each with a glob for its name and a
  /// slash, and the decorators that wait for the next suite or case.
  std::vector<std::pair<std::string, Symbol *>> OpenSuites;
  std::vector<const Symbol *> Decorators;
  /// For doctest: the registration that set the current suite. doctest's header
  /// clears the suite at the start of each unit.
  const Symbol *CurrentSuite = nullptr;
};

} // namespace

void findRegistrations(SymbolTable &Table) { RegistrationFinder(Table).run(); }

} // namespace impact
