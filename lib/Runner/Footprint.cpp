#include "Footprint.h"
#include "clang-impact/Coverage/Counters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {

using Kind = Access::Kind;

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
  if (const std::string &Name = Names->identify(Module);
      !Roots::isOutside(Name))
    Modules.insert(Name);
}

static bool hasCounters(const Event &Next) {
  return Next.Kind == EventCounters || Next.Kind == EventLockedCounters;
}

void Footprint::addEvent(const Event &Next, StringRef Text, SharedLog &Log) {
  if (hasCounters(Next))
    addCounters(Text, Log.counters(Next));
  else if (Next.Kind == EventVariable)
    Variables.emplace(Text);
  Threaded |= Next.Kind == EventSharedCounters;
}

void Footprint::sweep(SharedLog &Log) {
  Log.sweep(
      [&](const Event &Next, StringRef Text) { addEvent(Next, Text, Log); });
}

void Footprint::read(SharedLog &Log, StringRef Except) {
  bool Whole = Log.read([&](const Event &Next, StringRef Text) {
    if (!Except.empty() && hasCounters(Next) && Names->identify(Text) == Except)
      Except = "";
    else
      addEvent(Next, Text, Log);
  });
  if (!Whole)
    Fault = "one of its processes could not log all that it did";
}

void Footprint::setUntraced(StringRef Why) {
  Unseen = ("nothing could be traced (" + Why + ")").str();
  Threaded = true;
}

/// The variables that a prebuilt library consults when it turns to \p Path.
static ArrayRef<StringRef> variablesBehind(StringRef Path) {
  static constexpr StringRef OfLoader[] = {"LD_LIBRARY_PATH", "LD_PRELOAD"},
                             OfClock[] = {"TZ", "TZDIR"},
                             OfSanitizers[] = {"ASAN_OPTIONS", "LSAN_OPTIONS",
                                               "MSAN_OPTIONS", "TSAN_OPTIONS",
                                               "UBSAN_OPTIONS"};
  if (Path == "/etc/ld.so.preload")
    return OfLoader;
  if (Path == "/etc/localtime" || Path.contains("/zoneinfo/"))
    return OfClock;
  if (Path == "/proc/self/environ")
    return OfSanitizers;
  return {};
}

void Footprint::addCommand(StringRef Program) {
  const char *Search = getenv("PATH");
  if (Search && llvm::any_of(llvm::split(Search, ':'), [&](StringRef Folder) {
        return Folder.rtrim('/') == path::parent_path(Program);
      }))
    Commands.emplace(path::filename(Program));
}

bool Footprint::isInOwnFolder(StringRef Path) const {
  for (; !Made.empty() && !Path.empty(); Path = path::parent_path(Path))
    if (Made.contains(Path))
      return true;
  return false;
}

/// Whether \p Seen is part of a runner's search for cases. The modules in
/// Runtime/python mark the start and the end of a search by looking for two
/// special paths.
bool Footprint::isPartOfSearch(const Access &Seen) {
  pid_t Thread = Seen.By.Thread;
  First = First ? First : Thread;
  if (Seen.Text == "/dev/null/clang-impact-searches")
    Searchers.insert(Thread);
  else if (Seen.Text == "/dev/null/clang-impact-runs")
    Searchers.erase(Thread);
  // Python only looks at a source whose compiled form it has kept.
  return Searchers.contains(Thread) ||
         (FirstOnlySearches && Thread == First && !Seen.Text.ends_with(".py"));
}

void Footprint::addPath(const Access &Seen) {
  bool Searches = isPartOfSearch(Seen);
  for (StringRef Variable : variablesBehind(Seen.Text))
    Variables.emplace(Variable);
  // A link that the test has made may be gone later, so it is followed now.
  std::string Path = Seen.Text.str();
  if (!Seen.writes() && isInOwnFolder(Path))
    Path = Names->Paths.absolute(Names->Paths.identify(Path));
  if (Seen.What == Kind::Make)
    Made.emplace(StringRef(Path).rtrim('/'));
  const std::string &Name = Names->nameOf(Path);
  if (Name.empty())
    return;

  if (Seen.writes()) {
    if (Seen.What != Kind::Append)
      Touched.Claimed.insert(digestOf(Name));
    if (Seen.What == Kind::Make || Seen.What == Kind::Replace)
      Replaced.insert(Name);
    else if (!llvm::sys::fs::exists(Path))
      Begun.insert(Name);
    Written.insert(Name);
    return;
  }
  bool Loads = Seen.What == Kind::Start ||
               (Seen.What == Kind::Read && !Roots::isOutside(Name) &&
                !Read.contains(Name) && Seen.By.isLoader());
  if (!Loads)
    Touched.Used.insert(digestOf(Name));
  if (Replaced.contains(Name) ||
      (Seen.What == Kind::Probe && isInOwnFolder(Path)))
    return;
  if (Seen.What == Kind::Start)
    addCommand(Path);
  (Loads                     ? Loaded
   : Seen.What == Kind::Read ? Read
   : Seen.What == Kind::List ? Listed
   : Searches                ? Sighted
                             : Probed)
      .insert(Name);
}

void Footprint::addChannel(const Access &Seen) {
  std::string Name =
      Seen.Text.starts_with("/") ? Names->identify(Seen.Text) : Seen.Text.str();
  bool Serves = Seen.What == Kind::Serve;
  (Serves ? Touched.Claimed : Touched.Used).insert(digestOf(Name));
  (Serves ? Served : Connected).insert(Name);
}

void Footprint::add(const Access &Seen) {
  if (Seen.What == Kind::Thread)
    Threaded = true;
  else if (Seen.What == Kind::Unseen)
    Unseen = Seen.Text;
  else if (Seen.What == Kind::Serve || Seen.What == Kind::Connect)
    addChannel(Seen);
  else
    addPath(Seen);
}

bool Footprint::isSelfContained() const {
  return Written.empty() && Served.empty() && Connected.empty() && !Threaded &&
         Unseen.empty();
}

Trace Footprint::trace() const {
  auto IsModule = [&](const std::string &Name) {
    return !Roots::isOutside(Name) &&
           Modules.contains(Names->identify(Names->Paths.absolute(Name)));
  };
  std::set<std::string> Bytes = Read;
  llvm::copy_if(Loaded, std::inserter(Bytes, Bytes.end()),
                std::not_fn(IsModule));
  Trace Did{.Blocks = Blocks,
            .Modules = {Modules.begin(), Modules.end()},
            .Read = {Bytes.begin(), Bytes.end()},
            .Listed = {Listed.begin(), Listed.end()},
            .Written = {Written.begin(), Written.end()},
            .Variables = {Variables.begin(), Variables.end()},
            .Commands = {Commands.begin(), Commands.end()},
            .Threaded = Threaded,
            .Incomplete = Fault,
            .Unseen = Unseen};
  std::ranges::set_union(Replaced, Begun, std::back_inserter(Did.Made));
  std::set<std::string> Sought = Probed;
  for (const std::string &Name : Sighted)
    if (StringRef Folder = path::parent_path(Name);
        !Listed.contains(Folder.empty() ? "." : Folder.str()))
      Sought.insert(Name);
  for (const std::string &Name : Sought)
    if (!Bytes.contains(Name) && !Listed.contains(Name) && !IsModule(Name))
      Did.Probed.push_back(Name);
  for (const std::string &Channel : Connected)
    if (!Served.contains(Channel))
      Did.Incomplete =
          "it talked to a process that was not recorded, through " + Channel;
  return Did;
}

} // namespace impact
