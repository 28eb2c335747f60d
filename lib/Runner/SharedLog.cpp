#include "SharedLog.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/MathExtras.h"
#include <bit>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

namespace impact {

static constexpr uint64_t LeastSweptBytes = 1 << 20;

static std::string pathOf(int File) {
  return ("/proc/" + Twine(getpid()) + "/fd/" + Twine(File)).str();
}

static bool mayBeLocked(int File, uint64_t Offset) {
  struct flock Lock = {.l_type = F_WRLCK, .l_start = off_t(Offset), .l_len = 1};
  return fcntl(File, F_OFD_GETLK, &Lock) != 0 || Lock.l_type != F_UNLCK;
}

/// Whether a mapping keeps a lock after its descriptor is closed. It does so in
/// Linux, but a sandbox may have system calls of its own making.
static bool mappingsKeepLocks(int File) {
  int Other = open(pathOf(File).c_str(), O_RDWR | O_CLOEXEC);
  struct flock Lock = {.l_type = F_WRLCK, .l_len = 1};
  bool Locked = fcntl(Other, F_OFD_SETLK, &Lock) == 0;
  void *Mapped = mmap(nullptr, 1, PROT_READ, MAP_SHARED, Other, 0);
  close(Other);
  if (Mapped == MAP_FAILED)
    return false;
  Locked &= mayBeLocked(File, 0);
  munmap(Mapped, 1);
  return Locked;
}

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
  // With no name on disk, the file is gone however we end.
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
  Log->forgetSweeps();
  return Log;
}

SharedLog::~SharedLog() {
  if (Header)
    munmap(Header, LogSize);
  close(File);
}

void SharedLog::attach(Launch &What) const {
  What.Log = File;
  What.Variables[IMPACT_LOG_VARIABLE] = pathOf(File);
}

uint64_t SharedLog::walk(Visitor Visit, bool StopsAtUnfinished) const {
  // A test that runs wild may have written anything here.
  uint64_t End = std::min(Header->EventsEnd, LogSize);
  uint64_t At = Unswept;
  while (At + sizeof(Event) < End) {
    const char *Bytes = reinterpret_cast<const char *>(Header) + At;
    const auto *Stored = reinterpret_cast<const Event *>(Bytes);
    if (__atomic_load_n(&Stored->Kind, __ATOMIC_ACQUIRE) == EventUnfinished &&
        StopsAtUnfinished)
      break;
    Event Next = *Stored;
    if (Next.Size <= sizeof Next || Next.Size % 8 != 0 || At + Next.Size > End)
      break;
    const char *Text = Bytes + sizeof Next;
    Visit(Next, StringRef(Text, strnlen(Text, Next.Size - sizeof Next)));
    At += Next.Size;
  }
  return At;
}

bool SharedLog::read(Visitor Visit) const {
  uint64_t End = std::min(Header->EventsEnd, LogSize);
  for (const auto &[Earlier, Text] : InUse)
    Visit(Earlier, Text);
  return walk(Visit, false) >= End && !Header->Lost;
}

bool SharedLog::release(uint64_t Offset, uint64_t Length) const {
  return fallocate(File, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, Offset,
                   Length) == 0;
}

bool SharedLog::isWorthSweeping() const {
  return __atomic_load_n(&Header->CountersEnd, __ATOMIC_RELAXED) >= NextSweep;
}

void SharedLog::sweep(Visitor Visit) {
  static const bool TrustsLocks = mappingsKeepLocks(File);
  uint64_t CountersEnd = Header->CountersEnd, Page = getpagesize();
  Unswept = walk(
      [&](const Event &Next, StringRef Text) {
        if (Next.Kind == EventCounters || Next.Kind == EventLockedCounters)
          InUse.emplace_back(Next, Text);
        else
          Visit(Next, Text);
      },
      true);
  release(Mark.EventsEnd, Unswept - Mark.EventsEnd);

  uint64_t KeptBytes = 0;
  llvm::erase_if(InUse, [&](const auto &Item) {
    const auto &[Where, Text] = Item;
    uint64_t Room = llvm::alignTo(Where.Length, Page);
    if (!TrustsLocks || Where.Kind != EventLockedCounters ||
        Where.Offset < Mark.CountersEnd || mayBeLocked(File, Where.Offset)) {
      KeptBytes += Room;
      return false;
    }
    Visit(Where, Text);
    release(Where.Offset, Room);
    return true;
  });
  // Many processes that live on are not asked about over and over.
  NextSweep = CountersEnd + std::max(KeptBytes, LeastSweptBytes);
}

ArrayRef<uint64_t> SharedLog::counters(const Event &Where) {
  Buffer.resize(Where.Length < (1U << 31) ? Where.Length / sizeof(uint64_t)
                                          : 0);
  ssize_t Size = Buffer.size() * sizeof(uint64_t);
  if (pread(File, Buffer.data(), Size, Where.Offset) != Size)
    return {};
  return Buffer;
}

void SharedLog::forgetSweeps() {
  Unswept = Mark.EventsEnd;
  InUse.clear();
  NextSweep = Mark.CountersEnd + LeastSweptBytes;
}

void SharedLog::mark() {
  Mark = *Header;
  forgetSweeps();
}

void SharedLog::rewind() {
  uint64_t End = std::min(Header->EventsEnd, LogSize);
  if (End > Mark.EventsEnd && !release(Mark.EventsEnd, End - Mark.EventsEnd))
    memset(reinterpret_cast<char *>(Header) + Mark.EventsEnd, 0,
           End - Mark.EventsEnd);
  *Header = Mark;
  forgetSweeps();
}

} // namespace impact
