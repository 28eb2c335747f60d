#include "clang-impact/Select/Reason.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

static StringRef verbFor(Reason::Relation How) {
  using enum Reason::Relation;
  switch (How) {
  case None:
    return "";
  case Runs:
    return "runs";
  case RunsAllOf:
    return "runs all of";
  case Loads:
    return "loads";
  case StartsUpWith:
    return "starts up with";
  case IsRegisteredBy:
    return "is registered by";
  case LooksUp:
    return "may look up";
  case SharesWithPrebuilt:
    return "loads prebuilt code that may use";
  case Reads:
    return "reads";
  case Lists:
    return "lists";
  case LooksFor:
    return "looks for";
  case Follows:
    return "runs after";
  }
  llvm_unreachable("unknown relation");
}

std::vector<std::string> stepsOf(const Reason &Given) {
  ArrayRef<const Symbol *> Chain = Given.Chain;
  std::vector<std::string> Steps;
  if (Given.How != Reason::Relation::None)
    Steps.push_back(verbFor(Given.How).str() + " " +
                    (Chain.empty() ? Given.Object : describe(*Chain[0])));
  for (size_t I = 1; I < Chain.size(); ++I)
    // The first step into a library says enough about its insides.
    if (I + 1 == Chain.size() || !Chain[I]->isOutside() ||
        !Chain[I - 1]->isOutside())
      Steps.push_back("which uses " + describe(*Chain[I]));
  Steps.push_back(clauseOf(Given.Why));
  return Steps;
}

std::string describe(const Reason &Given) {
  return llvm::join(stepsOf(Given), ", ");
}

} // namespace impact
