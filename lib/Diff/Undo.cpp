#include "Undo.h"
#include "Compare.h"
#include "llvm/ADT/STLExtras.h"

namespace impact {
namespace {

using Action = FilePatch::Action;

/// Takes the work tree back, one patch at a time.
class Rewinder {
public:
  Rewinder(StringRef Name, FileReader Read) : Name(Name), Read(Read) {}
  Error undo(const FilePatch &Patch);
  Change finish();

private:
  /// Returns the file at \p Path after the patches undone so far, as the old
  /// side of a change, or nothing if there is none.
  std::optional<FileChange> &fileAt(const std::string &Path);
  Error undoHunks(const FilePatch &Patch, std::string &Text) const;
  Error fail(uint32_t At, const Twine &Message) const {
    return makeError(Name + ":" + Twine(At) + ": " + Message);
  }

  StringRef Name;
  FileReader Read;
  std::map<std::string, std::optional<FileChange>> Files;
  /// The files of the work tree whose creation has been undone.
  Change Created;
};

} // namespace

/// Whether two lines are equal but for white space at their ends, which mailers
/// and editors strip from a diff.
static bool sameLine(StringRef A, StringRef B) {
  return withoutByteOrderMark(A).rtrim() == withoutByteOrderMark(B).rtrim();
}

static StringRef takeLine(StringRef &Text) {
  StringRef Line = Text.take_front(std::min(Text.find('\n'), Text.size()) + 1);
  Text = Text.drop_front(Line.size());
  return Line;
}

/// Whether \p Rest is just the lines that \p Part removes from the end of the
/// file. The new side of such a hunk also fits the old file, so only this tells
/// the two apart.
static bool isTailStillThere(const Hunk &Part, StringRef Rest) {
  auto Kept =
      llvm::find_if(llvm::reverse(Part.Lines),
                    [](const HunkLine &Line) { return Line.Mark != '-'; });
  return !Rest.empty() && Kept != Part.Lines.rend() && Kept->Mark == ' ' &&
         std::all_of(Kept.base(), Part.Lines.end(),
                     [&](const HunkLine &Line) {
                       return !Rest.empty() &&
                              sameLine(takeLine(Rest), Line.Text);
                     }) &&
         Rest.empty();
}

Error Rewinder::undoHunks(const FilePatch &Patch, std::string &Text) const {
  std::string Old;
  StringRef Rest = Text;
  uint32_t Done = 0;
  auto Misfit = [&](uint32_t At) {
    return fail(At, Rest.empty() ? Patch.Name + " has only " +
                                       std::to_string(Done) + " lines"
                                 : "this does not match " + Patch.Name + ":" +
                                       std::to_string(Done + 1));
  };
  for (const Hunk &Part : Patch.Hunks) {
    for (; Done < Part.New.After && !Rest.empty(); ++Done)
      Old += takeLine(Rest);
    if (Done != Part.New.After)
      return Misfit(Part.At);
    for (const HunkLine &Line : Part.Lines) {
      if (Line.Mark == '-') {
        Old.append(Line.Text).append(Line.HasNewline ? "\n" : "");
        continue;
      }
      if (Rest.empty() || !sameLine(Rest.split('\n').first, Line.Text))
        return Misfit(Line.At);
      ++Done;
      if (StringRef Found = takeLine(Rest); Line.Mark == ' ')
        Old += Found;
    }
    if (isTailStillThere(Part, Rest))
      return Misfit(Part.Lines.back().At);
  }
  if (Patch.What == Action::Create && !Rest.empty())
    return fail(Patch.At, "the new file " + Patch.Name + " has more than " +
                              Twine(Done) + " lines");
  Old += Rest;
  Text = std::move(Old);
  return Error::success();
}

std::optional<FileChange> &Rewinder::fileAt(const std::string &Path) {
  auto [Place, IsFirst] = Files.try_emplace(Path);
  if (IsFirst)
    if (std::optional<std::string> Text = Read(Path))
      Place->second = FileChange{Path, Path, *Text, *Text};
  return Place->second;
}

Error Rewinder::undo(const FilePatch &Patch) {
  std::optional<FileChange> &File = fileAt(Patch.Name);
  if (Patch.What == Action::Delete) {
    // Without -E, `patch` leaves an empty file.
    if (File && !File->OldText.empty())
      return fail(Patch.At, Patch.Name + " is deleted here, but it exists");
    File = FileChange{.OldPath = Patch.Name};
  } else if (!File) {
    // Some tools do not say that a file is deleted.
    bool MayBeGone = Patch.Hunks.size() == 1 ? Patch.Hunks[0].New.last() == 0
                                             : Patch.IsBinary;
    if (Patch.What != Action::Modify || !MayBeGone)
      return fail(Patch.At, "there is no file " + Patch.Name);
    File = FileChange{.OldPath = Patch.Name};
  }

  File->IsBinary |= Patch.IsBinary;
  if (!File->IsBinary)
    if (Error Failure = undoHunks(Patch, File->OldText))
      return Failure;

  if (Patch.What == Action::Rename) {
    std::optional<FileChange> Moved = std::exchange(File, std::nullopt);
    std::optional<FileChange> &Before = fileAt(Patch.OldName);
    // A file in the old place is a new one that the diff does not show.
    Before = std::move(Moved);
    Before->OldPath = Patch.OldName;
  } else if (Patch.What == Action::Create || Patch.What == Action::Copy) {
    if (!File->NewPath.empty())
      Created.push_back({.NewPath = File->NewPath,
                         .NewText = std::move(File->NewText),
                         .IsBinary = File->IsBinary});
    File.reset();
  }
  return Error::success();
}

Change Rewinder::finish() {
  Change Result;
  for (FileChange &New : Created) {
    // A file that is deleted and then created again has only been modified.
    std::optional<FileChange> &Old = Files[New.NewPath];
    if (Old && Old->NewPath.empty()) {
      New.OldPath = Old->OldPath;
      New.OldText = std::move(Old->OldText);
      New.IsBinary |= Old->IsBinary;
      Old.reset();
    }
    Result.push_back(std::move(New));
  }
  for (auto &[Path, File] : Files)
    if (File)
      Result.push_back(std::move(*File));
  return Result;
}

Expected<Change> undoPatches(StringRef Name, ArrayRef<FilePatch> Patches,
                             FileReader Read) {
  Rewinder Tree(Name, Read);
  for (const FilePatch &Patch : llvm::reverse(Patches))
    if (Error Failure = Tree.undo(Patch))
      return Failure;
  return Tree.finish();
}

std::vector<FilePatch> invertPatches(ArrayRef<FilePatch> Patches) {
  std::vector<FilePatch> Result;
  for (const FilePatch &Forward : llvm::reverse(Patches)) {
    FilePatch &Patch = Result.emplace_back(Forward);
    if (Patch.What == Action::Rename)
      std::swap(Patch.OldName, Patch.Name);
    else if (Patch.What == Action::Delete)
      Patch.What = Action::Create;
    else if (Patch.What != Action::Modify)
      Patch.What = Action::Delete;
    if (Forward.What == Action::Copy)
      Patch.Hunks.clear();
    for (Hunk &Part : Patch.Hunks) {
      std::swap(Part.Old, Part.New);
      for (HunkLine &Line : Part.Lines)
        if (Line.Mark != ' ')
          Line.Mark = Line.Mark == '+' ? '-' : '+';
    }
  }
  return Result;
}

} // namespace impact
