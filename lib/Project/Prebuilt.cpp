// Finds the prebuilt code of modules, as the linker and the loader would.

#include "ELF.h"
#include "RunPath.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

namespace fs = llvm::sys::fs;
namespace object = llvm::object;
namespace path = llvm::sys::path;

namespace impact {
namespace {

using Folders = std::vector<std::string>;

/// One file that the linker or the loader reads.
struct PrebuiltFile {
  enum class Kind : uint8_t { Unread, Object, Archive, Library, Script };

  Kind What = Kind::Unread;
  PrebuiltCode::Files Parts;
  /// The libraries that a library needs, or the files that a script names.
  std::vector<std::string> Needed;
  Folders RunPath;
};

using Kind = PrebuiltFile::Kind;

Folders systemFolders() {
  std::vector<std::string> Lists;
  std::error_code Fault;
  for (fs::directory_iterator Each("/etc/ld.so.conf.d", Fault), End;
       !Fault && Each != End; Each.increment(Fault))
    Lists.push_back(Each->path());
  llvm::sort(Lists);
  Lists.emplace_back("/etc/ld.so.conf");
  Folders Found;
  for (const std::string &List : Lists) {
    std::string Text = readIfThere(List).value_or("");
    for (StringRef Line : llvm::split(Text, '\n'))
      if (Line.starts_with("/"))
        Found.emplace_back(Line.trim());
  }
  Found.insert(Found.end(), {"/lib64", "/usr/lib64", "/lib", "/usr/lib"});
  return Found;
}

/// The libraries that a script such as libm.so stands for.
std::vector<std::string> filesInScript(StringRef Text) {
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\r\n(),\"");
  std::vector<std::string> Files;
  for (StringRef Word : llvm::make_range(llvm::find_if(Words,
                                                       [](StringRef Word) {
                                                         return Word ==
                                                                    "GROUP" ||
                                                                Word == "INPUT";
                                                       }),
                                         Words.end()))
    if (Word.consume_front("-l"))
      Files.push_back(("lib" + Word + ".so").str());
    else if (Word.contains(".so") || Word.ends_with(".a") ||
             Word.ends_with(".o"))
      Files.emplace_back(Word);
  return Files;
}

Error addObject(const object::Binary &Object, const Twine &Name,
                PrebuiltFile &Into) {
  Expected<ObjectNames> Names = namesOf(Object);
  if (!Names)
    return Names.takeError();
  Names->Name = Name.str();
  Into.Parts.push_back(std::make_shared<ObjectNames>(std::move(*Names)));
  return Error::success();
}

Expected<PrebuiltFile> readArchive(const object::Archive &Archive,
                                   StringRef Name) {
  PrebuiltFile Result{Kind::Archive};
  Error Fault = Error::success();
  for (const object::Archive::Child &Child : Archive.children(Fault)) {
    auto Member = Child.getAsBinary();
    if (Error Failure =
            Member
                ? addObject(**Member,
                            Name + "(" + (*Member)->getFileName() + ")", Result)
                : Member.takeError())
      return joinErrors(std::move(Failure), std::move(Fault));
  }
  if (Fault)
    return Fault;
  return Result;
}

Expected<PrebuiltFile> readLibrary(const object::Binary &Library,
                                   StringRef Name) {
  Expected<LinkedShape> Shape = shapeOf(Library);
  if (!Shape)
    return Shape.takeError();
  auto Names = std::make_shared<ObjectNames>(ObjectNames{Name.str()});
  for (auto [From, To] :
       {std::pair(&Shape->Exported, &Names->Defines),
        std::pair(&Shape->WeakExported, &Names->Defines),
        std::pair(&Shape->Undefined, &Names->Needs),
        std::pair(&Shape->WeakUndefined, &Names->WeakNeeds)}) {
    // A definition without a version also serves a need that has one.
    for (StringRef Each : *From)
      To->push_back(
          digestOf(To == &Names->Defines ? Each : Each.split('@').first));
    sortUnique(*To);
  }
  return PrebuiltFile{Kind::Library, {Names}, Shape->Needed, Shape->RunPath};
}

Expected<PrebuiltFile> readPrebuiltFile(const std::string &Path) {
  auto Bytes = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (!Bytes)
    return llvm::errorCodeToError(Bytes.getError());
  if (!(*Bytes)->getBuffer().contains('\0') &&
      !(*Bytes)->getBuffer().starts_with("!<"))
    return PrebuiltFile{Kind::Script, {}, filesInScript((*Bytes)->getBuffer())};
  auto File = object::createBinary(**Bytes);
  if (!File)
    return File.takeError();
  StringRef Name = path::filename(Path);
  if (const auto *Archive = llvm::dyn_cast<object::Archive>(File->get()))
    return readArchive(*Archive, Name);
  const auto *Object = llvm::dyn_cast<object::ObjectFile>(File->get());
  if (!Object || Object->getArch() !=
                     llvm::Triple(llvm::sys::getProcessTriple()).getArch())
    return makeError("not for this machine");
  if (!Object->isRelocatableObject())
    return readLibrary(*Object, Name);
  PrebuiltFile Result{Kind::Object};
  if (Error Failure = addObject(*Object, Name, Result))
    return Failure;
  return Result;
}

/// Reads each file once, however many modules use it.
class PrebuiltFinder {
public:
  PrebuiltFinder(const Roots &Paths, ArrayRef<Module> Modules)
      : Paths(Paths), Modules(Modules) {}

  PrebuiltCode find(const Module &Linked,
                    const std::optional<LinkedShape> &Shape) {
    Found = {};
    LinkFolders.clear();
    for (const LinkInput &Input : Linked.Inputs)
      if (Input.What == LinkInput::Kind::Prebuilt)
        LinkFolders.emplace_back(
            path::parent_path(Paths.absolute(Input.Location)));
    Folders RunPath;
    for (StringRef Folder : Shape ? Shape->RunPath : Linked.RunPath)
      RunPath.push_back(localFolder(Folder, Linked, Paths));

    if (Shape)
      for (StringRef Name : Shape->Needed)
        addNeeded(Paths.localText(Name), Paths.absolute(Linked.Path), RunPath);
    else
      for (StringRef Name : {"libstdc++.so.6", "libm.so.6", "libc.so.6"})
        if (std::string Path = search(Name, System); !Path.empty())
          addLoaded(Path);
    for (const LinkInput &Input : Linked.Inputs)
      if (Input.What == LinkInput::Kind::Prebuilt)
        addLinked(Paths.absolute(Input.Location), /*Loads=*/!Shape);
    return std::move(Found);
  }

private:
  const PrebuiltFile &read(const std::string &Path) {
    auto [Known, IsNew] = Files.try_emplace(Path);
    if (IsNew)
      consumeError(readPrebuiltFile(Path).moveInto(Known->second));
    return Known->second;
  }

  /// Returns the path of the first readable file \p Name in \p Places, or "".
  std::string search(StringRef Name, ArrayRef<std::string> Places) {
    for (const std::string &Place : Places)
      if (std::string Path = joinPath(Place, Name);
          read(Path).What != Kind::Unread)
        return Path;
    return "";
  }

  void addLinked(const std::string &Path, bool Loads, bool InScript = false) {
    const PrebuiltFile &File = read(Path);
    switch (File.What) {
    case Kind::Object:
      return llvm::append_range(Found.Objects, File.Parts);
    case Kind::Archive:
      return llvm::append_range(Found.Members, File.Parts);
    case Kind::Library:
      if (Loads)
        addLoaded(Path);
      return llvm::append_range(Found.Libraries, File.Parts);
    case Kind::Script:
      if (InScript)
        break;
      for (const std::string &Name : File.Needed) {
        std::string Named = search(Name, LinkFolders);
        addLinked(Named.empty() ? Name : Named, Loads, /*InScript=*/true);
      }
      return;
    case Kind::Unread:
      break;
    }
    Found.Unread = path::filename(Path);
  }

  void addLoaded(const std::string &Path) {
    const PrebuiltFile &File = read(Path);
    if (File.What != Kind::Library ||
        llvm::is_contained(Found.Loaded, File.Parts[0]))
      return;
    Found.Loaded.push_back(File.Parts[0]);
    for (const std::string &Name : File.Needed)
      addNeeded(Name, Path, File.RunPath);
  }

  /// Adds the library \p Name, which the file \p User needs.
  void addNeeded(StringRef Name, StringRef User, const Folders &RunPath) {
    // The soname of libz.so.1.2 is libz.so.1.
    if (llvm::any_of(Modules, [&](const Module &Built) {
          StringRef Rest = path::filename(Built.Path);
          return Rest.consume_front(path::filename(Name)) &&
                 (Rest.empty() || Rest.starts_with("."));
        }))
      return;
    Folders Places;
    for (StringRef Folder : RunPath)
      Places.push_back(Folder.consume_front("$ORIGIN") ||
                               Folder.consume_front("${ORIGIN}")
                           ? (path::parent_path(User) + Folder).str()
                           : Folder.str());
    llvm::append_range(Places, System);
    // A test's environment may lead to where the linker found the library.
    llvm::append_range(Places, LinkFolders);
    if (std::string Path = search(Name, Places); !Path.empty())
      addLoaded(Path);
    else
      Found.Unread = Name;
  }

  const Roots &Paths;
  ArrayRef<Module> Modules;
  Folders System = systemFolders();
  llvm::StringMap<PrebuiltFile> Files;
  /// The result and the link folders of the module that find() is working on.
  PrebuiltCode Found;
  Folders LinkFolders;
};

} // namespace

PrebuiltByModule readPrebuilt(const Roots &Paths, ArrayRef<Module> Modules,
                              ArrayRef<Module> Recorded,
                              function_ref<bool(StringRef)> IsWanted) {
  PrebuiltFinder Finder(Paths, Modules);
  PrebuiltByModule Result{{"", Finder.find({}, std::nullopt)}};
  for (const Module &Linked : Modules) {
    if (IsWanted && !IsWanted(Linked.Path))
      continue;
    const auto *Was = std::ranges::find(Recorded, Linked.Path, &Module::Path);
    Result[Linked.Path] =
        Finder.find(Linked, Linked.Shape || Was == Recorded.end() ? Linked.Shape
                                                                  : Was->Shape);
  }
  return Result;
}

} // namespace impact
