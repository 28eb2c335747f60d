#include "SkippedText.h"
#include "Conditions.h"
#include "Tokens.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace impact {

class SkippedText::Listener : public PPCallbacks {
public:
  explicit Listener(SkippedText &Owner) : Owner(Owner) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind, FileID,
                        SourceLocation) override {
    if (Reason != LexedFileChangeReason::EnterFile)
      return;
    if (StringRef Path = Owner.View.fileOf(File); !Path.empty())
      Owner.Inclusions[Path.str()].push_back({File});
  }
  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    if (Inclusion *In = Owner.inclusionAt(Range.getBegin()))
      In->Skipped.push_back({offset(Range.getBegin()), offset(Range.getEnd())});
  }
  void If(SourceLocation Loc, SourceRange, ConditionValueKind) override {
    condition(Loc);
  }
  void Ifdef(SourceLocation Loc, const Token &,
             const MacroDefinition &) override {
    condition(Loc);
  }
  void Ifndef(SourceLocation Loc, const Token &,
              const MacroDefinition &) override {
    condition(Loc);
  }

  void Endif(SourceLocation Loc, SourceLocation IfLoc) override {
    if (Inclusion *In = Owner.inclusionAt(Loc))
      In->Chains.push_back({offset(IfLoc), offset(Loc)});
  }

private:
  unsigned offset(SourceLocation Loc) {
    return Owner.View.SM.getFileOffset(Loc);
  }
  void condition(SourceLocation Loc) {
    if (Inclusion *In = Owner.inclusionAt(Loc))
      In->Conditions.push_back(offset(Loc));
  }

  SkippedText &Owner;
};

SkippedText::SkippedText(Preprocessor &PP, SourceView &View)
    : PP(PP), View(View) {
  PP.addPPCallbacks(std::make_unique<Listener>(*this));
}

SkippedText::Inclusion *SkippedText::inclusionAt(SourceLocation Loc) {
  FileID File = View.SM.getFileID(Loc);
  auto Known = Inclusions.find(View.fileOf(File));
  if (Known != Inclusions.end())
    for (Inclusion &In : llvm::reverse(Known->second))
      if (In.File == File)
        return &In;
  return nullptr;
}

void SkippedText::finish() {
  for (const auto &[Path, All] : Inclusions) {
    Passages[Path];
    // What one inclusion skips and another takes, such as all that a guard
    // encloses, was analysed.
    std::map<unsigned, unsigned> Never;
    for (const Inclusion &In : All)
      for (Span Where : In.Skipped)
        if (llvm::all_of(All, [&](const Inclusion &Other) {
              return llvm::any_of(Other.Skipped, [&](Span S) {
                return S.Begin <= Where.Begin && Where.Begin < S.End;
              });
            }))
          Never.try_emplace(Where.Begin, Where.End);

    // A branch that Clang takes may be one that another compiler skips.
    StringRef Text = View.SM.getBufferData(All.front().File);
    for (unsigned Begin : All.front().Conditions) {
      unsigned End = Begin + firstDirective(Text.substr(Begin)).size();
      if (dependsOnCompiler(Text.slice(Begin, End), Path))
        Never.try_emplace(Begin, End);
    }
    for (auto [Begin, End] : Never)
      addPassage(Path, All.front(), {Begin, End});
  }
}

bool SkippedText::dependsOnCompiler(StringRef Condition, StringRef Path) {
  return llvm::any_of(scanTokens(Condition).Identifiers, [&](StringRef Name) {
    // An include guard may have a reserved name too.
    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    return Name.starts_with("_") &&
           !(Macro && View.fileOf(Macro->getDefinitionLoc()) == Path);
  });
}

void SkippedText::addPassage(StringRef Path, const Inclusion &In, Span Where) {
  auto LinesOf = [&](Span Text) {
    return LineSpan{View.SM.getLineNumber(In.File, Text.Begin),
                    View.SM.getLineNumber(In.File, Text.End)};
  };
  Passage Found{LinesOf(Where)};
  auto Chain = llvm::find_if(In.Chains, [&](Span Around) {
    return Where.Begin < Around.End &&
           LinesOf(Around).First <= Found.Lines.First;
  });
  Span Whole = Chain == In.Chains.end() ? Where : *Chain;
  Found.Chain = LinesOf(Whole);

  // A position is that of the directive's name, or of the # before it.
  StringRef Text = View.SM.getBufferData(In.File);
  auto DirectiveAt = [&](unsigned At) {
    return firstDirective(Text.substr(Text.rfind('#', At + 1)));
  };
  StringRef Skipped = Text.slice(Where.Begin, Where.End);
  if (alwaysHolds(DirectiveAt(Whole.Begin)) ||
      (neverHolds(DirectiveAt(Where.Begin)) &&
       !Skipped.substr(firstDirective(Skipped).size()).contains("elif")))
    return;
  llvm::StringSet<> Seen;
  Hasher Tokens;
  scan(Skipped, Path, Seen, Tokens, Found.Names);
  Found.Tokens = Tokens.digest();
  Passages[Path.str()].push_back(std::move(Found));
}

/// Takes in \p Text, and the project's macros and headers that it names but
/// that the parse would not otherwise notice.
void SkippedText::scan(StringRef Text, StringRef Path, llvm::StringSet<> &Seen,
                       Hasher &Tokens, std::vector<StringRef> &Names) {
  TokenScan Scan = scanTokens(Text);
  Tokens.add(Scan.Tokens);
  bool IsUnread = !Inclusions.contains(Path);
  for (StringRef Name : Scan.Identifiers) {
    if (IsUnread)
      Unread.insert(Name);
    if (!Seen.insert(Name).second)
      continue;
    Names.push_back(Named.insert(Name).first->getKey());
    const MacroInfo *Macro = PP.getMacroInfo(PP.getIdentifierInfo(Name));
    if (!Macro ||
        (!View.isInProject(Macro->getDefinitionLoc()) &&
         !View.SM.isWrittenInCommandLineFile(Macro->getDefinitionLoc())))
      continue;
    std::string Body;
    for (const Token &Next : Macro->tokens())
      Body += PP.getSpelling(Next) + " ";
    scan(View.Files.Paths.portableText(Body), Path, Seen, Tokens, Names);
  }
  for (StringRef Name : Scan.Includes) {
    std::string Header = findInclude(Name, Path);
    if (Header.empty() || Inclusions.count(Header) ||
        !Seen.insert("/" + Header).second)
      continue;
    Passages[Header];
    if (auto Buffer =
            PP.getFileManager().getVirtualFileSystem().getBufferForFile(
                View.Files.Paths.absolute(Header)))
      scan((*Buffer)->getBuffer(), Header, Seen, Tokens, Names);
  }
}

/// The project's header that an #include would find, if any.
std::string SkippedText::findInclude(StringRef Name, StringRef Includer) {
  const Roots &Paths = View.Files.Paths;
  std::vector<std::string> Folders = {
      llvm::sys::path::parent_path(Paths.absolute(Includer)).str()};
  for (const DirectoryLookup &Folder :
       PP.getHeaderSearchInfo().search_dir_range())
    Folders.push_back(Folder.getName().str());
  for (const std::string &Folder : Folders) {
    llvm::SmallString<256> Path(joinPath(Folder, Name));
    PP.getFileManager().makeAbsolutePath(Path);
    if (!Roots::isOutside(Paths.portable(Path)) &&
        PP.getFileManager().getOptionalFileRef(Path))
      return View.Files.identify(Path);
  }
  return "";
}

std::vector<StringRef> SkippedText::addTo(SourceRange Definition,
                                          StringRef Name,
                                          Hasher &Fingerprint) const {
  std::vector<StringRef> Names;
  auto InFile = Passages.find(View.fileOf(Definition.getBegin()));
  if (InFile == Passages.end() || InFile->second.empty())
    return Names;
  LineSpan Lines = View.linesOf(Definition);
  for (const Passage &Found : InFile->second)
    if (Found.Lines.overlaps(Lines)) {
      Fingerprint.add(Found.Tokens);
      llvm::append_range(Names, Found.Names);
    } else if (Found.Chain.overlaps(Lines) &&
               llvm::is_contained(Found.Names, Name)) {
      llvm::append_range(Names, Found.Names);
    }
  return Names;
}

std::vector<Shared<FileFacts>>
SkippedText::describeFiles(FunctionLines Functions) const {
  std::vector<Shared<FileFacts>> Files;
  for (const auto &[Path, InFile] : Passages) {
    FileFacts Facts{Path, 0, std::move(Functions[Path]),
                    Inclusions.contains(Path)};
    sortUnique(Facts.Functions);
    Hasher Skipped;
    for (const Passage &Found : InFile)
      if (llvm::none_of(Facts.Functions, [&](LineSpan Function) {
            return Function.First <= Found.Lines.First &&
                   Found.Lines.Last <= Function.Last;
          }))
        Skipped.add(Found.Tokens);
    Facts.Skipped = Skipped.digest();
    Files.push_back(std::make_shared<FileFacts>(std::move(Facts)));
  }
  return Files;
}

} // namespace impact
