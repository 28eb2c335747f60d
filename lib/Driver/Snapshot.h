// The part of a baseline that describes the project rather than its tests.

#ifndef CLANG_IMPACT_LIB_DRIVER_SNAPSHOT_H
#define CLANG_IMPACT_LIB_DRIVER_SNAPSHOT_H

#include "Workspace.h"
#include "clang-impact/Baseline/Baseline.h"
#include "clang-impact/Diff/Change.h"

namespace impact {

/// A baseline without coverage or tests. \p Overlay is what \p Units were
/// parsed from in place of the disk.
Expected<Baseline> takeSnapshot(const Workspace &Space, Index Units,
                                const FileTexts &Overlay = {});

/// The index of the work tree, which has \p Units, with \p Undone undone.
Expected<Index> indexBefore(const Workspace &Space, const Index &Units,
                            const Change &Undone);

/// The snapshot of that version.
Expected<Baseline> snapshotBefore(const Workspace &Space, const Index &Units,
                                  const Change &Undone);

/// Notes what the generated files that units and tests read are made from.
void watchGenerators(const Workspace &Space, Baseline &Base);

/// Adds per-test coverage from --coverage or `import` to a snapshot.
Error addImportedTests(const Workspace &Space, Baseline &Base);

/// The baseline that is about to be replaced, if there is one.
Expected<std::optional<Baseline>> readEarlierBaseline(const Workspace &Space);

/// Fails if that baseline has a manual test which is not among \p Tests.
Error checkKeepsManualTests(const Workspace &Space,
                            ArrayRef<RecordedTest> Tests);

} // namespace impact

#endif
