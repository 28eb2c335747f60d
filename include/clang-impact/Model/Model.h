// The formulas of the impact model; docs/model.md states them.

#ifndef CLANG_IMPACT_MODEL_MODEL_H
#define CLANG_IMPACT_MODEL_MODEL_H

#include "clang-impact/Graph/ClassGraph.h"

namespace impact {

enum class ModelKind : uint8_t { Paper, Refined };

/// The sizes of LD and of L ∪ LD.
struct ChangeSize {
  size_t Changed = 0, All = 0;
};

/// What the model needs to know of a test or a feature.
struct Measures {
  /// The sizes of Li and of Li ∩ LD. The first matters only if the second is
  /// not 0.
  size_t Executed = 0, ExecutedAndChanged = 0;
  /// CSi: the classes with a member function that holds a line of Li.
  ClassSet Classes;
  double Value = 1;
  /// The costs of running and of maintaining the test, in seconds.
  double RunCost = 1, MaintenanceCost = 0;

  double cost() const { return RunCost + MaintenanceCost; }
};

struct Levels {
  /// The explicit level, before λ is applied.
  double Explicit = 0;
  double Cof = 0, Implicit = 0, Impact = 0, Priority = 0;
};

/// Returns the coupling factor of \p Classes, by formula 3. Over all classes it
/// is the project's.
double couplingFactor(const ClassGraph &Graph, ArrayRef<ClassId> Classes);

/// Returns the extent of a change, by formula 4: the share of the lines that
/// changed.
double extent(ChangeSize Size);

/// The λ that makes the mean explicit level ten times the mean implicit one.
double autoLambda(ArrayRef<Measures> Tests, ChangeSize Size,
                  const ClassGraph &Graph);

/// Returns \p Level with its impact and priority, which formulas 5 and 1 give
/// from its explicit and implicit level. The cost that divides is at least
/// \p LeastCost.
Levels withPriority(Levels Level, const Measures &Test, double Lambda,
                    double LeastCost);

/// Returns the levels of \p Test under the paper's model, by formulas 1 to 5.
Levels paperLevels(const Measures &Test, ChangeSize Size,
                   const ClassGraph &Graph, double Lambda);

/// The run cost of a test that has none: the median of \p Known, else 1 s.
double assumedRunCost(std::vector<double> Known);

} // namespace impact

#endif
