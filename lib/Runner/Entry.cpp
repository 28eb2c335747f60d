#include "clang-impact/Runner/Entry.h"
#include "Rules.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <bit>

namespace impact {

/// Returns \p Word with a path of Clang resolved. A nested build is handed the
/// compiler, and one Clang has several paths, such as /usr/bin/clang-19 and
/// /usr/lib/llvm-19/bin/clang. They all give one text.
static std::string withRealClang(StringRef Word) {
  static const llvm::Regex NamesClang(
      "^([^=]*=)?(/.*/clang(\\+\\+)?(-[0-9]+)?)$");
  llvm::SmallVector<StringRef, 5> Parts;
  llvm::SmallString<128> Real;
  if (!NamesClang.match(Word, &Parts) ||
      llvm::sys::fs::real_path(Parts[2], Real) ||
      !llvm::sys::path::filename(Real).starts_with("clang"))
    return Word.str();
  return (Parts[1] + Real + Parts[3]).str();
}

/// Returns the TestInfo::Definition of \p Test. It leaves out what only decides
/// when an entry runs. CTest adds to DEPENDS for fixtures, so that would change
/// with other entries.
static Digest definitionOf(const Entry &Test, const Roots &Paths) {
  Hasher Hash;
  Hash.add(Paths.portable(Test.Folder));
  for (const std::vector<std::string> *List :
       {&Test.Command, &Test.Environment, &Test.EnvironmentModification,
        &Test.RequiredFiles, &Test.FixturesSetup, &Test.FixturesCleanup,
        &Test.FixturesRequired, &Test.PassPatterns, &Test.FailPatterns,
        &Test.SkipPatterns}) {
    Hash.add(List->size());
    for (const std::string &Text : *List)
      Hash.add(Paths.portableText(withRealClang(Text)));
  }
  for (const std::string &Text :
       llvm::concat<const std::string>(Test.List, Test.OtherProperties))
    Hash.add(Paths.portableText(Text));
  return Hash.add(std::bit_cast<uint64_t>(Test.Timeout.value_or(-1)))
      .add(Test.SkipReturnCode.value_or(-1))
      .add(Test.WillFail)
      .add(Test.Disabled)
      .digest();
}

/// Returns the TestInfo::SetUps of \p Test. CTest makes a clean-up step depend
/// on all that its fixture serves, which prepares nothing. Nor does an entry
/// that is disabled or gone.
static std::vector<std::string>
setUpsOf(const Entry &Test, const llvm::StringSet<> &Enabled,
         const llvm::StringMap<std::vector<const Entry *>> &Servants) {
  std::vector<std::string> Names;
  if (Test.FixturesCleanup.empty())
    llvm::copy_if(Test.Depends, std::back_inserter(Names),
                  [&](StringRef Name) { return Enabled.contains(Name); });
  for (const std::string &Fixture : Test.FixturesRequired)
    for (const Entry *Servant : Servants.lookup(Fixture))
      if (llvm::is_contained(Servant->FixturesSetup, Fixture))
        Names.push_back(Servant->Name);
  sortUnique(Names);
  return Names;
}

void makeNamesUnique(std::vector<Entry> &Entries) {
  llvm::StringMap<unsigned> Uses;
  for (const Entry &Test : Entries)
    Uses[Test.Name] = 0;
  for (Entry &Test : Entries) {
    std::string Name = Test.Name;
    if (Uses[Name]++ == 0)
      continue;
    for (unsigned Copy = 2; !Uses.try_emplace(Test.Name, 1).second; ++Copy)
      Test.Name = Name + " (" + llvm::utostr(Copy) + ")";
  }
}

std::vector<TestInfo> describeEntries(ArrayRef<Entry> Entries,
                                      const Roots &Paths) {
  llvm::StringMap<std::vector<const Entry *>> Servants;
  llvm::StringSet<> Enabled;
  for (const Entry &Test : Entries) {
    if (Test.Disabled)
      continue;
    Enabled.insert(Test.Name);
    for (const std::string &Fixture : llvm::concat<const std::string>(
             Test.FixturesSetup, Test.FixturesCleanup))
      Servants[Fixture].push_back(&Test);
  }

  std::vector<TestInfo> Tests;
  for (const Entry &Test : Entries) {
    std::string Program = programOf(Test);
    Tests.push_back({.Id = Test.Name,
                     .Name = Test.Name,
                     .Entry = Test.Name,
                     .Program = Program.empty() ? "" : Paths.portable(Program),
                     .Definition = definitionOf(Test, Paths),
                     .SetUps = setUpsOf(Test, Enabled, Servants)});
    // A set-up may require fixtures of its own.
    llvm::SetVector<const Entry *> Needed;
    Needed.insert(&Test);
    for (size_t I = 0; I != Needed.size(); ++I)
      for (const std::string &Fixture : Needed[I]->FixturesRequired)
        for (const Entry *Servant : Servants[Fixture])
          if (Needed.insert(Servant))
            Tests.back().Fixtures.push_back(Servant->Name);
  }
  return Tests;
}

} // namespace impact
