#include "clang-impact/Coverage/Counters.h"
#include "FunctionTable.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/Support/FileSystem.h"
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
  /// Null for a binary without a mapping.
  llvm::StringMap<std::unique_ptr<const Module>> Modules;
  std::vector<std::string> Binaries;

  Expected<const Module *> load(StringRef Path);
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

Expected<const Module *> CounterDecoder::State::load(StringRef Path) {
  {
    std::shared_lock Reading(Lock);
    if (auto Known = Modules.find(Path); Known != Modules.end())
      return Known->second.get();
  }
  std::lock_guard Writing(Lock);
  if (!Modules.contains(Path)) {
    auto Added = Table.add(Path);
    if (!Added)
      return Added.takeError();
    if (*Added) {
      Modules[Path] = std::make_unique<Module>(std::move(**Added));
      Binaries.emplace_back(Path);
    }
  }
  return Modules[Path].get();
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

const CoverageMap &CounterDecoder::map() const { return Self->Table.map(); }

} // namespace impact
