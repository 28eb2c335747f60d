// The options of a command that compares, checked and read.

#ifndef CLANG_IMPACT_LIB_DRIVER_QUERY_H
#define CLANG_IMPACT_LIB_DRIVER_QUERY_H

#include "Workspace.h"
#include "clang-impact/Rank/Budget.h"

namespace impact {

struct Query {
  Workspace Space;
  ModelKind Model = ModelKind::Refined;
  /// The model's lambda. No value stands for `auto`.
  std::optional<double> Lambda;
  std::optional<Budget> Allowance;
  Catalog Known;
  /// The change that --diff or --base names.
  std::optional<Change> Named;
};

Expected<Query> readQuery(Workspace Space);

/// Opens the workspace of \p Given, and reads the query from it.
Expected<Query> readQuery(const Options &Given, Console &Log);

} // namespace impact

#endif
