#include "clang-impact/Audit/Faults.h"
#include "llvm/ADT/StringExtras.h"
#include <random>

namespace impact {

using Kind = Rewrite::Kind;

Digest digestOf(const Overlay &Files) {
  Hasher Sum;
  for (const auto &[Path, Text] : Files)
    Sum.add(Path).add(Text.has_value()).add(Text.value_or(""));
  return Sum.digest();
}

Fault faultOf(StringRef PatchName, const Change &Patched) {
  Fault Result{"patch", PatchName.str()};
  for (const FileChange &File : Patched) {
    if (!File.OldPath.empty())
      Result.Files.try_emplace(File.OldPath);
    if (!File.NewPath.empty())
      Result.Files[File.NewPath] = File.NewText;
  }
  return Result;
}

/// Returns the elements of \p Lists, one of each list in turn.
static std::vector<const Rewrite *>
interleave(ArrayRef<std::vector<const Rewrite *>> Lists) {
  std::vector<const Rewrite *> All;
  for (size_t I = 0, Before = -1;
       std::exchange(Before, All.size()) != All.size(); ++I)
    for (const std::vector<const Rewrite *> &List : Lists)
      if (I < List.size())
        All.push_back(List[I]);
  return All;
}

Seeder::Seeder(std::vector<Rewrite> Given, const FileTexts &Texts,
               uint64_t Seed)
    : Rewrites(std::move(Given)), Texts(Texts), Seed(Seed) {
  std::vector<std::vector<const Rewrite *>> ByKind(
      static_cast<size_t>(Kind::Harmless));
  for (const Rewrite &Each : Rewrites)
    (Each.What == Kind::Harmless ? Harmless : ByKind[size_t(Each.What)])
        .push_back(&Each);
  std::mt19937_64 Random(Seed);
  for (std::vector<const Rewrite *> &List : ByKind)
    llvm::shuffle(List.begin(), List.end(), Random);

  constexpr auto InBodies = size_t(Kind::Constant);
  ByKind[InBodies] = interleave(ArrayRef(ByKind).drop_front(InBodies));
  Faults = interleave(ArrayRef(ByKind).take_front(InBodies + 1));
}

/// Applies \p Edits, which must not overlap, and puts the edited texts into
/// \p Files.
static void apply(std::vector<const Rewrite *> Edits, const FileTexts &Texts,
                  Overlay &Files) {
  std::ranges::sort(Edits, std::greater(), &Rewrite::Offset);
  Overlay Edited;
  for (const Rewrite *Each : Edits)
    Edited.try_emplace(Each->File, Texts.at(Each->File))
        .first->second->replace(Each->Offset, Each->Length, Each->Text);
  Edited.merge(Files);
  Files = std::move(Edited);
}

static std::string quoted(StringRef Code) {
  constexpr size_t Most = 50;
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Code, Words);
  std::string Line = llvm::join(Words, " ");
  return "`" + (Line.size() > Most ? Line.substr(0, Most) + "..." : Line) + "`";
}

std::optional<Fault> Seeder::next() {
  static constexpr const char *KindNames[] = {
      "condition",  "operator", "statement",        "constant",
      "enumerator", "macro",    "default argument", "member initializer"};
  if (Drawn == Faults.size())
    return std::nullopt;
  const Rewrite &Edit = *Faults[Drawn++];
  StringRef Was =
      StringRef(Texts.at(Edit.File)).substr(Edit.Offset, Edit.Length);
  Fault Result{KindNames[size_t(Edit.What)],
               Edit.File + ":" + std::to_string(Edit.Lines.First) + ": " +
                   quoted(Was) + " became " + quoted(Edit.Text),
               {},
               &Edit};
  apply({&Edit}, Texts, Result.Files);
  return Result;
}

Overlay Seeder::disguise(const Fault &Hidden, unsigned Hunks) const {
  std::vector<const Rewrite *> Pool = Harmless, Edits;
  llvm::shuffle(Pool.begin(), Pool.end(),
                std::mt19937_64(Seed ^ digestOf(Hidden.Files)));
  std::set<StringRef> Open;
  if (Hidden.Seeded) {
    Edits.push_back(Hidden.Seeded);
    Open.insert(Hidden.Seeded->File);
  }
  size_t Wanted = Edits.size() + Hunks - 1;
  auto IsApart = [&](const Rewrite *New) {
    return llvm::none_of(Edits, [&](const Rewrite *Old) {
      return Old->File == New->File &&
             Old->Lines.overlaps({New->Lines.First - 1, New->Lines.Last + 1});
    });
  };
  for (bool More = true; More && Edits.size() < Wanted;) {
    More = llvm::any_of(Pool, [&](const Rewrite *Each) {
      return !Hidden.Files.contains(Each->File) &&
             Open.insert(Each->File).second;
    });
    for (const Rewrite *Each : Pool)
      if (Edits.size() < Wanted && Open.contains(Each->File) && IsApart(Each))
        Edits.push_back(Each);
  }
  Overlay Files = Hidden.Files;
  apply(std::move(Edits), Texts, Files);
  return Files;
}

} // namespace impact
