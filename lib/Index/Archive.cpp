// The stored form of an index: a table of distinct facts of each kind, and for
// each unit the positions of its facts in those tables.

#include "FactPool.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/ADT/DenseMap.h"

namespace impact {
namespace {

/// Units mostly list runs of neighbours, so a position is stored as its
/// distance from the one before, with the sign in the lowest bit.
using Steps = std::vector<uint64_t>;

struct StoredUnit {
  UnitFacts Head;
  Steps Inputs, Files, Classes, Symbols;

  void fields(auto &Visit) {
    Visit(Head.File, Head.Output, Head.Compiler, Head.CodeFlags, Head.Command,
          Head.Failure, Inputs, Files, Classes, Symbols, Head.UndefinedNames,
          Head.Residue, Head.OtherFlags);
  }
};

class TableWriter {
public:
  template <class T> Steps add(const std::vector<Shared<T>> &Facts) {
    Steps Result;
    int64_t Last = 0;
    for (const Shared<T> &Fact : Facts) {
      int64_t Step = position(*Fact) - Last;
      Result.push_back(Step < 0 ? -Step * 2 - 1 : Step * 2);
      Last += Step;
    }
    return Result;
  }

  std::vector<std::string> Rows;

private:
  template <class T> int64_t position(const T &Fact) {
    auto [Known, New] = ByAddress.try_emplace(&Fact);
    if (!New)
      return Known->second;
    Encoder Out;
    Out(Fact);
    auto [Row, Added] =
        ByContent.try_emplace(digestOf(Out.bytes()), Rows.size());
    if (Added)
      Rows.push_back(Out.bytes());
    return Known->second = Row->second;
  }

  llvm::DenseMap<const void *, int64_t> ByAddress;
  std::unordered_map<Digest, int64_t> ByContent;
};

template <class T>
bool lookUp(const Steps &Positions, const std::vector<Shared<T>> &Table,
            std::vector<Shared<T>> &Facts) {
  Facts.reserve(Positions.size());
  uint64_t At = 0;
  for (uint64_t Step : Positions) {
    At += Step % 2 ? ~(Step / 2) : Step / 2;
    if (At >= Table.size() || !Table[At])
      return false;
    Facts.push_back(Table[At]);
  }
  return true;
}

bool isWellFormed(const Symbol &Fact) {
  for (size_t I = 1; I < Fact.Pieces.size(); ++I)
    if (Fact.Pieces[I].Parent >= I)
      return false;
  return !Fact.Pieces.empty() && Fact.Pieces[0].Parent == 0;
}
bool isWellFormed(const auto &) { return true; }

} // namespace

std::string packIndex(const Index &Units) {
  TableWriter Inputs, Files, Classes, Symbols;
  std::vector<StoredUnit> Stored;
  for (const Shared<UnitFacts> &U : Units) {
    Stored.push_back({{U->File, U->Output, U->Compiler, U->CodeFlags,
                       U->Command, U->Failure},
                      Inputs.add(U->Inputs),
                      Files.add(U->Files),
                      Classes.add(U->Classes),
                      Symbols.add(U->Symbols)});
    Stored.back().Head.UndefinedNames = U->UndefinedNames;
    Stored.back().Head.Residue = U->Residue;
    Stored.back().Head.OtherFlags = U->OtherFlags;
  }
  return pack(Inputs.Rows, Files.Rows, Classes.Rows, Symbols.Rows, Stored);
}

/// Null if it is malformed.
template <class T> static Shared<T> decodeFact(StringRef Encoded) {
  auto Fact = std::make_shared<T>();
  Decoder In(Encoded);
  In(*Fact);
  return In.finished() && isWellFormed(*Fact) ? std::move(Fact) : nullptr;
}

/// \p FactOf is called with the bytes of each fact and a value of its type.
static Expected<Index> unpackWith(StringRef Packed, auto FactOf) {
  Expected<std::string> Bytes = decompress(Packed);
  if (!Bytes)
    return Bytes.takeError();
  std::vector<StringRef> InputRows, FileRows, ClassRows, SymbolRows;
  std::vector<StoredUnit> Stored;
  Decoder In(*Bytes);
  In(InputRows, FileRows, ClassRows, SymbolRows, Stored);
  if (!In.finished())
    return makeError("malformed index");

  auto Table = [&]<class T>(ArrayRef<StringRef> Rows, const T &Type) {
    std::vector<Shared<T>> Result;
    Result.reserve(Rows.size());
    for (StringRef Row : Rows)
      Result.push_back(FactOf(Row, Type));
    return Result;
  };
  auto Inputs = Table(InputRows, UnitInput());
  auto Files = Table(FileRows, FileFacts());
  auto Classes = Table(ClassRows, ClassFacts());
  auto Symbols = Table(SymbolRows, Symbol());

  Index Units;
  for (StoredUnit &U : Stored) {
    if (!lookUp(U.Inputs, Inputs, U.Head.Inputs) ||
        !lookUp(U.Files, Files, U.Head.Files) ||
        !lookUp(U.Classes, Classes, U.Head.Classes) ||
        !lookUp(U.Symbols, Symbols, U.Head.Symbols))
      return makeError("malformed index");
    Units.push_back(std::make_shared<UnitFacts>(std::move(U.Head)));
  }
  return Units;
}

Expected<Index> FactPool::unpack(StringRef Packed) {
  std::lock_guard Guard(Lock);
  return unpackWith(Packed, [&]<class T>(StringRef Row, const T &) {
    std::shared_ptr<const void> &Slot =
        Facts[Hasher().add(typeid(T).name()).add(Row).digest()];
    if (!Slot)
      Slot = decodeFact<T>(Row);
    return std::static_pointer_cast<const T>(Slot);
  });
}

Expected<Index> unpackIndex(StringRef Packed) {
  return unpackWith(Packed, []<class T>(StringRef Row, const T &) {
    return decodeFact<T>(Row);
  });
}

} // namespace impact
