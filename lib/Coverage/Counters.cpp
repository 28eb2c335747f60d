#include "clang-impact/Coverage/Counters.h"
#include "FunctionTable.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ThreadPool.h"
#include <condition_variable>
#include <mutex>
#include <shared_mutex>

namespace impact {
namespace {

/// Counters are looked at a cache line at a time, since most are zero.
constexpr size_t Stride = 8;

struct Module : FunctionTable::AddedBinary {
  explicit Module(AddedBinary Added) : AddedBinary(std::move(Added)) {
    uint32_t Next = 0;
    for (size_t At = 0; At < Layout.CounterCount; At += Stride) {
      while (Next < Layout.Ranges.size() &&
             Layout.Ranges[Next].First + Layout.Ranges[Next].Size <= At)
        ++Next;
      FirstRange.push_back(Next);
    }
  }

  /// For each stride, the first range that reaches it.
  std::vector<uint32_t> FirstRange;
};

} // namespace

struct CounterDecoder::State {
  FunctionTable Table;
  std::shared_mutex Lock;
  /// By path, what was read of each binary; null for one without a mapping.
  llvm::StringMap<std::unique_ptr<const Module>> Modules;
  std::vector<std::string> Binaries;

  /// Returns the module of \p Path, which is added if it is new. \p AwaitTurn
  /// is called between parsing a binary and adding it.
  Expected<const Module *>
  load(StringRef Path, function_ref<void()> AwaitTurn = [] {});
};

/// The portable path of a file that a binary names. -ffile-prefix-map replaces
/// the start of the name and leaves no trace of what it was, and an object from
/// a compiler's cache may name another checkout. So a name that leads to no
/// file of the build stands for the file below a root that has most of its end.
static std::string locate(const Roots &Paths, StringRef Name,
                          const CounterDecoder::PathTest &IsRead) {
  std::string Own = Paths.identify(joinPath(Paths.build(), Name));
  if (Name.starts_with("/") && llvm::sys::fs::exists(Name) &&
      (!Roots::isOutside(Own) || !IsRead || IsRead(Own)))
    return Own;
  for (StringRef End = Name.ltrim('/'); !End.empty();
       End = End.split('/').second.ltrim('/'))
    for (const std::string &Root : {Paths.source(), Paths.build()})
      if (std::string Path = joinPath(Root, End); llvm::sys::fs::exists(Path))
        return Paths.identify(Path);
  return Own;
}

CounterDecoder::CounterDecoder(const Roots &Paths, PathTest IsRead)
    : Self(new State{FunctionTable([Paths, IsRead](StringRef Name) {
        return locate(Paths, Name, IsRead);
      })}) {}

CounterDecoder::~CounterDecoder() = default;

Expected<const Module *>
CounterDecoder::State::load(StringRef Path, function_ref<void()> AwaitTurn) {
  {
    std::shared_lock Reading(Lock);
    if (auto Known = Modules.find(Path); Known != Modules.end())
      return Known->second.get();
  }
  // Parsing takes long, and holds up no other thread.
  auto Read = readBinary(Path);
  if (!Read)
    return Read.takeError();
  AwaitTurn();
  std::lock_guard Writing(Lock);
  auto [Known, IsNew] = Modules.try_emplace(Path);
  if (IsNew && *Read) {
    Known->second = std::make_unique<Module>(Table.add(std::move(**Read)));
    Binaries.emplace_back(Path);
  }
  return Known->second.get();
}

Error CounterDecoder::addBinaries(ArrayRef<std::string> Paths, unsigned Jobs) {
  std::mutex Lock;
  std::condition_variable Changed;
  size_t Turn = 0;
  Error Failure = Error::success();
  // The pool starts its tasks in order, so the one whose turn it is has begun.
  llvm::DefaultThreadPool Pool(llvm::hardware_concurrency(Jobs));
  for (size_t I = 0; I != Paths.size(); ++I)
    Pool.async([&, I] {
      auto AwaitTurn = [&] {
        std::unique_lock Held(Lock);
        Changed.wait(Held, [&] { return Turn == I; });
      };
      Error Fault = Self->load(Paths[I], AwaitTurn).takeError();
      AwaitTurn();
      std::lock_guard Held(Lock);
      if (Failure)
        consumeError(std::move(Fault));
      else
        Failure = std::move(Fault);
      ++Turn;
      Changed.notify_all();
    });
  Pool.wait();
  return Failure;
}

Expected<bool> CounterDecoder::addBinary(StringRef Path) {
  Expected<const Module *> Loaded = Self->load(Path);
  if (!Loaded)
    return Loaded.takeError();
  return *Loaded != nullptr;
}

static bool anyCounted(ArrayRef<uint64_t> Counters) {
  uint64_t Bits = 0;
  for (uint64_t Count : Counters)
    Bits |= Count;
  return Bits != 0;
}

Expected<BlockSet> CounterDecoder::decode(StringRef Path,
                                          ArrayRef<uint64_t> Counters) {
  Expected<const Module *> Loaded = Self->load(Path);
  if (!Loaded)
    return Loaded.takeError();
  if (!*Loaded)
    return BlockSet();
  const Module &Binary = **Loaded;
  const auto &[Ranges, CounterCount] = Binary.Layout;
  if (Counters.size() != CounterCount)
    return makeError(Path + " has " + Twine(CounterCount) +
                     " counters, but its process had " +
                     Twine(Counters.size()) +
                     "; record again while nothing rebuilds it");

  std::shared_lock Reading(Self->Lock);
  BlockSet Entered;
  size_t Next = 0;
  for (size_t At = 0; At < CounterCount; At += Stride) {
    if (At + Stride <= CounterCount && !anyCounted(Counters.slice(At, Stride)))
      continue;
    Next = std::max<size_t>(Next, Binary.FirstRange[At / Stride]);
    for (; Next < Ranges.size() && Ranges[Next].First < At + Stride; ++Next) {
      ArrayRef Own = Counters.slice(Ranges[Next].First, Ranges[Next].Size);
      if (!anyCounted(Own))
        continue;
      if (Binary.Functions[Next] == FunctionTable::Unmapped)
        Self->Table.evaluate(Ranges[Next].Key, Own, Entered);
      else
        Self->Table.evaluate(Binary.Functions[Next], Own, Entered);
    }
  }
  sortUnique(Entered);
  return Entered;
}

std::vector<std::string> CounterDecoder::binaries() const {
  std::shared_lock Reading(Self->Lock);
  return Self->Binaries;
}

std::vector<std::vector<uint32_t>> CounterDecoder::functionsOfBinaries() const {
  std::vector<const FunctionTable::AddedBinary *> Added;
  for (const std::string &Path : Self->Binaries)
    Added.push_back(Self->Modules.find(Path)->second.get());
  return Self->Table.functionsOf(Added);
}

const CoverageMap &CounterDecoder::map() const { return Self->Table.map(); }

} // namespace impact
