#include "clang-impact/Support/JSON.h"

namespace impact {

bool nestsTooDeeply(StringRef JSON) {
  int Depth = 0;
  bool InString = false;
  for (size_t At = 0; At < JSON.size() && Depth <= int(MostNesting); ++At) {
    char C = JSON[At];
    At += InString && C == '\\';
    InString ^= C == '"';
    if (!InString)
      Depth += (C == '[' || C == '{') - (C == ']' || C == '}');
  }
  return Depth > int(MostNesting);
}

} // namespace impact
