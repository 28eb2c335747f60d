#include "CMakeFolder.h"
#include "clang-impact/Project/Database.h"
#include "clang-impact/Project/Text.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

namespace impact {

std::string cachePathIn(StringRef BuildFolder) {
  return joinPath(BuildFolder, "CMakeCache.txt");
}

std::string CacheEntry::spelling() const {
  StringRef Quote = StringRef(Name).contains(':') ? "\"" : "";
  return (Quote + Name + Quote + ":" + Type + "=" + Value).str();
}

CMakeCache::CMakeCache(StringRef BuildFolder) {
  std::string Text = readIfThere(cachePathIn(BuildFolder)).value_or("");
  for (StringRef Line : llvm::split(Text, '\n')) {
    if (Line.empty() || Line.starts_with("#") || Line.starts_with("//"))
      continue;
    auto [Name, Rest] =
        Line.consume_front("\"") ? Line.split("\":") : Line.split(':');
    auto [Type, Value] = Rest.split('=');
    Entries.push_back({Name.str(), Type.str(), Value.str()});
  }
}

std::string CMakeCache::operator[](StringRef Name) const {
  auto Found = std::ranges::find(Entries, Name, &CacheEntry::Name);
  return Found == Entries.end() ? "" : Found->Value;
}

std::string targetListPath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "targets.txt");
}

llvm::StringMap<TargetFiles> readTargetFiles(const Roots &Paths) {
  std::string Text = readIfThere(targetListPath(Paths)).value_or("");
  llvm::StringMap<TargetFiles> Targets;
  for (StringRef Line : llvm::split(StringRef(Text).trim(), '\n')) {
    auto [Name, Fact] = Line.split(' ');
    if (Fact.consume_front("file "))
      Targets[Name].File = Fact;
    else if (Fact.consume_front("excluded "))
      Targets[Name].IsExcluded = Fact == "1";
    else if (Fact.consume_front("objects "))
      for (StringRef Object : llvm::split(Fact, ';'))
        Targets[Name].Objects.insert(
            Paths.identify(joinPath(Paths.build(), Object)));
  }
  return Targets;
}

Error requestReplies(const Roots &Paths) {
  for (const char *Query : {"codemodel-v2", "cmakeFiles-v1", "toolchains-v1"})
    if (Error Failure = writeFile(
            Paths.build() + "/.cmake/api/v1/query/client-clang-impact/" + Query,
            ""))
      return Failure;
  return Error::success();
}

static std::string replyFolder(const Roots &Paths) {
  return joinPath(Paths.build(), ".cmake/api/v1/reply");
}

static Expected<json::Value> readReplyFile(const Roots &Paths, StringRef Name) {
  std::string Path = joinPath(replyFolder(Paths), Name);
  Expected<std::string> Text = readFile(Path);
  Expected<json::Value> Reply =
      Text ? parseJSON(Path, *Text) : Text.takeError();
  if (!Reply)
    return makeError(toString(Reply.takeError()) +
                     "; delete its folder and run CMake again");
  return Reply;
}

Expected<json::Value> readReply(const Roots &Paths, StringRef Kind) {
  std::string Newest;
  std::error_code Code;
  for (fs::directory_iterator Next(replyFolder(Paths), Code), End;
       !Code && Next != End; Next.increment(Code))
    if (path::filename(Next->path()).starts_with("index-"))
      Newest = std::max(Newest, Next->path());
  if (Newest.empty())
    return nullptr;
  Expected<json::Value> Index = readReplyFile(Paths, path::filename(Newest));
  if (!Index)
    return Index;
  for (const json::Value &Object : listOf(*Index, "objects"))
    if (textOf(Object, "kind") == Kind)
      return readReplyFile(Paths, textOf(Object, "jsonFile"));
  return nullptr;
}

static TargetReply summarize(const json::Value &Reply) {
  auto Each = [](ArrayRef<json::Value> List, StringRef Key) {
    std::vector<std::string> Texts;
    for (const json::Value &Item : List)
      Texts.emplace_back(textOf(Item, Key));
    return Texts;
  };
  ArrayRef<json::Value> Artifacts = listOf(Reply, "artifacts");
  return {textOf(Reply, "id").str(),
          textOf(Reply, "name").str(),
          textOf(Reply, "type").str(),
          Artifacts.empty() ? "" : textOf(Artifacts[0], "path").str(),
          textOf(member(Reply, "paths"), "build").str(),
          Each(listOf(Reply, "sources"), "path"),
          Each(listOf(member(Reply, "link"), "commandFragments"), "fragment"),
          Each(listOf(Reply, "dependencies"), "id")};
}

namespace {

/// The summaries of the targets' replies. They are kept between calls, since
/// the replies of a large project take longer to parse than all the rest of a
/// query. CMake never gives one name to two different replies.
struct KeptTargets {
  std::vector<std::string> FileNames;
  std::vector<TargetReply> Targets;

  void fields(auto &Visit) { Visit(FileNames, Targets); }
};

} // namespace

Expected<std::vector<TargetReply>> readTargets(const Roots &Paths,
                                               const json::Value &Model) {
  KeptTargets Now;
  std::string Ours = configurationOf(Paths);
  for (const json::Value &Configuration :
       listOf(Model, "configurations")
           .drop_while([&](const json::Value &Each) {
             return !Ours.empty() && textOf(Each, "name") != Ours;
           })
           .take_front())
    for (const json::Value &Reference : listOf(Configuration, "targets"))
      Now.FileNames.emplace_back(textOf(Reference, "jsonFile"));
  std::string Path = joinPath(Paths.workFolder(), "target-replies");
  if (auto Kept = readPacked<KeptTargets>(Path);
      Kept && Kept->FileNames == Now.FileNames)
    return std::move(Kept->Targets);
  for (const std::string &Name : Now.FileNames) {
    Expected<json::Value> Reply = readReplyFile(Paths, Name);
    if (!Reply)
      return Reply.takeError();
    Now.Targets.push_back(summarize(*Reply));
  }
  // A failure is harmless: the next call then parses the replies again.
  consumeError(writeFile(Path, pack(Now)));
  return std::move(Now.Targets);
}

} // namespace impact
