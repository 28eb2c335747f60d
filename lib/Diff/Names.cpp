#include "Names.h"
#include "llvm/Support/Regex.h"
#include <algorithm>

namespace impact {

std::string unquote(StringRef Name) {
  if (!Name.consume_front("\""))
    return Name.str();
  std::string Result;
  while (!Name.empty() && Name[0] != '"') {
    bool Escaped = Name.size() > 1 && Name.consume_front("\\");
    unsigned Code = 0;
    if (Escaped && Name.size() >= 3 &&
        !Name.take_front(3).getAsInteger(8, Code)) {
      Result += static_cast<char>(Code);
      Name = Name.drop_front(3);
      continue;
    }
    size_t Known = StringRef("abfnrtv").find(Name[0]);
    Result +=
        Escaped && Known != StringRef::npos ? "\a\b\f\n\r\t\v"[Known] : Name[0];
    Name = Name.drop_front();
  }
  return Result;
}

Label parseLabel(StringRef Text) {
  auto [Name, Note] = Text.split('\t');
  // The tab does not survive a terminal or some editors.
  static const llvm::Regex Spaced(
      R"( ([0-9]{4}-[0-9]{2}-[0-9]{2} .*|\((revision [0-9]+|working copy|nonexistent)\))$)");
  llvm::SmallVector<StringRef> Groups;
  if (!Text.contains('\t') && Text.contains(' ')) {
    if (Spaced.match(Text, &Groups))
      Note = Groups[1];
    Name = Text.drop_back(Note.size()).rtrim(' ');
  }
  if (Name == "/dev/null")
    return {.IsAbsent = true};
  return {unquote(Name), Note.ends_with("(nonexistent)"),
          Note.starts_with("1970-01-01") || Note.starts_with("1969-12-31") ||
              Note.ends_with(" 1970") || Note.ends_with(" 1969")};
}

std::pair<std::string, std::string> splitNames(StringRef Both,
                                               StringRef Separator) {
  // The right place is the one where the two names end most alike.
  std::pair<std::string, std::string> Best;
  ptrdiff_t Longest = -1;
  for (size_t At = Both.find(Separator); At != StringRef::npos;
       At = Both.find(Separator, At + 1)) {
    std::string Old = unquote(Both.take_front(At));
    std::string New = unquote(Both.drop_front(At + Separator.size()));
    ptrdiff_t Shared =
        std::mismatch(Old.rbegin(), Old.rend(), New.rbegin(), New.rend())
            .first -
        Old.rbegin();
    if (Shared > Longest) {
      Longest = Shared;
      Best = {Old, New};
    }
  }
  return Best;
}

std::string prefixOfLastName(StringRef Both, StringRef Path) {
  std::string Text =
      Both.ends_with("\"")
          ? unquote(Both.substr(Both.drop_back().rfind(" \"") + 1))
          : Both.str();
  StringRef Before = Text;
  Before.consume_back(Path);
  return Before.substr(Before.rfind(' ') + 1).str();
}

} // namespace impact
