#include "Frameworks.h"
#include "Names.h"
#include "clang-impact/Index/Divergence.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace impact {

/// The namespace of a framework, and a part of the paths of its files.
static constexpr std::pair<StringRef, StringRef> Homes[] = {
    {"testing", "/gtest/gtest"},      {"testing", "/gtest/internal/"},
    {"testing", "/src/gtest"},        {"testing", "/gmock/gmock"},
    {"testing", "/gmock/internal/"},  {"testing", "/src/gmock"},
    {"testing", "/gmock-gtest-all."}, {"Catch", "/catch2/"},
    {"Catch", "/catch.hpp"},          {"Catch", "/catch_amalgamated."},
    {"doctest", "/doctest."},         {"boost", "/boost/test/"}};

bool isFileOfTestFramework(StringRef Path) {
  std::string Rooted = ("/" + Path).str();
  return llvm::any_of(Homes, [&](const auto &Home) {
    return StringRef(Rooted).contains(Home.second);
  });
}

/// Whether \p FileLoc is in the framework that has the namespace of \p D.
static bool isInHomeOf(const Decl *D, SourceLocation FileLoc) {
  const SourceManager &SM = D->getASTContext().getSourceManager();
  StringRef Space = outermostNamespace(D);
  return llvm::any_of(Homes, [&](const auto &Home) {
    return Space == Home.first && SM.getFilename(FileLoc).contains(Home.second);
  });
}

/// A project can put its own helpers into a framework's namespace, so the file
/// counts too.
bool isInTestFramework(const Decl *D) {
  return isInHomeOf(D, D->getASTContext().getSourceManager().getExpansionLoc(
                           D->getLocation()));
}

bool asksForTestPosition(const MemberExpr *Member) {
  static constexpr StringRef Names[] = {
      "file",   "file_name", "line",        "lineInfo",  "line_number",
      "m_file", "m_line",    "p_file_name", "p_line_num"};
  const ValueDecl *D = Member->getMemberDecl();
  return D->getIdentifier() && llvm::is_contained(Names, D->getName()) &&
         isInTestFramework(D) &&
         !isInHomeOf(D, D->getASTContext().getSourceManager().getSpellingLoc(
                            Member->getMemberLoc()));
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
