// The reading end of the file that Runtime/Protocol.h describes.

#ifndef CLANG_IMPACT_LIB_RUNNER_SHAREDLOG_H
#define CLANG_IMPACT_LIB_RUNNER_SHAREDLOG_H

#include "Process.h"
#include "Protocol.h"

namespace impact {

class SharedLog {
public:
  static Expected<std::unique_ptr<SharedLog>> create();
  SharedLog(const SharedLog &) = delete;
  ~SharedLog();

  /// Has a process and its descendants write to this log.
  void attach(Launch &What) const;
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

  int File = -1;
  LogHeader *Header = nullptr;
  /// Tests can overwrite the header, so its sizes are kept here.
  uint64_t LogSize = 0;
  LogHeader Mark = {};
  std::vector<uint64_t> Buffer;
};

} // namespace impact

#endif
