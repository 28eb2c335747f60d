#include "BrokenMappings.h"
#include "llvm/ProfileData/Coverage/CoverageMappingReader.h"

using namespace llvm::coverage;

namespace impact {

static bool isReadable(StringRef Mapping) {
  // Only the number of the unit's files matters here, and this is more.
  static const std::vector<std::string> Unnamed(1 << 16);
  ArrayRef<std::string> OfUnit = Unnamed;
  std::vector<StringRef> Files;
  std::vector<CounterExpression> Expressions;
  std::vector<CounterMappingRegion> Regions;
  return !errorToBool(
      RawCoverageMappingReader(Mapping, OfUnit, Files, Expressions, Regions)
          .read());
}

void blankBrokenMappings(llvm::MutableArrayRef<char> Section) {
  // A record has a name, the size of its mapping, a hash and the unit's files.
  constexpr size_t SizeOffset = 8, HeaderBytes = 28, Alignment = 8;
  // One file, no expressions and no regions. What follows is not read.
  constexpr char Empty[] = {1, 0, 0, 0};
  for (size_t At = 0; At + HeaderBytes <= Section.size();) {
    uint32_t Size = llvm::support::endian::read32le(&Section[At + SizeOffset]);
    auto Mapping = Section.drop_front(At + HeaderBytes).take_front(Size);
    if (Mapping.size() >= sizeof Empty &&
        !isReadable({Mapping.data(), Mapping.size()}))
      llvm::copy(Empty, Mapping.begin());
    At = llvm::alignTo(At + HeaderBytes + Size, Alignment);
  }
}

} // namespace impact
