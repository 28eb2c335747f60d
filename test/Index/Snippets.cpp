#include "Snippets.h"
#include "llvm/ADT/StringExtras.h"
#include <set>

namespace impact {

CompileCommand commandFor(const Roots &Paths, StringRef File,
                          std::vector<std::string> Flags) {
  CompileCommand Command{File.str(), File.str() + ".o", Paths.source()};
  if (File.ends_with(".c"))
    Command.Arguments = {"clang"};
  else
    Command.Arguments = {"clang++", "-std=c++20"};
  llvm::append_range(Command.Arguments, Flags);
  Command.Arguments.push_back(Paths.absolute(File));
  Command.Instrumented = true;
  return Command;
}

Shared<UnitFacts> indexSnippet(StringRef Code, StringRef File,
                               std::vector<std::string> Flags) {
  ScratchFolder Folder;
  Folder.write(File, Code);
  Roots Paths(Folder.path(), Folder.path("build"));
  RecordingConsole Log;
  Index Units = buildIndex(commandFor(Paths, File, std::move(Flags)), Paths,
                           {.Cache = false}, Log);
  EXPECT_THAT(Log.Warnings, testing::IsEmpty()) << Code.str();
  return Units.front();
}

EditedUnit indexEdit(StringRef Code, const std::vector<std::string> &Flags) {
  std::string Versions[2];
  while (!Code.empty()) {
    auto [Both, Rest] = Code.split("«");
    auto [Edit, After] = Rest.split("»");
    Versions[0] += Both.str() + Edit.split('|').first.str();
    Versions[1] += Both.str() + Edit.split('|').second.str();
    Code = After;
  }
  return {indexSnippet(Versions[0], "a.cpp", Flags),
          indexSnippet(Versions[1], "a.cpp", Flags)};
}

std::string EditedUnit::piecesWithAnother(Digest Piece::*Field) const {
  std::set<std::string> Changed;
  for (const auto &Was : Old->Symbols) {
    auto Is = llvm::find_if(New->Symbols,
                            [&](auto &S) { return S->Key == Was->Key; });
    if (Is == New->Symbols.end()) {
      Changed.insert("-" + Was->Name);
      continue;
    }
    for (auto [I, Part] : llvm::enumerate(Was->Pieces))
      if (I >= (*Is)->Pieces.size() || Part.*Field != (*Is)->Pieces[I].*Field)
        Changed.insert(Was->Name + "." + std::to_string(I));
  }
  return llvm::join(Changed, " ");
}

std::string edited(StringRef Code, const std::vector<std::string> &Flags) {
  return indexEdit(Code, Flags).piecesWithAnother(&Piece::Fingerprint);
}

} // namespace impact
