#include "Patch.h"
#include "Compare.h"
#include "Names.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSet.h"

namespace impact {
namespace {

using Action = FilePatch::Action;

class PatchParser {
public:
  PatchParser(StringRef Name, StringRef Text) : Name(Name) {
    Text.split(Lines, '\n');
    if (Lines.back().empty())
      Lines.pop_back();
  }
  Expected<std::vector<FilePatch>> run();

private:
  /// Returns the line \p Ahead after the next one, without the white space at
  /// its end. Past the end of the diff it is empty.
  StringRef peek(size_t Ahead = 0) const {
    return Next + Ahead < Lines.size() ? Lines[Next + Ahead].rtrim(" \r") : "";
  }
  bool atLabels() const {
    return peek().starts_with("--- ") && peek(1).starts_with("+++ ");
  }
  Error fail(size_t At, const Twine &Message) const {
    return makeError(Name + ":" + Twine(At) + ": " + Message);
  }
  Error truncated(const Twine &What) const {
    return fail(std::min(Next + 1, Lines.size()),
                What +
                    "; the diff is truncated or was edited, so make it again");
  }

  Error parseNext();
  Error parseGitPatch();
  Error parseLabelledPatch(FilePatch &Patch);
  Error parseHunk(Hunk &Result);
  void addBinary(std::string OldName, std::string NewName);

  StringRef Name;
  llvm::SmallVector<StringRef, 0> Lines;
  size_t Next = 0;
  std::vector<FilePatch> Patches;
  /// The file of Subversion's last "Index:" line.
  StringRef Indexed;
  bool SawHeader = false;
};

} // namespace

std::string plainText(StringRef Text) {
  Text = withoutByteOrderMark(Text);
  // A source line never starts a line of the diff, so its own escapes do not
  // count as colour.
  if (!Text.starts_with("\033[") && !Text.contains("\n\033["))
    return Text.str();
  std::string Result;
  for (size_t At; (At = Text.find("\033[")) != StringRef::npos;) {
    Result += Text.take_front(At);
    Text = Text.drop_front(At + 2).ltrim("0123456789;").substr(1);
  }
  return Result += Text;
}

static bool consumeRange(StringRef &Text, LineRange &Range) {
  uint32_t Start = 0, Count = 1;
  if (Text.consumeInteger(10, Start) ||
      (Text.consume_front(",") && Text.consumeInteger(10, Count)))
    return false;
  Range = hunkRange(Start, Count);
  return Start > 0 || Count == 0;
}

Error PatchParser::parseHunk(Hunk &Result) {
  StringRef Header = peek();
  // Whether the whole diff was saved with CRLF, rather than the source.
  bool HasCRLF = Lines[Next].ends_with("\r");
  Result.At = ++Next;
  if (!Header.consume_front("@@ -") || !consumeRange(Header, Result.Old) ||
      !Header.consume_front(" +") || !consumeRange(Header, Result.New) ||
      !Header.starts_with(" @@"))
    return fail(Result.At, "malformed hunk header; make the diff again");

  std::string Which = "the hunk of line " + std::to_string(Result.At);
  uint32_t Old = Result.Old.Count, New = Result.New.Count;
  while (Old > 0 || New > 0) {
    // Editors and mailers strip the space from an empty line of context.
    char Mark = peek().empty() ? ' ' : peek()[0];
    if (Next == Lines.size() || !StringRef(" -+").contains(Mark) ||
        (Mark != '+' && Old-- == 0) || (Mark != '-' && New-- == 0))
      return truncated(Which + " has fewer lines than its header says");
    StringRef Text = Lines[Next++].substr(1);
    if (HasCRLF)
      Text.consume_back("\r");
    Result.Lines.push_back({Mark, Text, static_cast<uint32_t>(Next)});
    if (peek().starts_with("\\")) {
      Result.Lines.back().HasNewline = false;
      ++Next;
    }
  }
  // "--" starts the next file or a mail's signature.
  if (peek().starts_with("+") ||
      (peek().starts_with("-") && !peek().starts_with("--")))
    return truncated(Which + " has more lines than its header says");
  return Error::success();
}

/// Reads the "---" and "+++" lines and the hunks after them.
Error PatchParser::parseLabelledPatch(FilePatch &Patch) {
  Label Old = parseLabel(peek().drop_front(4));
  Label New = parseLabel(peek(1).drop_front(4));
  Next += 2;
  if (Patch.Name.empty()) {
    Patch.OldName = New.Name.empty() ? "" : Old.Name;
    Patch.Name = New.Name.empty() ? Old.Name : New.Name;
  }
  while (true) {
    size_t Blank = 0;
    while (Next + Blank < Lines.size() && peek(Blank).empty())
      ++Blank;
    if (peek(Blank).starts_with("Property changes on:"))
      break;
    if (!peek(Blank).starts_with("@@ ")) {
      if (Patch.Hunks.empty() && !peek().starts_with("@@@"))
        return truncated("no hunk follows the header of " + Patch.Name);
      break;
    }
    Next += Blank;
    if (Error Failure = parseHunk(Patch.Hunks.emplace_back()))
      return Failure;
  }
  if (Patch.Hunks.size() != 1 || Patch.What != Action::Modify)
    return Error::success();
  if (Old.IsAbsent || (Old.IsAtEpoch && Patch.Hunks[0].Old.last() == 0))
    Patch.What = Action::Create;
  else if (New.IsAbsent || (New.IsAtEpoch && Patch.Hunks[0].New.last() == 0))
    Patch.What = Action::Delete;
  return Error::success();
}

/// Whether \p Range, such as "1a2b..3c4d", names only empty or absent files, by
/// SHA-1 or SHA-256.
static bool areEmptyBlobs(StringRef Range) {
  auto IsEmpty = [](StringRef Id) {
    return Id.ltrim('0').empty() || Id.starts_with("e69d") ||
           Id.starts_with("473a");
  };
  auto [Old, New] = Range.split("..");
  return IsEmpty(Old) && IsEmpty(New);
}

Error PatchParser::parseGitPatch() {
  StringRef Names = peek().drop_front(StringRef("diff --git ").size());
  FilePatch Patch{.At = static_cast<uint32_t>(++Next)};
  std::string From, To;
  // Subversion has no "index" line to tell an empty file by.
  bool IsRegular = true, NeedsHunks = Indexed.empty();
  for (;; ++Next) {
    StringRef Line = peek();
    if (Line.consume_front("new file mode ")) {
      Patch.What = Action::Create;
    } else if (Line.consume_front("deleted file mode ")) {
      Patch.What = Action::Delete;
    } else if (Line.consume_front("rename from ") ||
               Line.consume_front("copy from ")) {
      From = unquote(Line);
      continue;
    } else if (Line.consume_front("rename to ") ||
               Line.consume_front("copy to ")) {
      Patch.What = peek().starts_with("copy") ? Action::Copy : Action::Rename;
      To = unquote(Line);
      NeedsHunks = false;
      continue;
    } else if (Line.consume_front("index ")) {
      NeedsHunks = !areEmptyBlobs(Line.split(' ').first);
      Line = Line.split(' ').second;
    } else if (Line.starts_with("new mode ")) {
      NeedsHunks = false;
    } else if (!Line.starts_with("old mode ") &&
               !Line.starts_with("similarity index ") &&
               !Line.starts_with("dissimilarity index ")) {
      break;
    }
    // These modes stand for symbolic links and submodules.
    IsRegular &= Line != "120000" && Line != "160000";
  }

  std::tie(Patch.OldName, Patch.Name) = splitNames(Names, " ");
  if (!To.empty()) {
    std::string Prefix = prefixOfLastName(Names, To);
    Patch.OldName = Prefix + From;
    Patch.Name = Prefix + To;
  }
  Patch.IsBinary =
      peek().starts_with("Binary files ") || peek() == "GIT binary patch";
  if (Patch.IsBinary) {
    ++Next;
  } else if (atLabels()) {
    if (Error Failure = parseLabelledPatch(Patch))
      return Failure;
  } else if (NeedsHunks) {
    return truncated("no hunk follows the header of " + Patch.Name);
  }
  bool HasEffect =
      Patch.What != Action::Modify || Patch.IsBinary || !Patch.Hunks.empty();
  if (IsRegular && HasEffect)
    Patches.push_back(std::move(Patch));
  return Error::success();
}

void PatchParser::addBinary(std::string OldName, std::string NewName) {
  Patches.push_back({.OldName = std::move(OldName),
                     .Name = std::move(NewName),
                     .At = static_cast<uint32_t>(Next),
                     .IsBinary = true});
}

Error PatchParser::parseNext() {
  StringRef Line = peek();
  // Each space and slash in a name is a way to read it, and all are tried.
  if (constexpr size_t Most = 16'384;
      (atLabels() || Line.starts_with("diff --git ") ||
       Line.starts_with("Binary files ")) &&
      std::max(Line.size(), atLabels() ? peek(1).size() : 0) > Most)
    return fail(Next + 1, "this header is over the limit of " + Twine(Most) +
                              " bytes; make the diff again");
  if (Line.starts_with("diff --git ")) {
    SawHeader = true;
    return parseGitPatch();
  }
  if (atLabels()) {
    SawHeader = true;
    FilePatch Patch{.At = static_cast<uint32_t>(Next + 1)};
    Error Failure = parseLabelledPatch(Patch);
    if (!Patch.Hunks.empty())
      Patches.push_back(std::move(Patch));
    return Failure;
  }
  ++Next;
  if (Line.starts_with("diff --cc ") || Line.starts_with("diff --combined ") ||
      Line.starts_with("@@@ -"))
    return fail(Next, "this is the combined diff of a merge; compare with one "
                      "parent, as in `git diff HEAD^ HEAD`");
  if (Line.starts_with("*** ") && peek().starts_with("--- "))
    return fail(Next,
                "this is a context diff; make a unified one with `diff -u`");
  if (Line.starts_with("@@ -"))
    return fail(Next, "this hunk has no \"---\" and \"+++\" lines to name its "
                      "file; make the diff again");
  if (Next == Lines.size() && SawHeader &&
      (Line.starts_with("--- ") || Line.starts_with("diff ") ||
       Line.starts_with("@")))
    return truncated("the text ends in a header");
  if (Line.consume_front("Index: ") && peek().starts_with("====")) {
    SawHeader = true;
    Indexed = Line;
  } else if (Line.starts_with("Cannot display: ") && !Indexed.empty()) {
    addBinary(Indexed.str(), Indexed.str());
  } else if (Line.consume_front("Binary files ") &&
             Line.consume_back(" differ")) {
    SawHeader = true;
    auto [Old, New] = splitNames(Line, " and ");
    addBinary(Old, New);
  }
  return Error::success();
}

/// Drops each deletion of a file that is also renamed. `svn diff --git` shows a
/// move as a rename and also as a deletion.
static void dropDeletionsOfRenamed(std::vector<FilePatch> &Patches) {
  llvm::StringSet<> Renamed;
  for (const FilePatch &Patch : Patches)
    if (Patch.What == Action::Rename)
      Renamed.insert(Patch.OldName);
  llvm::erase_if(Patches, [&](const FilePatch &Patch) {
    return Patch.What == Action::Delete && Renamed.contains(Patch.Name);
  });
}

Expected<std::vector<FilePatch>> PatchParser::run() {
  if (Lines.size() == 1 && Lines[0].trim().contains('\r'))
    return fail(1, "the lines end in CR alone; save the diff with LF or CRLF");
  while (Next < Lines.size())
    if (Error Failure = parseNext())
      return Failure;
  if (!SawHeader &&
      llvm::any_of(Lines, [](StringRef Line) { return !Line.trim().empty(); }))
    return fail(1, "this text holds no unified diff; make one with `git diff` "
                   "or `diff -ruN`, and do not save it as UTF-16");
  if (!Indexed.empty())
    dropDeletionsOfRenamed(Patches);
  return std::move(Patches);
}

Expected<std::vector<FilePatch>> parsePatches(StringRef Name, StringRef Text) {
  return PatchParser(Name, Text).run();
}

} // namespace impact
