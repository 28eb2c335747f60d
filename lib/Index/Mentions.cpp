#include "Mentions.h"
#include "Keys.h"

using namespace clang;

namespace impact {

Mentions::Mentions(const DeclContext *Unit, const SkippedText &Skipped,
                   SourceView &View)
    : Skipped(Skipped), View(View) {
  search(Unit);
}

void Mentions::search(const DeclContext *Context) {
  for (const Decl *D : Context->decls()) {
    if (!View.isInProject(D->getLocation()))
      continue;
    if (const auto *Template = dyn_cast<TemplateDecl>(D);
        Template && Template->getTemplatedDecl())
      D = Template->getTemplatedDecl();
    if (isa<NamespaceDecl, LinkageSpecDecl, TagDecl>(D))
      search(cast<DeclContext>(D));
    if (!isa<FunctionDecl, VarDecl, EnumConstantDecl>(D) || D->isImplicit() ||
        D->isInvalidDecl())
      continue;
    const auto *Named = cast<NamedDecl>(D);
    const NamedDecl *Spelled = isa<CXXConstructorDecl>(D)
                                   ? cast<CXXConstructorDecl>(D)->getParent()
                                   : Named;
    if (!Spelled->getIdentifier() || !Skipped.isNamed(Spelled->getName()))
      continue;
    if (!D->isTemplated())
      Declarations[Spelled->getName()].push_back(Named);
    if (D->getDeclContext()->isRecord())
      Members[Spelled->getName()].push_back(nameKey(displayName(Named)));
  }
}

void Mentions::addUses(StringRef Name, std::vector<Use> &Uses) const {
  Uses.push_back({nameKey(Name), Use::Kind::Named});
  if (Skipped.isInUnreadHeader(Name))
    Uses.push_back({anyMemberKey(Name), Use::Kind::Named});
  for (Digest Key : Members.lookup(Name))
    Uses.push_back({Key, Use::Kind::Named});
}

} // namespace impact
