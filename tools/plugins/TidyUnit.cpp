#include "TidyUnit.h"
#include "clang-impact/Build/Tree.h"
#include "clang-impact/Index/InCompiler.h"
#include "clang-impact/Project/Settings.h"
#include "clang-impact/Support/Files.h"
#include "clang/Basic/FileManager.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace clang;
using llvm::sys::path::parent_path;

namespace impact {

static std::string realPath(StringRef Path) {
  llvm::SmallString<256> Real;
  return llvm::sys::fs::real_path(Path, Real) ? Path.str() : Real.str().str();
}

static bool isBelow(StringRef Path, StringRef Folder) {
  return Path.consume_front(Folder.rtrim('/')) && Path.starts_with("/");
}

/// Whether \p Path lies in a build folder. Such a file is generated or fetched,
/// so the findings file need not know it.
static bool isInBuildFolder(StringRef Path, StringRef Root) {
  for (StringRef Folder = parent_path(Path);
       !Folder.empty() && !isBelow(Root.str() + "/", Folder);
       Folder = parent_path(Folder))
    for (StringRef Mark : {"CMakeCache.txt", "compile_commands.json"})
      if (llvm::sys::fs::exists(joinPath(Folder, Mark)))
        return true;
  return false;
}

TidyUnit::TidyUnit(ASTContext &Context, StringRef Folder) : Context(Context) {
  const SourceManager &SM = Context.getSourceManager();
  auto Resolve = [&](StringRef Name) {
    llvm::SmallString<256> Path(Name);
    SM.getFileManager().makeAbsolutePath(Path);
    return realPath(Path);
  };
  Build = Resolve(Folder);
  Main = Resolve(SM.getFileEntryRefForID(SM.getMainFileID())->getName());
  Common = parent_path(Main);
  for (const auto &[Entry, Content] :
       llvm::make_range(SM.fileinfo_begin(), SM.fileinfo_end())) {
    FileID File = SM.translateFile(Entry);
    if (File.isInvalid())
      continue;
    std::string Path = Resolve(Entry.getName());
    Files[Path] = File;
    if (!SM.isInSystemHeader(SM.getLocForStartOfFile(File)))
      while (!isBelow(Path, Common))
        Common = parent_path(Common).str();
  }
}

std::string TidyUnit::findFile(StringRef Name) const {
  for (StringRef Start : {StringRef(Build), parent_path(Main)})
    for (StringRef Folder = Start; !Folder.empty();
         Folder = parent_path(Folder))
      if (std::string Path = joinPath(Folder, Name);
          llvm::sys::fs::exists(Path))
        return Path;
  return "";
}

Expected<Evidence> TidyUnit::read(StringRef Path) const {
  Expected<Evidence> Known = readEvidence(Path);
  if (!Known)
    return Known;
  Roots Paths(Known->Root, Known->Root);
  bool KnowsMain = false;
  for (const auto &[Name, File] : Files) {
    std::string Portable = Paths.portable(Name);
    auto Source = std::ranges::lower_bound(Known->Sources, Portable, {},
                                           &Evidence::Source::Path);
    if (Source == Known->Sources.end() || Source->Path != Portable)
      continue;
    KnowsMain |= Name == Main;
    if (Source->Content !=
        digestOf(Context.getSourceManager().getBufferData(File)))
      return makeError(Path + " is stale: " + Portable + " has changed since");
  }
  if (!KnowsMain && !isInBuildFolder(Main, Known->Root))
    return makeError(Path + " is stale: it does not know " +
                     Paths.portable(Main));
  return Known;
}

Expected<Evidence> TidyUnit::observe() const {
  Roots Paths(findSourceRoot(Common, Build), Build);
  Expected<Settings> Rules = readSettings(Paths);
  if (!Rules)
    return Rules.takeError();
  const SourceManager &SM = Context.getSourceManager();
  auto Unit = std::make_shared<UnitFacts>();
  Unit->Classes = findClasses(Context, Paths);
  ClassGraph Graph(joinClasses({Unit}, [&](StringRef Path) {
    FileID File = Files.lookup(realPath(Paths.absolute(Path)));
    return Rules->CodeUnderTest.contains(Path) &&
           !SM.isInSystemHeader(SM.getLocForStartOfFile(File));
  }));
  return Evidence{.Root = Paths.source(), .Clients = findClients(Graph)};
}

SourceLocation TidyUnit::locate(const Evidence &Known,
                                const Finding &Found) const {
  FileID File = Files.lookup(realPath(joinPath(Known.Root, Found.File)));
  if (File.isInvalid())
    return {};
  const SourceManager &SM = Context.getSourceManager();
  return SM.translateLineCol(
      File, Found.Lines.First,
      columnOf(SM.getBufferData(File), Found.Lines.First));
}

} // namespace impact
