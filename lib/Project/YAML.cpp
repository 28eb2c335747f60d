#include "YAML.h"
#include "clang-impact/Support/JSON.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace yaml = llvm::yaml;

// Builds YAMLNodes from LLVM's YAML parser. yaml::Input will not do: it cannot
// take a scalar for a list, nor suggest a key.

namespace impact {
namespace {

class TreeBuilder {
public:
  explicit TreeBuilder(StringRef Path) : Path(Path) {}
  Expected<YAMLNode> run(StringRef Text);

private:
  YAMLNode convert(yaml::Node *From, unsigned Depth);
  void addEntry(YAMLNode &Map, yaml::KeyValueNode &Entry, unsigned Depth);
  void fail(unsigned Line, const Twine &Message) {
    if (FirstFault.empty())
      FirstFault = (Path + ":" + Twine(Line) + ": " + Message).str();
  }

  StringRef Path;
  llvm::SourceMgr Sources;
  std::string FirstFault;
};

} // namespace

static constexpr const char *Advice =
    "indent with spaces, and put quotes around a value that starts with * or ! "
    "or holds braces or a colon";

void TreeBuilder::addEntry(YAMLNode &Map, yaml::KeyValueNode &Entry,
                           unsigned Depth) {
  YAMLNode Key = convert(Entry.getKey(), Depth);
  YAMLNode Value = convert(Entry.getValue(), Depth);
  Value.Key = Key.Text;
  Value.Line = Key.Line;
  if (llvm::any_of(Map.Children, [&](const YAMLNode &Other) {
        return Other.Key == Key.Text;
      }))
    fail(Key.Line, "'" + Key.Text + "' is given twice; keep one");
  Map.Children.push_back(std::move(Value));
}

YAMLNode TreeBuilder::convert(yaml::Node *From, unsigned Depth) {
  YAMLNode Result;
  if (!From)
    return Result;
  // Unless it has failed, the parser recurses to skip what is left.
  if (Depth > MostNesting || !FirstFault.empty()) {
    From->setError("it nests too deeply", From->peekNext());
    return Result;
  }
  if (llvm::SMLoc Start = From->getSourceRange().Start; Start.isValid())
    Result.Line = Sources.getLineAndColumn(Start).first;

  llvm::SmallString<64> Storage;
  if (llvm::isa<yaml::AliasNode>(From) || !From->getRawTag().empty()) {
    fail(Result.Line, "YAML takes a value that starts with * or ! for an alias "
                      "or a tag; put quotes around it");
  } else if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(From)) {
    if (!llvm::is_contained({"~", "null"}, Scalar->getRawValue().rtrim())) {
      Result.What = YAMLNode::Kind::Scalar;
      Result.Text = Scalar->getValue(Storage);
    }
  } else if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(From)) {
    Result.What = YAMLNode::Kind::Scalar;
    Result.Text = Block->getValue();
  } else if (auto *List = llvm::dyn_cast<yaml::SequenceNode>(From)) {
    Result.What = YAMLNode::Kind::List;
    for (yaml::Node &Item : *List) {
      // The parser drops a tag that has no value, and the item's place with it.
      if (llvm::isa<yaml::NullNode>(Item))
        fail(Result.Children.empty() ? Result.Line
                                     : Result.Children.back().Line + 1,
             "this list has an empty item; remove it, or put quotes around it "
             "if it starts with ! or #");
      Result.Children.push_back(convert(&Item, Depth + 1));
    }
  } else if (auto *Map = llvm::dyn_cast<yaml::MappingNode>(From)) {
    Result.What = YAMLNode::Kind::Map;
    for (yaml::KeyValueNode &Entry : *Map)
      addEntry(Result, Entry, Depth + 1);
  }
  return Result;
}

Expected<YAMLNode> TreeBuilder::run(StringRef Text) {
  if (size_t At = 0; !llvm::json::isUTF8(Text, &At))
    return makeError(Path + ":" + Twine(Text.take_front(At).count('\n') + 1) +
                     ": this is not UTF-8 text; save the file as UTF-8");
  // The parser would count a byte order mark as indentation.
  Text.consume_front("\xEF\xBB\xBF");
  Sources.setDiagHandler(
      [](const llvm::SMDiagnostic &Fault, void *Self) {
        static_cast<TreeBuilder *>(Self)->fail(
            Fault.getLineNo(),
            "malformed YAML (" + Fault.getMessage() + "); " + Advice);
      },
      this);
  YAMLNode Root;
  yaml::Stream Documents(Text, Sources);
  for (yaml::Document &Document : Documents) {
    YAMLNode Next = convert(Document.getRoot(), 0);
    if (Root.What == YAMLNode::Kind::Null)
      Root = std::move(Next);
    else if (Next.What != YAMLNode::Kind::Null)
      fail(Next.Line, "this is not part of the settings above; check its "
                      "indentation, and remove any --- between them");
  }
  if (!FirstFault.empty())
    return makeError(FirstFault);
  return Root;
}

Expected<YAMLNode> parseYAML(StringRef Path, StringRef Text) {
  return TreeBuilder(Path).run(Text);
}

} // namespace impact
