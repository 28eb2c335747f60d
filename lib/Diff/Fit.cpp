// Finds how the names in a diff lead to the files of the work tree.

#include "Compare.h"
#include "Git.h"
#include "Undo.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {
namespace {

using Action = FilePatch::Action;

/// One way to read the file names in a diff.
struct Placement {
  /// The number of leading folders to strip, as with `patch -p`.
  size_t Strip = 0;
  /// The source root among what is left, such as "libs/core/".
  std::string Folder;

  /// Returns the path of \p Name below the source root, or nothing for a file
  /// beside that root.
  std::optional<std::string> place(StringRef Name) const;
};

class Fitter {
public:
  Fitter(StringRef Name, std::vector<FilePatch> Patches, StringRef SourceRoot,
         FileReader Reader);
  /// Returns the change under the first placement that fits the work tree. If
  /// none fits, the error ends with \p IfInverted when the inverse of the
  /// patches would fit, and else with \p Otherwise.
  Expected<Change> run(StringRef IfInverted, StringRef Otherwise);

private:
  std::vector<Placement> placements() const;
  std::vector<FilePatch> place(const Placement &Way) const;
  bool liesBesideRoot() const;
  Error explain(ArrayRef<FilePatch> Placed, StringRef IfInverted,
                StringRef Otherwise);
  const std::optional<std::string> &read(StringRef Path);

  StringRef Name, SourceRoot;
  std::vector<FilePatch> Patches;
  FileReader Reader;
  std::string GitFolder;
  size_t LikelyStrip = 0;
  llvm::StringMap<std::optional<std::string>> Texts;
};

} // namespace

static bool leadsOutside(StringRef Path) {
  // path::is_absolute() takes "//name" for a host.
  return Path.empty() || Path.starts_with("/") || Path.contains('\0') ||
         llvm::is_contained(
             llvm::make_range(path::begin(Path), path::end(Path)), "..");
}

std::optional<std::string> Placement::place(StringRef Name) const {
  for (size_t I = 0; I < Strip && Name.contains('/'); ++I)
    Name = Name.split('/').second.ltrim('/');
  llvm::SmallString<256> Tidy(Name);
  path::remove_dots(Tidy);
  StringRef Path = Tidy;
  if (!leadsOutside(Path) && !Path.consume_front(Folder))
    return std::nullopt;
  return Path.str();
}

/// The number of folders by which the two names of a file differ, if the diff
/// shows that.
static std::optional<size_t> prefixDepth(const FilePatch &Patch) {
  StringRef Old = Patch.OldName, New = Patch.Name;
  if (Old.empty() || Patch.What == Action::Rename || Patch.What == Action::Copy)
    return std::nullopt;
  if (path::filename(Old) != path::filename(New))
    return std::nullopt;
  while (!New.empty() && path::filename(Old) == path::filename(New)) {
    Old = path::parent_path(Old);
    New = path::parent_path(New);
  }
  return New.empty() ? 0 : New.count('/') + 1;
}

static size_t likelyStrip(ArrayRef<FilePatch> Patches) {
  for (const FilePatch &Patch : Patches)
    if (std::optional<size_t> Depth = prefixDepth(Patch))
      return *Depth;
  // Git's own prefixes are one letter.
  return StringRef(Patches.front().Name).find('/') == 1;
}

Fitter::Fitter(StringRef Name, std::vector<FilePatch> Patches,
               StringRef SourceRoot, FileReader Reader)
    : Name(Name), SourceRoot(SourceRoot), Patches(std::move(Patches)),
      Reader(Reader), GitFolder(pathInRepository(SourceRoot)),
      LikelyStrip(likelyStrip(this->Patches)) {}

/// Returns the ways to read the diff's names, the likeliest first.
std::vector<Placement> Fitter::placements() const {
  std::vector<size_t> Strips = {LikelyStrip};
  for (size_t Strip = 0; Strip <= StringRef(Patches[0].Name).count('/');
       ++Strip)
    if (Strip != LikelyStrip)
      Strips.push_back(Strip);
  std::vector<std::string> Folders = {GitFolder, ""};
  for (size_t At = SourceRoot.size();
       (At = SourceRoot.rfind('/', At)) != StringRef::npos;)
    Folders.push_back(SourceRoot.drop_front(At + 1).str() + "/");
  Folders.erase(std::remove(Folders.begin() + 1, Folders.end(), GitFolder),
                Folders.end());

  std::vector<Placement> Result;
  for (size_t Strip : Strips)
    for (const std::string &Folder : Folders)
      if (Placement Way{Strip, Folder};
          llvm::any_of(Patches, [&](const FilePatch &Patch) {
            return Way.place(Patch.Name) ||
                   (Patch.What == Action::Rename && Way.place(Patch.OldName));
          }))
        Result.push_back(Way);
  return Result;
}

std::vector<FilePatch> Fitter::place(const Placement &Way) const {
  std::vector<FilePatch> Result;
  for (const FilePatch &Patch : Patches) {
    std::optional<std::string> New = Way.place(Patch.Name), Old;
    if (Patch.What == Action::Rename)
      Old = Way.place(Patch.OldName);
    if (!New) {
      // A file that moves out of the source root takes its text with it.
      if (Old)
        Result.push_back(
            {.What = Action::Delete, .Name = *Old, .At = Patch.At});
      continue;
    }
    FilePatch &Placed = Result.emplace_back(Patch);
    Placed.Name = *New;
    Placed.OldName = Old.value_or(*New);
    if (Patch.What == Action::Rename && !Old)
      Placed.What = Action::Copy;
  }
  return Result;
}

const std::optional<std::string> &Fitter::read(StringRef Path) {
  auto [Place, IsFirst] = Texts.try_emplace(Path);
  if (IsFirst && !leadsOutside(Path))
    Place->second = Reader(Path);
  return Place->second;
}

static const std::string *findOutside(const FilePatch &Patch) {
  if (leadsOutside(Patch.Name))
    return &Patch.Name;
  return Patch.What == Action::Rename && leadsOutside(Patch.OldName)
             ? &Patch.OldName
             : nullptr;
}

static std::optional<Change> tryUndo(ArrayRef<FilePatch> Placed,
                                     FileReader Read) {
  if (llvm::any_of(Placed, findOutside))
    return std::nullopt;
  if (auto Result = llvm::expectedToOptional(undoPatches("", Placed, Read)))
    return Result;
  // `git log -p` starts with the newest commit.
  std::vector<FilePatch> Reversed(Placed.rbegin(), Placed.rend());
  return llvm::expectedToOptional(undoPatches("", Reversed, Read));
}

/// Whether the diff is all about other parts of the git repository.
bool Fitter::liesBesideRoot() const {
  if (GitFolder.empty() || !place({LikelyStrip, GitFolder}).empty())
    return false;
  StringRef Top = SourceRoot;
  for (size_t Depth = StringRef(GitFolder).count('/'); Depth > 0; --Depth)
    Top = path::parent_path(Top);
  return tryUndo(
             place({LikelyStrip}),
             [&](StringRef Path) { return readIfThere(joinPath(Top, Path)); })
      .has_value();
}

Error Fitter::explain(ArrayRef<FilePatch> Placed, StringRef IfInverted,
                      StringRef Otherwise) {
  for (const FilePatch &Patch : Placed)
    if (const std::string *Path = findOutside(Patch))
      return makeError(Name + ":" + Twine(Patch.At) + ": the path '" + *Path +
                       "' leads outside the source root " + SourceRoot +
                       "; make the diff in that folder, or give --source-root");
  auto Read = [&](StringRef Path) { return read(Path); };
  return makeError(
      toString(undoPatches(Name, Placed, Read).takeError()) + "; " +
      (tryUndo(invertPatches(Placed), Read) ? IfInverted : Otherwise) + " " +
      SourceRoot);
}

Expected<Change> Fitter::run(StringRef IfInverted, StringRef Otherwise) {
  std::vector<FilePatch> Closest;
  ptrdiff_t MostFound = -1;
  for (const Placement &Way : placements()) {
    std::vector<FilePatch> Placed = place(Way);
    ptrdiff_t Found = llvm::count_if(Placed, [&](const FilePatch &Patch) {
      return read(Patch.Name).has_value();
    });
    // Deletions fit wherever there is no file, which speaks only for the
    // likeliest way.
    if (Found > 0 || MostFound < 0)
      if (std::optional<Change> Files =
              tryUndo(Placed, [&](StringRef Path) { return read(Path); }))
        return completeChange(std::move(*Files));
    if (Found > MostFound) {
      MostFound = Found;
      Closest = std::move(Placed);
    }
  }
  if (liesBesideRoot())
    return Change();
  return explain(Closest, IfInverted, Otherwise);
}

Expected<Change> readDiff(StringRef Name, StringRef Text, StringRef SourceRoot,
                          FileReader Read) {
  std::string Plain = plainText(Text);
  Expected<std::vector<FilePatch>> Patches = parsePatches(Name, Plain);
  if (!Patches)
    return Patches.takeError();
  if (Patches->empty())
    return Change();
  return Fitter(Name, std::move(*Patches), SourceRoot, Read)
      .run("the diff has not been applied yet (or is reversed), so apply it to",
           "the diff does not fit the work tree, so make it again or check out "
           "its new side in");
}

Expected<Change> applyDiff(StringRef Name, StringRef Text, StringRef SourceRoot,
                           FileReader Read) {
  std::string Plain = plainText(Text);
  Expected<std::vector<FilePatch>> Patches = parsePatches(Name, Plain);
  if (!Patches)
    return Patches.takeError();
  if (Patches->empty())
    return makeError(Name + " changes no file; mend it or take it away");
  for (const FilePatch &Patch : *Patches)
    if (Patch.IsBinary || Patch.What == Action::Copy)
      return makeError(Name + ":" + Twine(Patch.At) +
                       ": a binary file or a copy cannot be applied; make a "
                       "diff that has the text");
  Expected<Change> Files =
      Fitter(Name, invertPatches(*Patches), SourceRoot, Read)
          .run("the diff has been applied already, so take it back in",
               "the diff does not fit the work tree, so make it again in");
  if (Files)
    llvm::for_each(*Files, swapSides);
  return Files;
}

} // namespace impact
