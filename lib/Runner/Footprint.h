// From the system calls, the log and the counters of a test's processes to its
// trace.

#ifndef CLANG_IMPACT_LIB_RUNNER_FOOTPRINT_H
#define CLANG_IMPACT_LIB_RUNNER_FOOTPRINT_H

#include "SharedLog.h"
#include "clang-impact/Runner/Outcome.h"
#include "clang-impact/Support/Places.h"
#include <set>

namespace impact {

class CounterDecoder;

/// The files and channels, anywhere, by which tests can get in each other's
/// way.
struct Contacts {
  /// What the test wrote or served. A file that is only appended to does not
  /// count.
  std::set<Digest> Claimed;
  std::set<Digest> Used;
};

class Footprint {
public:
  /// Makes an empty footprint. \p OnlySearches is Launch::OnlySearches.
  Footprint(Places &Names, CounterDecoder &Decoder, bool OnlySearches)
      : Names(&Names), Decoder(&Decoder), FirstOnlySearches(OnlySearches) {}

  void add(const Access &Seen);
  /// Takes from \p Log what can no longer change.
  void sweep(SharedLog &Log);
  /// Reads the rest of \p Log, less the first counters of the module \p Except.
  void read(SharedLog &Log, StringRef Except = "");
  /// Notes \p Why no call of the test's processes is heard.
  void setUntraced(StringRef Why);

  /// Whether the test has done nothing that reaches beyond its own memory.
  bool isSelfContained() const;
  Trace trace() const;
  const Contacts &contacts() const { return Touched; }

private:
  void addCounters(StringRef Module, ArrayRef<uint64_t> Counters);
  void addEvent(const Event &Next, StringRef Text, SharedLog &Log);
  void addChannel(const Access &Seen);
  void addPath(const Access &Seen);
  void addCommand(StringRef Program);
  bool isInOwnFolder(StringRef Path) const;
  bool isPartOfSearch(const Access &Seen);

  Places *Names;
  CounterDecoder *Decoder;
  bool FirstOnlySearches;
  /// The threads that search folders for cases. Such a runner looks at each
  /// file in them, and does not depend on their content for that.
  std::set<pid_t> Searchers;
  pid_t First = 0;
  std::set<std::string> Sighted;
  BlockSet Blocks;
  std::set<std::string> Modules, Loaded, Read, Listed, Probed, Written;
  std::set<std::string> Variables, Commands;
  /// The paths at which the test finds only its own work.
  std::set<std::string> Replaced;
  /// The files that were not there when the test appended to them.
  std::set<std::string> Begun;
  /// The absolute paths of the folders and links that the test made.
  std::set<std::string, std::less<>> Made;
  std::set<std::string> Served, Connected;
  Contacts Touched;
  bool Threaded = false;
  std::string Fault, Unseen;
};

} // namespace impact

#endif
