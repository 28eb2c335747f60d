#include "Witness.h"
#include "Residue.h"
#include "Walk.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include <unordered_map>

using namespace clang;

namespace impact {
namespace {

/// What \p D is an instantiation of, or else \p D.
const Decl *patternOf(const Decl *D) {
  const Decl *Pattern = nullptr;
  if (const auto *Function = dyn_cast<FunctionDecl>(D))
    Pattern = Function->getTemplateInstantiationPattern(false);
  else if (const auto *Variable = dyn_cast<VarDecl>(D))
    Pattern = Variable->getTemplateInstantiationPattern();
  else if (const auto *Class = dyn_cast<CXXRecordDecl>(D))
    Pattern = Class->getTemplateInstantiationPattern();
  return Pattern ? Pattern : D;
}

/// A token that belongs to the owner of \p Entry's text, if it has text.
SourceLocation anchorOf(const SymbolTable::Entry &Entry) {
  if (Entry.Value)
    return Entry.Value->getEndLoc();
  const Decl *D = Entry.Source;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    if (Function->isImplicit() && !isLambdaCallOperator(Function))
      return {};
    if (Function->getBody() && !Function->isDefaulted())
      return Function->getBody()->getBeginLoc();
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    if (Variable->getInit() && Variable->getInit()->getEndLoc().isValid())
      return Variable->getInit()->getEndLoc();
  } else if (const auto *Tag = dyn_cast<TagDecl>(patternOf(D))) {
    return Tag->getBraceRange().getBegin();
  }
  return D->getLocation();
}

class Digests {
public:
  Digests(TokenStream &Stream, const Ownership &Owned, SymbolTable &Table)
      : Stream(Stream), Owned(Owned), Table(Table), SM(Stream.View.SM) {
    for (auto [At, Token] : llvm::enumerate(Stream.Tokens)) {
      if (Token.isPragma() && isResidue(Token, Owned))
        Pragmas[fileOf(Token)].push_back(At);
      if (Token.isAttribute() && !Token.Omitted)
        AttributeTokens[Token.Owner].push_back(At);
    }
    // A type that changes reaches its users anyway.
    for (auto [D, Key] : Table.required())
      if (Digest Found = isa<TagDecl>(D) ? 0 : digestAttributes(D))
        Attributes[Key] = Found;
  }

  void witness(SymbolTable::Entry &Entry) {
    Symbol &Facts = Entry.Facts;
    if (Facts.isOutside() || Facts.Kind == SymbolKind::VTable)
      return;
    std::vector<Digest> Held = digestPieces(Entry);
    for (auto [Part, Tokens] : llvm::zip_equal(Facts.Pieces, Held)) {
      Part.Tokens = Tokens;
      for (Use Used : Part.Uses)
        Part.Tokens += attributesOf(Used.Key);
    }
    if (!Entry.Value)
      Facts.Pieces[0].Tokens += digestAttributes(Entry.Source);
  }

private:
  FileID fileOf(const StreamToken &Token) const {
    return SM.getFileID(SM.getExpansionLoc(Token.Loc));
  }

  Digest attributesOf(Digest Key) const {
    auto Known = Attributes.find(Key);
    return Known == Attributes.end() ? 0 : Known->second;
  }

  /// Returns a digest of the attributes on all declarations of \p D and of its
  /// template. These may act on its users, also where the unit does not define
  /// it.
  Digest digestAttributes(const Decl *D) const {
    if (AttributeTokens.empty())
      return 0;
    std::vector<Digest> Found;
    for (const Decl *Either : {D, patternOf(D)})
      for (const Decl *Declaration : Either->redecls())
        if (Digest One = digestWrittenAttributes(Declaration))
          Found.push_back(One);
    sortUnique(Found);
    Hasher All;
    for (Digest One : Found)
      All.add(One);
    return All.digest();
  }

  /// Returns a digest of the attributes that are written on \p D, or 0. Those
  /// in the body of a function belong to its pieces.
  Digest digestWrittenAttributes(const Decl *D) const {
    uint32_t Owner = Owned.ownerAt(D->getLocation());
    auto Known = AttributeTokens.find(Owner);
    if (Known == AttributeTokens.end() || D->isImplicit() ||
        Owned.Owners[Owner].What == TokenOwner::Kind::Scope ||
        D->getLexicalDeclContext()->isFunctionOrMethod() ||
        isLambdaCallOperator(dyn_cast<DeclContext>(D)))
      return 0;
    uint32_t End = UINT32_MAX;
    if (const auto *Function = dyn_cast<FunctionDecl>(D))
      if (const Stmt *Body = Function->getBody();
          Body && Owned.ownerAt(Body->getBeginLoc()) == Owner)
        End = *Stream.find(Body->getBeginLoc());
    Hasher Hash;
    for (uint32_t At : Known->second)
      if (At < End)
        Hash.add(Stream.Tokens[At].Value);
    return Hash.digest();
  }

  std::vector<Digest> digestPieces(const SymbolTable::Entry &Entry) {
    ArrayRef<Piece> Pieces = Entry.Facts.Pieces;
    SourceLocation Anchor = anchorOf(Entry);
    uint32_t Owner = Owned.ownerAt(Anchor);
    if (Owned.Owners[Owner].What == TokenOwner::Kind::Scope)
      return std::vector<Digest>(Pieces.size());

    std::vector<TokenRange> Discarded;
    if (const auto *Function = dyn_cast<FunctionDecl>(Entry.Source);
        Function && Function->isTemplateInstantiation())
      findDiscarded(Function->getBody(), Discarded);

    // Instantiations that are divided alike have the same digests.
    Hasher Shape;
    Shape.add(Owner);
    for (const Piece &Part : Pieces)
      Shape.add(Part.Begin.Line).add(Part.Begin.Column);
    for (TokenRange Range : Discarded)
      Shape.add(Range.Begin);
    std::vector<Digest> &Known = ByShape[Shape.digest()];
    if (Known.empty())
      Known = divide(Owner, Pieces, SM.getFileID(SM.getExpansionLoc(Anchor)),
                     Discarded);
    return Known;
  }

  /// Finds the branches of `if constexpr` that an instantiation leaves out.
  void findDiscarded(const Stmt *S, std::vector<TokenRange> &Found) const {
    if (!S || isa<Expr>(S))
      return;
    if (const auto *If = dyn_cast<IfStmt>(S))
      if (std::optional<const Stmt *> Taken =
              If->getNondiscardedCase(Table.Context))
        for (const Stmt *Branch : {If->getThen(), If->getElse()})
          if (Branch && Branch != *Taken)
            Found.push_back(Stream.find(Branch->getSourceRange()));
    for (const Stmt *Child : S->children())
      findDiscarded(Child, Found);
  }

  /// Gives each token of \p Owner to the innermost piece that holds it, and
  /// returns the digest of each piece. The positions of the pieces are in
  /// \p File.
  std::vector<Digest> divide(uint32_t Owner, ArrayRef<Piece> Pieces,
                             FileID File, ArrayRef<TokenRange> Discarded) {
    std::vector<Hasher> Hashes(Pieces.size());
    TokenRange Range = Owned.Owners[Owner].Range;
    // It matters on which side of a pragma a definition stands.
    for (uint32_t At : Pragmas[File])
      if (At < Range.Begin)
        Stream.Tokens[At].addTo(Hashes[0]);

    uint32_t Current = 0, Next = 1;
    for (uint32_t At : Range.positions()) {
      const StreamToken &Token = Stream.Tokens[At];
      if (Token.Owner != Owner || llvm::any_of(Discarded, [&](TokenRange Out) {
            return Out.Begin <= At && At < Out.End;
          }))
        continue;
      if (Pieces.size() > 1) {
        Position Where = positionIn(File, Token);
        while (Next < Pieces.size() && Pieces[Next].Begin <= Where)
          Current = Next++;
        while (Current && Pieces[Current].End < Where)
          Current = Pieces[Current].Parent;
      }
      Token.addTo(Hashes[Current]);
    }
    std::vector<Digest> Result;
    for (const Hasher &Hash : Hashes)
      Result.push_back(Hash.digest());
    return Result;
  }

  /// Where \p Token is, or the macro call or the #include that brings it.
  Position positionIn(FileID File, const StreamToken &Token) const {
    SourceLocation Loc = SM.getExpansionLoc(Token.Loc);
    while (Loc.isValid() && SM.getFileID(Loc) != File)
      Loc = SM.getExpansionLoc(SM.getIncludeLoc(SM.getFileID(Loc)));
    return Loc.isValid() ? Stream.View.positionOf(Loc) : Position();
  }

  TokenStream &Stream;
  const Ownership &Owned;
  SymbolTable &Table;
  const SourceManager &SM;
  /// Positions in the stream: by file of the pragmas that are residue, and by
  /// owner of the attributes that count.
  llvm::DenseMap<FileID, std::vector<uint32_t>> Pragmas;
  llvm::DenseMap<uint32_t, std::vector<uint32_t>> AttributeTokens;
  /// The digests of the attributes, by the key of the symbol.
  std::unordered_map<Digest, Digest> Attributes;
  std::unordered_map<Digest, std::vector<Digest>> ByShape;
};

} // namespace

std::vector<LooseText> witnessTokens(TokenStream &Stream, SymbolTable &Table,
                                     const UnitFacts &Unit) {
  Stream.finish();
  Ownership Owned(Stream);
  Spellings Spelled(Stream, Table.Key);
  walkWrittenCode(Table.Context, Stream, Owned, Spelled);

  Digests Witness(Stream, Owned, Table);
  for (SymbolTable::Entry &Entry : Table.Entries)
    Witness.witness(Entry);
  return findResidue(Stream, Owned, Unit);
}

} // namespace impact
