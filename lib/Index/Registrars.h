// What the calls with which test frameworks register tests say about them.

#ifndef CLANG_IMPACT_LIB_INDEX_REGISTRARS_H
#define CLANG_IMPACT_LIB_INDEX_REGISTRARS_H

#include "clang-impact/Support/LLVM.h"
#include <set>
#include <string>
#include <vector>

namespace clang {
class Expr;
class FunctionDecl;
class NamedDecl;
} // namespace clang

namespace impact {

/// What the calls of one initializer have told so far.
struct RegisteredTests {
  enum class Kind : uint8_t {
    None,
    Cases,
    /// Boost.Test puts cases into the suites that are open.
    CasesOfOpenSuite,
    OpensSuite,
    ClosesSuite,
    /// doctest gives the cases that follow the decorators of the suite.
    SetsSuite,
    ClearsSuite,
  };

  Kind What = Kind::None;
  /// A glob for each name that was given to cases, or to the suite that opens.
  std::set<std::string> Names;
  /// Whether the framework adds a type in angle brackets to each name.
  bool Typed = false;
  /// Whether the suite that opens has decorators.
  bool Decorated = false;
  /// These become Symbol::TestPrefix and Symbol::TestSuite.
  std::string Prefix, Suite;
  /// What makes up the fixture class.
  std::vector<const clang::NamedDecl *> Fixture;
  std::vector<const clang::FunctionDecl *> Bodies;

  /// Returns one glob that matches all of Names.
  std::string glob() const;
};

/// Adds to \p Found what \p Call says, if \p Callee is a framework's.
void readRegistrarCall(const clang::Expr *Call,
                       const clang::FunctionDecl *Callee,
                       ArrayRef<const clang::Expr *> Given,
                       RegisteredTests &Found);

} // namespace impact

#endif
