// A unit that is not C or C++ is one symbol: its text, which runs with every
// test that loads it and uses every symbol that it names.

#include "Parse.h"
#include "Tokens.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"

namespace impact {

void scanAssemblyUnit(const CompileCommand &Command, FileCache &Files,
                      UnitFacts &Result) {
  Result.Inputs.push_back(Files.input(Command.File));
  Result.Files.push_back(std::make_shared<FileFacts>(FileFacts{Command.File}));
  Expected<std::string> Text = readFile(Files.Paths.absolute(Command.File));
  if (!Text) {
    Result.Failure = Files.Paths.portableText(toString(Text.takeError()));
    return;
  }
  if (assemblyReadsFiles(*Text) || !scanTokens(*Text).Includes.empty())
    Result.Failure = "it is not C or C++, and includes other files";

  Symbol Whole{Hasher().add("asm").add(Command.File).digest(),
               SymbolKind::Assembly, Binding::Local, Role::Initializer};
  Whole.Name = "asm";
  Whole.File = Command.File;
  Whole.Lines = {1, static_cast<uint32_t>(StringRef(*Text).count('\n')) + 1};
  Whole.Emitted = Whole.Opaque = true;
  Piece &Code = Whole.Pieces.emplace_back();
  Hasher Fingerprint;
  Fingerprint.add(scanAssembly(*Text, Code.Uses));
  // Macros on the command line do not show in the text.
  for (const std::string &Word : Command.Arguments)
    Fingerprint.add(Files.Paths.portableText(Word));
  Code.Fingerprint = Fingerprint.digest();
  sortUnique(Code.Uses);
  Result.Symbols.push_back(std::make_shared<Symbol>(std::move(Whole)));
}

} // namespace impact
