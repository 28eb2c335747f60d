#include "clang-impact/Index/GradualIndex.h"
#include "Indexer.h"
#include "Parse.h"
#include "Tokens.h"
#include "Unaffected.h"
#include "llvm/Support/Path.h"

namespace impact {

GradualIndex::GradualIndex(
    std::vector<CompileCommand> Given, const Roots &Paths, IndexOptions Options,
    const std::map<std::string, std::string> *OldTexts, Console &Log,
    function_ref<bool(ArrayRef<const UnitFacts *>)> Completes)
    : Commands(std::move(Given)), Paths(Paths), Options(std::move(Options)),
      Log(Log), Reader(std::make_unique<Indexer>(Commands, this->Paths,
                                                 this->Options, Log)),
      Slots(Commands.size()) {
  llvm::StringMap<Shared<UnitFacts>> ByOutput;
  if (const Index *Earlier = this->Options.Earlier)
    for (const Shared<UnitFacts> &U : *Earlier)
      ByOutput[U->Output] = U;
  inParallel(Commands.size(), this->Options.Jobs, [&](size_t I) {
    Slots[I].New = Reader->recall(Commands[I]);
    if (Shared<UnitFacts> Old = ByOutput.lookup(Commands[I].Output);
        Old && Old->File == Commands[I].File)
      Slots[I].Old = std::move(Old);
  });
  auto IsAsItWas = [&](size_t I) {
    const Slot &Own = Slots[I];
    return Own.Old && Own.Old == Own.New &&
           Own.Old->OtherFlags == Commands[I].OtherFlags;
  };
  std::vector<size_t> Changed;
  std::vector<const UnitFacts *> Needed;
  for (auto [I, Own] : llvm::enumerate(Slots))
    if (!IsAsItWas(I)) {
      Changed.push_back(I);
      Needed.insert(Needed.end(), {Own.Old.get(), Own.New.get()});
    }
  if (Completes && !Completes(Needed))
    for (size_t I : Changed)
      Slots[I] = {};
  inParallel(Changed.size(), this->Options.Jobs, [&](size_t At) {
    Slot &Own = Slots[Changed[At]];
    Own.New = Reader->adapt(Own.New, Commands[Changed[At]]);
  });
  if (OldTexts && !pending().empty())
    carryUnaffected(*OldTexts);
}

GradualIndex::~GradualIndex() = default;

/// Whether \p Command has a flag for modules. The preprocessor does not see
/// what a unit takes from a module.
static bool usesModules(const CompileCommand &Command) {
  return llvm::any_of(Command.Arguments, [](StringRef Word) {
    return (Word.starts_with("-f") || Word.starts_with("-x")) &&
           Word.contains("module");
  });
}

static Digest digestFlags(const CompileCommand &Command) {
  using llvm::sys::path::filename;
  Hasher Flags;
  for (const std::string &Word : Command.Arguments)
    if (filename(Word) != filename(Command.File))
      Flags.add(Word);
  return Flags.digest();
}

void GradualIndex::carryUnaffected(
    const std::map<std::string, std::string> &OldTexts) {
  UnaffectedUnits Unaffected(Reader->Files, OldTexts);
  std::map<std::pair<Digest, Digest>, std::vector<size_t>> Groups;
  for (auto [Unit, Own, Command] : llvm::enumerate(Slots, Commands)) {
    if (!Own.Old || Own.Old == Own.New || usesModules(Command) ||
        !Reader->isOfCommand(*Own.Old, Command))
      continue;
    std::optional<UnaffectedUnit> Carried = Unaffected.carry(*Own.Old);
    if (Carried && Carried->Group) {
      Own.Proposed = std::move(Carried->Facts);
      Groups[{Carried->Group, digestFlags(Command)}].push_back(Unit);
    } else if (Carried && !Own.New) {
      Own.New = std::move(Carried->Facts);
    }
  }
  // The witness is the unit that includes least, which is quick, and the
  // likeliest to lack a name.
  for (const std::vector<size_t> &Members : llvm::make_second_range(Groups)) {
    size_t Witness = std::ranges::min(Members, {}, [&](size_t Unit) {
      return std::pair(Slots[Unit].Old->Inputs.size(), !Slots[Unit].New);
    });
    for (size_t Unit : Members)
      Slots[Unit].Witness = Witness;
  }
  settleFollowers();
}

void GradualIndex::settleFollowers() {
  std::map<size_t, bool> Holds;
  for (auto [Unit, Own] : llvm::enumerate(Slots))
    if (Own.Proposed && Own.Witness == Unit && Own.New)
      Holds[Unit] = meanTheSame(*Own.Proposed, *Own.New);
  for (Slot &Own : Slots)
    if (Own.Proposed && Holds.contains(Own.Witness))
      if (Shared<UnitFacts> Proposed = std::move(Own.Proposed);
          !Own.New && Holds[Own.Witness])
        Own.New = std::move(Proposed);
}

std::vector<size_t> GradualIndex::pending() const {
  std::vector<size_t> Units;
  for (auto [Unit, Own] : llvm::enumerate(Slots))
    if (!Own.New && (!Own.Proposed || Own.Witness == Unit))
      Units.push_back(Unit);
  return Units;
}

size_t GradualIndex::followersOf(size_t Unit) const {
  return llvm::count_if(Slots, [&](const Slot &Other) {
    return Other.Proposed && Other.Witness == Unit && &Other != &Slots[Unit];
  });
}

void GradualIndex::parse(ArrayRef<size_t> Units, const Steering &How) {
  std::mutex Lock;
  size_t Done = 0;
  auto Report = [&] {
    if (!How.InBackground && !Units.empty())
      Log.progress("Parsing", Done, Units.size());
  };
  Report();
  inParallel(Units.size(), How.InBackground ? Options.Jobs / 2 : Options.Jobs,
             [&](size_t I) {
               std::unique_lock Held(Lock);
               if (size_t Unit = Units[I]; !How.Wants || How.Wants(Unit)) {
                 Held.unlock();
                 Shared<UnitFacts> Facts = Reader->parse(Commands[Unit]);
                 Held.lock();
                 Slots[Unit].New = std::move(Facts);
                 if (Options.Parsed)
                   ++*Options.Parsed;
                 if (How.OnParsed)
                   How.OnParsed(Unit);
               }
               ++Done;
               Report();
             });
  settleFollowers();
}

void GradualIndex::parseAll() {
  for (std::vector<size_t> Units; !(Units = pending()).empty();)
    parse(Units, {});
}

Index GradualIndex::snapshot(ArrayRef<size_t> Assumed) const {
  std::vector<bool> IsAssumed(Slots.size());
  for (size_t Unit : Assumed)
    IsAssumed[Unit] = true;
  Index Units;
  for (auto [Unit, Own, Command] : llvm::enumerate(Slots, Commands)) {
    if (Own.New || (Own.Old && IsAssumed[Own.Proposed ? Own.Witness : Unit])) {
      Units.push_back(Own.New ? Own.New : Own.Old);
      continue;
    }
    UnitFacts Stale =
        Own.Old ? *Own.Old : UnitFacts{Command.File, Command.Output};
    Stale.Failure.clear();
    Stale.Unparsed = true;
    Units.push_back(std::make_shared<UnitFacts>(std::move(Stale)));
  }
  return Units;
}

void warnOfFailures(const Index &Units, Console &Log) {
  for (const Shared<UnitFacts> &U : Units)
    if (!U->Failure.empty())
      Log.warn("a unit cannot be analysed, so the result is incomplete: " +
               U->Failure);
}

bool differInTokens(StringRef Old, StringRef New) {
  return scanTokens((Old + "\n;").str()).Tokens !=
         scanTokens((New + "\n;").str()).Tokens;
}

static Digest digestCode(StringRef Text) {
  Hasher Code;
  bool InDirective = false;
  for (const RawToken &Token : lexTokens(Text)) {
    if (Token.StartsLine)
      InDirective = Token.Text == "#";
    if (!InDirective)
      Code.add(Token.Text);
  }
  return Code.digest();
}

bool differInCode(StringRef Old, StringRef New) {
  return digestCode(Old) != digestCode(New);
}

} // namespace impact
