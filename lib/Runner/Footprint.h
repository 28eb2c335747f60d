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
  /// Written or served; a file that is only appended to does not count.
  std::set<Digest> Claimed;
  std::set<Digest> Used;
};

class Footprint {
public:
  Footprint(Places &Names, CounterDecoder &Decoder)
      : Names(&Names), Decoder(&Decoder) {}

  void add(const Access &Seen);
  void read(SharedLog &Log);
  /// Says why no call of its processes is heard.
  void setUntraced(StringRef Why);

  /// Whether it has done nothing that reaches beyond its own memory.
  bool isSelfContained() const;
  Trace trace() const;
  const Contacts &contacts() const { return Touched; }

private:
  void addCounters(StringRef Module, ArrayRef<uint64_t> Counters);
  void addChannel(const Access &Seen);
  void addPath(const Access &Seen);
  void addCommand(StringRef Program);
  bool isInOwnFolder(StringRef Path) const;

  Places *Names;
  CounterDecoder *Decoder;
  BlockSet Blocks;
  std::set<std::string> Modules, Loaded, Read, Listed, Probed, Written;
  std::set<std::string> Variables, Commands;
  /// What the test finds at these paths is its own work.
  std::set<std::string> Replaced;
  /// The files that were not there when it appended to them.
  std::set<std::string> Begun;
  /// The absolute paths of the folders and links that it made.
  std::set<std::string, std::less<>> Made;
  std::set<std::string> Served, Connected;
  Contacts Touched;
  bool Threaded = false;
  std::string Fault, Unseen;
};

} // namespace impact

#endif
