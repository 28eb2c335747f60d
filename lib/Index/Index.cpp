// Decides which units have to be parsed, and parses them in parallel.

#include "clang-impact/Index/Index.h"
#include "FactPool.h"
#include "NamedModules.h"
#include "Parse.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/Config/llvm-config.h"
#include <atomic>

namespace impact {

std::string fingerprintVersion() {
  // Raise the first number whenever the same source gives other facts.
  return "5, LLVM " + std::to_string(LLVM_VERSION_MAJOR);
}

namespace {

class Indexer {
public:
  Indexer(ArrayRef<CompileCommand> Commands, const Roots &Paths,
          const IndexOptions &Options, Console &Log)
      : Files(Paths, Options.Overlay), Modules(Commands, Files),
        Options(Options), Log(Log), Machine(digestSystemIncludes()) {
    if (Options.Earlier)
      for (const Shared<UnitFacts> &U : *Options.Earlier)
        Earlier[U->Command] = U;
  }

  /// The unit's facts, if an earlier index or the cache has them.
  Shared<UnitFacts> recall(const CompileCommand &Command) {
    Shared<UnitFacts> U = recallParse(Command);
    return !U || U->OtherFlags == Command.OtherFlags ? U : keep(*U, Command);
  }

  Shared<UnitFacts> parse(const CompileCommand &Command) {
    UnitFacts U{Command.File, Command.Output};
    std::vector<Shared<UnitInput>> Imported;
    (Command.IsCFamily ? parseUnit : scanAssemblyUnit)(
        Modules.prepare(Command, Imported), Files, U);
    Modules.replaceInputs(U, Imported);
    if (!U.Failure.empty() && !U.Failure.starts_with(U.File + ":"))
      U.Failure.insert(0, U.File + ": ");
    return keep(std::move(U), Command);
  }

private:
  /// The facts of a parse like that of \p Command, whatever its other flags.
  Shared<UnitFacts> recallParse(const CompileCommand &Command) {
    Digest Key = digestCommand(Command);
    // Others act on these paths, so no stored unit may bring its own.
    auto Fits = [&](const Shared<UnitFacts> &U) {
      return U && U->File == Command.File && U->Output == Command.Output &&
             isFresh(*U);
    };
    if (auto U = Earlier.find(Key); U != Earlier.end() && Fits(U->second))
      return U->second;
    if (!Options.Cache)
      return nullptr;
    // A file that cannot be read is a miss like any other.
    auto Packed = readIfThere(pathOf(Command));
    Shared<UnitFacts> U = Packed ? share(*Packed) : nullptr;
    if (!Fits(U))
      return nullptr;
    if (U->Command == Key)
      return U;
    // The compiler plugin knows only the front end that it ran in.
    if (U->Command != digestFrontEnd(Command, Files))
      return nullptr;
    return keep(*U, Command);
  }

  Shared<UnitFacts> keep(UnitFacts U, const CompileCommand &Command) {
    U.Compiler = Command.Compiler;
    U.CodeFlags = Command.CodeFlags;
    U.OtherFlags = Command.OtherFlags;
    U.Command = digestCommand(Command);
    std::string Packed = packIndex({std::make_shared<UnitFacts>(std::move(U))});
    if (Options.Cache)
      if (Error Failure = writeFile(pathOf(Command), Packed)) {
        std::string Message = toString(std::move(Failure));
        if (!WarnedOfCache.exchange(true))
          Log.warn(Message + "; the next call will parse again");
      }
    return share(Packed);
  }

  Digest digestCommand(const CompileCommand &Command) const {
    Hasher Result;
    Result.add(fingerprintVersion()).add(Machine).add(Command.Compiler);
    Result.add(Command.File).add(Command.Output).add(Command.Instrumented);
    Result.add(Files.Paths.portable(Command.Directory));
    for (const std::string &Word : Command.Arguments)
      Result.add(Files.Paths.portableText(Word));
    for (const std::string &Flag : Command.CodeFlags)
      Result.add(Flag);
    for (const std::string &Annex : Files.Paths.annexes())
      Result.add(Annex);
    return Result.digest();
  }

  std::string pathOf(const CompileCommand &Command) const {
    return cachePath(Files.Paths, Command.File, Command.Output);
  }

  Shared<UnitFacts> share(StringRef Packed) {
    std::optional<Index> Units = llvm::expectedToOptional(Pool.unpack(Packed));
    return Units && Units->size() == 1 ? Units->front() : nullptr;
  }

  bool isFresh(const UnitFacts &U) {
    return !U.Inputs.empty() &&
           llvm::all_of(U.Inputs, [&](const Shared<UnitInput> &Was) {
             return Files.input(Was->Path)->Content == Was->Content;
           });
  }

  FileCache Files;
  NamedModules Modules;
  FactPool Pool;
  const IndexOptions &Options;
  Console &Log;
  Digest Machine;
  std::unordered_map<Digest, Shared<UnitFacts>> Earlier;
  std::atomic<bool> WarnedOfCache = false;
};

} // namespace

Index buildIndex(ArrayRef<CompileCommand> Commands, const Roots &Paths,
                 const IndexOptions &Options, Console &Log) {
  Indexer Worker(Commands, Paths, Options, Log);
  Index Units(Commands.size());
  inParallel(Commands.size(), Options.Jobs,
             [&](size_t I) { Units[I] = Worker.recall(Commands[I]); });

  std::vector<size_t> Stale;
  for (size_t I = 0; I < Units.size(); ++I)
    if (!Units[I])
      Stale.push_back(I);
  if (Options.Parsed)
    *Options.Parsed = Stale.size();
  std::atomic<size_t> Done = 0;
  if (!Stale.empty())
    Log.progress("Parsing", 0, Stale.size());
  inParallel(Stale.size(), Options.Jobs, [&](size_t I) {
    Units[Stale[I]] = Worker.parse(Commands[Stale[I]]);
    Log.progress("Parsing", ++Done, Stale.size());
  });

  for (const Shared<UnitFacts> &U : Units)
    if (!U->Failure.empty())
      Log.warn("a unit cannot be analysed, so the result is incomplete: " +
               U->Failure);
  return Units;
}

} // namespace impact
