#include "Reporting.h"
#include "Names.h"
#include "clang/AST/Decl.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace impact {

bool onlyReportsPositions(StringRef Path, StringRef Text, bool InProject) {
  StringRef Name = llvm::sys::path::filename(Path);
  if (!InProject && Path.ends_with("/include/assert.h"))
    return true;
  if (!InProject && Path.contains("/c++/"))
    return llvm::is_contained({"c++config.h", "macros.h", "__assert"}, Name);

  // A framework may be copied into the project, whose own helpers may have
  // similar names. So a header must also bear the framework's mark.
  static constexpr std::pair<StringRef, StringRef> Marks[] = {
      {"gtest", "#define GOOGLETEST_INCLUDE_GTEST_"},
      {"gtest", "#define GTEST_INCLUDE_GTEST_"},
      {"gmock", "#define GOOGLEMOCK_INCLUDE_GMOCK_"},
      {"gmock", "#define GMOCK_INCLUDE_GMOCK_"},
      {"catch", "#define TWOBLUECUBES_"},
      {"catch", "Copyright Catch2 Authors"},
      {"doctest", "#define DOCTEST_LIBRARY_INCLUDED"},
  };
  return (Path.contains("boost/test/") &&
          Text.contains("Boost Software License")) ||
         llvm::any_of(Marks, [&](const auto &Mark) {
           return Name.starts_with(Mark.first) && Text.contains(Mark.second);
         });
}

bool onlyReportsPositions(const FunctionDecl *Function) {
  static constexpr std::pair<StringRef, StringRef> Sinks[] = {
      {"testing", "AssertHelper"},   {"testing", "ScopedTrace"},
      {"testing", "CodeLocation"},   {"Catch", "SourceLineInfo"},
      {"doctest", "MessageBuilder"}, {"doctest", "ResultBuilder"},
  };
  // A project that defines the C library's handler may keep what it is given.
  if (Function->isExternC())
    return !Function->isDefined() &&
           llvm::is_contained(
               {"__assert_fail", "__assert_perror_fail", "__assert"},
               plainName(Function));
  return llvm::is_contained(
      Sinks, std::pair(outermostNamespace(Function), plainName(Function)));
}

} // namespace impact
