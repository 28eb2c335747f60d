// The reading end of the file that Runtime/Protocol.h describes.

#ifndef CLANG_IMPACT_LIB_RUNNER_SHAREDLOG_H
#define CLANG_IMPACT_LIB_RUNNER_SHAREDLOG_H

#include "Process.h"
#include "Protocol.h"

namespace impact {

class SharedLog {
public:
  using Visitor = function_ref<void(const Event &, StringRef Text)>;

  static Expected<std::unique_ptr<SharedLog>> create();
  SharedLog(const SharedLog &) = delete;
  ~SharedLog();

  /// Has a process and its descendants write to this log.
  void attach(Launch &What) const;
  /// Whether much has been added since the last sweep.
  bool isWorthSweeping() const;
  /// Visits the events that can no longer change, and gives their memory back.
  /// Processes may go on writing meanwhile.
  void sweep(Visitor Visit);
  /// Visits the other events since the mark, in order. Returns false if some
  /// were lost.
  bool read(Visitor Visit) const;
  /// Returns the counters that \p Where refers to, or none if they cannot be
  /// read. They are valid until the next call.
  ArrayRef<uint64_t> counters(const Event &Where);

  /// Marks the end of a fork server's start-up.
  void mark();
  /// Drops all since the mark, for the server's next child.
  void rewind();

private:
  SharedLog() = default;

  /// Visits the events that no sweep has come to, and returns the offset at
  /// which it stopped.
  uint64_t walk(Visitor Visit, bool StopsAtUnfinished) const;
  bool release(uint64_t Offset, uint64_t Length) const;
  void forgetSweeps();

  int File = -1;
  LogHeader *Header = nullptr;
  /// Tests can overwrite the header, so its sizes are kept here.
  uint64_t LogSize = 0;
  LogHeader Mark = {};
  /// Where the events begin that no sweep has come to.
  uint64_t Unswept = sizeof(LogHeader);
  /// The earlier events whose counters may still be in use.
  std::vector<std::pair<Event, std::string>> InUse;
  /// The LogHeader::CountersEnd from which the next sweep is worth its cost.
  uint64_t NextSweep = 0;
  std::vector<uint64_t> Buffer;
};

} // namespace impact

#endif
