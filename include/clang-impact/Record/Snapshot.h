// The part of a baseline that describes the project rather than its tests.

#ifndef CLANG_IMPACT_RECORD_SNAPSHOT_H
#define CLANG_IMPACT_RECORD_SNAPSHOT_H

#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Coverage/Import.h"
#include "clang-impact/Diff/Change.h"
#include "clang-impact/Record/Checkout.h"

namespace impact {

/// Returns a baseline of the work tree without coverage or tests. \p Overlay is
/// what \p Units were parsed from in place of the disk.
Expected<Baseline> takeSnapshot(const Checkout &Space, Index Units,
                                const FileTexts &Overlay = {});

/// Returns the index of the version before the change \p Undone. \p Units are
/// those of the work tree.
Expected<Index> indexBefore(const Checkout &Space, const Index &Units,
                            const Change &Undone);

/// Returns the snapshot of the version before the change \p Undone.
Expected<Baseline> snapshotBefore(const Checkout &Space, const Index &Units,
                                  const Change &Undone);

/// Adds per-test coverage from --coverage or `import` to a snapshot.
Error addImportedTests(const Checkout &Space, const ImportRequest &Request,
                       Baseline &Base);

} // namespace impact

#endif
