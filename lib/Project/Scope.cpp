#include "clang-impact/Project/Settings.h"
#include "llvm/Support/Path.h"

namespace impact {

bool isCFamilyFile(StringRef Path) {
  std::string Extension = llvm::sys::path::extension(Path).substr(1).lower();
  return llvm::is_contained<StringRef>(
      {"c",    "cc",  "cp",  "cpp", "cxx", "c++", "cppm", "ccm",
       "cxxm", "ixx", "h",   "hh",  "hp",  "hpp", "hxx",  "h++",
       "inc",  "inl", "ipp", "tcc", "tpp", "txx", "def"},
      StringRef(Extension));
}

static Globs globsOf(std::initializer_list<StringRef> Patterns) {
  Globs Result;
  for (StringRef Pattern : Patterns)
    llvm::cantFail(Result.add(Pattern));
  return Result;
}

/// Whether the path alone marks a file as test code or vendored code. Keep
/// docs/settings.md in step with these patterns.
static bool isTestOrVendored(StringRef Portable) {
  static const Globs InAnyCase = globsOf({
      "{test,tests,testing,testsuite,unittest,unittests}/",
      "*[-_]{test,tests}/",
      "{fuzz,fuzzer,fuzzers,fuzzing,mock,mocks}/",
      "*testrunner/",
      "test_*",
      "{test,tests}.*",
      // Not "-test": gtest-death-test.cc is part of a product.
      "*[._]{test,tests,unittest,unittests}.*",
      "*_test_{helper,util}*",
      "{testutil,testharness,testhelper}*",
      "{third,3rd}{,-,_}party/",
      "{vendor,vendored,extern,external,externals,deps,_deps}/",
      "{subprojects,bundled,vcpkg_installed}/",
      // At the top, these folders are GoogleTest's own tree.
      "*/**/{googletest,googlemock}/",
      "{googletest,gtest}-[0-9r]*/",
      "{catch.hpp,catch_amalgamated.*,doctest.h}",
  });
  // "Latest.cpp" is no test.
  static const Globs InCamelCase = globsOf({"?*{Test,Tests}.*", "*Tests/"});
  return InAnyCase.matches(Portable.lower()) || InCamelCase.matches(Portable);
}

bool Scope::contains(StringRef Portable) const {
  std::lock_guard Guard(Known->Lock);
  auto [Answer, New] = Known->ByPath.try_emplace(Portable);
  if (New && Roots::isInSource(Portable) && !Roots::isInAnnex(Portable) &&
      !Exclude.matches(Portable))
    Answer->second = Include.empty() ? !isTestOrVendored(Portable)
                                     : Include.matches(Portable);
  return Answer->second;
}

} // namespace impact
