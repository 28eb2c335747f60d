#include "Snippets.h"

using namespace impact;

static uint64_t frameOf(const std::string &Body) {
  Shared<UnitFacts> U = indexSnippet(
      "struct Big { char Bytes[1000]; }; Big make(); void take(Big);"
      "void look(const Big &); extern Big Global; Big f(int A) { if (A) { " +
      Body + " } return make(); }");
  return U->Symbols.front()->FrameBytes;
}

TEST(Frames, EachObjectCountsOnce) {
  for (const char *Body :
       {"char Text[1000];", "Big B = make();", "Big B{};", "make();",
        "take(Global);", "take(make());", "look(make());", "look(Big{});",
        "A = make().Bytes[0];", "Big B = A > 1 ? make() : Global;"})
    EXPECT_EQ(frameOf(Body), 1000U) << Body;
}

TEST(Frames, WhatLiesElsewhereDoesNotCount) {
  for (const char *Body : {"static Big B;", "look(Global);", "new Big();",
                           "A = sizeof make();", "return Global;"})
    EXPECT_EQ(frameOf(Body), 0U) << Body;
  EXPECT_EQ(frameOf("[] { Big B; }();"), 1U);
}
