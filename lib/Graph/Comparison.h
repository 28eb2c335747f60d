// The state that the steps of compare() share, and those steps.

#ifndef CLANG_IMPACT_LIB_GRAPH_COMPARISON_H
#define CLANG_IMPACT_LIB_GRAPH_COMPARISON_H

#include "Frames.h"
#include "ModuleNames.h"
#include "Slots.h"
#include "UnitSummaries.h"
#include "clang-impact/Graph/Difference.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace impact {

/// Two programs with their units paired, and the differences found so far.
class Comparison {
public:
  Comparison(const Program &Old, const Program &New,
             const PrebuiltByModule &Prebuilt);

  bool isSuccessor(UnitId Was, UnitId Is) const;
  /// Whether two modules and their libraries have the very same units.
  bool haveSameUnits(const LinkedModule &Was, const LinkedModule &Is) const;
  /// Whether those units, pair by pair, define and need the same names.
  bool haveSameNames(const LinkedModule &Was, const LinkedModule &Is);
  /// Returns UnitSummary::Notable for a unit of \p Whole.
  ArrayRef<const Symbol *> notableIn(const Program &Whole, UnitId Id) {
    return Summaries.of(*Whole.units()[Id]).Notable;
  }
  /// Notes how the shape of a module differs, unless \p How is empty or the
  /// module is already known to differ as a whole.
  void noteShape(const LinkedModule &Was, std::string How);
  /// Adds \p Change, unless its piece is already known to differ there.
  void note(SymbolChange Change);
  /// Notes each piece of \p Was that is not the same in \p Is.
  void compareSymbols(SymbolChange::Kind What, const Symbol *Was,
                      const Symbol *Is, const LinkedModule *Only);

  const Program &Old, &New;
  std::map<UnitId, UnitId> Successor, Predecessor;
  /// The modules that both programs have, less the unread ones.
  std::vector<std::pair<const LinkedModule *, const LinkedModule *>> Modules;
  const PrebuiltByModule &Prebuilt;
  UnitSummaries Summaries;
  NameTable OldNames{Old, NameTable::Source::Facts},
      NewNames{New, NameTable::Source::Facts};
  Difference Result;

private:
  FrameComparison Frames{Old, New};
  SlotComparison Slots{Old, New};
  llvm::DenseSet<std::tuple<const Symbol *, uint32_t, const LinkedModule *>>
      Noted;
};

/// Describes the flags that came and went, such as "with -O2, without -O0".
/// Returns "" if the lists are equal.
std::string describeFlags(ArrayRef<std::string> Old, ArrayRef<std::string> New);
/// Describes how the compiler or the flags of \p New differ from those of
/// \p Old. Returns "" if they do not.
std::string describeCompilation(const UnitFacts &Old, const UnitFacts &New);

/// The paths of the project's shared libraries on the link line.
std::vector<std::string> sharedLibraries(const Module &Linked);

/// Compares a unit with its successor.
void compareUnits(Comparison &Both, UnitId WasId, UnitId IsId);
/// Compares the definitions that the linker chooses for a module.
void compareBindings(Comparison &Both, const LinkedModule &Was,
                     const LinkedModule &Is);
/// Compares what the units of a module hold or read besides their symbols.
void compareResidues(Comparison &Both, const LinkedModule &Was,
                     const LinkedModule &Is);
/// Compares each module with its successor: its link and its start-up.
void compareModules(Comparison &Both);
/// Compares the libraries and the names that the loader finds for each module.
void compareLoading(Comparison &Both);
/// Compares the names and the archive members that prebuilt code brings.
void comparePrebuiltUses(Comparison &Both);
/// Adds the Difference::Starts, which follow from all changes to symbols.
void findUnprovenStarts(Comparison &Both);

} // namespace impact

#endif
