#include "Parse.h"
#include "Consumer.h"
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

class CallbackAction : public ASTFrontendAction {
public:
  explicit CallbackAction(ConsumerFactory Make) : Make(Make) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return Make(Compiler);
  }

private:
  ConsumerFactory Make;
};

class PrecompileAction : public GenerateModuleInterfaceAction {
public:
  explicit PrecompileAction(function_ref<void(CompilerInstance &)> Prepare)
      : Prepare(Prepare) {}

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef File) override {
    Prepare(Compiler);
    return GenerateModuleInterfaceAction::CreateASTConsumer(Compiler, File);
  }

private:
  function_ref<void(CompilerInstance &)> Prepare;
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

/// Returns the file system for one parse: the disk, with the texts \p Over on
/// top. Each parse has its own, since parses differ in their working folder.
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

std::string runOnUnit(const CompileCommand &Command, FileCache &Files,
                      std::unique_ptr<FrontendAction> Action) {
  std::vector<std::string> Arguments = Command.Arguments;
  // The flag matters to a parse, since it defines a macro.
  if (Command.Instrumented)
    Arguments.insert(Arguments.begin() + 1, "-fprofile-instr-generate");
  return runFrontEnd(std::move(Arguments),
                     openDisk(Files.Paths, Files.Overlay, Command.Directory),
                     std::move(Action));
}

} // namespace

std::string consumeUnit(const CompileCommand &Command, FileCache &Files,
                        ConsumerFactory Make) {
  return runOnUnit(Command, Files, std::make_unique<CallbackAction>(Make));
}

void precompileModule(const CompileCommand &Command, FileCache &Files,
                      StringRef Output,
                      std::vector<Shared<UnitInput>> &Inputs) {
  auto Prepare = [&](CompilerInstance &Compiler) {
    Compiler.getFrontendOpts().OutputFile = Output;
    watchInputs(Compiler, Files, Inputs);
  };
  runOnUnit(Command, Files, std::make_unique<PrecompileAction>(Prepare));
}

void parseUnit(const CompileCommand &Command, FileCache &Files,
               UnitFacts &Result) {
  std::string Failure =
      consumeUnit(Command, Files, [&](CompilerInstance &Compiler) {
        return gatherFacts(Compiler, Files, Command.Instrumented, Result);
      });
  if (!Failure.empty()) {
    Failure = Files.Paths.portableText(Failure);
    StringRef Relative = Failure;
    Relative.consume_front("<source>/");
    Result.Failure = Relative;
  }
}

Digest digestFrontEnd(const CompileCommand &Command, FileCache &Files) {
  Digest Result = 0;
  // Without a consumer the front end stops before it parses.
  consumeUnit(Command, Files, [&](CompilerInstance &Compiler) {
    Result = digestFrontEnd(Compiler, Files.Paths, Command.Instrumented);
    return nullptr;
  });
  return Result;
}

/// llvm::ThreadPool will not do: it cannot be given a stack size, and both
/// Clang and the fingerprints recurse as deep as the longest chain of
/// operators.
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
  auto Make = [&](CompilerInstance &Compiler) {
    for (const auto &Entry : Compiler.getHeaderSearchOpts().UserEntries)
      Folders.add(Entry.Path);
    return std::make_unique<ASTConsumer>();
  };
  runFrontEnd({"clang++", "-x", "c++", "/dev/null"}, vfs::getRealFileSystem(),
              std::make_unique<CallbackAction>(Make));
  return Folders.digest();
}

} // namespace impact
