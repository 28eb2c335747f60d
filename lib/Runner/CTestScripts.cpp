#include "clang-impact/Runner/CTestScripts.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

std::vector<StringRef> CTestScript::argumentsOf(StringRef Function) const {
  std::vector<StringRef> Found;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (Line.consume_front(Function) && Line.consume_front("("))
      Found.push_back(Line.rtrim(')').trim('"'));
  return Found;
}

std::vector<CTestScript> readCTestScripts(StringRef Build) {
  std::vector<CTestScript> Scripts;
  std::vector<std::string> Folders = {Build.str()};
  while (!Folders.empty()) {
    CTestScript &Next =
        Scripts.emplace_back(CTestScript{std::move(Folders.back())});
    Folders.pop_back();
    Next.Text =
        readIfThere(joinPath(Next.Folder, "CTestTestfile.cmake")).value_or("");
    for (StringRef Child : Next.argumentsOf("subdirs"))
      Folders.push_back(joinPath(Next.Folder, Child));
  }
  return Scripts;
}

} // namespace impact
