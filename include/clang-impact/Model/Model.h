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
  /// CSi.
  ClassSet Classes;
  double Value = 1;
  /// In seconds.
  double RunCost = 1, MaintenanceCost = 0;

  double cost() const { return RunCost + MaintenanceCost; }
};

struct Levels {
  /// Before λ is applied.
  double Explicit = 0;
  double Cof = 0, Implicit = 0, Impact = 0, Priority = 0;
};

/// Formula 3. Over all classes it is the project's coupling factor.
double couplingFactor(const ClassGraph &Graph, ArrayRef<ClassId> Classes);

/// Formula 4.
double extent(ChangeSize Size);

/// The λ that makes the mean explicit level ten times the mean implicit one.
double autoLambda(ArrayRef<Measures> Tests, ChangeSize Size,
                  const ClassGraph &Graph);

/// Formulas 5 and 1, from the explicit and the implicit level of \p Level. The
/// divisor is at least \p LeastCost.
Levels withPriority(Levels Level, const Measures &Test, double Lambda,
                    double LeastCost);

/// Formulas 1 to 5.
Levels paperLevels(const Measures &Test, ChangeSize Size,
                   const ClassGraph &Graph, double Lambda);

/// The run cost of a test that has none: the median of \p Known, else 1 s.
double assumedRunCost(std::vector<double> Known);

} // namespace impact

#endif
