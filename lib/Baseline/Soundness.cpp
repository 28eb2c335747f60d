#include "Soundness.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

namespace impact {

bool isSound(const Function &F, size_t FileCount, BlockId BlockCount) {
  return !F.Blocks.empty() && F.FirstBlock + F.Blocks.size() <= BlockCount &&
         llvm::all_of(F.Regions, [&](const Region &R) {
           return R.File < FileCount && R.Block < F.Blocks.size();
         });
}

bool isSound(const CoverageMap &Map) {
  BlockId Next = 0;
  for (const Function &F : Map.Functions) {
    if (F.FirstBlock != Next || !isSound(F, Map.Files.size(), Map.blockCount()))
      return false;
    Next += F.Blocks.size();
  }
  return true;
}

bool isSound(const BlockBits &Blocks, BlockId BlockCount) {
  uint64_t Next = 0;
  for (auto [Number, Bits] : Blocks.Words) {
    uint64_t First = uint64_t(Number) * BlockBits::Width;
    if (std::exchange(Next, First + 1) > First ||
        First + std::bit_width(Bits) > BlockCount)
      return false;
  }
  return true;
}

static bool isKnown(Verdict Result) {
  switch (Result) {
  case Verdict::Unknown:
  case Verdict::Passed:
  case Verdict::Failed:
  case Verdict::TimedOut:
  case Verdict::Flaky:
  case Verdict::Skipped:
  case Verdict::NotRun:
    return true;
  }
  return false;
}

static bool isKnown(Framework Kind) {
  switch (Kind) {
  case Framework::None:
  case Framework::GoogleTest:
  case Framework::Catch2:
  case Framework::Catch3:
  case Framework::Doctest:
  case Framework::BoostTest:
  case Framework::Pytest:
  case Framework::Unittest:
  case Framework::Lit:
  case Framework::Harness:
    return true;
  }
  return false;
}

static bool isKnown(FileState::Kind What) {
  switch (What) {
  case FileState::Kind::Bytes:
  case FileState::Kind::Listing:
  case FileState::Kind::Presence:
  case FileState::Kind::Origin:
  case FileState::Kind::Variable:
  case FileState::Kind::Command:
  case FileState::Kind::Revision:
  case FileState::Kind::Existence:
    return true;
  }
  return false;
}

bool isSound(const RecordedTest &Test) {
  double Seconds = Test.Seconds.value_or(0);
  return std::isfinite(Seconds) && Seconds >= 0 && isKnown(Test.Result) &&
         isKnown(Test.Info.Kind) &&
         llvm::all_of(Test.Inputs,
                      [](const FileState &File) { return isKnown(File.What); });
}

Error checkAgreement(bool Agree) {
  return Agree ? Error::success() : makeError("its parts do not agree");
}

} // namespace impact
