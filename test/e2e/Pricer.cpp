// Rewrites a baseline so that each parse, step and test took a given time.
//
// usage: Pricer BASELINE PARSE STEP TEST

#include "clang-impact/Baseline/Baseline.h"

using namespace impact;

int main(int, char **Words) {
  llvm::ExitOnError Must;
  Baseline Base = Must(readBaseline(Words[1]));
  for (Product &Made : Base.Build.Products) {
    if (Made.ParseSeconds > 0)
      Made.ParseSeconds = std::stod(Words[2]);
    if (Made.Seconds > 0)
      Made.Seconds = std::stod(Words[3]);
  }
  for (RecordedTest &Test : Base.Tests)
    Test.Seconds = std::stod(Words[4]);
  Must(writeBaseline(Base, Words[1]));
}
