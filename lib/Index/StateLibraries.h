// What the index knows of the state that libraries keep or hand on.

#ifndef CLANG_IMPACT_LIB_INDEX_STATELIBRARIES_H
#define CLANG_IMPACT_LIB_INDEX_STATELIBRARIES_H

namespace clang {
class CallExpr;
class CXXMethodDecl;
class CXXRecordDecl;
class Expr;
class FunctionDecl;
class ParmVarDecl;
class VarDecl;
} // namespace clang

namespace impact {

/// Whether \p Call alters what the C or C++ library or GoogleTest keeps for
/// the whole process, such as the environment, the locale or a signal's
/// handler.
bool altersProcess(const clang::CallExpr *Call);

/// Whether \p Function gives a parameterised case its value, which may lead to
/// what other cases use.
bool givesTestParameter(const clang::FunctionDecl *Function);

/// Whether a framework may keep \p Argument for the action of a mock, which can
/// write through it.
bool givesToMock(const clang::ParmVarDecl *Parameter,
                 const clang::Expr *Argument);

/// Whether a library's const \p Method is known to leave its object alone. The
/// call of a `std::function` is not, nor any of a `std::atomic_ref`.
bool constMeansRead(const clang::CXXMethodDecl *Method);

/// Whether \p Variable is `stdin`, `stdout` or `stderr`.
bool isStandardFile(const clang::VarDecl *Variable);

/// Whether \p Function writes its operands to a standard C++ stream.
bool printsToStream(const clang::FunctionDecl *Function);

/// Whether printing \p Operand alters how a stream prints what follows.
bool isManipulator(const clang::Expr *Operand);

/// Whether a copy of an object of \p Class leads to the same data, as that of
/// an iterator or a smart pointer does.
bool isLibraryHandle(const clang::CXXRecordDecl *Class);

/// Whether \p Function leaves its operands alone, and at most returns a way
/// into them, as `find` and `std::get` do.
bool onlyLooksUp(const clang::FunctionDecl *Function);

} // namespace impact

#endif
