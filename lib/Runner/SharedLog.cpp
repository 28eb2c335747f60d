#include "SharedLog.h"
#include "llvm/Support/Errno.h"
#include <bit>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace impact {

Expected<std::unique_ptr<SharedLog>> SharedLog::create() {
  std::unique_ptr<SharedLog> Log(new SharedLog);
  // The file is sparse, but its size counts for `ulimit -f`.
  rlimit Limit = {};
  getrlimit(RLIMIT_FSIZE, &Limit);
  uint64_t FileSize = std::min<uint64_t>(Limit.rlim_cur, 64ULL << 30);
  Log->LogSize =
      std::clamp<uint64_t>(std::bit_floor(FileSize / 4), 256 << 10, 64 << 20);
  Log->Mark = {IMPACT_LOG_MAGIC, sizeof(LogHeader), Log->LogSize, 0,
               Log->LogSize,     FileSize};
  // With no name on disk, it is gone however we end.
  Log->File = memfd_create(IMPACT_LOG_NAME, MFD_CLOEXEC);
  void *Mapped = Log->File < 0 || FileSize < Log->LogSize ||
                         ftruncate(Log->File, FileSize) != 0
                     ? MAP_FAILED
                     : mmap(nullptr, Log->LogSize, PROT_READ | PROT_WRITE,
                            MAP_SHARED, Log->File, 0);
  if (Mapped == MAP_FAILED)
    return makeError("cannot set up shared memory for recording: " +
                     llvm::sys::StrError() + "; check `ulimit -a`");
  Log->Header = new (Mapped) LogHeader(Log->Mark);
  return Log;
}

SharedLog::~SharedLog() {
  if (Header)
    munmap(Header, LogSize);
  close(File);
}

void SharedLog::attach(Launch &What) const {
  What.Log = File;
  What.Variables[IMPACT_LOG_VARIABLE] =
      ("/proc/" + Twine(getpid()) + "/fd/" + Twine(File)).str();
}

bool SharedLog::read(function_ref<void(const Event &, StringRef)> Visit) const {
  // A test that runs wild may have written anything here.
  uint64_t End = std::min(Header->EventsEnd, LogSize);
  uint64_t At = Mark.EventsEnd;
  while (At + sizeof(Event) < End) {
    const char *Bytes = reinterpret_cast<const char *>(Header) + At;
    Event Next = *reinterpret_cast<const Event *>(Bytes);
    if (Next.Size <= sizeof Next || Next.Size % 8 != 0 || At + Next.Size > End)
      return false;
    const char *Text = Bytes + sizeof Next;
    Visit(Next, StringRef(Text, strnlen(Text, Next.Size - sizeof Next)));
    At += Next.Size;
  }
  return At == End && !Header->Lost;
}

ArrayRef<uint64_t> SharedLog::counters(const Event &Where) {
  Buffer.resize(Where.Length < (1U << 31) ? Where.Length / sizeof(uint64_t)
                                          : 0);
  ssize_t Size = Buffer.size() * sizeof(uint64_t);
  if (pread(File, Buffer.data(), Size, Where.Offset) != Size)
    return {};
  return Buffer;
}

void SharedLog::rewind() {
  uint64_t End = std::min(Header->EventsEnd, LogSize);
  if (End > Mark.EventsEnd)
    memset(reinterpret_cast<char *>(Header) + Mark.EventsEnd, 0,
           End - Mark.EventsEnd);
  *Header = Mark;
}

} // namespace impact
