#include "NamedModules.h"
#include "Parse.h"
#include "Tokens.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"

namespace fs = llvm::sys::fs;

namespace impact {

NamedModules::~NamedModules() {
  if (!Folder.empty())
    (void)fs::remove_directories(Folder);
}

/// Finds the module and import declarations of a unit with a lexer alone, since
/// they cannot come from a macro. One that a condition leaves out only costs
/// time.
NamedModules::Declarations
NamedModules::scan(const CompileCommand &Command) const {
  auto Given = Files.Overlay.find(Command.File);
  std::string Text =
      Given != Files.Overlay.end()
          ? Given->second
          : readIfThere(Files.Paths.absolute(Command.File)).value_or("");
  Declarations Found;
  if (!Command.IsCFamily || Command.File.ends_with(".c") ||
      (!StringRef(Text).contains("import") &&
       !StringRef(Text).contains("module")))
    return Found;
  std::vector<RawToken> All = lexTokens(Text);
  std::string Own;
  for (ArrayRef<RawToken> Rest = All; Rest.size() > 2;
       Rest = Rest.drop_front()) {
    bool Exports = Rest[0].Text == "export";
    StringRef Word = Rest[Exports].Text;
    if (!Rest[0].StartsLine || (Word != "module" && Word != "import"))
      continue;
    std::string Name;
    for (const RawToken &Part : Rest.drop_front(Exports + 1)) {
      if (!Part.IsName && Part.Text != "." && Part.Text != ":")
        break;
      Name += Part.Text;
    }
    if (Name.empty() || Name == ":" || Name[0] == '.')
      continue;
    if (Word == "module")
      Own = StringRef(Name).split(':').first;
    if (Word == "module" && (Exports || Name != Own))
      Found.Provides = Name;
    else
      Found.Imports.push_back(Name[0] == ':' ? Own + Name : Name);
  }
  return Found;
}

const NamedModules::Provider *NamedModules::build(const std::string &Name) {
  auto Known = Providers.find(Name);
  if (Known == Providers.end())
    return nullptr;
  Provider &Source = Known->second;
  if (!std::exchange(Source.IsBuilt, true)) {
    std::string File = Name + ".pcm";
    std::ranges::replace(File, ':', '-');
    std::vector<Shared<UnitInput>> Inputs;
    // If this fails, so does the parse of the importer, which reports it.
    precompileModule(prepare(*Source.Command, Inputs), Files,
                     joinPath(Folder, File), Inputs);
    Source.Inputs = std::move(Inputs);
  }
  return &Source;
}

CompileCommand NamedModules::prepare(CompileCommand Command,
                                     std::vector<Shared<UnitInput>> &Inputs) {
  Declarations Own = scan(Command);
  std::vector<std::string> &Words = Command.Arguments;
  if (!Own.Provides.empty())
    Words.insert(Words.end() - 1, "-xc++-module");
  if (Own.Imports.empty())
    return Command;

  std::lock_guard Guard(Lock);
  if (Folder.empty()) {
    llvm::SmallString<128> Made;
    (void)fs::createUniqueDirectory("clang-impact-modules", Made);
    Folder = Made.str();
    for (const CompileCommand &Other : Commands)
      if (std::string Name = scan(Other).Provides; !Name.empty())
        Providers.try_emplace(Name, &Other);
  }
  for (const std::string &Name : Own.Imports)
    if (const Provider *Source = build(Name))
      llvm::append_range(Inputs, Source->Inputs);
  llvm::erase_if(Words, [&](StringRef Word) {
    return Word.consume_front("-fmodule-file=") &&
           Providers.contains(Word.split('=').first.str());
  });
  Words.insert(Words.begin() + 1, "-fprebuilt-module-path=" + Folder);
  return Command;
}

void NamedModules::replaceInputs(UnitFacts &Unit,
                                 ArrayRef<Shared<UnitInput>> Imported) const {
  if (Imported.empty())
    return;
  // The tokens of imported files are accounted for in the units that provide
  // them.
  llvm::erase_if(Unit.Residue, [&](const LooseText &Text) {
    return Text.Line == 0 && llvm::any_of(Imported, [&](auto &Read) {
             return Read->Path == Text.File;
           });
  });
  std::vector<Shared<UnitInput>> &Inputs = Unit.Inputs;
  llvm::append_range(Inputs, Imported);
  llvm::erase_if(Inputs, [&, Ours = Files.portable(Folder)](auto &Read) {
    return Read->Path.starts_with(Ours);
  });
  auto Path = [](const Shared<UnitInput> &Read) -> StringRef {
    return Read->Path;
  };
  std::ranges::sort(Inputs, {}, Path);
  Inputs.erase(std::ranges::unique(Inputs, {}, Path).begin(), Inputs.end());
}

} // namespace impact
