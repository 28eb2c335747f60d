#include "Footprint.h"
#include "clang-impact/Coverage/Counters.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace impact {

Expected<std::unique_ptr<SharedLog>> SharedLog::create() {
  std::unique_ptr<SharedLog> Log(new SharedLog);
  // With no name on disk, it is gone however we end.
  Log->File = memfd_create("clang-impact", MFD_CLOEXEC);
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
  close(Tracer);
}

static std::string pathOfDescriptor(int File) {
  return ("/proc/" + Twine(getpid()) + "/fd/" + Twine(File)).str();
}

void SharedLog::attach(Environment &Variables, StringRef ResourceFolder) {
  std::string Library = joinPath(ResourceFolder, "libclang-impact-tracer.so");
  // LD_PRELOAD has no escape for its separators.
  if (Library.find_first_of(" :") != std::string::npos)
    Library =
        pathOfDescriptor(Tracer = open(Library.c_str(), O_RDONLY | O_CLOEXEC));
  std::string &Preload = Variables["LD_PRELOAD"];
  Preload += (Preload.empty() ? "" : ":") + Library;
  Variables[IMPACT_LOG_VARIABLE] = pathOfDescriptor(File);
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

const std::string &PathCache::portable(StringRef Path) {
  auto [Found, IsNew] = Portable.try_emplace(Path);
  if (IsNew)
    Found->second = Paths.portable(Path);
  return Roots::isOutside(Found->second) ? identity(Path) : Found->second;
}

const std::string &PathCache::identity(StringRef Path) {
  auto [Found, IsNew] = Identities.try_emplace(Path);
  if (IsNew)
    Found->second = Paths.identify(Path);
  return Found->second;
}

void Footprint::expect(StringRef Program) {
  ++Unseen[llvm::sys::path::filename(Program).str()];
}

void Footprint::addCounters(StringRef Module, ArrayRef<uint64_t> Counters) {
  Expected<BlockSet> Entered = Decoder->decode(Module, Counters);
  if (!Entered) {
    Fault = toString(Entered.takeError());
    return;
  }
  BlockSet United;
  United.reserve(Blocks.size() + Entered->size());
  std::ranges::set_union(Blocks, *Entered, std::back_inserter(United));
  Blocks = std::move(United);
  if (const std::string &Name = Paths->identity(Module);
      !Roots::isOutside(Name))
    Modules.insert(Name);
}

void Footprint::addPath(EventKind Kind, StringRef Path) {
  const std::string &Name = Paths->portable(Path);
  if (Kind == EventReplace || Kind == EventChange)
    Touched.Claimed.insert(digestOf(Name));
  else if (Kind != EventAppend && Kind != EventLoad)
    Touched.Used.insert(digestOf(Name));
  bool Writes =
      Kind == EventReplace || Kind == EventChange || Kind == EventAppend;
  if (Roots::isOutside(Name)) {
    WroteOutside |= Writes;
    return;
  }

  if (Kind == EventReplace)
    Replaced.insert(Name);
  if (Writes)
    Written.insert(Name);
  else if (!Replaced.contains(Name))
    (Kind == EventLoad   ? Loaded
     : Kind == EventRead ? Read
     : Kind == EventList ? Listed
                         : Probed)
        .insert(Name);
}

/// \p Kind is what happened to each file below \p Path, or to \p Path itself.
void Footprint::addTree(EventKind Kind, StringRef Path) {
  if (!fs::is_directory(Path))
    return addPath(fs::exists(Path) ? Kind : EventProbe, Path);
  if (Roots::isOutside(Paths->portable(Path)))
    return;
  addPath(EventList, Path);
  std::error_code Code;
  for (fs::recursive_directory_iterator File(Path, Code, false), End;
       File != End && !Code; File.increment(Code)) {
    bool IsFolder = File->type() == fs::file_type::directory_file;
    if (File->path() == Paths->roots().workFolder())
      File.no_push();
    else
      addPath(IsFolder ? EventList : Kind, File->path());
  }
}

void Footprint::read(SharedLog &Log) {
  bool Whole = Log.read([&](const Event &Next, StringRef Text) {
    switch (auto Kind = static_cast<EventKind>(Next.Kind)) {
    case EventUnfinished:
      break;
    case EventCounters:
      return addCounters(Text, Log.counters(Next));
    case EventLoad:
    case EventRead:
    case EventList:
    case EventProbe:
    case EventReplace:
    case EventChange:
    case EventAppend:
      return addPath(Kind, Text);
    case EventReadTree:
      return addTree(EventRead, Text);
    case EventListTree:
      return addTree(EventProbe, Text);
    case EventServe:
    case EventConnect:
    case EventOccupied: {
      std::string Name =
          Text.starts_with("/") ? Paths->identity(Text) : Text.str();
      (Kind == EventConnect ? Touched.Used : Touched.Claimed)
          .insert(digestOf(Name));
      if (Kind != EventOccupied)
        (Kind == EventServe ? Served : Connected).insert(Name);
      break;
    }
    case EventLaunch:
    case EventLaunchFailed:
    case EventStart:
      Unseen[Text.str()] += Kind == EventLaunch ? 1 : -1;
      break;
    case EventThread:
      Threaded = true;
      break;
    case EventOpaque:
      Fault = Text;
      break;
    }
  });
  if (!Whole)
    Fault = "one of its processes could not log all that it did";
}

std::string Footprint::whyIncomplete() const {
  for (const auto &[Program, Count] : Unseen)
    if (Count > 0)
      return "it started " + Program +
             ", which could not be traced; is it linked statically?";
  for (const std::string &Channel : Connected)
    if (!Served.contains(Channel))
      return "it talked to a process that was not recorded, through " + Channel;
  return Fault;
}

Trace Footprint::trace() const {
  std::set<std::string> Bytes = Read;
  for (const std::string &Name : Loaded)
    if (!Modules.contains(Paths->identity(Paths->roots().absolute(Name))))
      Bytes.insert(Name);
  Trace Did{.Blocks = Blocks,
            .Modules = {Modules.begin(), Modules.end()},
            .Read = {Bytes.begin(), Bytes.end()},
            .Listed = {Listed.begin(), Listed.end()},
            .Written = {Written.begin(), Written.end()},
            .WroteOutside = WroteOutside,
            .Threaded = Threaded,
            .Incomplete = whyIncomplete()};
  for (const std::string &Name : Probed)
    if (!Read.contains(Name) && !Loaded.contains(Name) &&
        !Listed.contains(Name))
      Did.Probed.push_back(Name);
  return Did;
}

} // namespace impact
