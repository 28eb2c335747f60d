#include "clang-impact/Runner/Filters.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

std::string ctestFilter(ArrayRef<Entry> Entries, ArrayRef<TestInfo> Selected,
                        ArrayRef<TestInfo> Skipped) {
  llvm::StringSet<> LeftOut, Known;
  for (const Entry &Test : Entries)
    Known.insert(Test.Name);
  // The build will add entries for the cases that such a test stands for, and
  // so change the numbers of others.
  if (llvm::any_of(Selected, [&](const TestInfo &Test) {
        return Test.Kind == Framework::None && Test.Id != Test.Entry &&
               !Known.contains(Test.Entry);
      }))
    return "1,,1\n";

  for (const TestInfo &Test : Skipped)
    LeftOut.insert(Test.Entry);
  for (const TestInfo &Test : Selected)
    LeftOut.erase(Test.Entry);

  // An empty range, and then single numbers. CTest takes an empty list for all
  // tests, so the last number is one that no test has.
  std::string Text = "0,0,0";
  unsigned Last = 0;
  for (const Entry &Test : Entries) {
    Last = std::max(Last, Test.Number);
    if (Test.Number != 0 && !LeftOut.contains(Test.Name))
      Text += "," + llvm::utostr(Test.Number);
  }
  return Text + "," + llvm::utostr(Last + 1) + "\n";
}

} // namespace impact
