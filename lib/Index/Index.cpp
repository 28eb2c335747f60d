// Decides which units have to be parsed, and parses them in parallel.

#include "clang-impact/Index/Index.h"
#include "FactPool.h"
#include "Parse.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include <atomic>

namespace impact {

std::string fingerprintVersion() {
  // Raise the first number whenever the same source gives other facts.
  return "2, LLVM " + std::to_string(LLVM_VERSION_MAJOR);
}

namespace {

class Indexer {
public:
  Indexer(const Roots &Paths, const IndexOptions &Options, Console &Log)
      : Files(Paths, Options.Overlay), Options(Options), Log(Log),
        Machine(digestSystemIncludes()) {
    if (Options.Earlier)
      for (const Shared<UnitFacts> &U : *Options.Earlier)
        Earlier[U->Command] = U;
  }

  /// The unit's facts, if an earlier index or the cache has them.
  Shared<UnitFacts> recall(const CompileCommand &Command) {
    Digest Key = digestCommand(Command);
    if (auto U = Earlier.find(Key); U != Earlier.end() && isFresh(*U->second))
      return U->second;
    if (!Options.Cache)
      return nullptr;
    // A shard that cannot be read is a miss like any other.
    auto Shard = readIfThere(shardPath(Command));
    Shared<UnitFacts> U = Shard ? share(*Shard) : nullptr;
    return U && U->Command == Key && isFresh(*U) ? U : nullptr;
  }

  Shared<UnitFacts> parse(const CompileCommand &Command) {
    auto U = std::make_shared<UnitFacts>(
        UnitFacts{Command.File, Command.Output, Command.Compiler,
                  Command.CodeFlags, digestCommand(Command)});
    (Command.IsCFamily ? parseUnit : scanAssemblyUnit)(Command, Files, *U);
    if (!U->Failure.empty() && !U->Failure.starts_with(U->File + ":"))
      U->Failure.insert(0, U->File + ": ");
    std::string Shard = packIndex({U});
    if (Options.Cache)
      if (Error Failure = writeFile(shardPath(Command), Shard)) {
        std::string Message = toString(std::move(Failure));
        if (!WarnedOfCache.exchange(true))
          Log.warn(Message + "; the next call will parse again");
      }
    return share(Shard);
  }

private:
  Digest digestCommand(const CompileCommand &Command) const {
    Hasher Result;
    Result.add(fingerprintVersion()).add(Machine).add(Command.Compiler);
    Result.add(Command.File).add(Command.Output).add(Command.Instrumented);
    Result.add(Files.Paths.portable(Command.Directory));
    for (const std::string &Word : Command.Arguments)
      Result.add(Files.Paths.portableText(Word));
    for (const std::string &Flag : Command.CodeFlags)
      Result.add(Flag);
    return Result.digest();
  }

  /// One shard for each object file, so that the cache does not grow.
  std::string shardPath(const CompileCommand &Command) const {
    Digest Name = Hasher().add(Command.File).add(Command.Output).digest();
    return joinPath(Files.Paths.workFolder(), "index/" + llvm::utohexstr(Name));
  }

  Shared<UnitFacts> share(StringRef Shard) {
    std::optional<Index> Units = llvm::expectedToOptional(Pool.unpack(Shard));
    return Units && Units->size() == 1 ? Units->front() : nullptr;
  }

  bool isFresh(const UnitFacts &U) {
    return !U.Inputs.empty() &&
           llvm::all_of(U.Inputs, [&](const Shared<UnitInput> &Was) {
             return Files.input(Was->Path)->Content == Was->Content;
           });
  }

  FileCache Files;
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
  Indexer Worker(Paths, Options, Log);
  Index Units(Commands.size());
  inParallel(Commands.size(), Options.Jobs,
             [&](size_t I) { Units[I] = Worker.recall(Commands[I]); });

  std::vector<size_t> Stale;
  for (size_t I = 0; I < Units.size(); ++I)
    if (!Units[I])
      Stale.push_back(I);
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
