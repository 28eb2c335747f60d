#include "Registrations.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

void compareRegistrations(ArrayRef<const Symbol *> Old,
                          ArrayRef<const Symbol *> New,
                          const LinkedModule &Where, Difference &Result) {
  llvm::DenseSet<Digest> Registered;
  for (const Symbol *S : Old)
    Registered.insert(S->Key);
  auto Added = llvm::find_if(
      New, [&](const Symbol *S) { return !Registered.contains(S->Key); });
  auto Moved =
      std::ranges::mismatch(Old, New, {}, &Symbol::Key, &Symbol::Key).in1;
  if (Added != New.end())
    Result.Registrations.push_back({&Where, *Added, /*IsNew=*/true});
  else if (Moved != Old.end())
    Result.Registrations.push_back({&Where, *Moved});
}

} // namespace impact
