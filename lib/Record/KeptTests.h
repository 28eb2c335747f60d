// Takes the tests that are not recorded again from the earlier baseline.

#ifndef CLANG_IMPACT_LIB_RECORD_KEPTTESTS_H
#define CLANG_IMPACT_LIB_RECORD_KEPTTESTS_H

#include "clang-impact/Baseline/Excerpt.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Record/Recording.h"

namespace impact {

/// The tests that a recording keeps from the earlier baseline. A test whose
/// modules have all been read is carried to the new code. Any other runs only
/// unchanged programs, and stays as it is stored.
class KeptTests {
public:
  /// Reads as much more of the earlier baseline as the recording needs. Until
  /// then, the units of \p Request may lack their symbols.
  static Expected<KeptTests> open(const RecordingRequest &Request);

  /// The excerpt that the new baseline amends, or null if it is written whole.
  Excerpt *amended() const { return Amended; }
  /// Whether the units of a module may lack their symbols.
  bool isUnread(StringRef Module) const;
  /// Reads the shapes of \p Modules, and gives the unread ones what the earlier
  /// baseline knew of them.
  void completeModules(llvm::MutableArrayRef<Module> Modules) const;

  /// Adds the binaries that the carried tests load, whose blocks they need.
  Error addBinaries(CounterDecoder &Decoder, unsigned Jobs) const;
  /// Reads the modules that the tests of \p Results have come to load.
  Error readModulesOf(ArrayRef<TestResult> Results, ArrayRef<Module> Linked);
  /// Appends the kept tests to \p Base, which has its map and the new tests.
  void addTo(Baseline &Base) const;

private:
  explicit KeptTests(const RecordingRequest &Request) : Request(Request) {}
  const Omissions &omissions() const;
  Error readModules(llvm::StringSet<> Paths, ArrayRef<Module> Linked);

  const RecordingRequest &Request;
  Excerpt *Amended = nullptr;
};

} // namespace impact

#endif
