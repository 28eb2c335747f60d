#include "Registrars.h"
#include "Frameworks.h"
#include "Names.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/Support/Regex.h"

using namespace clang;

namespace impact {

using Kind = RegisteredTests::Kind;
using Arguments = ArrayRef<const Expr *>;

std::string RegisteredTests::glob() const {
  if (Names.size() != 1)
    return "*";
  return *Names.begin() + (Typed ? "<*" : "");
}

/// Returns \p Text without parentheses and conversions to a library's strings.
static const Expr *unwrapText(const Expr *Text) {
  for (const Expr *Before = nullptr; Text != Before;) {
    Before = Text;
    Text = Text->IgnoreImplicit()->IgnoreParenCasts();
    const auto *Made = dyn_cast<CXXConstructExpr>(Text);
    if (Made && Made->getNumArgs() != 0 &&
        isOfTestLibrary(Made->getConstructor()) &&
        llvm::all_of(llvm::drop_begin(Made->arguments()),
                     [](const Expr *E) { return E->isDefaultArgument(); }))
      Text = Made->getArg(0);
  }
  return Text;
}

static std::optional<std::string> literalOf(const Expr *Text) {
  const auto *Literal = dyn_cast<clang::StringLiteral>(unwrapText(Text));
  if (!Literal || Literal->getCharByteWidth() != 1)
    return std::nullopt;
  return Literal->getString().split('\0').first.str();
}

/// A glob for the values that the string \p Text can have.
static std::string globOf(const Expr *Text) {
  if (std::optional<std::string> Literal = literalOf(Text))
    return llvm::Regex::escape(*Literal);
  const auto *Sum = dyn_cast<CXXOperatorCallExpr>(unwrapText(Text));
  if (!Sum || Sum->getOperator() != OO_Plus || Sum->getNumArgs() != 2 ||
      !Sum->getDirectCallee() || !isOfTestLibrary(Sum->getDirectCallee()))
    return "*";
  std::string Start = globOf(Sum->getArg(0));
  return literalOf(Sum->getArg(0)) ? Start + "*" : Start;
}

/// The class or class template that is argument \p Index of the specialization
/// \p Class, if there is one.
static const NamedDecl *templateArgument(const Decl *Class, unsigned Index) {
  const auto *Made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  if (!Made || Index >= Made->getTemplateArgs().size())
    return nullptr;
  const TemplateArgument &Argument = Made->getTemplateArgs()[Index];
  if (Argument.getKind() == TemplateArgument::Template)
    return Argument.getAsTemplate().getAsTemplateDecl();
  if (Argument.getKind() == TemplateArgument::Type)
    return Argument.getAsType()->getAsCXXRecordDecl();
  return nullptr;
}

/// Reads `new Factory<Class>`. The base of that class is the fixture.
static void readFactory(const Expr *Argument, RegisteredTests &Found) {
  const auto *New = dyn_cast<CXXNewExpr>(Argument->IgnoreParenImpCasts());
  const auto *Class = dyn_cast_or_null<CXXRecordDecl>(templateArgument(
      New ? New->getAllocatedType()->getAsCXXRecordDecl() : nullptr, 0));
  if (!Class || !Class->hasDefinition())
    return;
  for (const CXXMethodDecl *Method : Class->methods())
    if (plainName(Method) == "TestBody")
      Found.Bodies.push_back(Method);
  for (const CXXBaseSpecifier &Base : Class->bases())
    Found.Fixture.push_back(Base.getType()->getAsCXXRecordDecl());
}

/// Notes a call that makes all tests of \p Suite once more, under \p Prefix.
/// \p End follows the suite in their names.
static void readInstantiation(const Expr *Prefix, const Expr *Suite,
                              StringRef End, RegisteredTests &Found) {
  std::optional<std::string> First = literalOf(Prefix);
  std::optional<std::string> Second = Suite ? literalOf(Suite) : std::nullopt;
  if (!First || !Second) {
    Found.Names.insert("*");
    return;
  }
  Found.Prefix = (First->empty() ? "" : *First + "/") + *Second + End.str();
  Found.Names.insert(llvm::Regex::escape(Found.Prefix) + "*");
  // Without a prefix, the tests join the plain cases of that suite.
  Found.Suite = (First->empty() ? "" : "{,*/}") +
                llvm::Regex::escape(*Second + End.str()) + "*";
}

/// The first argument of the call that gives the object of \p Call.
static const Expr *nameOfObject(const Expr *Call) {
  const auto *Member = dyn_cast<CXXMemberCallExpr>(Call);
  const auto *Lookup = dyn_cast_or_null<CallExpr>(
      Member ? Member->getImplicitObjectArgument()->IgnoreParenImpCasts()
             : nullptr);
  return Lookup && Lookup->getNumArgs() != 0 ? Lookup->getArg(0) : nullptr;
}

/// Reads a call of GoogleTest. GoogleTest names a test
/// [Prefix/]Suite[/Type].Case[/Value].
static void readGoogleTest(const Expr *Call, const FunctionDecl *Callee,
                           Arguments Given, RegisteredTests &Found) {
  if (!registersTests(Callee))
    return;
  Found.What = Kind::Cases;
  StringRef Name = plainName(Callee);
  const auto *Class = dyn_cast<CXXRecordDecl>(Callee->getDeclContext());
  StringRef ClassName = Class ? Class->getName() : "";
  auto AddCase = [&](const Twine &Suite, const Expr *Case, StringRef End) {
    Found.Suite = (Suite + "*").str();
    Found.Names.insert((Suite + globOf(Case) + End).str());
    for (const Expr *Argument : Given)
      readFactory(Argument, Found);
  };

  if (Given.size() < 3) {
    Found.Names.insert("*");
  } else if (Name == "MakeAndRegisterTestInfo") {
    AddCase(globOf(Given[0]) + "\\.", Given[1], "");
  } else if (Name == "AddTestPattern") {
    AddCase("{,*/}" + globOf(Given[0]) + "\\.", Given[1], "/*");
  } else if (Name.ends_with("Instantiation")) {
    readInstantiation(Given[0], nameOfObject(Call), ".", Found);
    Found.Fixture = {templateArgument(Class, 0)};
  } else if (ClassName == "TypeParameterizedTest" && Given.size() > 3 &&
             literalOf(Given[0]) == "") {
    AddCase(globOf(Given[2]) + "/*\\.", Given[3], "");
    Found.Fixture = {templateArgument(Class, 0), templateArgument(Class, 2)};
  } else if (ClassName == "TypeParameterizedTestSuite" && Given.size() > 3) {
    readInstantiation(Given[0], Given[3], "/", Found);
  } else if (Name == "AddTestName" && Given.size() == 4) {
    Found.Names.insert("*/" + globOf(Given[2]) + "/*." + globOf(Given[3]));
  } else if (Name == "VerifyRegisteredTestNames" && Given.size() == 4) {
    Found.Names.insert("*/" + globOf(Given[0]) + "/*");
  } else {
    Found.Names.insert("*");
  }
}

static void readCatch(const FunctionDecl *Callee, Arguments Given,
                      RegisteredTests &Found) {
  const auto *Constructor = dyn_cast<CXXConstructorDecl>(Callee);
  if (registersTests(Callee)) {
    Found.What = Kind::Cases;
  } else if (Constructor && plainName(Callee) == "NameAndTags" &&
             !Constructor->isCopyOrMoveConstructor()) {
    // Catch2 numbers the cases that have no name.
    std::string Name = Given.empty() ? "" : globOf(Given[0]);
    Found.Names.insert(Name.empty() ? "*" : Name);
  }
}

/// Reads a call of doctest, which makes a case or a suite, and multiplies it by
/// its name.
static void readDoctest(const FunctionDecl *Callee, Arguments Given,
                        RegisteredTests &Found) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Callee);
  if (plainName(Callee) == "regTest") {
    Found.What = Kind::Cases;
  } else if (plainName(Callee) == "setTestSuite" && Given.size() == 1) {
    const auto *Named =
        dyn_cast<CXXOperatorCallExpr>(Given[0]->IgnoreImplicit());
    bool Clears =
        Named && Named->getNumArgs() == 2 && literalOf(Named->getArg(1)) == "";
    Found.What = Clears ? Kind::ClearsSuite : Kind::SetsSuite;
  } else if (!Method || Method->getParent()->getName() != "TestCase") {
    return;
  } else if (isa<CXXConstructorDecl>(Method)) {
    constexpr size_t TypeName = 4;
    Found.Typed |=
        Given.size() > TypeName && !Given[TypeName]->isDefaultArgument();
  } else if (Method->getOverloadedOperator() == OO_Star &&
             Method->getParamDecl(0)->getType()->isPointerType()) {
    Found.Names.insert(globOf(Given.back()));
  }
}

static void readBoostTest(const FunctionDecl *Callee, Arguments Given,
                          RegisteredTests &Found) {
  StringRef Name = plainName(Callee);
  if (registersTests(Callee) && Given.size() == 1) {
    Found.What = Kind::ClosesSuite;
  } else if (registersTests(Callee) && Given.size() == 4) {
    Found.What = Kind::OpensSuite;
    Found.Names.insert(globOf(Given[0]));
    // Decorators are multiplied with the collector that this call gives.
    const auto *Last = dyn_cast<CallExpr>(Given.back()->IgnoreParenImpCasts());
    Found.Decorated = !Last || Last->getNumArgs() != 0 ||
                      !Last->getDirectCallee() ||
                      plainName(Last->getDirectCallee()) != "instance";
  } else if (registersTests(Callee)) {
    Found.What = Kind::CasesOfOpenSuite;
  } else if (Name == "make_test_case" && Given.size() == 4) {
    Found.Names.insert(globOf(Given[1]));
  } else if (Name == "template_test_case_gen" && Given.size() == 3) {
    Found.Names.insert(globOf(Given[0]));
    Found.Typed = true;
  }
}

void readRegistrarCall(const Expr *Call, const FunctionDecl *Callee,
                       Arguments Given, RegisteredTests &Found) {
  StringRef Namespace = outermostNamespace(Callee);
  if (Namespace == "testing")
    readGoogleTest(Call, Callee, Given, Found);
  else if (Namespace == "Catch")
    readCatch(Callee, Given, Found);
  else if (Namespace == "doctest")
    readDoctest(Callee, Given, Found);
  else if (Namespace == "boost")
    readBoostTest(Callee, Given, Found);
}

} // namespace impact
