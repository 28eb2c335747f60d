// What Runner and the code inside test processes agree on. C and C++.
//
// All processes of a test share one sparse file in memory. It starts with a log
// of events, and goes on with the counters of each module of each process.
// Being shared, both outlive abort(), _exit(), exec() and SIGKILL.

#ifndef CLANG_IMPACT_RUNTIME_PROTOCOL_H
#define CLANG_IMPACT_RUNTIME_PROTOCOL_H

#include <stdint.h>

/// The name and the path of the shared file.
#define IMPACT_LOG_NAME "clang-impact"
#define IMPACT_LOG_VARIABLE "CLANG_IMPACT_LOG"
/// The id of the supervisor whose child is asked to be a fork server.
#define IMPACT_SERVE_VARIABLE "CLANG_IMPACT_SERVE"
/// The text that follows the supervisor's id if the server may fork inside
/// GoogleTest. The commands of such a server's children differ only in the
/// option below.
#define IMPACT_SERVE_LATE " late"
#define IMPACT_LATE_OPTION "--gtest_filter="

#define IMPACT_LOG_MAGIC UINT64_C(0x31676f6c74636170)

struct LogHeader {
  uint64_t Magic;
  /// The offsets in the file at which the next event and counters go.
  uint64_t EventsEnd, CountersEnd;
  /// Not zero if an event or a module's counters could not be stored.
  uint64_t Lost;
  /// Where the room for events ends, and that for counters.
  uint64_t LogSize, FileSize;
};

enum EventKind {
  /// The writer was killed half way.
  EventUnfinished,
  /// The text is the absolute path of the module.
  EventCounters,
  /// The text names a variable of the environment that was asked for.
  EventVariable,
  /// A child was made that shares its parent's counters.
  EventSharedCounters,
  /// The text is as for EventCounters. The first byte of the counters has a
  /// lock that belongs to an open file (F_OFD_SETLK), and so lasts just as long
  /// as a process has them mapped.
  EventLockedCounters,
};

/// The head of an event in the log, which a null-terminated text follows.
struct Event {
  /// The size of the event with its text, which is a multiple of 8.
  uint32_t Size;
  uint32_t Kind;
  /// Where in the file the counters of the event are, in bytes.
  uint64_t Offset, Length;
};

/// The socket between Runner and a supervisor, which a fork server shares.
/// Runner sends a 32-bit size and that many bytes of null-terminated words, and
/// hangs up to have every process killed.
///
/// A supervisor gets one request: the folder, the process group to join (0 for
/// a new one), the number of words in the command, those, and the environment.
/// Then comes a 32-bit size and that many bytes of a seccomp filter, if any.
/// A fork server gets any number of requests, each the words of a command. An
/// empty one has it run its own command and serve no more.
enum { ControlDescriptor = 3 };
/// Where a supervisor holds the shared file, if there is one.
enum { LogDescriptor = 4 };

/// A flag that means nothing to sendmsg(), and with which the seccomp filter
/// lets that call pass.
#define IMPACT_UNTRACED_MESSAGE MSG_CMSG_CLOEXEC

enum ReplyKind {
  ReplyServing,
  ReplyCannotStart,
  ReplyEnded,
  /// The first reply after a filter. It brings the descriptor of the filter's
  /// listener, or else an error number.
  ReplyTracing,
  ReplyServingLate,
};

struct Reply {
  int32_t Kind;
  /// The status that wait() gave, or else an error number.
  int32_t Status;
  /// Not zero if the test left a process running.
  int32_t Leftovers;
  uint64_t Nanoseconds;
};

#endif
