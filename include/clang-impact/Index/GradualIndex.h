// An index of the work tree that parses only what it is told to.

#ifndef CLANG_IMPACT_INDEX_GRADUALINDEX_H
#define CLANG_IMPACT_INDEX_GRADUALINDEX_H

#include "clang-impact/Index/Index.h"

namespace impact {

class Indexer;

/// The facts of the work tree's units, as far as they are known yet. Units are
/// named by their positions among the commands.
///
/// No parse is needed for a unit that cannot notice the edits to its files:
/// they are to comments, layout or skipped text, or to the bodies of functions
/// that it makes no use of. The facts of such a unit serve selection, but must
/// not be stored.
class GradualIndex {
public:
  /// Makes the index without parsing. \p OldTexts are the files from which
  /// Options.Earlier was made. Without them every unit with a changed input is
  /// pending. If the earlier units may lack their symbols, \p Completes adds
  /// them to those that have changed. If that fails, the index does without
  /// those units.
  GradualIndex(std::vector<CompileCommand> Commands, const Roots &Paths,
               IndexOptions Options,
               const std::map<std::string, std::string> *OldTexts, Console &Log,
               function_ref<bool(ArrayRef<const UnitFacts *>)> Completes = {});
  ~GradualIndex();

  ArrayRef<CompileCommand> commands() const { return Commands; }
  /// Returns the units whose facts only a parse can give. Others may wait for
  /// them, and may then turn out to be pending too.
  std::vector<size_t> pending() const;
  /// How many units wait for the parse of \p Unit.
  size_t followersOf(size_t Unit) const;
  /// The earlier facts for the object file of \p Unit, or null.
  const UnitFacts *earlier(size_t Unit) const { return Slots[Unit].Old.get(); }
  /// The facts that \p Unit has by now, or null.
  const UnitFacts *facts(size_t Unit) const { return Slots[Unit].New.get(); }

  struct Steering {
    /// Wants is asked just before each parse, and OnParsed is told after it.
    /// Both are called from one thread at a time.
    std::function<bool(size_t)> Wants;
    std::function<void(size_t)> OnParsed;
    /// Whether to take only half of the jobs, and to show no progress.
    bool InBackground = false;
  };
  void parse(ArrayRef<size_t> Units, const Steering &How);
  void parseAll();

  /// Returns the index as it stands. A unit without facts has its earlier ones,
  /// which are marked as Unparsed unless it is among \p Assumed or waits for
  /// one of those.
  Index snapshot(ArrayRef<size_t> Assumed = {}) const;

private:
  struct Slot {
    Shared<UnitFacts> Old, New;
    /// What New will be if the parse of the unit Witness bears that out.
    Shared<UnitFacts> Proposed;
    size_t Witness = 0;
  };

  void carryUnaffected(const std::map<std::string, std::string> &OldTexts);
  void settleFollowers();

  std::vector<CompileCommand> Commands;
  Roots Paths;
  IndexOptions Options;
  Console &Log;
  std::unique_ptr<Indexer> Reader;
  std::vector<Slot> Slots;
};

/// Names in a warning each of \p Units that does not parse.
void warnOfFailures(const Index &Units, Console &Log);

/// Whether two texts differ in more than comments and layout.
bool differInTokens(StringRef Old, StringRef New);
/// Whether two texts differ in more than comments, layout and directives.
bool differInCode(StringRef Old, StringRef New);

} // namespace impact

#endif
