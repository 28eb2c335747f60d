#include "Names.h"
#include "clang/AST/DeclCXX.h"

using namespace clang;

namespace impact {

StringRef plainName(const FunctionDecl *Function) {
  const NamedDecl *Named = Function;
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    Named = cast<CXXMethodDecl>(Function)->getParent();
  return Named->getIdentifier() ? Named->getName() : "";
}

StringRef outermostNamespace(const Decl *D) {
  StringRef Name;
  for (const DeclContext *C = D->getDeclContext(); C; C = C->getParent())
    if (const auto *Space = dyn_cast<NamespaceDecl>(C))
      Name = Space->getName();
  return Name;
}

} // namespace impact
