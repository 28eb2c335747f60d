#include "clang-impact/Plan/Reason.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

static StringRef introduction(SymbolKind Kind) {
  switch (Kind) {
  case SymbolKind::Type:
    return "the layout of ";
  case SymbolKind::VTable:
    return "the virtual functions of ";
  case SymbolKind::DefaultArgument:
    return "a default argument of ";
  case SymbolKind::MemberInitializer:
    return "the initializer of ";
  default:
    return "";
  }
}

std::string describe(const Symbol &S) {
  std::string Text = (introduction(S.Kind) + "`" + S.Name + "`").str();
  if (!S.isOutside())
    Text += (" (" + S.File + ":" + Twine(S.Lines.First) + ")").str();
  return Text;
}

std::vector<std::string> stepsOf(const Reason &Why) {
  std::vector<std::string> Steps = {Why.Lead};
  for (size_t I = 0; I < Why.Chain.size(); ++I) {
    // The first step into a library says enough about its insides.
    if (I > 0 && I + 1 < Why.Chain.size() && Why.Chain[I]->isOutside() &&
        Why.Chain[I - 1]->isOutside())
      continue;
    (I ? Steps.emplace_back("which uses") : Steps[0]) +=
        " " + describe(*Why.Chain[I]);
  }
  if (!Why.Fate.empty())
    Steps.push_back(Why.Fate);
  return Steps;
}

std::string describe(const Reason &Why) {
  return llvm::join(stepsOf(Why), ", ");
}

} // namespace impact
