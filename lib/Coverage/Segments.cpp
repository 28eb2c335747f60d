#include "Segments.h"

namespace impact {

void forEachCountedLine(
    ArrayRef<Segment> Segments,
    function_ref<void(uint32_t Line, ArrayRef<uint64_t> Values)> Visit) {
  // The segment that runs into the line from above.
  Segment Carried;
  llvm::SmallVector<uint64_t> Values;
  for (uint32_t Line = 0; !Segments.empty(); ++Line) {
    if (!Carried.HasCount || Segments.front().Line < Line)
      Line = Segments.front().Line;
    ArrayRef<Segment> Own =
        Segments.take_while([&](const Segment &S) { return S.Line == Line; });
    Segments = Segments.drop_front(Own.size());

    bool StartsSkipped = !Own.empty() && Own[0].IsEntry && !Own[0].HasCount;
    bool HasCount = Carried.HasCount && !StartsSkipped;
    Values.assign(1, Carried.Value);
    for (const Segment &S : Own) {
      HasCount |= S.IsEntry && S.HasCount;
      if (S.IsEntry && S.HasCount && !S.IsGap)
        Values.push_back(S.Value);
      Carried = S;
    }
    if (HasCount)
      Visit(Line, Values);
  }
}

} // namespace impact
