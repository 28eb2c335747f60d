#include "Consumer.h"
#include "Bodies.h"
#include "ClassRefs.h"
#include "ExternalNames.h"
#include "Startup.h"
#include "Witness/Witness.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace clang;
namespace vfs = llvm::vfs;

namespace impact {
namespace {

/// Notes each file that is read, and each path where nothing was found: a
/// header that appears there later would hide the one that was used.
class WatchedFileSystem : public vfs::ProxyFileSystem {
public:
  WatchedFileSystem(llvm::IntrusiveRefCntPtr<vfs::FileSystem> Real,
                    FileCache &Files, std::vector<Shared<UnitInput>> &Inputs)
      : ProxyFileSystem(std::move(Real)), Files(Files), Inputs(Inputs) {}

  llvm::ErrorOr<vfs::Status> status(const Twine &Path) override {
    llvm::ErrorOr<vfs::Status> Result = ProxyFileSystem::status(Path);
    if (!Result || !Result->isDirectory())
      note(Path);
    return Result;
  }
  llvm::ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    // The digest comes first, so that an edit in between shows next time.
    note(Path);
    return ProxyFileSystem::openFileForRead(Path);
  }

  /// Notes the file \p Path, which is open already and holds \p Text.
  void noteText(StringRef Path, StringRef Text) {
    add(std::make_shared<UnitInput>(UnitInput{portable(Path), digestOf(Text)}));
  }

private:
  std::string portable(const Twine &Path) {
    llvm::SmallString<256> Absolute;
    Path.toVector(Absolute);
    (void)makeAbsolute(Absolute);
    return Files.portable(Absolute);
  }
  void note(const Twine &Path) { add(Files.input(portable(Path))); }
  void add(Shared<UnitInput> Found) {
    if (Seen.insert(Found->Path).second)
      Inputs.push_back(std::move(Found));
  }

  FileCache &Files;
  std::vector<Shared<UnitInput>> &Inputs;
  llvm::StringSet<> Seen;
};

class FactConsumer : public ASTConsumer {
public:
  FactConsumer(CompilerInstance &Compiler, FileCache &Files, bool Instrumented,
               UnitFacts &Result)
      : PP(Compiler.getPreprocessor()),
        View(Compiler.getSourceManager(), Files),
        Volatile(Compiler.getPreprocessor(), View),
        Read(Compiler.getPreprocessor(), View),
        Tokens(Compiler.getPreprocessor(), View), Instrumented(Instrumented),
        Result(Result) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (const Decl *D : Group)
      if (const auto *Function = dyn_cast<FunctionDecl>(D);
          Function && Function->isTemplateInstantiation())
        Instantiated.push_back(D);
    return true;
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    Instantiated.push_back(D);
  }

  void HandleTranslationUnit(ASTContext &Context) override {
    llvm::sort(Result.Inputs,
               [](const auto &A, const auto &B) { return A->Path < B->Path; });
    FunctionLines Functions;
    Result.Classes = findClasses(Context, View, Functions);
    Result.Files = Read.describe(
        std::move(Functions), findBodies(Context, View, Volatile.countedLines(),
                                         Instantiated, Result.Evaluated));
    Result.Counted = PP.getCounterValue();
    // Layout and mangling are not defined for an AST with errors.
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    SymbolTable Table(Context, View, Volatile, Instrumented);
    findSymbols(Table, Instantiated);
    Result.UndefinedNames = findUndefinedNames(Table);
    Result.Failure = Table.Failure;
    Result.Residue = witnessTokens(Tokens, Table, Result);
    for (SymbolTable::Entry &Entry : Table.Entries)
      Result.Symbols.push_back(
          std::make_shared<Symbol>(std::move(Entry.Facts)));
    dropBodiesWithSymbols(Result);
  }

private:
  Preprocessor &PP;
  SourceView View;
  VolatileTokens Volatile;
  FilesRead Read;
  TokenStream Tokens;
  bool Instrumented;
  UnitFacts &Result;
  std::vector<const Decl *> Instantiated;
};

} // namespace

/// Two kinds of input are noted by hand, since the front end has by now opened
/// the source file, and dropped the folders of the include path that do not
/// exist.
void watchInputs(CompilerInstance &Compiler, FileCache &Files,
                 std::vector<Shared<UnitInput>> &Inputs) {
  FileManager &Manager = Compiler.getFileManager();
  auto Disk = llvm::makeIntrusiveRefCnt<WatchedFileSystem>(
      Manager.getVirtualFileSystemPtr(), Files, Inputs);
  const SourceManager &SM = Compiler.getSourceManager();
  Disk->noteText(Compiler.getFrontendOpts().Inputs[0].getFile(),
                 SM.getBufferData(SM.getMainFileID()));
  for (const auto &Entry : Compiler.getHeaderSearchOpts().UserEntries)
    (void)Disk->status(Entry.Path);
  Manager.setVirtualFileSystem(Disk);
}

std::unique_ptr<ASTConsumer> gatherFacts(CompilerInstance &Compiler,
                                         FileCache &Files, bool Instrumented,
                                         UnitFacts &Result) {
  watchInputs(Compiler, Files, Result.Inputs);
  return std::make_unique<FactConsumer>(Compiler, Files, Instrumented, Result);
}

Digest digestFrontEnd(CompilerInstance &Compiler, const Roots &Paths,
                      bool Instrumented) {
  // __FILE__ shows how a path is spelled.
  auto Portable = [&](StringRef Path) {
    llvm::SmallString<256> Absolute(Path);
    Compiler.getFileManager().makeAbsolutePath(Absolute);
    return Hasher()
        .add(Paths.portable(Absolute))
        .add(Paths.portableText(Path))
        .digest();
  };
  Hasher Result;
  Result.add(fingerprintVersion()).add(pack(Paths)).add(Instrumented);
  Result.add(Portable(Compiler.getFrontendOpts().Inputs[0].getFile()));
  Result.add(Compiler.getTarget().getTriple().str());
  // The target's features, -D, -U and -include all show in the predefined
  // macros.
  Result.add(Compiler.getPreprocessor().getPredefines());
  for (const auto &Entry : Compiler.getHeaderSearchOpts().UserEntries)
    Result.add(Portable(Entry.Path)).add(Entry.Group);

  const LangOptions &Language = Compiler.getLangOpts();
#define LANGOPT(Name, ...) Result.add(Language.Name);
#define ENUM_LANGOPT(Name, ...)                                                \
  Result.add(static_cast<uint64_t>(Language.get##Name()));
#include "clang/Basic/LangOptions.def"
  for (const auto &[From, To] : Language.MacroPrefixMap)
    Result.add(Paths.portableText(From)).add(Paths.portableText(To));
  return Result.digest();
}

} // namespace impact
