// Compares what the units of a module hold or read besides their symbols.

#include "Comparison.h"
#include "clang-impact/Support/Roots.h"
#include "llvm/Support/Path.h"

namespace impact {

static std::string placeOf(const LooseText &Text) {
  return Text.Line ? Text.File + ":" + std::to_string(Text.Line) : Text.File;
}

/// The first text that came, went or changed; null if there is none.
static const LooseText *changedText(const UnitFacts &Was, const UnitFacts &Is) {
  auto [Old, New] = std::ranges::mismatch(
      Was.Residue, Is.Residue, {}, &LooseText::Content, &LooseText::Content);
  if (Was.Residue.size() > Is.Residue.size())
    return &*Old;
  return New == Is.Residue.end() ? nullptr : &*New;
}

/// A text of a unit of \p One that has no counterpart in \p Other, unless a
/// unit of \p Other has that text too, as by a header that they share.
static const LooseText *unpairedText(const Program &One,
                                     const LinkedModule &InOne,
                                     const std::map<UnitId, UnitId> &Partners,
                                     const Program &Other,
                                     const LinkedModule &InOther) {
  auto IsKnown = [&](const LooseText &Text) {
    return llvm::any_of(InOther.Visible, [&](UnitId Id) {
      return llvm::any_of(Other.units()[Id]->Residue, [&](const LooseText &T) {
        return T.Content == Text.Content;
      });
    });
  };
  for (UnitId Id : InOne.Units)
    if (!Partners.contains(Id))
      for (const LooseText &Text : One.units()[Id]->Residue)
        if (!IsKnown(Text))
          return &Text;
  return nullptr;
}

/// The outside files that \p One read and \p Other did not, by the name without
/// the folder. A file that is installed elsewhere is the same file.
static std::map<StringRef, StringRef> ownHeaders(const UnitFacts &One,
                                                 const UnitFacts &Other) {
  llvm::DenseSet<Digest> Common;
  for (const Shared<UnitInput> &Input : Other.Inputs)
    Common.insert(Input->Content);
  std::map<StringRef, StringRef> Paths;
  for (const Shared<UnitInput> &Input : One.Inputs)
    if (Input->Content && Roots::isOutside(Input->Path) &&
        !Common.contains(Input->Content))
      Paths[llvm::sys::path::filename(Input->Path)] = Input->Path;
  return Paths;
}

/// Returns an outside header that \p Is reads in another version than \p Was
/// did, or "".
static StringRef changedHeader(const UnitFacts &Was, const UnitFacts &Is) {
  std::map<StringRef, StringRef> Gone = ownHeaders(Was, Is);
  if (!Gone.empty())
    for (auto [Name, Path] : ownHeaders(Is, Was))
      if (Gone.contains(Name))
        return Path;
  return "";
}

void compareResidues(Comparison &Both, const LinkedModule &Was,
                     const LinkedModule &Is) {
  const LooseText *Text = nullptr;
  StringRef Header;
  for (UnitId Id : Was.Units) {
    auto Next = Both.Successor.find(Id);
    if (Next == Both.Successor.end())
      continue;
    const UnitFacts &Old = *Both.Old.units()[Id],
                    &New = *Both.New.units()[Next->second];
    if (!Text)
      Text = changedText(Old, New);
    if (Header.empty() && &Old != &New)
      Header = changedHeader(Old, New);
  }
  if (!Text)
    Text = unpairedText(Both.New, Is, Both.Predecessor, Both.Old, Was);
  if (!Text)
    Text = unpairedText(Both.Old, Was, Both.Successor, Both.New, Is);

  if (Text)
    Both.Result.Modules.push_back(
        {ModuleChange::Kind::Residue, &Was, nullptr, placeOf(*Text)});
  if (!Header.empty())
    Both.Result.Modules.push_back(
        {ModuleChange::Kind::OutsideHeader, &Was, nullptr, Header.str()});
}

} // namespace impact
