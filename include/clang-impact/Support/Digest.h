// 64-bit digests that are the same on every machine and in every release.

#ifndef CLANG_IMPACT_SUPPORT_DIGEST_H
#define CLANG_IMPACT_SUPPORT_DIGEST_H

#include "clang-impact/Support/LLVM.h"
#include <cstdint>

namespace impact {

using Digest = uint64_t;

Digest digestOf(StringRef Bytes);

/// The digest of a sequence of numbers and strings.
class Hasher {
public:
  Hasher &add(uint64_t Value) {
    // The finaliser of SplitMix64: a bijection, so that two sequences that
    // differ in one element never collide.
    State = (State ^ Value) + 0x9e3779b97f4a7c15;
    State = (State ^ (State >> 30)) * 0xbf58476d1ce4e5b9;
    State = (State ^ (State >> 27)) * 0x94d049bb133111eb;
    State ^= State >> 31;
    return *this;
  }
  Hasher &add(StringRef Text) { return add(digestOf(Text)); }
  Digest digest() const { return State; }

private:
  uint64_t State = 0;
};

/// Joins a function of the coverage mapping to its symbol in the index.
/// \p ProfileName is the mangled name, after "file.cpp:" if it is local to a
/// unit. Code generation numbers unnamed types (`$_0`) in an order that a parse
/// cannot predict, so the digest leaves those numbers out.
Digest linkDigest(StringRef ProfileName);

} // namespace impact

#endif
