// Rewrites a baseline so that every path and command in it is one file.
//
// usage: Forger BASELINE FILE

#include "clang-impact/Baseline/Baseline.h"

using namespace impact;

int main(int, char **Words) {
  llvm::ExitOnError Must;
  std::string Bait = Words[2];
  Baseline Base = Must(readBaseline(Words[1]));
  for (RecordedTest &Test : Base.Tests) {
    Test.Info.Program = Bait;
    Test.Modules.push_back(Bait);
    Test.Inputs = {{Bait}, {"/dev/zero"}};
    Test.Written = {Bait};
  }
  RecordedTest Extra{{Bait, Bait, Bait, Framework::None, Bait}};
  Base.Tests.push_back(Extra);
  for (Shared<UnitFacts> &U : Base.Units) {
    UnitFacts Forged = *U;
    Forged.Output = Forged.Compiler = Bait;
    U = std::make_shared<UnitFacts>(Forged);
  }
  for (const std::string &Path :
       {Bait, "<build>/../.." + Bait, std::string("<build>/planted")})
    Base.Texts[Path] = "forged";
  Base.Build.Arguments = {"-DCMAKE_C_COMPILER_LAUNCHER=" + Bait};
  Base.Build.Configure.push_back({Bait});
  Must(writeBaseline(Base, Words[1]));
}
