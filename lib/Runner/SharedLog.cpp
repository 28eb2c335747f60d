#include "SharedLog.h"
#include "llvm/Support/Errno.h"
#include <sys/mman.h>
#include <unistd.h>

namespace impact {

Expected<std::unique_ptr<SharedLog>> SharedLog::create() {
  std::unique_ptr<SharedLog> Log(new SharedLog);
  // With no name on disk, it is gone however we end.
  Log->File = memfd_create(IMPACT_LOG_NAME, MFD_CLOEXEC);
  void *Mapped = Log->File < 0 || ftruncate(Log->File, IMPACT_FILE_SIZE) != 0
                     ? MAP_FAILED
                     : mmap(nullptr, IMPACT_LOG_SIZE, PROT_READ | PROT_WRITE,
                            MAP_SHARED, Log->File, 0);
  if (Mapped == MAP_FAILED)
    return makeError("cannot set up shared memory for recording: " +
                     llvm::sys::StrError() + "; check `ulimit -a`");
  Log->Header = new (Mapped) LogHeader(Log->Mark);
  return Log;
}

SharedLog::~SharedLog() {
  if (Header)
    munmap(Header, IMPACT_LOG_SIZE);
  close(File);
}

void SharedLog::attach(Launch &What) const {
  What.Log = File;
  What.Variables[IMPACT_LOG_VARIABLE] =
      ("/proc/" + Twine(getpid()) + "/fd/" + Twine(File)).str();
}

bool SharedLog::read(function_ref<void(const Event &, StringRef)> Visit) const {
  // A test that runs wild may have written anything here.
  uint64_t End = std::min(Header->EventsEnd, IMPACT_LOG_SIZE);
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
  uint64_t End = std::min(Header->EventsEnd, IMPACT_LOG_SIZE);
  if (End > Mark.EventsEnd)
    memset(reinterpret_cast<char *>(Header) + Mark.EventsEnd, 0,
           End - Mark.EventsEnd);
  *Header = Mark;
}

} // namespace impact
