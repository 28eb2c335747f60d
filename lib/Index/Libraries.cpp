#include "Libraries.h"
#include "Names.h"
#include "SourceView.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace impact {

/// One that can throw on a wrong value, as std::regex can, would stop every
/// test.
static bool isHarmlessName(StringRef Name) {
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
  return llvm::is_contained(Names, Name);
}

/// A container is as harmless as what it holds. The project's own classes are
/// judged by their code.
static bool holdsHarmless(ArrayRef<TemplateArgument> Arguments,
                          SourceView &View) {
  return llvm::all_of(Arguments, [&](const TemplateArgument &Argument) {
    if (Argument.getKind() == TemplateArgument::Pack)
      return holdsHarmless(Argument.pack_elements(), View);
    if (Argument.getKind() != TemplateArgument::Type)
      return true;
    const CXXRecordDecl *Class = Argument.getAsType()
                                     .getNonReferenceType()
                                     ->getBaseElementTypeUnsafe()
                                     ->getAsCXXRecordDecl();
    if (!Class || View.isInProject(Class->getLocation()) ||
        (Class->hasDefinition() && Class->isTriviallyCopyable()))
      return true;
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(Class);
    return outermostNamespace(Class) == "std" &&
           isHarmlessName(Class->getName()) &&
           (!Instance ||
            holdsHarmless(Instance->getTemplateArgs().asArray(), View));
  });
}

bool isHarmless(const ValueDecl *D, SourceView &View) {
  if (const auto *Variable = dyn_cast<VarDecl>(D))
    return Variable->getType().isConstant(D->getASTContext());
  const auto *Function = dyn_cast<FunctionDecl>(D);
  if (!Function || Function->isTrivial() ||
      Function->isReplaceableGlobalAllocationFunction())
    return true;
  if (outermostNamespace(Function) != "std")
    return false;
  if (const auto *Arguments = Function->getTemplateSpecializationArgs();
      Arguments && !holdsHarmless(Arguments->asArray(), View))
    return false;

  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method)
    return isHarmlessName(plainName(Function)) ||
           Function->getOverloadedOperator() == OO_Plus ||
           Function->getLiteralIdentifier();
  const auto *Instance =
      dyn_cast<ClassTemplateSpecializationDecl>(Method->getParent());
  return isHarmlessName(Method->getParent()->getName()) &&
         (isa<CXXConstructorDecl, CXXDestructorDecl>(Method) ||
          llvm::is_contained(
              {"emplace", "emplace_back", "empty", "push_back", "size"},
              plainName(Method))) &&
         (!Instance ||
          holdsHarmless(Instance->getTemplateArgs().asArray(), View));
}

bool onlyStartsStreams(const VarDecl *Variable) {
  const CXXRecordDecl *Class = Variable->getType()->getAsCXXRecordDecl();
  return Class && Class->getName() == "Init" &&
         outermostNamespace(Class) == "std";
}

} // namespace impact
