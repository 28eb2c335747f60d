// One copy in memory of each fact, however many units have it.

#ifndef CLANG_IMPACT_LIB_INDEX_FACTPOOL_H
#define CLANG_IMPACT_LIB_INDEX_FACTPOOL_H

#include "clang-impact/Index/Facts.h"
#include <mutex>
#include <unordered_map>

namespace impact {

/// May be used from several threads.
class FactPool {
public:
  /// Like unpackIndex, but the facts are shared with earlier calls.
  Expected<Index> unpack(StringRef Packed);

private:
  std::mutex Lock;
  std::unordered_map<Digest, std::shared_ptr<const void>> Facts;
};

} // namespace impact

#endif
