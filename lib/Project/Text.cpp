#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/JSON.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

// cl::TokenizeGNUCommandLine will not do here: it drops the backslash of
// '-DEOL="\n"', which a shell keeps.
std::vector<std::string> splitCommand(StringRef Line) {
  std::vector<std::string> Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Line.size(); ++I) {
    char C = Line[I];
    if (!Quote && llvm::isSpace(C)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (C == '\\' && I + 1 < Line.size() && Quote != '\'' &&
        (!Quote || StringRef("\"\\$`").contains(Line[I + 1])))
      Words.back() += Line[++I];
    else if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? 0 : C;
    else
      Words.back() += C;
  }
  return Words;
}

Expected<llvm::json::Value> parseJSON(StringRef Path, StringRef Text) {
  if (nestsTooDeeply(Text))
    return makeError(Path + ": malformed JSON (it nests too deeply)");
  Text.consume_front("\xEF\xBB\xBF");
  Expected<llvm::json::Value> Value = llvm::json::parse(Text);
  if (Value)
    return Value;
  // The place is only to be had from the message: "[3:14, byte=52]: Expected".
  std::string Message = toString(Value.takeError());
  auto [Place, Reason] = StringRef(Message).split("]: ");
  return makeError(Path + ":" + Place.drop_front().split(':').first +
                   ": malformed JSON (" + Reason + ")");
}

} // namespace impact
