#include "clang-impact/Support/Wording.h"
#include "llvm/Support/FormatVariadic.h"

namespace impact {

std::string formatSeconds(double Seconds) {
  if (Seconds == 0)
    return "0 s";
  if (Seconds < 0.01)
    return llvm::formatv("{0:F1} ms", Seconds * 1000);
  if (Seconds < 1)
    return llvm::formatv("{0:F0} ms", Seconds * 1000);
  if (Seconds < 120)
    return llvm::formatv("{0:F1} s", Seconds);
  if (Seconds < 7200)
    return llvm::formatv("{0:F1} min", Seconds / 60);
  return llvm::formatv("{0:F1} h", Seconds / 3600);
}

std::string counted(size_t Count, StringRef Noun, StringRef Plural) {
  std::string Words = std::to_string(Count) + " ";
  if (Count == 1)
    return Words + Noun.str();
  return Words + (Plural.empty() ? Noun.str() + "s" : Plural.str());
}

} // namespace impact
