// An index of the work tree that parses only what it is told to.

#ifndef CLANG_IMPACT_INDEX_GRADUALINDEX_H
#define CLANG_IMPACT_INDEX_GRADUALINDEX_H

#include "clang-impact/Index/Index.h"

namespace impact {

class Indexer;

/// Units are known by their positions among the commands.
///
/// It needs no parse for a unit that cannot notice the edits to its files: they
/// are to comments, layout or skipped text, or to the bodies of functions that
/// it makes no use of. The facts of such a unit serve selection, but must not
/// be stored.
class GradualIndex {
public:
  /// \p OldTexts are the files from which Options.Earlier was made. Without
  /// them every unit with a changed input is pending. If the earlier units may
  /// lack their symbols, \p Completes adds them to those that have changed. If
  /// it fails, the index does without those units.
  GradualIndex(std::vector<CompileCommand> Commands, const Roots &Paths,
               IndexOptions Options,
               const std::map<std::string, std::string> *OldTexts, Console &Log,
               function_ref<bool(ArrayRef<const UnitFacts *>)> Completes = {});
  ~GradualIndex();

  ArrayRef<CompileCommand> commands() const { return Commands; }
  /// The units whose facts only a parse can give. Others may wait for them, and
  /// may then turn out to be pending too.
  std::vector<size_t> pending() const;
  /// How many units wait for the parse of \p Unit.
  size_t followersOf(size_t Unit) const;
  /// The earlier facts for its object file, or null.
  const UnitFacts *earlier(size_t Unit) const { return Slots[Unit].Old.get(); }
  /// The facts that it has by now, or null.
  const UnitFacts *facts(size_t Unit) const { return Slots[Unit].New.get(); }

  struct Steering {
    /// Asked just before each parse. Both are called from one thread at a time.
    std::function<bool(size_t)> Wants;
    std::function<void(size_t)> OnParsed;
    /// It takes half of the jobs, and shows no progress.
    bool InBackground = false;
  };
  void parse(ArrayRef<size_t> Units, const Steering &How);
  void parseAll();

  /// A unit without facts has its earlier ones, which are marked as Unparsed
  /// unless it is among \p Assumed or waits for one of those.
  Index snapshot(ArrayRef<size_t> Assumed = {}) const;

private:
  struct Slot {
    Shared<UnitFacts> Old, New;
    /// What New will be if the parse of its witness bears that out.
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

/// Names each unit that does not parse in a warning.
void warnOfFailures(const Index &Units, Console &Log);

/// Whether two texts differ in more than comments and layout.
bool differInTokens(StringRef Old, StringRef New);
/// Whether two texts differ in more than comments, layout and directives.
bool differInCode(StringRef Old, StringRef New);

} // namespace impact

#endif
