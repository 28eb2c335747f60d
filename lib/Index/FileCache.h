// What all parses of one call ask about files, answered once.

#ifndef CLANG_IMPACT_LIB_INDEX_FILECACHE_H
#define CLANG_IMPACT_LIB_INDEX_FILECACHE_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"
#include <chrono>
#include <map>
#include <mutex>

namespace impact {

/// A cache of paths and of the digests of files. It may be used from several
/// threads.
class FileCache {
public:
  using Texts = std::map<std::string, std::string>;

  FileCache(const Roots &Paths, const Texts &Overlay)
      : Paths(Paths), Overlay(Overlay) {}

  /// Returns what is at a portable path now. A folder has the Content 1.
  Shared<UnitInput> input(StringRef Portable);
  /// These two remember the answers of Roots::portable() and Roots::identify().
  std::string portable(StringRef Path);
  std::string identify(StringRef Path);

  const Roots &Paths;
  const Texts &Overlay;

private:
  std::mutex Lock;
  llvm::StringMap<Shared<UnitInput>> Inputs;
  llvm::StringMap<std::string> Portables, Identities;
};

/// Returns the file in which the facts of a unit are kept between calls. There
/// is one file for each object file, so that the cache does not grow.
std::string cachePath(const Roots &Paths, StringRef File, StringRef Output);

/// Notes in the work folder how long the parse of \p Unit has taken, which
/// began at \p Start.
void noteParseTime(const Roots &Paths, const UnitFacts &Unit,
                   std::chrono::steady_clock::time_point Start);

} // namespace impact

#endif
