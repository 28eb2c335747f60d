// Compares what two versions of a module do when they are loaded.

#ifndef CLANG_IMPACT_LIB_GRAPH_STARTUP_H
#define CLANG_IMPACT_LIB_GRAPH_STARTUP_H

#include "UnitSummaries.h"
#include "clang-impact/Graph/Difference.h"

namespace impact {

/// What one program runs on loading each of its modules.
class StartupReader {
public:
  struct Effect {
    const Symbol *What;
    /// The unit that holds the initializer or hook.
    const UnitFacts *Where;
  };
  struct Sequence {
    /// The initializers with effects in their order, and then the hooks.
    std::vector<Effect> Effects;
    /// The other initializers, each with the number of effects before it, and
    /// of registrations that use more than the framework.
    std::vector<std::pair<const Symbol *, size_t>> Contained;
    std::vector<const Symbol *> Registrations;
  };

  StartupReader(const Program &Whole, UnitSummaries &Summaries)
      : Whole(Whole), Summaries(Summaries) {}
  Sequence read(const LinkedModule &Module);

private:
  const Program &Whole;
  UnitSummaries &Summaries;
  llvm::DenseMap<const Symbol *, bool> IsContained;
};

void compareStartup(const StartupReader::Sequence &Old,
                    const StartupReader::Sequence &New,
                    const LinkedModule &Where, Difference &Result);

} // namespace impact

#endif
