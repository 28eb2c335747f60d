#include "CMake.h"
#include "Text.h"
#include "clang-impact/Project/Build.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace json = llvm::json;
namespace path = llvm::sys::path;

namespace impact {

llvm::StringMap<std::string> readCMakeCache(StringRef BuildFolder) {
  std::string Text =
      readIfThere(joinPath(BuildFolder, "CMakeCache.txt")).value_or("");
  llvm::StringMap<std::string> Entries;
  for (StringRef Line : llvm::split(Text, '\n'))
    if (!Line.empty() && !Line.starts_with("#") && !Line.starts_with("//"))
      Entries[Line.split(':').first] = Line.split('=').second;
  return Entries;
}

std::string findNinja(const Roots &Paths) {
  llvm::StringMap<std::string> Cache = readCMakeCache(Paths.build());
  if (Cache.empty())
    return fs::exists(joinPath(Paths.build(), "build.ninja")) ? "ninja" : "";
  return StringRef(Cache["CMAKE_GENERATOR"]).contains("Ninja")
             ? Cache["CMAKE_MAKE_PROGRAM"]
             : "";
}

std::string configurationOf(const Roots &Paths) {
  return readCMakeCache(Paths.build())["CLANG_IMPACT_CONFIG"];
}

std::string testConfiguration(const Roots &Analysed, const Roots &Tests) {
  llvm::StringMap<std::string> Theirs = readCMakeCache(Tests.build());
  if (!Theirs["CMAKE_GENERATOR"].ends_with("Multi-Config"))
    return "";
  if (Theirs.contains("CLANG_IMPACT_CONFIG"))
    return Theirs["CLANG_IMPACT_CONFIG"];
  auto Known = llvm::split(Theirs["CMAKE_CONFIGURATION_TYPES"], ';');
  for (const std::string &Wanted :
       {Theirs.lookup("CMAKE_DEFAULT_BUILD_TYPE"), configurationOf(Analysed)})
    if (llvm::is_contained(Known, Wanted))
      return Wanted;
  return (*Known.begin()).str();
}

std::string linkedFilesPath(const Roots &Paths) {
  return joinPath(Paths.workFolder(), "linked.txt");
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

static Expected<json::Value> readReplyFile(const std::string &Path) {
  Expected<std::string> Text = readFile(Path);
  Expected<json::Value> Reply =
      Text ? parseJSON(Path, *Text) : Text.takeError();
  if (!Reply)
    return makeError(toString(Reply.takeError()) +
                     "; delete its folder and run CMake again");
  return Reply;
}

Expected<json::Value> followReply(const Roots &Paths,
                                  const json::Value &Reference) {
  return readReplyFile(
      joinPath(replyFolder(Paths), textOf(Reference, "jsonFile")));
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
  Expected<json::Value> Index = readReplyFile(Newest);
  if (!Index)
    return Index;
  for (const json::Value &Object : listOf(*Index, "objects"))
    if (textOf(Object, "kind") == Kind)
      return followReply(Paths, Object);
  return nullptr;
}

const json::Value &member(const json::Value &Object, StringRef Key) {
  static const json::Value Null = nullptr;
  const json::Object *Members = Object.getAsObject();
  const json::Value *Found = Members ? Members->get(Key) : nullptr;
  return Found ? *Found : Null;
}

StringRef textOf(const json::Value &Object, StringRef Key) {
  return member(Object, Key).getAsString().value_or("");
}

ArrayRef<json::Value> listOf(const json::Value &Object, StringRef Key) {
  const json::Array *List = member(Object, Key).getAsArray();
  return List ? ArrayRef(List->data(), List->size()) : ArrayRef<json::Value>();
}

} // namespace impact
