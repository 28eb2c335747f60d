// The facts of one unit: from an earlier index, from the cache or from a parse.

#ifndef CLANG_IMPACT_LIB_INDEX_INDEXER_H
#define CLANG_IMPACT_LIB_INDEX_INDEXER_H

#include "FactPool.h"
#include "NamedModules.h"
#include "clang-impact/Index/Index.h"
#include <atomic>

namespace impact {

/// Finds the facts of single units. It may be used from several threads.
class Indexer {
public:
  /// The arguments must outlive the indexer.
  Indexer(ArrayRef<CompileCommand> Commands, const Roots &Paths,
          const IndexOptions &Options, Console &Log);

  /// Returns the facts of a parse like that of \p Command, whatever its other
  /// flags, if an earlier index or the cache has them. Otherwise it returns
  /// null.
  Shared<UnitFacts> recall(const CompileCommand &Command);
  /// Returns \p Unit, which recall() gave, with the other flags of \p Command.
  Shared<UnitFacts> adapt(Shared<UnitFacts> Unit,
                          const CompileCommand &Command);
  Shared<UnitFacts> parse(const CompileCommand &Command);
  /// Whether \p Unit was made by just this command, from whatever inputs.
  bool isOfCommand(const UnitFacts &Unit, const CompileCommand &Command) const;

  FileCache Files;

private:
  Shared<UnitFacts> keep(UnitFacts U, const CompileCommand &Command);
  Digest digestCommand(const CompileCommand &Command) const;
  std::string pathOf(const CompileCommand &Command) const;
  Shared<UnitFacts> share(StringRef Packed);
  bool isFresh(const UnitFacts &U);

  NamedModules Modules;
  FactPool Pool;
  const IndexOptions &Options;
  Console &Log;
  Digest Machine;
  std::unordered_map<Digest, Shared<UnitFacts>> Earlier;
  std::atomic<bool> WarnedOfCache = false;
};

} // namespace impact

#endif
