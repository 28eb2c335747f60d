#include "NestedBuilds.h"
#include "clang-impact/Support/Roots.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

namespace impact {

/// A test that reads sources and runs no compiler, such as a check of their
/// format, executes none of their code.
static bool isCompiler(const FileState &File) {
  static const llvm::Regex Names(
      R"(^(.*-)?(cc1|cc1plus|cc|c\+\+|gcc|g\+\+|clang|clang\+\+)(-[0-9.]+)?$)");
  return File.State != 0 &&
         (File.isOfContent() || File.What == FileState::Kind::Command) &&
         Names.match(llvm::sys::path::filename(File.Path));
}

NestedBuilds::NestedBuilds(VersionPair &Versions) : Versions(Versions) {
  for (auto [Number, Test] :
       llvm::enumerate(Versions.Code.Recorded.Base.Tests)) {
    Build Own{static_cast<uint32_t>(Number)};
    for (const FileState &File : Test.Inputs)
      if (File.isOfContent() && Roots::isInSource(File.Path) &&
          isCFamilyFile(File.Path))
        Own.Files.push_back(File.Path);
    sortUnique(Own.Files);
    if (!Own.Files.empty() && llvm::any_of(Test.Inputs, isCompiler))
      Builds.push_back(std::move(Own));
  }
}

/// Returns the functions of \p File that lie in no other, in order.
static std::vector<LineSpan> outerFunctions(const FileInUnits &File) {
  std::vector<LineSpan> All, Outer;
  for (const FileFacts *View : File.Views)
    llvm::append_range(All, View->Functions);
  sortUnique(All);
  for (LineSpan Lines : All)
    if (!Outer.empty() && Outer.back().overlaps(Lines))
      Outer.back().Last = std::max(Outer.back().Last, Lines.Last);
    else
      Outer.push_back(Lines);
  return Outer;
}

/// Returns the name by which the function on \p Lines is called. It is empty
/// for one that runs unnamed, such as an operator or one that a macro declares.
static StringRef calledAs(const LexedFile &Text, LineSpan Lines) {
  for (TokenId Id : Text.on(Lines)) {
    StringRef Word = Text[Id].Text;
    if (Word == "operator" || Word == "{")
      break;
    if (Text[Id].IsName && Text[Id + 1].Text == "(" &&
        !Word.starts_with("__") && llvm::any_of(Word, llvm::isLower))
      return Word;
  }
  return "";
}

/// Follows names from `main`, and from all text that is in no known function.
llvm::StringSet<> NestedBuilds::findUsedNames(ArrayRef<StringRef> Files) {
  // The names in each function by the name of the function, which may be empty.
  llvm::StringMap<std::vector<StringRef>> Inside;
  for (StringRef Path : Files) {
    const FileInUnits &File = Versions.file(Other, Path);
    const LexedFile &Text = Versions.tokens(Other, Path);
    std::vector<bool> IsInFunction(Text.size());
    for (LineSpan Lines : outerFunctions(File)) {
      std::vector<StringRef> &Names = Inside[calledAs(Text, Lines)];
      for (TokenId Id : Text.on(Lines)) {
        IsInFunction[Id] = true;
        if (Text[Id].IsName)
          Names.push_back(Text[Id].Text);
      }
    }
    for (TokenId Id = 0; Id < Text.size(); ++Id) {
      // In a file that is indexed, a name before a parenthesis is a prototype.
      bool IsPrototype = !File.Views.empty() && !Text[Id].InDirective &&
                         Text[Id + 1].Text == "(" &&
                         !Text.hasAny(Id - 1, Id, {"=", "(", ","});
      if (Text[Id].IsName && !IsInFunction[Id] && !IsPrototype)
        Inside[""].push_back(Text[Id].Text);
    }
  }
  llvm::StringSet<> Used;
  // A range-based for calls `begin` and `end` without naming them.
  std::vector<StringRef> Open = {"", "main", "begin", "end"};
  while (!Open.empty()) {
    StringRef Name = Open.back();
    Open.pop_back();
    if (Used.insert(Name).second)
      llvm::append_range(Open, Inside[Name]);
  }
  return Used;
}

TestSet NestedBuilds::testsReaching(StringRef Path, uint32_t Line) {
  TestSet Tests;
  for (Build &Each : Builds) {
    if (!llvm::binary_search(Each.Files, Path))
      continue;
    if (!Each.Used)
      Each.Used = findUsedNames(Each.Files);
    StringRef Name;
    for (LineSpan Lines : outerFunctions(Versions.file(Other, Path)))
      if (Lines.overlaps({Line, Line}))
        Name = calledAs(Versions.tokens(Other, Path), Lines);
    if (Each.Used->contains(Name))
      Tests.push_back(Each.Test);
  }
  return Tests;
}

} // namespace impact
