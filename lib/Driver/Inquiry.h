// The units whose facts are in doubt, and which of them to parse.

#ifndef CLANG_IMPACT_LIB_DRIVER_INQUIRY_H
#define CLANG_IMPACT_LIB_DRIVER_INQUIRY_H

#include "Versions.h"
#include "clang-impact/Record/ParseScales.h"
#include <atomic>

namespace impact {

/// While it parses, it reads nothing of the job that the job may alter.
class Inquiry {
public:
  /// \p Built is the closure of the targets that are up to date.
  Inquiry(const Workspace &Space, const Versions &Both, const Backlog &Due,
          TargetSet Built);

  GradualIndex &units() { return *Units; }
  /// The units that have been neither parsed nor passed over.
  std::vector<size_t> open() const;
  /// In seconds: of all, and of those that could save more than they cost.
  double costOf(ArrayRef<size_t> Some) const { return Scales.costOf(Some); }
  double likelyCostOf(ArrayRef<size_t> Some) const {
    return costOf(Scales.worth(1, Some));
  }

  /// Notes that the selected tests will run, and that \p Goals will be built.
  void setSure(const Selection &Planned, const TargetSet &Goals);
  /// The first time, those of \p Open that could save several times their cost,
  /// unless all could. Later none.
  std::vector<size_t> takeClearlyWorthIt(ArrayRef<size_t> Open);
  /// It leaves out those that are no longer open.
  void parseWhereItPays(ArrayRef<size_t> Some, bool InBackground = false);
  /// Has a parse in the background leave open what it has not begun.
  void interrupt() { IsInterrupted = true; }

private:
  bool willBeCompiled(size_t Unit) const;

  const TargetGraph &Graph;
  /// Whether the build gives the facts of what it compiles.
  bool HasPlugin;
  TargetSet Built, Sure;
  std::unique_ptr<GradualIndex> Units;
  ParseScales Scales;
  llvm::DenseSet<size_t> PassedOver;
  bool HasTakenClear = false;
  std::atomic<bool> IsInterrupted = false;
};

} // namespace impact

#endif
