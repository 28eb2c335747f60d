#include "clang-impact/Runner/CTestScripts.h"
#include "clang-impact/Runner/Filters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include <set>

namespace impact {

static std::set<StringRef> skippedEntries(ArrayRef<TestInfo> Selected,
                                          ArrayRef<TestInfo> Skipped) {
  std::set<StringRef> Names;
  for (const TestInfo &Test : Skipped)
    Names.insert(Test.Entry);
  for (const TestInfo &Test : Selected)
    Names.erase(Test.Entry);
  return Names;
}

std::string ctestFilter(ArrayRef<Entry> Entries, ArrayRef<TestInfo> Selected,
                        ArrayRef<TestInfo> Skipped, Numbering Numbers) {
  llvm::StringSet<> Known;
  for (const Entry &Test : Entries)
    Known.insert(Test.Name);
  // The build will add entries for the cases that such a test stands for, and
  // so change the numbers of others.
  if (Numbers == Numbering::Unknown ||
      llvm::any_of(Selected, [&](const TestInfo &Test) {
        return Test.Kind == Framework::None && Test.Id != Test.Entry &&
               !Known.contains(Test.Entry);
      }))
    return "1,,1\n";

  std::set<StringRef> LeftOut = skippedEntries(Selected, Skipped);
  std::string List;
  unsigned Last = 0, LastToRun = 0;
  for (const Entry &Test : Entries) {
    Last = std::max(Last, Test.Number);
    if (Test.Number != 0 && !LeftOut.contains(Test.Name)) {
      List += "," + llvm::utostr(Test.Number);
      LastToRun = Test.Number;
    }
  }
  if (Numbers == Numbering::MayShrink && LastToRun != 0)
    return "1," + llvm::utostr(LastToRun) + ",1\n";
  // The file has an empty range, and then single numbers. CTest takes an empty
  // list for all tests, so the last number is one that no test has.
  return "0,0,0" + List + "," + llvm::utostr(Last + 1) + "\n";
}

std::string ctestExclusions(ArrayRef<Entry> Entries,
                            ArrayRef<TestInfo> Selected,
                            ArrayRef<TestInfo> Skipped) {
  std::set<StringRef> Names = skippedEntries(Selected, Skipped);
  // A name stands for all entries that have it.
  for (const Entry &Test : Entries)
    if (!Names.contains(Test.Name))
      Names.erase(Test.RunnersName);
  std::string Text;
  for (StringRef Name : Names)
    if (!Name.empty() && !Name.contains('\n'))
      Text += (Name + "\n").str();
  return Text;
}

bool ctestGoesByConfiguration(StringRef Folder) {
  return llvm::any_of(readCTestScripts(Folder), [](const CTestScript &Script) {
    return StringRef(Script.Text).contains("CTEST_CONFIGURATION_TYPE");
  });
}

} // namespace impact
