// The writers of the page's data, which is one JSON object. The scripts in
// page/ make all the markup from it.

#ifndef CLANG_IMPACT_LIB_REPORT_PAGEDATA_H
#define CLANG_IMPACT_LIB_REPORT_PAGEDATA_H

#include "Unicode.h"
#include "clang-impact/Report/Page.h"

namespace impact {

/// Writes the members that say why tests are selected, which floors were taken,
/// what must be built and what the job will cost.
void writePageSummary(llvm::json::OStream &J, const PageView &View);

/// Writes the member that holds the classes around the change.
void writePageClasses(llvm::json::OStream &J, const PageView &View);

inline llvm::json::Array unicodeArray(ArrayRef<std::string> Texts) {
  return llvm::json::Array(llvm::map_range(Texts, unicode));
}

} // namespace impact

#endif
