#include "Frames.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {

static bool callsItself(const Symbol &Function) {
  return llvm::any_of(Function.Pieces, [&](const Piece &Part) {
    return llvm::any_of(Part.Uses, [&](Use Used) {
      return Used.Key == Function.Key && Used.isResolved();
    });
  });
}

bool outgrowsFrame(const Symbol &Old, const Symbol &New) {
  constexpr uint64_t LargeGrowth = 256;
  return New.FrameBytes > Old.FrameBytes &&
         (New.FrameBytes - Old.FrameBytes >= LargeGrowth || callsItself(New));
}

} // namespace impact
