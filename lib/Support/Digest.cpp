#include "clang-impact/Support/Digest.h"
#include "llvm/Support/xxhash.h"

namespace impact {

Digest digestOf(StringRef Bytes) { return llvm::xxh3_64bits(Bytes); }

Digest linkDigest(StringRef ProfileName) {
  constexpr StringRef Digits = "0123456789";
  Hasher Result;
  // An unnamed type is mangled as its name's length, "$_" and its number.
  for (size_t At; (At = ProfileName.find("$_")) != StringRef::npos;) {
    Result.add(ProfileName.take_front(At).rtrim(Digits));
    ProfileName = ProfileName.drop_front(At + 2).ltrim(Digits);
  }
  return Result.add(ProfileName).digest();
}

} // namespace impact
