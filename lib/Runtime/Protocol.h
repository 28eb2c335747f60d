// What Runner and the code inside test processes agree on. C and C++.
//
// All processes of a test share one sparse file in memory. It starts with a log
// of events, and goes on with the counters of each module of each process.
// Being shared, both outlive abort(), _exit(), exec() and SIGKILL.

#ifndef CLANG_IMPACT_RUNTIME_PROTOCOL_H
#define CLANG_IMPACT_RUNTIME_PROTOCOL_H

#include <stdint.h>

/// The path of the shared file.
#define IMPACT_LOG_VARIABLE "CLANG_IMPACT_LOG"
/// The id of the supervisor whose child is asked to be a fork server.
#define IMPACT_SERVE_VARIABLE "CLANG_IMPACT_SERVE"

#define IMPACT_LOG_MAGIC UINT64_C(0x31676f6c74636170)
#define IMPACT_LOG_SIZE (UINT64_C(64) << 20)
#define IMPACT_FILE_SIZE (UINT64_C(64) << 30)

struct LogHeader {
  uint64_t Magic;
  /// The offsets in the file at which the next event and counters go.
  uint64_t EventsEnd, CountersEnd;
  /// Not zero if an event or a module's counters could not be stored.
  uint64_t Lost;
};

enum EventKind {
  /// The writer was killed half way.
  EventUnfinished,
  // The text of these is an absolute path.
  EventCounters,
  EventLoad,
  EventRead,
  /// Everything below a folder may have been read.
  EventReadTree,
  EventList,
  EventListTree,
  EventProbe,
  /// Nothing of what was there before is left.
  EventReplace,
  EventChange,
  EventAppend,
  // The text of these names a socket, a FIFO or shared memory.
  EventServe,
  EventConnect,
  /// It could not be served, because another process does so.
  EventOccupied,
  // The text of these is the file name of a program.
  EventLaunch,
  EventLaunchFailed,
  EventStart,
  /// A second thread, or a process that shares its parent's counters.
  EventThread,
  /// The text says why the process cannot be traced in full.
  EventOpaque,
};

/// Followed by a null-terminated text.
struct Event {
  /// With the text; a multiple of 8.
  uint32_t Size;
  uint32_t Kind;
  /// Where in the file the counters of an EventCounters are, in bytes.
  uint64_t Offset, Length;
};

/// The socket between Runner and a supervisor, which a fork server shares.
/// Runner sends a 32-bit size and that many bytes of null-terminated words, and
/// hangs up to have every process killed.
///
/// A supervisor gets one request: the folder, the process group to join (0 for
/// a new one), the number of words in the command, those, and the environment.
/// A fork server gets any number, each the words of a command.
enum { ControlDescriptor = 3 };

enum ReplyKind { ReplyServing, ReplyCannotStart, ReplyEnded };

struct Reply {
  int32_t Kind;
  /// As from wait(), or for ReplyCannotStart the error number.
  int32_t Status;
  /// Not zero if the test left a process running.
  int32_t Leftovers;
  uint64_t Nanoseconds;
};

#endif
