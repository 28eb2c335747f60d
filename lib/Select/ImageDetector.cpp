// Changes to the bytes of a module, for the tests that read it as a file.
//
// The bytes themselves differ between checkouts and are stale without a build,
// so the module is compared by all that it is made from.

#include "Detectors.h"
#include "llvm/ADT/StringSet.h"

namespace impact {

static Digest digestUnit(const UnitFacts &U, const Settings &Rules) {
  Hasher Result;
  Result.add(U.Command).add(U.OtherFlags).add(U.Unparsed);
  // The digests are summed without the paths of outside headers, since those
  // count wherever they are installed.
  Digest Files = 0;
  for (const Shared<UnitInput> &Read : U.Inputs)
    if (Read->Content && !Rules.Ignore.matches(Read->Path))
      Files += Hasher()
                   .add(Roots::isOutside(Read->Path) ? StringRef() : Read->Path)
                   .add(Read->Content)
                   .digest();
  return Result.add(Files).digest();
}

/// Returns a digest of all that goes into the module at \p Path. If the link
/// does not have it, that is every unit.
static Digest digestImage(const Program &Whole, StringRef Path,
                          const Settings &Rules) {
  Hasher Result;
  const LinkedModule *Linked = Whole.findModule(Path);
  if (!Linked) {
    for (const Shared<UnitFacts> &U : Whole.units())
      Result.add(digestUnit(*U, Rules));
    return Result.add("unlinked").digest();
  }
  for (UnitId Id : Linked->Units)
    Result.add(digestUnit(*Whole.units()[Id], Rules));
  for (const LinkInput &Input : Linked->Recipe.Inputs)
    Result.add(Input.Path).add(Input.Content);
  for (const std::string &Flag : Linked->Recipe.Flags)
    Result.add(Flag);
  for (const std::string &Folder : Linked->Recipe.RunPath)
    Result.add(Folder);
  return Result.digest();
}

static bool differsAsAWhole(const CodeComparison &Code, StringRef Path) {
  return llvm::any_of(Code.Changes.Modules, [&](const ModuleChange &Change) {
    return Change.Where->Recipe.Path == Path;
  });
}

bool imageDiffers(const CodeComparison &Code, StringRef Path,
                  const Settings &Rules) {
  return !Code.Recorded.Unread.Links.contains(Path) &&
         (digestImage(Code.Recorded.Old, Path, Rules) !=
              digestImage(Code.New, Path, Rules) ||
          differsAsAWhole(Code, Path));
}

/// Whether the module at \p Path may differ in more than positions, the order
/// of its parts, and code that nothing uses.
static bool hasOtherCode(const CodeComparison &Code, StringRef Path) {
  auto Holds = [&](const Program &Whole, const Symbol *S) {
    const LinkedModule *Linked = Whole.findModule(Path);
    return !Linked || (S && llvm::any_of(Whole.unitsOf(S), [&](UnitId Id) {
                         return llvm::is_contained(Linked->Units, Id);
                       }));
  };
  return llvm::any_of(Code.Changes.Symbols,
                      [&](const SymbolChange &Change) {
                        return Holds(Code.Recorded.Old, Change.Old) ||
                               Holds(Code.New, Change.New);
                      }) ||
         differsAsAWhole(Code, Path);
}

static void findImages(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                       bool WithOtherCode, ChangedResources &Found) {
  if (!In.Code)
    return;
  llvm::StringSet<> Seen;
  for (const PlannedTest &Test : Tests)
    for (const FileState &File : Test.Recorded ? ArrayRef(Test.Recorded->Inputs)
                                               : ArrayRef<FileState>())
      // The test's own list has the modules of a link that is not known.
      if ((isImage(In.Base, File) ||
           (File.What == FileState::Kind::Bytes &&
            llvm::is_contained(Test.Recorded->Modules, File.Path))) &&
          !In.Rules.Ignore.matches(File.Path) &&
          Seen.insert(File.Path).second &&
          imageDiffers(*In.Code, File.Path, In.Rules) &&
          hasOtherCode(*In.Code, File.Path) == WithOtherCode)
        Found.push_back(
            {FileResource{File.Path}, {Cause::Kind::ImageChanged, File.Path}});
}

void detectImages(const SelectionInput &In, ArrayRef<PlannedTest> Tests,
                  ChangedResources &Found) {
  findImages(In, Tests, /*WithOtherCode=*/true, Found);
}

void detectImagesOfSameCode(const SelectionInput &In,
                            ArrayRef<PlannedTest> Tests,
                            ChangedResources &Found) {
  findImages(In, Tests, /*WithOtherCode=*/false, Found);
}

} // namespace impact
