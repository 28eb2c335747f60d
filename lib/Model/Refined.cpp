#include "clang-impact/Model/Refined.h"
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
  Result.Impact = Lambda * Result.Explicit + Result.Implicit;
  Result.Priority =
      Test.Value * Result.Impact / std::max(Test.cost(), LeastCost);
  return Result;
}

static void lower(ArrayRef<uint32_t> Indices, std::vector<double> &Values) {
  // Subnormal numbers are slow.
  constexpr double Least = 1e-100;
  for (uint32_t Index : Indices)
    Values[Index] = Values[Index] < Least ? 0 : Values[Index] / 4;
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
  size_t Allowance = 20'000 + 10 * Tests.size();
  std::vector<size_t> Order;
  while (!Waiting.empty()) {
    size_t Test = std::get<size_t>(Waiting.top());
    Waiting.pop();
    if (Allowance > 0 && !Waiting.empty()) {
      --Allowance;
      if (Key Now = KeyOf(Test); Waiting.top() < Now) {
        Waiting.push(Now);
        continue;
      }
      lower(Met[Test].Places, Change.Places);
      lower(Met[Test].Blocks, Change.Blocks);
    }
    Order.push_back(Test);
  }
  return Order;
}

} // namespace impact
