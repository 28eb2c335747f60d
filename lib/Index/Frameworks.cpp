#include "Frameworks.h"
#include "Names.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace impact {

bool isInTestFramework(const FunctionDecl *Function) {
  return llvm::is_contained({"testing", "Catch", "doctest"},
                            outermostNamespace(Function));
}

bool isOfTestLibrary(const Decl *D) {
  return llvm::is_contained({"std", "__gnu_cxx", "testing", "Catch", "doctest",
                             "doctest_detail_test_suite_ns", "boost"},
                            outermostNamespace(D));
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
      {"testing", "MarkAsIgnored"},
      {"Catch", "AutoReg"},
      {"doctest", "regTest"},
      {"doctest", "setTestSuite"},
      {"boost", "auto_test_unit_registrar"},
  };
  return llvm::is_contained(
      Registrars, std::pair(outermostNamespace(Function), plainName(Function)));
}

} // namespace impact
