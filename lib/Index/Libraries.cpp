#include "Libraries.h"
#include "clang-impact/Support/LLVM.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace impact {

/// The name of a function, or of the class whose constructor or destructor it
/// is.
static StringRef plainName(const FunctionDecl *Function) {
  const NamedDecl *Named = Function;
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    Named = cast<CXXMethodDecl>(Function)->getParent();
  return Named->getIdentifier() ? Named->getName() : "";
}

static StringRef outermostNamespace(const Decl *D) {
  StringRef Name;
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(C))
      Name = Space->getName();
  return Name;
}

bool registersTests(const FunctionDecl *Function) {
  static constexpr std::pair<StringRef, StringRef> Registrars[] = {
      {"testing", "MakeAndRegisterTestInfo"},
      {"testing", "AddTestPattern"},
      {"testing", "AddTestSuiteInstantiation"},
      {"testing", "AddTestCaseInstantiation"},
      {"testing", "Register"},
      {"testing", "AddTestName"},
      {"testing", "VerifyRegisteredTestNames"},
      {"Catch", "AutoReg"},
      {"doctest", "regTest"},
      {"doctest", "setTestSuite"},
      {"boost", "auto_test_unit_registrar"},
  };
  return llvm::is_contained(
      Registrars, std::pair(outermostNamespace(Function), plainName(Function)));
}

bool isHarmless(const ValueDecl *D) {
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->getType().isConstant(D->getASTContext());
  const auto *Function = dyn_cast<FunctionDecl>(D);
  if (!Function || Function->isTrivial() ||
      Function->isReplaceableGlobalAllocationFunction())
    return true;
  if (outermostNamespace(Function) != "std")
    return false;
  // Of a class, only construction and destruction. A function that can throw on
  // a wrong value, as the constructor of std::regex can, would stop every test.
  static constexpr StringRef Names[] = {
      "allocator",
      "array",
      "atomic",
      "basic_string",
      "basic_string_view",
      "condition_variable",
      "deque",
      "duration",
      "forward",
      "function",
      "list",
      "make_pair",
      "make_shared",
      "make_tuple",
      "make_unique",
      "map",
      "move",
      "multimap",
      "multiset",
      "mutex",
      "optional",
      "pair",
      "recursive_mutex",
      "set",
      "shared_mutex",
      "shared_ptr",
      "tuple",
      "unique_ptr",
      "unordered_map",
      "unordered_set",
      "variant",
      "vector",
  };
  if (isa<CXXMethodDecl>(Function) &&
      !isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    return false;
  return llvm::is_contained(Names, plainName(Function)) ||
         Function->getOverloadedOperator() == OO_Plus ||
         Function->getLiteralIdentifier();
}

bool onlyStartsStreams(const VarDecl *Variable) {
  const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
  return Class && Class->getName() == "Init" &&
         outermostNamespace(Class) == "std";
}

} // namespace impact
