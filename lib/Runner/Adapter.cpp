#include "Adapter.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Object/ObjectFile.h"
#include <cstring>

namespace impact {

const Adapter *adapterFor(Framework Kind) {
  switch (Kind) {
  case Framework::None:
    return nullptr;
  case Framework::GoogleTest:
    return &googleTestAdapter();
  case Framework::Catch2:
  case Framework::Catch3:
    return &catchAdapter(Kind);
  case Framework::Doctest:
    return &doctestAdapter();
  case Framework::BoostTest:
    return &boostTestAdapter();
  case Framework::Pytest:
    return &pytestAdapter();
  case Framework::Unittest:
    return &unittestAdapter();
  case Framework::Lit:
    return &litAdapter();
  case Framework::Harness:
    return &harnessAdapter();
  }
  llvm_unreachable("unknown framework");
}

Framework frameworkNamedBy(const Entry &Test) {
  if (!Test.List.empty())
    return Framework::Harness;
  StringRef Name = pythonProgramOf(Test.Command);
  // Distributions add a version, as in pytest-3.
  StringRef Bare = Name.rtrim("0123456789.-");
  if (Bare == "pytest" || Bare == "py.test")
    return Framework::Pytest;
  if (llvm::is_contained({"lit", "lit.py", "llvm-lit", "llvm-lit.py"}, Bare))
    return Framework::Lit;
  size_t At = findPythonProgram(Test.Command);
  if (At == 0)
    return Framework::None;
  if (Name == "unittest")
    return Framework::Unittest;
  std::string Script =
      readIfThere(joinPath(Test.Folder, Test.Command[At])).value_or("");
  return StringRef(Script).contains("unittest.main(") ? Framework::Unittest
                                                      : Framework::None;
}

Framework frameworkOf(StringRef Program) {
  auto File = llvm::object::ObjectFile::createObjectFile(Program);
  if (!File) {
    consumeError(File.takeError());
    return Framework::None;
  }
  // Searching the tables of names is much quicker than visiting the symbols.
  std::vector<StringRef> Tables;
  for (const llvm::object::SectionRef &Section :
       File->getBinary()->sections()) {
    StringRef Name = expectedToOptional(Section.getName()).value_or("");
    if (Name == ".strtab" || Name == ".dynstr")
      Tables.push_back(expectedToOptional(Section.getContents()).value_or(""));
  }
  auto Has = [&](StringRef Symbol) {
    return llvm::any_of(Tables, [&](StringRef Table) {
      return memmem(Table.data(), Table.size(), Symbol.data(), Symbol.size());
    });
  };

  std::vector<Framework> Found;
  if (Has("_ZN7testing8internal23MakeAndRegisterTestInfo") ||
      Has("_ZN7testing8UnitTest3RunEv"))
    Found.push_back(Framework::GoogleTest);
  if (Has("_ZN5Catch7AutoRegC1ENS_6Detail10unique_ptr") ||
      Has("_ZN5Catch7AutoRegC2ENS_6Detail10unique_ptr"))
    Found.push_back(Framework::Catch3);
  else if (Has("_ZN5Catch7AutoRegC"))
    Found.push_back(Framework::Catch2);
  if (Has("_ZN7doctest6detail7regTest"))
    Found.push_back(Framework::Doctest);
  if (Has("_ZN5boost9unit_test9test_caseC"))
    Found.push_back(Framework::BoostTest);
  return Found.size() == 1 ? Found.front() : Framework::None;
}

Words takeOptions(Words &Command, ArrayRef<StringRef> Prefixes) {
  Words Values;
  auto Take = [&](StringRef Word) {
    for (StringRef Prefix : Prefixes)
      if (Word.consume_front(Prefix)) {
        Values.push_back(Word.str());
        return true;
      }
    return false;
  };
  Command.erase(std::remove_if(Command.begin() + 1, Command.end(), Take),
                Command.end());
  return Values;
}

std::string withWildcards(StringRef Name, StringRef Special) {
  std::string Pattern = Name.str();
  for (char &Character : Pattern)
    if (Special.contains(Character))
      Character = '?';
  return Pattern;
}

bool distinctWithWildcards(const Words &Names, StringRef Special) {
  for (const std::string &Name : Names) {
    if (Name.find_first_of(Special) == std::string::npos)
      continue;
    auto Matches = [&](const std::string &Other) {
      return std::ranges::equal(Name, Other, [&](char Own, char Others) {
        return Own == Others || Special.contains(Own);
      });
    };
    if (llvm::count_if(Names, Matches) != 1)
      return false;
  }
  return true;
}

std::string withEscapes(StringRef Name, StringRef Special) {
  std::string Pattern;
  for (char Character : Name) {
    if (Special.contains(Character))
      Pattern += '\\';
    Pattern += Character;
  }
  return Pattern;
}

std::optional<std::string> withoutEscapes(StringRef Pattern,
                                          StringRef Special) {
  std::string Name;
  for (; !Pattern.empty(); Pattern = Pattern.drop_front()) {
    if (Pattern.size() > 1 && Pattern.front() == '\\')
      Pattern = Pattern.drop_front();
    else if (Special.contains(Pattern.front()))
      return std::nullopt;
    Name += Pattern.front();
  }
  return Name;
}

std::optional<CaseEvent> readDuration(StringRef Line, ReadingState &State) {
  // What a case printed without a newline may come first.
  for (size_t At = 0; (At = Line.find(" s: ", At)) != StringRef::npos; ++At) {
    StringRef Before = Line.take_front(At);
    StringRef Number = Before.substr(Before.rtrim("0123456789.").size());
    if (double Seconds = 0; Number.contains('.')) {
      Number.getAsDouble(Seconds);
      return CaseEvent{Line.substr(At + 4).str(), State.Suggested, Seconds};
    }
  }
  return std::nullopt;
}

Words namesToExclude(ArrayRef<TestInfo> Selected, ArrayRef<TestInfo> Skipped,
                     ArrayRef<Framework> Kinds,
                     function_ref<std::string(StringRef)> Fold) {
  llvm::StringSet<> Taken;
  for (const TestInfo &Test : Selected)
    Taken.insert(Fold(Test.Name));
  Words Names;
  for (const TestInfo &Test : Skipped)
    if (llvm::is_contained(Kinds, Test.Kind) && !Test.Name.empty() &&
        !StringRef(Test.Name).contains('\n') &&
        Taken.insert(Fold(Test.Name)).second)
      Names.push_back(Test.Name);
  return Names;
}

} // namespace impact
