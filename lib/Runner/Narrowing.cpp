#include "clang-impact/Runner/Narrowing.h"
#include "Rules.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

Expected<Narrowing> Narrowing::parse(ArrayRef<std::string> Labels,
                                     ArrayRef<std::string> WithoutLabels,
                                     StringRef Names, StringRef WithoutNames) {
  Narrowing Self;
  std::string Fault;
  auto Add = [&](StringRef Flag, ArrayRef<std::string> Texts, Patterns &Into) {
    for (const std::string &Text : Texts) {
      if (Text.empty())
        continue;
      Into.push_back(std::make_shared<llvm::Regex>(toExtendedRegex(Text)));
      if (std::string Why; !Into.back()->isValid(Why))
        Fault =
            (Flag + " '" + Text + "' is no regular expression: " + Why).str();
    }
  };
  Add("-L", Labels, Self.Labels);
  Add("-LE", WithoutLabels, Self.WithoutLabels);
  Add("-R", Names.str(), Self.Names);
  Add("-E", WithoutNames.str(), Self.WithoutNames);
  if (!Fault.empty())
    return makeError(Fault);
  return Self;
}

bool Narrowing::empty() const {
  return Labels.empty() && WithoutLabels.empty() && Names.empty() &&
         WithoutNames.empty();
}

bool Narrowing::admitsName(StringRef Name) const {
  auto Matches = [&](const auto &Pattern) { return Pattern->match(Name); };
  return llvm::all_of(Names, Matches) && llvm::none_of(WithoutNames, Matches);
}

/// Whether the options admit \p Test. Of several patterns for labels, each must
/// match one.
bool Narrowing::admits(const Entry &Test) const {
  auto Matches = [&](const auto &Pattern) {
    return llvm::any_of(Test.Labels,
                        [&](StringRef Label) { return Pattern->match(Label); });
  };
  return admitsName(Test.RunnersName.empty() ? Test.Name : Test.RunnersName) &&
         llvm::all_of(Labels, Matches) &&
         (WithoutLabels.empty() || !llvm::all_of(WithoutLabels, Matches));
}

void Narrowing::apply(std::vector<Entry> &Entries) const {
  if (empty())
    return;
  std::vector<Entry *> Kept;
  unsigned Count = 0;
  for (Entry &Test : Entries) {
    Test.IsLeftOut = !admits(Test) && !Test.isPlaceholder();
    Test.Number = Test.Number && !Test.IsLeftOut ? ++Count : 0;
    if (!Test.IsLeftOut)
      Kept.push_back(&Test);
  }
  llvm::StringSet<> Required;
  for (size_t I = 0; I < Kept.size(); ++I)
    for (const std::string &Fixture : Kept[I]->FixturesRequired) {
      if (!Required.insert(Fixture).second)
        continue;
      for (Entry &Servant : Entries)
        if ((llvm::is_contained(Servant.FixturesSetup, Fixture) ||
             llvm::is_contained(Servant.FixturesCleanup, Fixture)) &&
            // Without -R, CTest does not even read the entries of -E.
            (!Names.empty() || Servant.RunnersName.empty() ||
             admitsName(Servant.RunnersName)) &&
            std::exchange(Servant.IsLeftOut, false))
          Kept.push_back(&Servant);
    }
  for (Entry &Test : Entries)
    Test.Disabled |= Test.IsLeftOut;
}

} // namespace impact
