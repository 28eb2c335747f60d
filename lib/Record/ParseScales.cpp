#include "clang-impact/Record/ParseScales.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/SetVector.h"

namespace impact {

/// Returns the seconds that the parse of each unit is expected to take. A new
/// unit is taken to be like the average one.
static std::vector<double> parseCosts(const GradualIndex &Units,
                                      const Baseline &Base) {
  llvm::StringMap<double> Recorded;
  double Sum = 0;
  for (const Product &Made : Base.Build.Products)
    if (Made.ParseSeconds > 0)
      Sum += Recorded[Made.Path] = Made.ParseSeconds;
  double Average = Recorded.empty() ? 0 : Sum / double(Recorded.size());
  std::vector<double> Costs;
  for (const CompileCommand &Command : Units.commands())
    Costs.push_back(
        Recorded.try_emplace(Command.Output, Average).first->second);
  return Costs;
}

/// The objects that \p Root or a library that it needs may take.
static llvm::SetVector<StringRef> objectsOf(const Module &Root,
                                            ArrayRef<Module> Modules) {
  llvm::SetVector<StringRef> Objects;
  llvm::SetVector<const Module *> Loaded;
  Loaded.insert(&Root);
  for (size_t I = 0; I < Loaded.size(); ++I)
    for (const LinkInput &Input : Loaded[I]->Inputs) {
      Objects.insert(Input.Objects.begin(), Input.Objects.end());
      if (const Module *Library =
              std::ranges::lower_bound(Modules, Input.Path, {}, &Module::Path);
          Library != Modules.end() && Library->Path == Input.Path)
        Loaded.insert(Library);
    }
  return Objects;
}

ParseScales::ParseScales(const GradualIndex &Units, ArrayRef<Module> Modules,
                         const Baseline &Base, const ProjectTargets &Targets,
                         Backlog Due, const Roots &Paths)
    : Units(Units), Base(Base), Due(std::move(Due)),
      Costs(parseCosts(Units, Base)), Homes(Costs.size()) {
  noteEditedSources(Paths);
  llvm::StringMap<size_t> Unknown;
  for (auto [Unit, Command] : llvm::enumerate(Units.commands()))
    if (!Units.facts(Unit))
      Unknown[Command.Output] = Unit;
  std::vector<size_t> Pending = Units.pending();
  for (const Module &Each : Modules) {
    Stake Own{.Path = Each.Path};
    const Target *Maker = Targets.Graph.makerOf(Each.Path);
    if (Maker)
      Own.Targets = Targets.Graph.closure({Maker->Name});
    for (StringRef Object : objectsOf(Each, Modules))
      if (auto Unit = Unknown.find(Object); Unit != Unknown.end()) {
        Homes[Unit->second].push_back(Stakes.size());
        if (llvm::binary_search(Pending, Unit->second))
          Own.Parses += Costs[Unit->second];
        Own.IsEdited |= Edited.contains(Unit->second) && Maker &&
                        Targets.Graph.makerOf(Object) == Maker;
      }
    Stakes.push_back(std::move(Own));
  }
}

void ParseScales::noteEditedSources(const Roots &Paths) {
  for (size_t Unit : Units.pending()) {
    const CompileCommand &Command = Units.commands()[Unit];
    StringRef Old = Base.textOf(Command.File);
    std::optional<std::string> New = readIfThere(Paths.absolute(Command.File));
    if (!New || *New == Old || !differInTokens(Old, *New))
      continue;
    if (differInCode(Old, *New))
      Edited.insert(Unit);
    auto Made = std::ranges::lower_bound(Base.Build.Products, Command.Output,
                                         {}, &Product::Path);
    if (Made != Base.Build.Products.end() && Made->Path == Command.Output)
      Due[Made->Target] = std::max(Due[Made->Target] - Made->Seconds, 0.0);
  }
}

double ParseScales::costOf(ArrayRef<size_t> Some) const {
  double Seconds = 0;
  for (size_t Unit : Some)
    Seconds += Costs[Unit];
  return Seconds;
}

void ParseScales::setSure(const Selection *Planned, const TargetSet &Built) {
  llvm::DenseSet<const RecordedTest *> Selected;
  if (Planned)
    for (const PlannedTest &Test : Planned->Tests)
      if (Test.selected())
        Selected.insert(Test.Recorded);
  llvm::StringMap<double> Skippable;
  for (const RecordedTest &Test : Base.Tests)
    if (!Selected.contains(&Test))
      for (const std::string &Path : Test.Modules)
        Skippable[Path] += Test.Seconds.value_or(0);
  llvm::StringMap<size_t> Sharers;
  for (const Stake &Each : Stakes)
    for (const std::string &Name : Each.Targets)
      ++Sharers[Name];
  for (Stake &Each : Stakes) {
    Each.Tests = Skippable.lookup(Each.Path);
    Each.Build = 0;
    for (const std::string &Name : Each.Targets)
      if (!Built.contains(Name))
        Each.Build += Due.lookup(Name) / double(Sharers[Name]);
  }
}

/// Returns what the parse of \p Unit could save, as a multiple of its cost. A
/// module is saved only by the parses of all its units together.
double ParseScales::gainOf(size_t Unit, double ChanceOfNothing) const {
  // Few edits to a program's own code leave all of its tests skippable.
  constexpr double ChanceAfterEdit = 0.1;
  double Gain = 0;
  for (size_t Home : Homes[Unit])
    if (const Stake &Own = Stakes[Home]; !Own.HasFloor)
      Gain += ((Own.IsEdited ? ChanceAfterEdit : ChanceOfNothing) * Own.Build +
               Own.Tests) /
              std::max({Own.Parses, Costs[Unit], 1e-3});
  return Gain;
}

std::vector<size_t> ParseScales::worth(double Times,
                                       ArrayRef<size_t> Open) const {
  std::vector<size_t> Worth;
  llvm::copy_if(Open, std::back_inserter(Worth), [&](size_t Unit) {
    return Units.followersOf(Unit) || gainOf(Unit, 1) > Times;
  });
  return Worth;
}

void ParseScales::sort(std::vector<size_t> &Open) const {
  std::vector<double> Gains(Costs.size());
  for (size_t Unit : Open)
    Gains[Unit] = gainOf(Unit, 1);
  std::ranges::stable_sort(Open, std::greater(), [&](size_t Unit) {
    return std::tuple(Gains[Unit], Edited.contains(Unit), -Costs[Unit]);
  });
}

bool ParseScales::decide(size_t Unit) {
  // Before any parse, it is as likely as not.
  double Chance = double(Unchanged + 1) / double(Parsed + 2);
  bool IsWorthIt = Units.followersOf(Unit) || gainOf(Unit, Chance) > 1;
  for (size_t Home : Homes[Unit])
    if (IsWorthIt)
      Stakes[Home].Parses -= Costs[Unit];
    else
      Stakes[Home].HasFloor = true;
  return IsWorthIt;
}

static bool hasSameCode(const UnitFacts &Old, const UnitFacts &New) {
  llvm::DenseMap<Digest, const Symbol *> Before;
  for (const Shared<Symbol> &S : Old.Symbols)
    Before[S->Key] = S.get();
  return New.Failure.empty() &&
         llvm::all_of(New.Symbols, [&](const Shared<Symbol> &S) {
           const Symbol *Was = Before.lookup(S->Key);
           return Was ? std::ranges::equal(Was->Pieces, S->Pieces, {},
                                           &Piece::Fingerprint,
                                           &Piece::Fingerprint)
                      : S->Purpose != Role::Registration;
         });
}

double ParseScales::learnFrom(size_t Unit) {
  const UnitFacts *Old = Units.earlier(Unit);
  Parsed += Old != nullptr;
  if (Old && hasSameCode(*Old, *Units.facts(Unit))) {
    ++Unchanged;
    return 0;
  }
  double AtStake = 0;
  for (size_t Home : Homes[Unit])
    if (const Stake &Own = Stakes[Home]; !Own.HasFloor && Own.Build > 0)
      AtStake = std::max(AtStake, Own.Parses);
  return AtStake;
}

} // namespace impact
