#include "clang-impact/Model/Refined.h"
#include "llvm/ADT/STLExtras.h"
#include <queue>

namespace impact {

static double sumOf(ArrayRef<uint32_t> Indices, ArrayRef<double> Values) {
  double Sum = 0;
  for (uint32_t Index : Indices)
    Sum += Values[Index];
  return Sum;
}

Levels refinedLevels(const Measures &Test, const Contact &Met,
                     const Weights &Change, double Lambda) {
  constexpr double LeastCost = 0.0001;
  Levels Result;
  Result.Explicit = Met.Suspect ? 1 : sumOf(Met.Places, Change.Places);
  Result.Implicit = Met.Suspect ? 1 : sumOf(Met.Blocks, Change.Blocks);
  return withPriority(Result, Test, Lambda, LeastCost);
}

/// Leaves each weight at its first value over (1 + k)^3, once k tests have met
/// it.
static void lower(ArrayRef<uint32_t> Indices, std::vector<double> &Values,
                  std::vector<uint32_t> &Meetings) {
  for (uint32_t Index : Indices) {
    double K = ++Meetings[Index], Step = K / (1 + K);
    Values[Index] *= Step * Step * Step;
  }
}

std::vector<size_t> spread(ArrayRef<const Measures *> Tests,
                           ArrayRef<Contact> Met, Weights Change,
                           double Lambda) {
  // Of equal priorities the quicker comes first, and then the earlier.
  using Key = std::tuple<double, double, size_t>;
  auto KeyOf = [&](size_t Test) {
    return Key(-refinedLevels(*Tests[Test], Met[Test], Change, Lambda).Priority,
               Tests[Test]->RunCost, Test);
  };
  std::priority_queue<Key, std::vector<Key>, std::greater<>> Waiting;
  for (size_t Test = 0; Test < Tests.size(); ++Test)
    Waiting.push(KeyOf(Test));

  // Priorities only fall, so one is worked out again only when it is on top.
  // Tests that are alike make that quadratic, hence the allowance.
  size_t Allowance = 50'000 + 10 * Tests.size();
  std::vector<uint32_t> AtPlaces(Change.Places.size()),
      AtBlocks(Change.Blocks.size());
  std::vector<size_t> Order;
  std::vector<Key> Rest;
  while (!Waiting.empty()) {
    size_t Test = std::get<size_t>(Waiting.top());
    Waiting.pop();
    Key Now = KeyOf(Test);
    if (Allowance == 0) {
      Rest.push_back(Now);
      continue;
    }
    --Allowance;
    if (!Waiting.empty() && Waiting.top() < Now) {
      Waiting.push(Now);
      continue;
    }
    Order.push_back(Test);
    lower(Met[Test].Places, Change.Places, AtPlaces);
    lower(Met[Test].Blocks, Change.Blocks, AtBlocks);
  }
  llvm::sort(Rest);
  for (const Key &Each : Rest)
    Order.push_back(std::get<size_t>(Each));
  return Order;
}

} // namespace impact
