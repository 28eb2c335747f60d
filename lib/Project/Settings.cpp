#include "clang-impact/Project/Settings.h"
#include "YAML.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Substitute.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <cmath>

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {
namespace {

using Kind = YAMLNode::Kind;

/// Turns a YAML tree into Settings. It keeps the first fault and reads on, so
/// that each key takes one line in run().
class SettingsReader {
public:
  SettingsReader(StringRef Path, const Roots &Paths)
      : Path(Path), Paths(Paths) {}
  Expected<Settings> run(const YAMLNode &Root);

private:
  struct Field {
    StringRef Key;
    function_ref<void(const YAMLNode &)> Read;
  };

  void readMap(const YAMLNode &Map, ArrayRef<Field> Fields);
  std::string text(const YAMLNode &Node);
  std::string expanded(const YAMLNode &Node);
  std::vector<std::string> words(const YAMLNode &Node);
  double number(const YAMLNode &Node, StringRef Wanted);
  double seconds(const YAMLNode &Node);
  void readGlobs(const YAMLNode &Node, Globs &Into);
  void readNames(const YAMLNode &Node, NameGlobs &Into);
  std::vector<std::string> environment(const YAMLNode &Node);
  ListedTest test(const YAMLNode &Node);
  void readTests(const YAMLNode &Node, std::vector<ListedTest> &Into);
  void fail(const YAMLNode &Node, const Twine &Message) {
    if (FirstFault.empty())
      FirstFault = (Path + ":" + Twine(Node.Line) + ": " + Message).str();
  }
  void expected(const YAMLNode &Node, const Twine &Wanted) {
    fail(Node, (Node.Key.empty() ? "" : Node.Key + ": ") + "expected " +
                   Wanted +
                   (Node.Text.empty() ? "" : ", not '" + Node.Text + "'"));
  }

  StringRef Path;
  const Roots &Paths;
  std::string FirstFault;
};

} // namespace

/// Returns the items of the list \p Node that are not null. Any other node
/// counts as a list of just itself.
static std::vector<YAMLNode> itemsOf(const YAMLNode &Node) {
  std::vector<YAMLNode> Items = {Node};
  if (Node.What == Kind::List)
    Items = Node.Children;
  llvm::erase_if(Items,
                 [](const YAMLNode &Item) { return Item.What == Kind::Null; });
  return Items;
}

static std::string withRoots(StringRef Text, StringRef Source,
                             StringRef Build) {
  return substitute(Text, {{"${source}", Source}, {"${build}", Build}});
}

void SettingsReader::readMap(const YAMLNode &Map, ArrayRef<Field> Fields) {
  std::string Keys = llvm::join(
      llvm::map_range(Fields, [](const Field &Next) { return Next.Key; }),
      ", ");
  if (Map.What != Kind::Map && Map.What != Kind::Null)
    return expected(Map, "`key: value` with the keys " + Keys);
  for (const YAMLNode &Value : Map.Children) {
    auto Distance = [&](const Field &Next) {
      return Next.Key.edit_distance_insensitive(Value.Key);
    };
    const Field &Nearest =
        *llvm::min_element(Fields, [&](const Field &A, const Field &B) {
          return Distance(A) < Distance(B);
        });
    if (Nearest.Key != Value.Key)
      fail(Value, "unknown key '" + Value.Key + "'; " +
                      (Distance(Nearest) <= (Nearest.Key.size() + 2) / 3
                           ? "did you mean '" + Nearest.Key.str() + "'?"
                           : "the keys here are " + Keys));
    else if (Value.What != Kind::Null)
      Nearest.Read(Value);
  }
}

std::string SettingsReader::text(const YAMLNode &Node) {
  if (Node.What != Kind::Scalar)
    expected(Node, "one value (in quotes if it holds a colon or brackets)");
  return Node.Text;
}

std::string SettingsReader::expanded(const YAMLNode &Node) {
  return withRoots(text(Node), Paths.source(), Paths.build());
}

std::vector<std::string> SettingsReader::words(const YAMLNode &Node) {
  if (StringRef(Node.Text).contains(" -"))
    expected(Node,
             "a list with one word in each item, since no shell splits it");
  std::vector<std::string> Words;
  for (const YAMLNode &Item : itemsOf(Node))
    Words.push_back(expanded(Item));
  return Words;
}

double SettingsReader::number(const YAMLNode &Node, StringRef Wanted) {
  double Value = 0;
  if (StringRef(Node.Text).getAsDouble(Value) || !std::isfinite(Value) ||
      Value < 0)
    expected(Node, Wanted);
  return Value;
}

double SettingsReader::seconds(const YAMLNode &Node) {
  constexpr StringRef Wanted = "a number of seconds above 0";
  double Value = number(Node, Wanted);
  if (Value == 0)
    expected(Node, Wanted);
  return Value;
}

void SettingsReader::readGlobs(const YAMLNode &Node, Globs &Into) {
  for (const YAMLNode &Item : itemsOf(Node))
    if (Error Failure =
            Into.add(withRoots(text(Item), ".", Paths.portable(Paths.build()))))
      fail(Item, toString(std::move(Failure)));
}

void SettingsReader::readNames(const YAMLNode &Node, NameGlobs &Into) {
  for (const YAMLNode &Item : itemsOf(Node))
    Into.add(text(Item));
}

std::vector<std::string> SettingsReader::environment(const YAMLNode &Node) {
  std::vector<std::string> Variables;
  if (Node.What == Kind::Map) {
    for (const YAMLNode &Value : Node.Children)
      Variables.push_back(Value.Key + "=" +
                          (Value.What == Kind::Null ? "" : expanded(Value)));
    return Variables;
  }
  for (const YAMLNode &Item : itemsOf(Node)) {
    if (!StringRef(Item.Text).substr(1).contains('='))
      expected(Item, "NAME=VALUE");
    Variables.push_back(expanded(Item));
  }
  return Variables;
}

ListedTest SettingsReader::test(const YAMLNode &Node) {
  ListedTest Test;
  if (Node.What == Kind::Scalar)
    Test.Command = {joinPath(Paths.source(), words(Node).front())};
  else
    readMap(Node,
            {{"name", [&](auto &Value) { Test.Name = text(Value); }},
             {"command", [&](auto &Value) { Test.Command = words(Value); }},
             {"list", [&](auto &Value) { Test.List = words(Value); }},
             {"skip-status",
              [&](auto &Value) {
                if (StringRef(Value.Text)
                        .getAsInteger(10, Test.SkipStatus.emplace()))
                  expected(Value, "an exit status");
              }},
             {"directory",
              [&](auto &Value) {
                Test.Directory = joinPath(Paths.source(), expanded(Value));
              }},
             {"environment",
              [&](auto &Value) { Test.Environment = environment(Value); }},
             {"timeout", [&](auto &Value) { Test.Timeout = seconds(Value); }}});
  if (Test.Command.empty() || Test.Command.front().empty()) {
    fail(Node, "this test has no command; add `command: [program, argument]`");
    return Test;
  }
  if (Test.List.empty() == llvm::any_of(Test.Command, [](StringRef Word) {
        return Word.contains("${case}");
      }))
    fail(Node, "`list` prints the cases, and ${case} in `command` stands for "
               "one of them; give both or neither");
  for (std::vector<std::string> *Words : {&Test.Command, &Test.List})
    if (!Words->empty() && path::has_parent_path(Words->front()))
      Words->front() =
          joinPath(Test.Directory.empty() ? Paths.source() : Test.Directory,
                   path::remove_leading_dotslash(Words->front()));
  if (Test.Name.empty())
    Test.Name = path::filename(Test.Command.front());
  if (Test.Directory.empty())
    Test.Directory = Paths.build();
  return Test;
}

void SettingsReader::readTests(const YAMLNode &Node,
                               std::vector<ListedTest> &Into) {
  llvm::StringSet<> Names;
  for (const YAMLNode &Item : itemsOf(Node))
    if (!Names.insert(Into.emplace_back(test(Item)).Name).second)
      fail(Item, "two tests are named '" + Into.back().Name +
                     "'; give this one another `name`");
}

Expected<Settings> SettingsReader::run(const YAMLNode &Root) {
  Settings Result;
  auto PathsInto = [this](Globs &Into) {
    return [this, &Into](const YAMLNode &Value) { readGlobs(Value, Into); };
  };
  auto ReadScope = [&](const YAMLNode &Value) {
    readMap(Value, {{"include", PathsInto(Result.CodeUnderTest.Include)},
                    {"exclude", PathsInto(Result.CodeUnderTest.Exclude)}});
  };
  auto ReadCatalog = [&](const YAMLNode &Value) {
    Result.Catalog = joinPath(Paths.source(), expanded(Value));
  };
  auto ReadModel = [&](const YAMLNode &Value) {
    Result.Model = Value.Text;
    if (Result.Model != "paper" && Result.Model != "refined")
      expected(Value, "refined or paper");
  };
  auto ReadLambda = [&](const YAMLNode &Value) {
    if (Value.Text != "auto")
      Result.Lambda = number(Value, "auto or a number from 0 up");
  };
  auto ReadRetries = [&](const YAMLNode &Value) {
    if (StringRef(Value.Text).getAsInteger(10, Result.Retries.emplace()))
      expected(Value, "a whole number from 0 up");
  };
  readMap(
      Root,
      {{"scope", ReadScope},
       {"catalog", ReadCatalog},
       {"model", ReadModel},
       {"lambda", ReadLambda},
       {"cmake-args", [&](auto &Value) { Result.CMakeArgs = words(Value); }},
       {"meson-args", [&](auto &Value) { Result.MesonArgs = words(Value); }},
       {"build", [&](auto &Value) { Result.BuildCommand = words(Value); }},
       {"test-preset", [&](auto &Value) { Result.TestPreset = text(Value); }},
       {"always-run", [&](auto &Value) { readNames(Value, Result.AlwaysRun); }},
       {"run-all-on", PathsInto(Result.RunAllOn)},
       {"ignore", PathsInto(Result.Ignore)},
       {"ignore-symbols",
        [&](auto &Value) { readNames(Value, Result.IgnoreSymbols); }},
       {"retries", ReadRetries},
       {"timeout", [&](auto &Value) { Result.Timeout = seconds(Value); }},
       {"tests", [&](auto &Value) { readTests(Value, Result.Tests); }}});
  if (!FirstFault.empty())
    return makeError(FirstFault);
  return Result;
}

Expected<Settings> readSettings(const Roots &Paths) {
  std::string Path = joinPath(Paths.source(), SettingsFileName);
  if (!fs::exists(Path))
    return Settings();
  Expected<std::string> Text = readFile(Path, /*MostMebibytes=*/16);
  if (!Text)
    return Text.takeError();
  Expected<YAMLNode> Root = parseYAML(Path, *Text);
  if (!Root)
    return Root.takeError();
  return SettingsReader(Path, Paths).run(*Root);
}

} // namespace impact
