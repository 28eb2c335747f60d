#include "Compare.h"
#include "Git.h"
#include "clang-impact/Support/Digest.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

namespace path = llvm::sys::path;

namespace impact {
namespace {

/// A deleted or new file, as a bag of pieces to measure likeness by.
struct RenameCandidate {
  explicit RenameCandidate(FileChange &File);
  /// The share of the larger text that this file and \p Other both have.
  double likeness(const RenameCandidate &Other) const;

  FileChange *File;
  Digest Whole;
  size_t Size;
  /// The digest and length of each piece, sorted.
  std::vector<std::pair<Digest, size_t>> Pieces;
  bool Taken = false;
};

} // namespace

/// Returns \p Text with LF line endings and no byte order mark.
static std::string normalized(StringRef Text) {
  Text = withoutByteOrderMark(Text);
  std::string Result;
  Result.reserve(Text.size());
  for (size_t At; (At = Text.find("\r\n")) != StringRef::npos;) {
    Result += Text.take_front(At);
    Text = Text.drop_front(At + 1);
  }
  return Result += Text;
}

/// Whether \p Text is binary by git's rule: a null among its first 8000 bytes.
static bool isBinary(StringRef Text) {
  return Text.take_front(8000).contains('\0');
}

Expected<std::vector<Edit>> compareTexts(StringRef Old, StringRef New) {
  std::string From = normalized(Old), To = normalized(New);
  if (From == To)
    return std::vector<Edit>();
  return diffWithGit(From, To);
}

RenameCandidate::RenameCandidate(FileChange &File) : File(&File) {
  std::string Text =
      normalized(File.NewPath.empty() ? File.OldText : File.NewText);
  Whole = digestOf(Text);
  Size = Text.size();
  // As in git, a piece is a line, or 64 bytes of a longer one.
  for (StringRef Rest = Text; !Rest.empty();) {
    StringRef Piece = Rest.take_front(64);
    Piece = Piece.take_front(std::min(Piece.find('\n'), Piece.size()) + 1);
    Pieces.emplace_back(digestOf(Piece), Piece.size());
    Rest = Rest.drop_front(Piece.size());
  }
  llvm::sort(Pieces);
}

double RenameCandidate::likeness(const RenameCandidate &Other) const {
  if (Whole == Other.Whole)
    return 1;
  auto [Smaller, Larger] = std::minmax(Size, Other.Size);
  if (2 * Smaller < Larger)
    return 0;
  size_t Shared = 0;
  auto Theirs = Other.Pieces.begin();
  for (const auto &Piece : Pieces) {
    while (Theirs != Other.Pieces.end() && *Theirs < Piece)
      ++Theirs;
    if (Theirs != Other.Pieces.end() && *Theirs == Piece)
      Shared += (Theirs++)->second;
  }
  return static_cast<double>(Shared) / Larger;
}

/// Moves the old side of each renamed file to its new file, which leaves an
/// entry with no path.
static void findRenames(Change &Files) {
  std::vector<RenameCandidate> Deleted, Added;
  for (FileChange &File : Files)
    if (!File.IsBinary && (File.OldPath.empty() || File.NewPath.empty()))
      (File.NewPath.empty() ? Deleted : Added).emplace_back(File);

  struct Pair {
    std::pair<double, bool> Merit;
    RenameCandidate *From, *To;
  };
  auto Join = [&](bool OnlyExact) {
    std::vector<Pair> Pairs;
    for (RenameCandidate &To : Added)
      for (RenameCandidate &From : Deleted)
        if (!OnlyExact || From.Whole == To.Whole)
          if (double Likeness = From.likeness(To); Likeness >= 0.5)
            Pairs.push_back({{Likeness, path::filename(From.File->OldPath) ==
                                            path::filename(To.File->NewPath)},
                             &From,
                             &To});
    llvm::stable_sort(
        Pairs, [](const Pair &A, const Pair &B) { return A.Merit > B.Merit; });
    for (auto [Merit, From, To] : Pairs) {
      if (From->Taken || To->Taken)
        continue;
      From->Taken = To->Taken = true;
      std::swap(From->File->OldPath, To->File->OldPath);
      std::swap(From->File->OldText, To->File->OldText);
    }
    for (auto *Side : {&Deleted, &Added})
      llvm::erase_if(*Side, [](const auto &File) { return File.Taken; });
  };
  Join(/*OnlyExact=*/true);
  // The search is quadratic, so it has git's limit.
  if (Deleted.size() * Added.size() <= 1000 * 1000)
    Join(/*OnlyExact=*/false);
}

void swapSides(FileChange &File) {
  std::swap(File.OldPath, File.NewPath);
  std::swap(File.OldText, File.NewText);
  for (Edit &Lines : File.Edits)
    std::swap(Lines.Old, Lines.New);
}

Expected<Change> completeChange(Change Files) {
  findRenames(Files);
  Change Result;
  for (FileChange &File : Files) {
    bool SameBytes = !File.IsBinary && File.OldText == File.NewText;
    if (File.IsBinary || isBinary(File.OldText) || isBinary(File.NewText)) {
      File.IsBinary = true;
      File.OldText = File.NewText = "";
    }
    if (Error Failure =
            compareTexts(File.OldText, File.NewText).moveInto(File.Edits))
      return Failure;
    if (File.OldPath != File.NewPath ||
        (File.IsBinary ? !SameBytes : !File.Edits.empty()))
      Result.push_back(std::move(File));
  }
  llvm::stable_sort(Result, [](const FileChange &A, const FileChange &B) {
    return A.path() < B.path();
  });
  return Result;
}

Expected<Change> compareFiles(const FileTexts &Old, const FileTexts &New) {
  Change Files;
  for (const auto &[Path, Text] : Old) {
    auto Now = New.find(Path);
    if (Now == New.end())
      Files.push_back({.OldPath = Path, .OldText = Text});
    else if (Now->second != Text)
      Files.push_back({Path, Path, Text, Now->second});
  }
  for (const auto &[Path, Text] : New)
    if (!Old.contains(Path))
      Files.push_back({.NewPath = Path, .NewText = Text});
  return completeChange(std::move(Files));
}

} // namespace impact
