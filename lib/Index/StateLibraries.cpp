#include "StateLibraries.h"
#include "Names.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/AST/Expr.h"

using namespace clang;

namespace impact {

static bool isStandard(const Decl *D) {
  return llvm::is_contained({"std", "__gnu_cxx"}, outermostNamespace(D));
}

static StringRef classNameOf(QualType Type) {
  const CXXRecordDecl *Class = Type.getNonReferenceType()->getAsCXXRecordDecl();
  return Class && isStandard(Class) ? Class->getName() : "";
}

/// Whether \p Function alters a default of all mocks, the listeners, or where
/// output goes.
static bool altersGoogleTest(const FunctionDecl *Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method)
    return plainName(Function).starts_with("CaptureStd");
  return llvm::is_contained({"DefaultValue", "TestEventListeners"},
                            Method->getParent()->getName()) &&
         !llvm::is_contained({"Exists", "Get", "IsSet"}, plainName(Method));
}

bool altersProcess(const CallExpr *Call) {
  static constexpr StringRef InC[] = {
      "__builtin_arm_wsr",
      "__builtin_arm_wsr64",
      "__builtin_ia32_ldmxcsr",
      "__builtin_set_flt_rounds",
      "__posix_getopt",
      "_mm_setcsr",
      "alarm",
      "bind_textdomain_codeset",
      "bindtextdomain",
      "chdir",
      "chroot",
      "clearenv",
      "close_range",
      "closelog",
      "dlclose",
      "dlopen",
      "drand48",
      "dup2",
      "dup3",
      "fchdir",
      "feclearexcept",
      "fedisableexcept",
      "feenableexcept",
      "feraiseexcept",
      "fesetenv",
      "fesetexceptflag",
      "fesetround",
      "feupdateenv",
      "freopen",
      "getopt",
      "getopt_long",
      "getopt_long_only",
      "hcreate",
      "hdestroy",
      "hsearch",
      "initstate",
      "lcong48",
      "lrand48",
      "mallopt",
      "mrand48",
      "nice",
      "openlog",
      "prctl",
      "prlimit",
      "pthread_atfork",
      "pthread_setspecific",
      "pthread_sigmask",
      "putenv",
      "rand",
      "random",
      "sched_setaffinity",
      "seed48",
      "setbuf",
      "setegid",
      "setenv",
      "seteuid",
      "setgid",
      "setitimer",
      "setlinebuf",
      "setlogmask",
      "setpriority",
      "setrlimit",
      "setsid",
      "setstate",
      "setuid",
      "setvbuf",
      "sigaction",
      "sigaltstack",
      "signal",
      "sigprocmask",
      "srand",
      "srand48",
      "srandom",
      "strtok",
      "textdomain",
      "tss_set",
      "tzset",
      "umask",
      "ungetc",
      "unsetenv",
      "uselocale",
  };
  static constexpr StringRef InCXX[] = {
      "current_path",    "global",        "set_default_resource",
      "set_new_handler", "set_terminate", "sync_with_stdio"};
  const FunctionDecl *Callee = Call->getDirectCallee();
  if (!Callee)
    return false;
  StringRef Name = plainName(Callee);
  if (outermostNamespace(Callee) == "testing")
    return altersGoogleTest(Callee);
  // Without a path, current_path() only asks.
  if (!Callee->isExternC())
    return llvm::is_contained(InCXX, Name) && isStandard(Callee) &&
           Call->getNumArgs() != 0;
  if (Name == "setlocale" && Call->getNumArgs() == 2)
    return !Call->getArg(1)->IgnoreParenCasts()->isNullPointerConstant(
        Callee->getASTContext(), Expr::NPC_ValueDependentIsNotNull);
  return llvm::is_contained(InC, Name);
}

bool givesTestParameter(const FunctionDecl *Function) {
  return outermostNamespace(Function) == "testing" &&
         plainName(Function) == "GetParam";
}

bool givesToMock(const ParmVarDecl *Parameter, const Expr *Argument) {
  QualType Type = Parameter->getType();
  if (Type->isPointerType())
    return isa<UnaryOperator>(Argument->IgnoreParenImpCasts());
  return Type->isLValueReferenceType() &&
         !Type->getPointeeType().isConstQualified() &&
         outermostNamespace(Parameter) == "testing";
}

bool constMeansRead(const CXXMethodDecl *Method) {
  // The list includes the bases in which the libraries keep their members.
  static constexpr StringRef Classes[] = {
      "any",         "array",        "atomic",     "atomic_base", "bitset",
      "complex",     "deque",        "duration",   "error_code",  "exception",
      "function",    "ios",          "ios_base",   "iterator",    "list",
      "locale",      "map",          "optional",   "pair",        "path",
      "ptr",         "regex",        "set",        "span",        "string",
      "string_view", "stringstream", "time_point", "tuple",       "type_info",
      "variant",     "vector"};
  if (Method->getOverloadedOperator() == OO_Call)
    return Method->isConstexpr();
  StringRef Class = Method->getParent()->getName();
  return isStandard(Method) && llvm::any_of(Classes, [&](StringRef Ending) {
           return Class.ends_with(Ending);
         });
}

bool isStandardFile(const VarDecl *Variable) {
  return Variable->isExternC() &&
         llvm::is_contained({"stdin", "stdout", "stderr"}, Variable->getName());
}

bool printsToStream(const FunctionDecl *Function) {
  if (!isStandard(Function))
    return false;
  bool Shifts = Function->getOverloadedOperator() == OO_LessLess;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
    return Method->getParent()->getName() == "basic_ostream" &&
           (Shifts ||
            llvm::is_contained({"flush", "put", "write"}, plainName(Method)));
  return Shifts && Function->getNumParams() == 2 &&
         classNameOf(Function->getParamDecl(0)->getType()) == "basic_ostream";
}

bool isManipulator(const Expr *Operand) {
  if (Operand->getType()->isFunctionPointerType()) {
    const auto *Function =
        dyn_cast_or_null<FunctionDecl>(Operand->getReferencedDeclOfCallee());
    return !Function ||
           !llvm::is_contained({"endl", "ends", "flush"}, plainName(Function));
  }
  // The types of std::setprecision() and the like have reserved names.
  return classNameOf(Operand->getType()).starts_with("_");
}

bool isLibraryHandle(const CXXRecordDecl *Class) {
  StringRef Name = Class->getName();
  return isStandard(Class) && (Name.contains("iter") || Name.contains("_ptr") ||
                               Name.contains("ref") || Name.ends_with("span"));
}

bool onlyLooksUp(const FunctionDecl *Function) {
  if (!isStandard(Function))
    return false;
  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  StringRef Class = Method ? Method->getParent()->getName() : "";
  // To get from a stream or a future is to take from it.
  if (Class.contains("stream") || Class.contains("future"))
    return false;
  switch (Function->getOverloadedOperator()) {
  case OO_Subscript:
    return !Class.contains_insensitive("map");
  case OO_Arrow:
  case OO_Star:
  case OO_EqualEqual:
  case OO_ExclaimEqual:
  case OO_Less:
  case OO_Minus:
  case OO_Spaceship:
    return true;
  default:
    return llvm::is_contained({"addressof", "at", "back", "begin", "data",
                               "end", "find", "forward", "front", "get",
                               "lower_bound", "rbegin", "rend", "top",
                               "upper_bound", "value"},
                              plainName(Function));
  }
}

} // namespace impact
