#include "clang-impact/Model/Model.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {

static double ratio(size_t Part, size_t Whole) {
  return Whole ? static_cast<double>(Part) / static_cast<double>(Whole) : 0;
}

double couplingFactor(const ClassGraph &Graph, ArrayRef<ClassId> Classes) {
  size_t Actual = 0, Possible = 0;
  for (ClassId Class : Classes) {
    Actual += Graph.supplierCount(Class);
    Possible += Graph.size() - 1 - Graph.descendents(Class).size();
  }
  return ratio(Actual, Possible);
}

double extent(ChangeSize Size) { return ratio(Size.Changed, Size.All); }

Levels withPriority(Levels Level, const Measures &Test, double Lambda,
                    double LeastCost) {
  Level.Impact = Lambda * Level.Explicit + Level.Implicit;
  Level.Priority = Test.Value * Level.Impact / std::max(Test.cost(), LeastCost);
  return Level;
}

Levels paperLevels(const Measures &Test, ChangeSize Size,
                   const ClassGraph &Graph, double Lambda) {
  constexpr double LeastCost = 0.001;
  Levels Result;
  Result.Explicit =
      ratio(Test.ExecutedAndChanged,
            Test.Executed + Size.Changed - Test.ExecutedAndChanged);
  Result.Cof = couplingFactor(Graph, Test.Classes);
  Result.Implicit = (1 + Result.Cof) * extent(Size);
  return withPriority(Result, Test, Lambda, LeastCost);
}

double autoLambda(ArrayRef<Measures> Tests, ChangeSize Size,
                  const ClassGraph &Graph) {
  constexpr double Weight = 10;
  double Explicit = 0, Implicit = 0;
  for (const Measures &Test : Tests) {
    Levels Of = paperLevels(Test, Size, Graph, 0);
    Explicit += Of.Explicit;
    Implicit += Of.Implicit;
  }
  return Explicit > 0 ? Weight * Implicit / Explicit : Weight;
}

double assumedRunCost(std::vector<double> Known) {
  if (Known.empty())
    return 1;
  llvm::sort(Known);
  return (Known[(Known.size() - 1) / 2] + Known[Known.size() / 2]) / 2;
}

} // namespace impact
