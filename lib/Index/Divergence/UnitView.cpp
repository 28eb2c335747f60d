#include "UnitView.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSet.h"

namespace impact {
namespace {

using Shape = OutlineItem::Shape;

struct PlacedItem {
  StringRef File;
  const OutlineItem *Item;
};

class UnitView {
public:
  UnitView(const UnitFacts &Parsed, const FileList &Tested, TreeVersion &Texts)
      : Parsed(Parsed), Tested(Tested), Texts(Texts) {}
  std::vector<DivergentText> run();

private:
  void compare(StringRef Path, const FileFacts *Ours, const FileFacts *Theirs);
  void noteMeaning(const OutlineItem &Item);
  void addUsersOfMeanings();
  void addUsersOfAttributes();
  void add(PlacedItem Where, uint32_t Line, const OutlineItem *Twin,
           function_ref<bool(uint32_t Row)> IsOwn);
  std::vector<Digest> functionsAt(StringRef Path, LineSpan Lines);
  void follow(llvm::SetVector<StringRef> Names, DivergentText &Text);
  ArrayRef<PlacedItem> items();
  bool isModuleUnit();

  const UnitFacts &Parsed;
  const FileList &Tested;
  TreeVersion &Texts;
  std::vector<DivergentText> Found;
  /// The names that mean something else in the tested build: a value, a type
  /// or code, and an attribute.
  llvm::StringSet<> Meanings = {"__GNUC__", "__GNUC_MINOR__", "__VERSION__",
                                "__clang__", "__clang_major__"};
  llvm::StringSet<> Attributes;
  /// The function symbols by file, and the tested build's items, in order and
  /// by name. All three are filled when they are first needed.
  llvm::StringMap<std::vector<const Symbol *>> Functions;
  std::vector<PlacedItem> Items;
  llvm::StringMap<std::vector<PlacedItem>> Named;
};

} // namespace

const FileFacts *findFile(const FileList &Files, StringRef Path) {
  auto At =
      llvm::find_if(Files, [&](auto &File) { return File->Path == Path; });
  return At == Files.end() ? nullptr : At->get();
}

ArrayRef<OutlineItem> TreeVersion::outlineOf(const FileFacts &File) {
  std::lock_guard Guard(Lock);
  auto [Known, IsNew] = Outlines.try_emplace({File.Path, File.SkippedLines});
  if (auto Text = Overlay.find(File.Path); IsNew)
    Known->second =
        outline(Text != Overlay.end()
                    ? Text->second
                    : readIfThere(Files.Paths.absolute(File.Path)).value_or(""),
                File.SkippedLines);
  return Known->second;
}

/// Whether \p Name is in capitals, and stays a macro once one of \p Declaring
/// has defined it.
static bool isOnlyMacro(StringRef Name, ArrayRef<PlacedItem> Declaring) {
  return Name == Name.upper() &&
         llvm::any_of(
             Declaring,
             [](PlacedItem Each) { return Each.Item->isDirective(); }) &&
         llvm::none_of(Declaring,
                       [](PlacedItem Each) { return Each.Item->Undefines; });
}

ArrayRef<PlacedItem> UnitView::items() {
  if (!Items.empty())
    return Items;
  for (const Shared<FileFacts> &File : Tested)
    for (const OutlineItem &Item : Texts.outlineOf(*File)) {
      Items.push_back({File->Path, &Item});
      for (const std::string &Name : Item.Declares)
        Named[Name].push_back(Items.back());
      if (!Item.Class.empty())
        Named[membersOf(Item.Class)].push_back(Items.back());
    }
  // A declaration that follows the use of a macro seems to declare its name.
  for (auto &Entry : Named)
    if (isOnlyMacro(Entry.getKey(), Entry.getValue()))
      llvm::erase_if(Entry.getValue(),
                     [](PlacedItem Each) { return !Each.Item->isDirective(); });
  return Items;
}

bool UnitView::isModuleUnit() {
  const FileFacts *Main = findFile(Tested, Parsed.File);
  return Main &&
         llvm::any_of(Texts.outlineOf(*Main), [](const OutlineItem &Item) {
           return !Item.Names.empty() && Item.Names[0].Text == "module";
         });
}

std::vector<Digest> UnitView::functionsAt(StringRef Path, LineSpan Lines) {
  if (Functions.empty())
    for (const Shared<Symbol> &S : Parsed.Symbols)
      if (S->Kind == SymbolKind::Function)
        Functions[S->File].push_back(S.get());
  std::vector<Digest> Keys;
  for (const Symbol *S : Functions[Path])
    if (S->Lines.overlaps(Lines))
      Keys.push_back(S->Key);
  sortUnique(Keys);
  return Keys;
}

/// Adds to \p Text the declarations behind \p Names, at any depth. The index
/// knows what a function with a symbol uses, and any other is followed here.
void UnitView::follow(llvm::SetVector<StringRef> Names, DivergentText &Text) {
  (void)items();
  bool InFramework = isFileOfTestFramework(Text.File);
  llvm::DenseSet<const OutlineItem *> Seen;
  for (size_t I = 0; I < Names.size(); ++I)
    for (auto [Path, Item] : Named.lookup(Names[I])) {
      if ((InFramework && !isFileOfTestFramework(Path)) ||
          !Seen.insert(Item).second)
        continue;
      Text.Content += Item->Tokens;
      if (Item->Is != Shape::Function ||
          functionsAt(Path, Item->lines()).empty())
        for (const OutlineItem::Word &Used : Item->Names)
          Names.insert(Used.Text);
    }
  Text.Names.assign(Names.begin(), Names.end());
}

/// Adds an item, whose \p Twin is the same function in the recorded build.
void UnitView::add(PlacedItem Where, uint32_t Line, const OutlineItem *Twin,
                   function_ref<bool(uint32_t)> IsOwn) {
  const OutlineItem &Item = *Where.Item;
  DivergentText Text{Where.File.str(), Line, Item.Tokens};
  if (Item.Is == Shape::Function && Twin && Twin->Is == Shape::Function) {
    Text.Functions = functionsAt(Where.File, Twin->lines());
    // Nothing that both builds compile calls a function without a symbol,
    // unless that code imports it.
    if (Text.Functions.empty() && !isModuleUnit())
      return;
  }
  std::vector<std::string> Names;
  for (const auto &[Name, Row] : Item.Names)
    if (IsOwn(Row)) {
      Names.push_back(Name);
      // Any member of a class may be used through another name for it.
      if (Item.Is == Shape::Definition || Item.Is == Shape::Macro)
        Names.push_back(membersOf(Name));
    }
  for (const auto &[Literal, Row] : Item.Strings)
    if (IsOwn(Row))
      Text.Strings.push_back(Literal);
  follow({Names.begin(), Names.end()}, Text);
  Found.push_back(std::move(Text));
}

void UnitView::noteMeaning(const OutlineItem &Item) {
  if (Item.Is == Shape::AttributeMacro)
    Attributes.insert(Item.Declares.front());
  else if (Item.Is == Shape::Macro || Item.Is == Shape::Definition ||
           Item.Decides)
    Meanings.insert(Item.Declares.begin(), Item.Declares.end());
}

static bool compiles(const FileFacts *File, uint32_t Line) {
  return File && !isAmong(Line, File->SkippedLines);
}

void UnitView::compare(StringRef Path, const FileFacts *Ours,
                       const FileFacts *Theirs) {
  if (Ours && Theirs && Ours->SkippedLines == Theirs->SkippedLines)
    return;
  auto IsLost = [&](uint32_t Row) { return !compiles(Theirs, Row); };
  auto IsGained = [&](uint32_t Row) { return !compiles(Ours, Row); };
  // What only the recorded build compiles: parts of items, and whole ones.
  std::vector<uint32_t> Lost;
  llvm::StringMap<const OutlineItem *> Gone;
  for (const OutlineItem &Item :
       Ours ? Texts.outlineOf(*Ours) : ArrayRef<OutlineItem>()) {
    if (!Item.isDirective())
      llvm::copy_if(Item.Rows, std::back_inserter(Lost), IsLost);
    if (!llvm::all_of(Item.Rows, IsLost))
      continue;
    Hasher Names;
    for (const std::string &Name : Item.Declares) {
      Names.add(Name);
      Gone[Name] = &Item;
    }
    Found.push_back({Path.str(), Item.Rows[0], Names.add("lost").digest()});
  }

  for (const OutlineItem &Item :
       Theirs ? Texts.outlineOf(*Theirs) : ArrayRef<OutlineItem>()) {
    auto Gain = llvm::find_if(Item.Rows, IsGained);
    auto Loss = llvm::lower_bound(Lost, Item.Rows.front());
    if (Gain == Item.Rows.end() &&
        (Loss == Lost.end() || *Loss > Item.Rows.back()))
      continue;
    const OutlineItem *Twin = &Item;
    if (llvm::all_of(Item.Rows, IsGained))
      Twin =
          Item.Declares.empty() ? nullptr : Gone.lookup(Item.Declares.back());
    // Two branches often come to the same definition.
    if (Twin == &Item || !Twin || Twin->Tokens != Item.Tokens)
      noteMeaning(Item);
    // A macro that is empty only in the tested build drops what the recorded
    // build runs, so it matters where it is used.
    if (Twin && Twin->Is == Shape::Macro && Item.Is == Shape::OtherDirective)
      Attributes.insert(Item.Declares.front());
    add({Path, &Item}, Gain == Item.Rows.end() ? *Loss : *Gain, Twin, IsGained);
  }
}

static const OutlineItem::Word *firstUse(const OutlineItem &Item,
                                         const llvm::StringSet<> &Names) {
  auto At = llvm::find_if(Item.Names, [&](const OutlineItem::Word &Used) {
    return Names.contains(Used.Text) &&
           !llvm::is_contained(Item.Declares, Used.Text);
  });
  return At == Item.Names.end() ? nullptr : &*At;
}

/// Adds the items that use one of Meanings: text that both builds compile does
/// something else if a name in it does.
void UnitView::addUsersOfMeanings() {
  llvm::DenseSet<const OutlineItem *> Added;
  for (size_t Known = 0;
       std::exchange(Known, Meanings.size()) != Meanings.size();)
    for (PlacedItem Each : items()) {
      const OutlineItem &Item = *Each.Item;
      const OutlineItem::Word *Use = firstUse(Item, Meanings);
      if (!Use || Item.Is == Shape::Other || !Added.insert(&Item).second)
        continue;
      noteMeaning(Item);
      // A macro acts only where it is used.
      if (!Item.isDirective())
        add(Each, Use->Line, &Item, [](uint32_t) { return true; });
    }
}

/// Adds the declarations that have one of Attributes, or a type among Meanings,
/// since it matters which ones do.
void UnitView::addUsersOfAttributes() {
  for (size_t Known = 0;
       std::exchange(Known, Attributes.size()) != Attributes.size();)
    for (PlacedItem Each : items())
      if (Each.Item->isDirective() && firstUse(*Each.Item, Attributes))
        Attributes.insert(Each.Item->Declares.begin(),
                          Each.Item->Declares.end());
  for (auto [File, Item] : items()) {
    const OutlineItem::Word *Use = firstUse(*Item, Attributes);
    if (!Use && Item->Is == Shape::Other)
      Use = firstUse(*Item, Meanings);
    if (!Use || Item->isDirective())
      continue;
    DivergentText Text{File.str(), Use->Line, Item->Tokens};
    if (Item->Is == Shape::Function) {
      Text.Functions = functionsAt(File, Item->lines());
      if (Text.Functions.empty())
        continue;
      Hasher Uses;
      for (const OutlineItem::Word &Used : Item->Names)
        if (Attributes.contains(Used.Text))
          Uses.add(Used.Text);
      Text.Content = Uses.digest();
    }
    Text.TakesSamePaths = true;
    Found.push_back(std::move(Text));
  }
}

std::vector<DivergentText> UnitView::run() {
  for (const Shared<FileFacts> &File : Parsed.Files)
    compare(File->Path, File.get(), findFile(Tested, File->Path));
  for (const Shared<FileFacts> &File : Tested)
    if (!findFile(Parsed.Files, File->Path))
      compare(File->Path, nullptr, File.get());
  addUsersOfMeanings();
  addUsersOfAttributes();
  return std::move(Found);
}

std::vector<DivergentText> findDivergentTexts(const UnitFacts &Parsed,
                                              const FileList &Tested,
                                              TreeVersion &Texts) {
  return UnitView(Parsed, Tested, Texts).run();
}

} // namespace impact
