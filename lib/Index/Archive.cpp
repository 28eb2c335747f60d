#include "clang-impact/Index/Archive.h"
#include "FactPool.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"

namespace impact {

/// The positions of a unit's facts in one table. Units mostly list runs of
/// neighbours, so a position is stored as its distance from the one before,
/// with the sign in the lowest bit.
using Steps = std::vector<uint64_t>;

static uint64_t follow(uint64_t Position, uint64_t Step) {
  return Position + (Step % 2 ? ~(Step / 2) : Step / 2);
}

/// Returns the element \p At of \p Slots, which grows if need be.
static auto &slotAt(auto &Slots, size_t At) {
  if (At >= Slots.size())
    Slots.resize(At + 1);
  return Slots[At];
}

/// Shows an Encoder the fields of a unit, with steps in place of shared facts.
struct UnitEncoder::Stored {
  UnitEncoder &Owner;
  UnitFacts &Unit;
  uint32_t Table = 0;

  void fields(auto &Visit) {
    auto Each = [&](const auto &...Fields) {
      (Visit(storedForm(Fields)), ...);
    };
    Unit.fields(Each);
  }

  const auto &storedForm(const auto &Field) { return Field; }

  template <class T> Steps storedForm(const std::vector<Shared<T>> &Facts) {
    Steps Result;
    int64_t Last = 0;
    for (const Shared<T> &Fact : Facts) {
      int64_t Step = position(*Fact) - Last;
      Result.push_back(Step < 0 ? -Step * 2 - 1 : Step * 2);
      Last += Step;
    }
    ++Table;
    return Result;
  }

  template <class T> int64_t position(const T &Fact) {
    auto &[ByAddress, ByContent, Size] = slotAt(Owner.Tables, Table);
    auto [Known, New] = ByAddress.try_emplace(&Fact);
    if (!New)
      return Known->second;
    std::string Bytes = impact::encode(Fact);
    auto [Row, Added] = ByContent.try_emplace(digestOf(Bytes), Size);
    if (Added) {
      Owner.Sink(Table, std::move(Bytes));
      ++Size;
    }
    return Known->second = Row->second;
  }
};

std::string UnitEncoder::encode(const UnitFacts &Unit) {
  return impact::encode(Stored{*this, const_cast<UnitFacts &>(Unit)});
}

Error UnitEncoder::resume(uint32_t Table, uint64_t Size, UnitDecoder &From) {
  Positions &Known = slotAt(Tables, Table);
  Known.Size = static_cast<int64_t>(Size);
  for (auto [Position, Fact] : llvm::enumerate(slotAt(From.Tables, Table))) {
    if (!Fact)
      continue;
    Expected<StringRef> Bytes = From.Source(Table, Position);
    if (!Bytes)
      return Bytes.takeError();
    Known.ByAddress[Fact.get()] = Known.ByContent[digestOf(*Bytes)] =
        static_cast<int64_t>(Position);
  }
  return Error::success();
}

bool isWellFormed(const Symbol &Fact) {
  for (size_t I = 1; I < Fact.Pieces.size(); ++I)
    if (Fact.Pieces[I].Parent >= I)
      return false;
  return !Fact.Pieces.empty() && Fact.Pieces[0].Parent == 0;
}

template <class T> static Error decodeFact(StringRef Bytes, Shared<void> &Out) {
  auto Fact = std::make_shared<T>();
  if (Error Failure = decode(Bytes, *Fact))
    return Failure;
  if constexpr (std::is_same_v<T, Symbol>)
    if (!isWellFormed(*Fact))
      return makeError("malformed index");
  Out = std::move(Fact);
  return Error::success();
}

/// Lets a Decoder fill in a unit, and follows the steps to its shared facts.
struct UnitDecoder::Stored {
  UnitDecoder &Owner;
  UnitFacts &Unit;
  uint32_t Table = 0;
  /// If set, this receives the steps to the symbols, which are then not
  /// followed.
  Steps *Deferred = nullptr;
  Error Failure = Error::success();

  void fields(auto &Visit) {
    auto Each = [&](auto &...Fields) { (read(Visit, Fields), ...); };
    Unit.fields(Each);
  }

  void read(auto &Visit, auto &Field) { Visit(Field); }

  template <class T> void read(auto &Visit, std::vector<Shared<T>> &Facts) {
    Steps Positions;
    Visit(Positions);
    if (std::is_same_v<T, Symbol> && Deferred)
      *Deferred = std::move(Positions);
    else if (!Failure)
      Failure = lookUp(Positions, Facts);
    ++Table;
  }

  template <class T>
  Error lookUp(const Steps &Positions, std::vector<Shared<T>> &Facts) {
    std::vector<Shared<void>> &Known = slotAt(Owner.Tables, Table);
    Facts.reserve(Positions.size());
    uint64_t At = 0;
    for (uint64_t Step : Positions) {
      At = follow(At, Step);
      if (At >= Known.size() || !Known[At])
        if (Error Missing = load<T>(At))
          return Missing;
      Facts.push_back(std::static_pointer_cast<const T>(Known[At]));
    }
    return Error::success();
  }

  template <class T> Error load(uint64_t At) {
    Expected<StringRef> Bytes = Owner.Source(Table, At);
    if (!Bytes)
      return Bytes.takeError();
    Shared<void> &Slot = slotAt(Owner.Tables[Table], At);
    if (!Owner.Pool)
      return decodeFact<T>(*Bytes, Slot);
    Shared<void> &Pooled =
        (*Owner.Pool)[Hasher().add(Table).add(*Bytes).digest()];
    Error Malformed = Pooled ? Error::success() : decodeFact<T>(*Bytes, Pooled);
    Slot = Pooled;
    return Malformed;
  }
};

Expected<Shared<UnitFacts>> UnitDecoder::decode(StringRef Bytes) {
  auto Unit = std::make_shared<UnitFacts>();
  Stored Form{*this, *Unit};
  Error Malformed = impact::decode(Bytes, Form);
  if (Error Failure = joinErrors(std::move(Malformed), std::move(Form.Failure)))
    return Failure;
  return Unit;
}

Error UnitDecoder::decodeWithoutSymbols(StringRef Bytes, UnitFacts &Unit,
                                        std::vector<uint64_t> &Symbols) {
  Stored Form{*this, Unit, /*Table=*/0, &Symbols};
  Error Malformed = impact::decode(Bytes, Form);
  uint64_t At = 0;
  for (uint64_t &Step : Symbols)
    Step = At = follow(At, Step);
  return joinErrors(std::move(Malformed), std::move(Form.Failure));
}

Expected<Shared<Symbol>> UnitDecoder::symbol(uint64_t Position) {
  if (const std::vector<Shared<void>> &Known = slotAt(Tables, SymbolTable);
      Position < Known.size() && Known[Position])
    return std::static_pointer_cast<const Symbol>(Known[Position]);
  UnitFacts Holder;
  Stored Form{*this, Holder, SymbolTable};
  if (Error Failure = joinErrors(std::move(Form.Failure),
                                 Form.lookUp({Position * 2}, Holder.Symbols)))
    return Failure;
  return Holder.Symbols.front();
}

std::string packIndex(const Index &Units) {
  std::vector<std::vector<std::string>> Tables;
  UnitEncoder Out([&](uint32_t Table, std::string Bytes) {
    slotAt(Tables, Table).push_back(std::move(Bytes));
  });
  std::vector<std::string> Rows;
  for (const Shared<UnitFacts> &Unit : Units)
    Rows.push_back(Out.encode(*Unit));
  return pack(Tables, Rows);
}

static Expected<Index> unpackWith(StringRef Packed,
                                  UnitDecoder::FactsByContent *Pool) {
  Expected<std::string> Bytes = decompress(Packed);
  if (!Bytes)
    return Bytes.takeError();
  std::vector<std::vector<StringRef>> Tables;
  std::vector<StringRef> Rows;
  if (Error Failure = decode(*Bytes, Tables, Rows))
    return Failure;
  UnitDecoder In(
      [&](uint32_t Table, uint64_t Position) -> Expected<StringRef> {
        if (Table >= Tables.size() || Position >= Tables[Table].size())
          return makeError("malformed index");
        return Tables[Table][Position];
      },
      Pool);
  Index Units;
  for (StringRef Row : Rows)
    if (Error Failure = In.decode(Row).moveInto(Units.emplace_back()))
      return Failure;
  return Units;
}

Expected<Index> FactPool::unpack(StringRef Packed) {
  std::lock_guard Guard(Lock);
  return unpackWith(Packed, &Facts);
}

Expected<Index> unpackIndex(StringRef Packed) {
  return unpackWith(Packed, nullptr);
}

} // namespace impact
