#include "Ownership.h"
#include "Harmless.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace impact {

using Kind = TokenOwner::Kind;

uint32_t Ownership::ownerAt(SourceLocation Loc) const {
  std::optional<uint32_t> At = Stream.find(Loc);
  return At ? Stream.Tokens[*At].Owner : 0;
}

uint32_t Ownership::newOwner(Kind What) {
  Owners.push_back({What, {UINT32_MAX, 0}});
  return Owners.size() - 1;
}

void Ownership::transfer(TokenRange Range, uint32_t From, uint32_t To) {
  if (Range.empty())
    return;
  for (StreamToken &Next : Stream[Range])
    if (Next.Owner == From)
      Next.Owner = To;
  TokenRange &Held = Owners[To].Range;
  Held = {std::min(Held.Begin, Range.Begin), std::max(Held.End, Range.End)};
}

void Ownership::nest(TokenRange Range, Kind What) {
  if (!Range.empty())
    transfer(Range, Stream.Tokens[Range.End - 1].Owner, newOwner(What));
}

void Ownership::setUnderstood(TokenRange Range, bool Understood) {
  for (StreamToken &Next : Stream[Range])
    Next.Understood = Understood;
}

/// Returns \p Range widened by the attributes at its ends, which Clang's range
/// of a declaration lacks.
TokenRange Ownership::withAttributes(TokenRange Range) const {
  auto Belongs = [&](uint32_t At) {
    return At < Stream.Tokens.size() && !Stream.is(At, tok::semi) &&
           (Stream.Tokens[At].isAttribute() ||
            isHarmlessToken(Stream.Tokens[At].Kind));
  };
  while (!Range.empty() && Belongs(Range.Begin - 1))
    --Range.Begin;
  while (!Range.empty() && Range.End < Stream.Tokens.size() &&
         Stream.Tokens[Range.End].isAttribute() &&
         !(Stream.is(Range.End - 1, tok::r_brace) &&
           Stream.is(Range.End, tok::l_square)))
    ++Range.End;
  return Range;
}

static bool endsDeclaration(const StreamToken &Next) {
  return Next.isPragma() ||
         llvm::is_contained({tok::semi, tok::l_brace, tok::r_brace}, Next.Kind);
}

uint32_t Ownership::startOfDeclaration(uint32_t At) const {
  while (At > 0 && !endsDeclaration(Stream.Tokens[At - 1]))
    --At;
  return At;
}

uint32_t Ownership::endOfDeclarator(uint32_t At) const {
  while (At < Stream.Tokens.size() && !endsDeclaration(Stream.Tokens[At]) &&
         !Stream.is(At, tok::comma))
    At = Stream.skipBrackets(At);
  return At;
}

void Ownership::visit(const Decl *D) {
  if (const auto *Parameter = dyn_cast<ParmVarDecl>(D)) {
    if (Parameter->hasDefaultArg() && !Parameter->hasUnparsedDefaultArg() &&
        !Parameter->hasInheritedDefaultArg())
      visitDefault(Parameter->hasUninstantiatedDefaultArg()
                       ? Parameter->getUninstantiatedDefaultArg()
                       : Parameter->getDefaultArg(),
                   Parameter->getBeginLoc());
  } else if (const auto *Space = dyn_cast<NamespaceDecl>(D)) {
    visitNamespace(Space->getBeginLoc(), Space->getRBraceLoc());
  } else if (const auto *Linkage = dyn_cast<LinkageSpecDecl>(D)) {
    if (Linkage->hasBraces())
      visitNamespace(Linkage->getBeginLoc(), Linkage->getRBraceLoc());
  } else if (D->isTemplateParameter() ||
             isa<BindingDecl, RequiresExprBodyDecl>(D)) {
    // These declarations are part of the declaration around them.
  } else if (D->getLexicalDeclContext()->isFunctionOrMethod() ||
             D->getLexicalDeclContext()->isRequiresExprBody()) {
    visitLocal(D);
  } else {
    visitMember(D);
  }
}

/// Gives a lambda an owner of its own. The closing brace stays with the code
/// around the lambda, which is found by its last token if it is an initializer.
void Ownership::visit(const LambdaExpr *Lambda) {
  TokenRange Range =
      Stream.find({Lambda->getIntroducerRange().getEnd(), Lambda->getEndLoc()});
  if (!Range.empty())
    nest({Range.Begin + 1, Range.End - 1}, Kind::Function);
}

/// Gives the default value \p Value an owner of its own. \p Before is a token
/// of the declaration that precedes it.
void Ownership::visitDefault(const Expr *Value, SourceLocation Before) {
  TokenRange Range =
      Value ? Stream.find(Value->getSourceRange()) : TokenRange();
  if (Range.empty() || Stream.find(Before) >= Range.End - 1)
    return;
  if (Stream.find(Before) == Range.Begin)
    ++Range.Begin;
  if (Stream.is(Range.Begin - 1, tok::equal))
    --Range.Begin;
  nest(Range);
}

void Ownership::visitNamespace(SourceLocation Begin, SourceLocation Close) {
  if (std::optional<uint32_t> At = Stream.find(Begin))
    for (; *At < Stream.Tokens.size(); ++*At) {
      Stream.Tokens[*At].Understood = true;
      if (Stream.is(*At, tok::l_brace))
        break;
    }
  setUnderstood(Stream.find(SourceRange(Close)));
}

/// Visits a declaration in a function. Its tokens stay with the function,
/// unless it is a symbol or acts only through its users.
void Ownership::visitLocal(const Decl *D) {
  const auto *Variable = dyn_cast<VarDecl>(D);
  const auto *Alias = dyn_cast<TypedefNameDecl>(D);
  if (const auto *Tag = dyn_cast<TagDecl>(D)) {
    if (Tag->isThisDeclarationADefinition())
      visitTag(Tag, ownerAt(Tag->getBeginLoc()));
  } else if (Variable && Variable->isStaticLocal()) {
    nest(Stream.find({D->getLocation(), D->getEndLoc()}));
  } else if (actsOnlyThroughUsers(D) &&
             !(Alias && Alias->getUnderlyingType()->isVariablyModifiedType())) {
    // No symbol has the new owner, and the function keeps the attributes.
    uint32_t Function = ownerAt(D->getBeginLoc()), Nobody = newOwner();
    for (uint32_t At : Stream.find(D->getSourceRange()).positions())
      if (!Stream.Tokens[At].isAttribute())
        transfer({At, At + 1}, Function, Nobody);
  }
}

void Ownership::visitMember(const Decl *D) {
  TokenRange Range = Stream.find(D->getSourceRange());
  // The range of a defaulted or deleted function ends inside a token.
  if (Range.empty())
    Range = Stream.find({D->getBeginLoc(), D->getLocation()});
  if (Range.empty())
    return;
  if (!isa<DeclaratorDecl, TagDecl, EnumConstantDecl, FileScopeAsmDecl>(D) &&
      !actsOnlyThroughUsers(D))
    return setUnderstood(Range, false);

  bool IsClosed =
      isa<TagDecl, AccessSpecDecl>(D) || Stream.is(Range.End - 1, tok::r_brace);
  TokenRange Whole{startOfDeclaration(Range.Begin),
                   IsClosed ? Range.End : endOfDeclarator(Range.End)};
  if (isa<EnumConstantDecl>(D))
    Whole.Begin = Range.Begin;
  setUnderstood(Whole);

  ClassOwners Around = Classes.lookup(D->getLexicalDeclContext());
  if (const auto *Tag = dyn_cast<TagDecl>(D))
    return visitTag(Tag, Around.Between);
  if (actsOnlyThroughUsers(D)) {
    // The attributes of an alias matter only once it is used.
    if (isa<TypedefNameDecl>(D) && !D->isReferenced())
      transfer(Whole, Around.Between, newOwner());
    return;
  }
  if (const auto *Declarator = dyn_cast<DeclaratorDecl>(D))
    Whole.Begin =
        Stream.find(Declarator->getInnerLocStart()).value_or(Range.Begin);
  if (!isa<FunctionDecl>(D) || !IsClosed)
    Whole = withAttributes(Whole);
  else
    Whole.Begin = withAttributes(Whole).Begin;

  const auto *Field = dyn_cast<FieldDecl>(D);
  transfer(Whole, Around.Between,
           Field
               ? Around.Fields
               : newOwner(isa<FunctionDecl>(D) ? Kind::Function : Kind::Other));
  if (Stream.is(Whole.End, tok::comma))
    Stream.omit({Whole.End, Whole.End + 1});
  if (Field)
    visitDefault(Field->getInClassInitializer(), Field->getLocation());
}

/// Makes \p Tag the owner of its head and its fields. \p Scope has its tokens
/// so far.
void Ownership::visitTag(const TagDecl *Tag, uint32_t Scope) {
  TokenRange Whole = Stream.find({Tag->getInnerLocStart(), Tag->getEndLoc()}),
             Body = Stream.find(Tag->getBraceRange());
  // A class that is first named in another declaration is a part of that.
  if (Whole.empty() || (Body.empty() && !Tag->isFreeStanding()))
    return;
  Whole.End = withAttributes(Whole).End;
  ClassOwners &Own = Classes[Tag];
  Own = {newOwner(), newOwner(Kind::Scope)};
  if (!Body.empty()) {
    TokenRange Members{Body.Begin + 1, Body.End - 1};
    transfer(Members, Scope, Own.Between);
    setUnderstood(Members, false);
  }
  transfer(Whole, Scope, Own.Fields);
}

/// An explicit instantiation has no declaration of its own in the AST. What it
/// makes are symbols, with the tokens of their template.
void Ownership::finish() {
  for (uint32_t At = 0; At < Stream.Tokens.size(); ++At)
    if (Stream.is(At, tok::kw_template) && !Stream.Tokens[At].Understood)
      for (; At < Stream.Tokens.size() && !Stream.is(At, tok::semi); ++At)
        Stream.Tokens[At].Understood = true;
}

} // namespace impact
