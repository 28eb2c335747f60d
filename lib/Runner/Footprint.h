// From the log and the counters of a test's processes to its trace.

#ifndef CLANG_IMPACT_LIB_RUNNER_FOOTPRINT_H
#define CLANG_IMPACT_LIB_RUNNER_FOOTPRINT_H

#include "Process.h"
#include "Protocol.h"
#include "clang-impact/Runner/Outcome.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/ADT/StringMap.h"
#include <set>

namespace impact {

class CounterDecoder;

/// The reading end of the file that Runtime/Protocol.h describes.
class SharedLog {
public:
  static Expected<std::unique_ptr<SharedLog>> create();
  SharedLog(const SharedLog &) = delete;
  ~SharedLog();

  /// Has a process and its descendants write to this log.
  void attach(Environment &Variables, StringRef ResourceFolder);
  /// Visits the events since the mark. False if some were lost.
  bool read(function_ref<void(const Event &, StringRef Text)> Visit) const;
  /// Valid until the next call; empty if they cannot be read.
  ArrayRef<uint64_t> counters(const Event &Where);

  /// Marks the end of a fork server's start-up.
  void mark() { Mark = *Header; }
  /// Drops all since the mark, for the server's next child.
  void rewind();

private:
  SharedLog() = default;

  int File = -1, Tracer = -1;
  LogHeader *Header = nullptr;
  LogHeader Mark = {IMPACT_LOG_MAGIC, sizeof(LogHeader), IMPACT_LOG_SIZE, 0};
  std::vector<uint64_t> Buffer;
};

/// Remembers where paths are, since tests use the same ones over and over.
class PathCache {
public:
  explicit PathCache(const Roots &Paths) : Paths(Paths) {}
  /// The portable path; absolute only if it does not lead into the roots.
  const std::string &portable(StringRef Path);
  const std::string &identity(StringRef Path);
  const Roots &roots() const { return Paths; }

private:
  const Roots &Paths;
  llvm::StringMap<std::string> Portable, Identities;
};

/// The files and channels, anywhere, by which tests can get in each other's
/// way.
struct Contacts {
  /// Written or served; a file that is only appended to does not count.
  std::set<Digest> Claimed;
  std::set<Digest> Used;
};

class Footprint {
public:
  Footprint(PathCache &Paths, CounterDecoder &Decoder)
      : Paths(&Paths), Decoder(&Decoder) {}

  /// Runner has started \p Program, which must then be seen to start.
  void expect(StringRef Program);
  void read(SharedLog &Log);

  Trace trace() const;
  const Contacts &contacts() const { return Touched; }

private:
  void addCounters(StringRef Module, ArrayRef<uint64_t> Counters);
  void addPath(EventKind Kind, StringRef Path);
  void addTree(EventKind Kind, StringRef Path);
  std::string whyIncomplete() const;

  PathCache *Paths;
  CounterDecoder *Decoder;
  BlockSet Blocks;
  std::set<std::string> Modules, Loaded, Read, Listed, Probed, Written;
  /// What the test finds at these paths is its own work.
  std::set<std::string> Replaced;
  std::set<std::string> Served, Connected;
  /// For each program, its launches less its starts.
  std::map<std::string, int> Unseen;
  Contacts Touched;
  bool WroteOutside = false, Threaded = false;
  std::string Fault;
};

} // namespace impact

#endif
