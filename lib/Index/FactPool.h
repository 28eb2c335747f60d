// One copy in memory of each fact, however many units have it.

#ifndef CLANG_IMPACT_LIB_INDEX_FACTPOOL_H
#define CLANG_IMPACT_LIB_INDEX_FACTPOOL_H

#include "clang-impact/Index/Archive.h"
#include <mutex>

namespace impact {

/// Shares equal facts among the units that it unpacks. It may be used from
/// several threads.
class FactPool {
public:
  /// Does what unpackIndex() does, but shares the facts with earlier calls.
  Expected<Index> unpack(StringRef Packed);

private:
  std::mutex Lock;
  UnitDecoder::FactsByContent Facts;
};

} // namespace impact

#endif
