// The units whose facts are in doubt, and which of them to parse.

#ifndef CLANG_IMPACT_LIB_DRIVER_INQUIRY_H
#define CLANG_IMPACT_LIB_DRIVER_INQUIRY_H

#include "Versions.h"
#include "clang-impact/Record/ParseScales.h"
#include <atomic>

namespace impact {

/// Decides which of the units in doubt to parse, and parses them. It can do so
/// in the background, since it then reads nothing that the job may alter.
class Inquiry {
public:
  /// \p Built is the closure of the targets that are up to date.
  Inquiry(const Workspace &Space, const Versions &Both,
          std::unique_ptr<GradualIndex> Opened, const Backlog &Due,
          TargetSet Built);

  GradualIndex &units() { return *Units; }
  /// Returns the units that have been neither parsed nor passed over.
  std::vector<size_t> open() const;
  /// Returns the seconds that it takes to parse all of \p Some.
  double costOf(ArrayRef<size_t> Some) const { return Scales.costOf(Some); }
  /// Returns the seconds for those of \p Some that could save more than they
  /// cost.
  double likelyCostOf(ArrayRef<size_t> Some) const {
    return costOf(Scales.worth(1, Some));
  }

  /// Notes that the selected tests will run, and that \p Goals will be built.
  void setSure(const Selection &Planned, const TargetSet &Goals);
  /// Returns those of \p Open that could save several times their cost. It
  /// returns none if all could, and none after the first call.
  std::vector<size_t> takeClearlyWorthIt(ArrayRef<size_t> Open);
  /// Parses those of \p Some that are still open and worth it. It stops early
  /// if it has news.
  void parseWhereItPays(ArrayRef<size_t> Some, bool InBackground = false);
  /// Whether a parse has found a change since the last call, and selecting
  /// again may spare more parses than it costs.
  bool takeNews() { return std::exchange(HasNews, false); }
  /// Whether \p Seconds of parsing are enough to justify a selection.
  bool isWorthALook(double Seconds) const { return Seconds > LookThreshold; }
  /// Makes a parse in the background leave open the units that it has not
  /// begun.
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
  bool HasTakenClear = false, HasNews = true;
  /// The seconds of parsing that justify a selection, and those that a parse
  /// must spare to count as news. The latter doubles each time, so that
  /// selections stay few.
  double LookThreshold, NewsThreshold = LookThreshold;
  std::atomic<bool> IsInterrupted = false;
};

} // namespace impact

#endif
