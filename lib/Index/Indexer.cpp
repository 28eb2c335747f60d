#include "Indexer.h"
#include "Parse.h"
#include "clang-impact/Support/Files.h"

namespace impact {

Indexer::Indexer(ArrayRef<CompileCommand> Commands, const Roots &Paths,
                 const IndexOptions &Options, Console &Log)
    : Files(Paths, Options.Overlay), Modules(Commands, Files), Options(Options),
      Log(Log), Machine(digestSystemIncludes()) {
  if (Options.Earlier)
    for (const Shared<UnitFacts> &U : *Options.Earlier)
      Earlier[U->Command] = U;
}

Shared<UnitFacts> Indexer::adapt(Shared<UnitFacts> Unit,
                                 const CompileCommand &Command) {
  return !Unit || Unit->OtherFlags == Command.OtherFlags ? Unit
                                                         : keep(*Unit, Command);
}

Shared<UnitFacts> Indexer::parse(const CompileCommand &Command) {
  auto Started = std::chrono::steady_clock::now();
  UnitFacts U{Command.File, Command.Output};
  std::vector<Shared<UnitInput>> Imported;
  (Command.IsCFamily ? parseUnit : scanAssemblyUnit)(
      Modules.prepare(Command, Imported), Files, U);
  Modules.replaceInputs(U, Imported);
  if (!U.Failure.empty() && !U.Failure.starts_with(U.File + ":"))
    U.Failure.insert(0, U.File + ": ");
  if (Options.Cache)
    noteParseTime(Files.Paths, U, Started);
  return keep(std::move(U), Command);
}

Shared<UnitFacts> Indexer::recall(const CompileCommand &Command) {
  Digest Key = digestCommand(Command);
  // Other parts act on a unit's file and output, so no stored unit may bring
  // its own.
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

Shared<UnitFacts> Indexer::keep(UnitFacts U, const CompileCommand &Command) {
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

Digest Indexer::digestCommand(const CompileCommand &Command) const {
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

std::string Indexer::pathOf(const CompileCommand &Command) const {
  return cachePath(Files.Paths, Command.File, Command.Output);
}

Shared<UnitFacts> Indexer::share(StringRef Packed) {
  std::optional<Index> Units = llvm::expectedToOptional(Pool.unpack(Packed));
  return Units && Units->size() == 1 ? Units->front() : nullptr;
}

bool Indexer::isFresh(const UnitFacts &U) {
  return !U.Inputs.empty() &&
         llvm::all_of(U.Inputs, [&](const Shared<UnitInput> &Was) {
           return Files.input(Was->Path)->Content == Was->Content;
         });
}

bool Indexer::isOfCommand(const UnitFacts &Unit,
                          const CompileCommand &Command) const {
  return Unit.Command == digestCommand(Command) &&
         Unit.OtherFlags == Command.OtherFlags;
}

} // namespace impact
