#include "clang-impact/Index/InCompiler.h"
#include "ClassRefs.h"
#include "Consumer.h"
#include "Parse.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclGroup.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace impact {
namespace {

const FileCache::Texts NoOverlay;

class CachingConsumer : public ASTConsumer {
public:
  CachingConsumer(CompilerInstance &Compiler, Roots Given, StringRef Source,
                  StringRef Object)
      : Paths(std::move(Given)), Files(Paths, NoOverlay),
        Manager(Compiler.getFileManager()),
        Disk(Manager.getVirtualFileSystemPtr()) {
    bool Instrumented = Compiler.getCodeGenOpts().CoverageMapping;
    Facts->File = Paths.identify(Source);
    Facts->Output = Paths.identify(Object);
    Facts->Command = digestFrontEnd(Compiler, Paths, Instrumented);
    Gatherer = gatherFacts(Compiler, Files, Instrumented, *Facts);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    LastHeard = std::chrono::steady_clock::now();
    return Gatherer->HandleTopLevelDecl(Group);
  }
  void HandleCXXStaticMemberVarInstantiation(VarDecl *D) override {
    Gatherer->HandleCXXStaticMemberVarInstantiation(D);
  }

  /// Gathers the facts and writes them to the cache. Whatever goes wrong here,
  /// the parse that is then needed reports it.
  void HandleTranslationUnit(ASTContext &Context) override {
    // The back end has run meanwhile, which is no part of a parse.
    Started += std::chrono::steady_clock::now() - LastHeard;
    bool Gathered = false;
    llvm::CrashRecoveryContext::Enable();
    if (!Context.getDiagnostics().hasErrorOccurred())
      inParallel(1, 1, [&](size_t) {
        Gathered = llvm::CrashRecoveryContext().RunSafely(
            [&] { Gatherer->HandleTranslationUnit(Context); });
      });
    Manager.setVirtualFileSystem(Disk);
    if (!Gathered || !Facts->Failure.empty())
      return;
    consumeError(writeFile(cachePath(Paths, Facts->File, Facts->Output),
                           packIndex({Facts})));
    noteParseTime(Paths, *Facts, Started);
  }

private:
  Roots Paths;
  FileCache Files;
  FileManager &Manager;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Disk;
  std::shared_ptr<UnitFacts> Facts = std::make_shared<UnitFacts>();
  std::unique_ptr<ASTConsumer> Gatherer;
  std::chrono::steady_clock::time_point Started =
      std::chrono::steady_clock::now();
  std::chrono::steady_clock::time_point LastHeard = Started;
};

std::string rootsPath(StringRef Build) {
  return joinPath(joinPath(Build, Roots::WorkFolderName), "roots");
}

} // namespace

Error announceRoots(const Roots &Paths) {
  std::string Path = rootsPath(Paths.build()), Packed = pack(Paths);
  return readIfThere(Path) == Packed ? Error::success()
                                     : writeFile(Path, Packed);
}

std::unique_ptr<ASTConsumer> indexWhileCompiling(CompilerInstance &Compiler) {
  using llvm::sys::path::parent_path;
  const FrontendOptions &Job = Compiler.getFrontendOpts();
  const HeaderSearchOptions &Search = Compiler.getHeaderSearchOpts();
  // The preprocessor does not see what is in a precompiled header or module.
  if ((Job.ProgramAction != frontend::EmitObj &&
       Job.ProgramAction != frontend::EmitBC) ||
      !Compiler.getPreprocessorOpts().ImplicitPCHInclude.empty() ||
      !Search.PrebuiltModuleFiles.empty() ||
      !Search.PrebuiltModulePaths.empty())
    return std::make_unique<ASTConsumer>();
  llvm::SmallString<256> Source(Job.Inputs[0].getFile()),
      Object(Job.OutputFile);
  Compiler.getFileManager().makeAbsolutePath(Source);
  Compiler.getFileManager().makeAbsolutePath(Object);
  for (StringRef Folder = Object; !(Folder = parent_path(Folder)).empty();)
    if (std::optional<Roots> Paths = readPacked<Roots>(rootsPath(Folder)))
      return std::make_unique<CachingConsumer>(Compiler, std::move(*Paths),
                                               Source, Object);
  return std::make_unique<ASTConsumer>();
}

std::vector<Shared<ClassFacts>> findClasses(ASTContext &Context,
                                            const Roots &Paths) {
  FileCache Files(Paths, NoOverlay);
  SourceView View(Context.getSourceManager(), Files);
  FunctionLines Unused;
  return findClasses(Context, View, Unused);
}

} // namespace impact
