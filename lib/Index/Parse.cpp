#include "Parse.h"
#include "ClassRefs.h"
#include "Startup.h"
#include "clang-impact/Support/Files.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"
#include "llvm/Support/thread.h"
#include <atomic>

using namespace clang;
namespace vfs = llvm::vfs;

namespace impact {
namespace {

/// Notes each file that is read, and each path where nothing was found: a
/// header that appears there later would hide the one that was used.
class WatchedFileSystem : public vfs::ProxyFileSystem {
public:
  WatchedFileSystem(llvm::IntrusiveRefCntPtr<vfs::FileSystem> Real,
                    FileCache &Files)
      : ProxyFileSystem(std::move(Real)), Files(Files) {}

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

  /// Off while the driver looks for a toolchain.
  bool Watching = false;
  std::map<std::string, Shared<UnitInput>> Inputs;

  void note(const Twine &Path) {
    if (!Watching)
      return;
    llvm::SmallString<256> Absolute;
    Path.toVector(Absolute);
    (void)makeAbsolute(Absolute);
    Shared<UnitInput> Found = Files.input(Files.portable(Absolute));
    Inputs.try_emplace(Found->Path, Found);
  }

private:
  FileCache &Files;
};

class FirstError : public DiagnosticConsumer {
public:
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    DiagnosticConsumer::HandleDiagnostic(Level, Info);
    if (Level < DiagnosticsEngine::Error || !Message.empty())
      return;
    if (Info.getLocation().isValid() && Info.hasSourceManager()) {
      PresumedLoc Where =
          Info.getSourceManager().getPresumedLoc(Info.getLocation());
      if (Where.isValid())
        (Twine(Where.getFilename()) + ":" + Twine(Where.getLine()) + ": ")
            .toVector(Message);
    }
    Info.FormatDiagnostic(Message);
  }

  llvm::SmallString<128> Message;
};

class FactConsumer : public ASTConsumer {
public:
  FactConsumer(CompilerInstance &Compiler, const CompileCommand &Command,
               FileCache &Files, UnitFacts &Result)
      : View(Compiler.getSourceManager(), Files),
        Volatile(Compiler.getPreprocessor()),
        Skipped(Compiler.getPreprocessor(), View), Command(Command),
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
    Skipped.finish();
    SkippedText::FunctionLines Functions;
    Result.Classes = findClasses(Context, View, Functions);
    Result.Files = Skipped.describeFiles(std::move(Functions));
    // Layout and mangling are not defined for an AST with errors.
    if (Context.getDiagnostics().hasErrorOccurred())
      return;
    SymbolTable Table(Context, View, Volatile, Skipped, Command.Instrumented);
    Result.Symbols = findSymbols(Table, Instantiated);
    Result.Failure = Table.Failure;
  }

private:
  SourceView View;
  VolatileTokens Volatile;
  SkippedText Skipped;
  const CompileCommand &Command;
  UnitFacts &Result;
  std::vector<const Decl *> Instantiated;
};

class CallbackAction : public ASTFrontendAction {
public:
  CallbackAction(function_ref<void()> Begin, ConsumerFactory Make)
      : Begin(Begin), Make(Make) {}

  bool BeginInvocation(CompilerInstance &) override {
    Begin();
    return true;
  }
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return Make(Compiler);
  }

private:
  function_ref<void()> Begin;
  ConsumerFactory Make;
};

/// Runs the front end, and returns its first error.
std::string runFrontEnd(std::vector<std::string> Arguments,
                        llvm::IntrusiveRefCntPtr<vfs::FileSystem> Disk,
                        std::unique_ptr<FrontendAction> Action) {
  // The driver finds its own headers from where it takes itself to be.
  Arguments[0] = joinPath(IMPACT_LLVM_TOOLS, Arguments[0]);
  Arguments.insert(Arguments.begin() + 1,
                   {"-fsyntax-only", "-w", "-fno-caret-diagnostics"});
  auto Manager =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Disk);
  tooling::ToolInvocation Invocation(std::move(Arguments), std::move(Action),
                                     Manager.get());
  FirstError Errors;
  Invocation.setDiagnosticConsumer(&Errors);
  // Clang can crash on code that is half written.
  llvm::CrashRecoveryContext::Enable();
  bool Ran = false;
  bool Survived =
      llvm::CrashRecoveryContext().RunSafely([&] { Ran = Invocation.run(); });
  if (Ran || !Errors.Message.empty())
    return std::string(Errors.Message);
  return Survived ? "Clang cannot run its command" : "Clang crashed on it";
}

/// Each parse has its own, since they differ in their working folder.
llvm::IntrusiveRefCntPtr<vfs::FileSystem>
openDisk(const Roots &Paths, const FileCache::Texts &Over, StringRef Folder) {
  llvm::IntrusiveRefCntPtr<vfs::FileSystem> Disk(
      vfs::createPhysicalFileSystem().release());
  if (!Over.empty()) {
    auto Memory = llvm::makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
    for (const auto &[Path, Text] : Over)
      Memory->addFile(Paths.absolute(Path), 0,
                      llvm::MemoryBuffer::getMemBuffer(Text));
    auto Both = llvm::makeIntrusiveRefCnt<vfs::OverlayFileSystem>(Disk);
    Both->pushOverlay(Memory);
    Disk = Both;
  }
  (void)Disk->setCurrentWorkingDirectory(Folder);
  return Disk;
}

} // namespace

void parseUnit(const CompileCommand &Command, FileCache &Files,
               UnitFacts &Result) {
  auto Disk = llvm::makeIntrusiveRefCnt<WatchedFileSystem>(
      openDisk(Files.Paths, Files.Overlay, Command.Directory), Files);
  auto Begin = [&] {
    Disk->Watching = true;
    Disk->note(Command.Arguments.back());
  };
  auto Make = [&](CompilerInstance &Compiler) {
    return std::make_unique<FactConsumer>(Compiler, Command, Files, Result);
  };
  std::string Failure = runFrontEnd(
      Command.Arguments, Disk, std::make_unique<CallbackAction>(Begin, Make));
  if (!Failure.empty()) {
    Failure = Files.Paths.portableText(Failure);
    StringRef Relative = Failure;
    Relative.consume_front("<source>/");
    Result.Failure = Relative;
  }
  llvm::append_range(Result.Inputs, llvm::make_second_range(Disk->Inputs));
}

void consumeUnit(const CompileCommand &Command, FileCache &Files,
                 ConsumerFactory Make) {
  auto Begin = [] {};
  runFrontEnd(Command.Arguments,
              openDisk(Files.Paths, Files.Overlay, Command.Directory),
              std::make_unique<CallbackAction>(Begin, Make));
}

/// llvm::ThreadPool cannot be given a stack size, and both Clang and the
/// fingerprints recurse as deep as the longest chain of operators.
void inParallel(size_t Count, unsigned Jobs, function_ref<void(size_t)> Work) {
  constexpr std::optional<unsigned> StackSize = 256 << 20;
  std::atomic<size_t> Next = 0;
  std::vector<llvm::thread> Threads;
  while (Threads.size() < std::min<size_t>(std::max(Jobs, 1U), Count))
    Threads.emplace_back(StackSize, [&] {
      for (size_t I; (I = Next++) < Count;)
        Work(I);
    });
  for (llvm::thread &Thread : Threads)
    Thread.join();
}

Digest digestSystemIncludes() {
  Hasher Folders;
  auto Begin = [] {};
  auto Make = [&](CompilerInstance &Compiler) {
    for (const auto &Entry : Compiler.getHeaderSearchOpts().UserEntries)
      Folders.add(Entry.Path);
    return std::make_unique<ASTConsumer>();
  };
  runFrontEnd({"clang++", "-x", "c++", "/dev/null"}, vfs::getRealFileSystem(),
              std::make_unique<CallbackAction>(Begin, Make));
  return Folders.digest();
}

} // namespace impact
