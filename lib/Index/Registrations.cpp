#include "Registrations.h"
#include "Frameworks.h"
#include "Tokens.h"
#include "clang/AST/Stmt.h"
#include <unordered_set>

using namespace clang;

namespace impact {

void findRegistrations(SymbolTable &Table) {
  const SourceManager &SM = Table.View.SM;
  llvm::DenseMap<SourceLocation, std::vector<SymbolTable::Entry *>> ByMacro;
  for (SymbolTable::Entry &Entry : Table.Entries)
    if (isa<FunctionDecl, VarDecl>(Entry.Source) &&
        Entry.Source->getLocation().isMacroID())
      ByMacro[SM.getExpansionLoc(Entry.Source->getLocation())].push_back(
          &Entry);

  std::unordered_set<Digest> Registrars;
  for (auto [D, Key] : Table.required())
    if (isa<FunctionDecl>(D) && registersTests(cast<FunctionDecl>(D)))
      Registrars.insert(Key);

  auto HasWrittenBody = [](const SymbolTable::Entry *Entry) {
    const Stmt *Body = Entry->Source->getBody();
    return Body && Body->getBeginLoc().isValid() &&
           Body->getBeginLoc().isFileID();
  };
  auto Registers = [&](const SymbolTable::Entry *Entry) {
    return !HasWrittenBody(Entry) &&
           llvm::any_of(Entry->Facts.Pieces, [&](const Piece &Part) {
             return llvm::any_of(Part.Uses, [&](Use Used) {
               return Registrars.contains(Used.Key);
             });
           });
  };

  for (auto &[Loc, Made] : ByMacro) {
    if (llvm::none_of(Made, Registers))
      continue;
    std::vector<Digest> Bodies;
    for (SymbolTable::Entry *Entry : Made)
      if (HasWrittenBody(Entry))
        Bodies.push_back(Entry->Facts.Key);
      else
        Entry->Facts.Uncounted = true;
    // INSTANTIATE_TEST_SUITE_P(Prefix, Suite, ...) names tests "Prefix/Suite".
    std::string Prefix;
    StringRef Call = Table.Volatile.macroCall(Made[0]->Source->getLocation());
    std::vector<StringRef> Words = scanTokens(Call).Identifiers;
    if (Words.size() > 2 && Words[0].starts_with("INSTANTIATE_") &&
        !Call.split('(').second.ltrim().starts_with(","))
      Prefix = (Words[1] + "/" + Words[2]).str();

    for (SymbolTable::Entry *Entry : Made)
      if (Entry->Facts.Purpose == Role::Initializer) {
        Entry->Facts.Purpose = Role::Registration;
        Entry->Facts.TestBodies = Bodies;
        Entry->Facts.TestPrefix = Prefix;
      }
  }
}

} // namespace impact
