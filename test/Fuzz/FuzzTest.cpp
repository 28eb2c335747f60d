// The fuzz targets, on inputs that are the same in every run.

#include "Targets.h"
#include "Testing.h"
#include <random>

using namespace impact;

/// Cuts, repeats or alters a part of \p Text.
static void mutate(std::string &Text, std::mt19937 &Random) {
  size_t At = Random() % (Text.size() + 1), Length = Random() % 12;
  switch (Random() % 3) {
  case 0:
    Text.erase(At, Length);
    break;
  case 1:
    Text.insert(Random() % (Text.size() + 1), Text.substr(At, Length));
    break;
  default:
    Text.replace(At, 1, 1, static_cast<char>(Random()));
  }
}

TEST(Fuzz, SeedsAreTakenAndTheirMutantsDoNoHarm) {
  for (const FuzzTarget &Target : fuzzTargets())
    for (const std::string &Seed : Target.Seeds) {
      EXPECT_TRUE(Target.Run(Seed)) << Seed;
      std::mt19937 Random(1);
      for (int Round = 0; Round < 1000; ++Round) {
        std::string Input = Seed;
        for (int Edits = 1 + Round % 4; Edits > 0; --Edits)
          mutate(Input, Random);
        ASSERT_NO_THROW(Target.Run(Input)) << testing::PrintToString(Input);
      }
    }
}

TEST(Fuzz, WhatTheFuzzersFoundDoesNoHarm) {
  const std::pair<StringRef, std::string> Found[] = {
      {"diff", "--- a/gone\n+++ //name\n@@ -1 +0,0 @@\n-1\n"},
      {"baseline", std::string(64, '\x81')},
  };
  for (const auto &[Name, Input] : Found)
    for (const FuzzTarget &Target : fuzzTargets())
      if (Target.Name == Name)
        EXPECT_NO_THROW(Target.Run(Input)) << Input;
}
