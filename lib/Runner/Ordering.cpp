#include "clang-impact/Runner/Ordering.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static bool comesAfter(StringRef Later, StringRef Earlier,
                       const llvm::StringMap<Entry *> &ByName) {
  llvm::SetVector<StringRef> Before;
  Before.insert(Later);
  for (size_t I = 0; I < Before.size(); ++I)
    if (const Entry *Each = ByName.lookup(Before[I]))
      Before.insert(Each->Depends.begin(), Each->Depends.end());
  return Before.contains(Earlier);
}

void imposeOrder(ArrayRef<Precedence> Pairs, std::vector<Entry> &Entries,
                 std::vector<std::string> &Order) {
  if (Pairs.empty())
    return;
  llvm::StringMap<Entry *> ByName;
  for (Entry &Each : Entries)
    ByName[Each.Name] = &Each;
  llvm::StringMap<std::vector<StringRef>> Firsts;
  for (const auto &[First, Second] : Pairs) {
    Firsts[Second.Id].push_back(First.Id);
    if (Entry *Later = ByName.lookup(Second.Entry);
        Later && !llvm::is_contained(Later->Depends, First.Entry) &&
        !comesAfter(First.Entry, Second.Entry, ByName))
      Later->Depends.push_back(First.Entry);
  }

  llvm::StringSet<> Added;
  std::vector<std::string> Wanted = std::exchange(Order, {});
  auto Add = [&](auto &Self, StringRef Id) -> void {
    if (!Added.insert(Id).second)
      return;
    for (StringRef First : Firsts.lookup(Id))
      Self(Self, First);
    Order.emplace_back(Id);
  };
  for (const std::string &Id : Wanted)
    Add(Add, Id);
}

} // namespace impact
