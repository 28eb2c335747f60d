#include "Inquiry.h"

namespace impact {

/// Estimates the seconds that a selection takes, which grow with the symbols of
/// all units.
static double costOfLooking(const Baseline &Base) {
  constexpr double PerSymbol = 1e-6;
  double Symbols = 0;
  for (const Shared<UnitFacts> &U : Base.Units)
    Symbols += double(U->Symbols.size());
  return Symbols * PerSymbol;
}

Inquiry::Inquiry(const Workspace &Space, const Versions &Both,
                 std::unique_ptr<GradualIndex> Opened, const Backlog &Due,
                 TargetSet Built)
    : Graph(Space.Targets->Graph), HasPlugin(Space.IsPartial),
      Built(std::move(Built)), Sure(this->Built), Units(std::move(Opened)),
      Scales(*Units, Both.Modules, Both.Base, *Space.Targets, Due, Space.Paths),
      LookThreshold(4 * costOfLooking(Both.Base)) {
  Scales.setSure(nullptr, Sure);
}

std::vector<size_t> Inquiry::open() const {
  std::vector<size_t> Open = Units->pending();
  llvm::erase_if(Open, [&](size_t Unit) { return PassedOver.contains(Unit); });
  return Open;
}

void Inquiry::setSure(const Selection &Planned, const TargetSet &Goals) {
  add(Sure, Graph.closure(Goals));
  Scales.setSure(&Planned, Sure);
}

std::vector<size_t> Inquiry::takeClearlyWorthIt(ArrayRef<size_t> Open) {
  constexpr double Clearly = 4;
  std::vector<size_t> Clear = Scales.worth(Clearly, Open);
  if (std::exchange(HasTakenClear, true) || Clear.size() == Open.size())
    Clear.clear();
  // What these show makes the other decisions better.
  HasNews |= !Clear.empty();
  return Clear;
}

bool Inquiry::willBeCompiled(size_t Unit) const {
  const Target *Maker = Graph.makerOf(Units->commands()[Unit].Output);
  return Maker && Sure.contains(Maker->Name) && !Built.contains(Maker->Name);
}

void Inquiry::parseWhereItPays(ArrayRef<size_t> Some, bool InBackground) {
  std::vector<size_t> Order = open();
  llvm::erase_if(Order,
                 [&](size_t Unit) { return !llvm::is_contained(Some, Unit); });
  Scales.sort(Order);
  bool Stops = false;
  auto Wants = [&](size_t Unit) {
    if (Stops || (InBackground && IsInterrupted))
      return false;
    bool Pays = !(HasPlugin && willBeCompiled(Unit)) && Scales.decide(Unit);
    if (!Pays)
      PassedOver.insert(Unit);
    return Pays;
  };
  auto OnParsed = [&](size_t Unit) {
    if (Scales.learnFrom(Unit) > NewsThreshold && !Stops) {
      Stops = HasNews = true;
      NewsThreshold *= 2;
    }
  };
  Units->parse(Order, {Wants, OnParsed, InBackground});
}

} // namespace impact
