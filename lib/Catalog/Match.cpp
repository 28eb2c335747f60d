#include "Csv.h"
#include "Totals.h"
#include "clang-impact/Catalog/Catalog.h"
#include "llvm/Support/GlobPattern.h"

namespace impact {
namespace {

/// The names and ids of the tests, sorted, so that a row is compared only with
/// those that start as it does.
class Matcher {
public:
  explicit Matcher(ArrayRef<TestNames> Tests) : RowOfTest(Tests.size()) {
    for (auto [Index, Test] : llvm::enumerate(Tests)) {
      // The catalog's cells have lost their outer spaces.
      Keys.push_back({trimSpaces(Test.Name), Index});
      if (Test.Id != Test.Name)
        Keys.push_back({trimSpaces(Test.Id), Index});
    }
    std::ranges::sort(Keys, {}, &Key::Text);
  }

  /// Gives \p Row to the tests that it matches and that have none yet. Returns
  /// whether it matches any test at all.
  bool assign(const CatalogRow &Row) {
    StringRef Text = Row.Test;
    bool Matched = false;
    for (const Key &Same :
         std::ranges::equal_range(Keys, Text, {}, &Key::Text)) {
      give(Row, Same);
      Matched = true;
    }
    if (Text.find_first_of("*?") != StringRef::npos)
      Matched |= assignGlob(Row, withLiteralBrackets(Text));
    // Brackets are more often part of a name than a set of characters.
    return Matched || (Text.contains('[') && assignGlob(Row, Text));
  }

  std::vector<const CatalogRow *> RowOfTest;

private:
  struct Key {
    StringRef Text;
    size_t Test;
  };

  static std::string withLiteralBrackets(StringRef Text) {
    std::string Pattern;
    for (char C : Text) {
      if (C == '[' || C == '\\')
        Pattern += '\\';
      Pattern += C;
    }
    return Pattern;
  }

  void give(const CatalogRow &Row, const Key &To) {
    if (!RowOfTest[To.Test])
      RowOfTest[To.Test] = &Row;
  }

  bool assignGlob(const CatalogRow &Row, StringRef Pattern) {
    auto Glob = llvm::expectedToOptional(llvm::GlobPattern::create(Pattern));
    if (!Glob)
      return false;
    StringRef Start = Pattern.take_front(Pattern.find_first_of("*?[\\"));
    // Searching for some of its text is much quicker than trying the glob.
    StringRef Needed = Pattern.drop_front(Start.size()).ltrim("*?");
    Needed = Needed.take_front(Needed.find_first_of("*?[\\"));
    bool Matched = false;
    for (auto It = std::ranges::lower_bound(Keys, Start, {}, &Key::Text);
         It != Keys.end() && It->Text.starts_with(Start); ++It) {
      if ((Matched && RowOfTest[It->Test]) ||
          std::string_view(It->Text).find(Needed) == std::string_view::npos ||
          !Glob->match(It->Text))
        continue;
      give(Row, *It);
      Matched = true;
    }
    return Matched;
  }

  std::vector<Key> Keys;
};

} // namespace

CatalogMatch matchCatalog(const Catalog &Table, ArrayRef<TestNames> Tests) {
  Matcher Names(Tests);
  std::vector<const CatalogRow *> Unmatched;
  auto IsFeature = [&](StringRef Name) {
    return llvm::is_contained(
        llvm::map_range(Table.Rows, std::mem_fn(&CatalogRow::Feature)), Name);
  };
  for (const CatalogRow &Row : llvm::reverse(Table.Rows))
    if (!Names.assign(Row) && !labelsTotals(Row.Test, IsFeature))
      Unmatched.push_back(&Row);
  std::ranges::reverse(Unmatched);
  return {std::move(Names.RowOfTest), std::move(Unmatched)};
}

} // namespace impact
