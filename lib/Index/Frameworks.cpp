#include "Frameworks.h"
#include "Names.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace impact {

bool isInTestFramework(const FunctionDecl *Function) {
  return llvm::is_contained({"testing", "Catch", "doctest"},
                            outermostNamespace(Function));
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

} // namespace impact
