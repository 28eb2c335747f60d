// Names and paths are bytes, and JSON, XML and HTML are Unicode.

#ifndef CLANG_IMPACT_LIB_REPORT_UNICODE_H
#define CLANG_IMPACT_LIB_REPORT_UNICODE_H

#include "clang-impact/Support/LLVM.h"
#include "llvm/Support/JSON.h"

namespace impact {

inline std::string unicode(StringRef Bytes) {
  return llvm::json::isUTF8(Bytes) ? Bytes.str() : llvm::json::fixUTF8(Bytes);
}

} // namespace impact

#endif
