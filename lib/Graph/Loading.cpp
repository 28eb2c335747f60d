// Compares what the loader finds for each module: its libraries and its names.
// The real file decides where it is known to be new, and else the facts do.

#include "Comparison.h"
#include "LinkFlags.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/Path.h"

namespace impact {

/// Whether the linker or the static part of the C library supplies the name.
static bool isAlwaysSupplied(Digest Name) {
  static constexpr StringRef Names[] = {"atexit", "at_quick_exit",
                                        "pthread_atfork", "__dso_handle"};
  return llvm::is_contained(llvm::map_range(Names, digestOf), Name);
}

/// Whether \p Library is a part of the C library, which does nothing by being
/// loaded.
static bool isInert(StringRef Library) {
  static constexpr StringRef Names[] = {"libc",       "libdl", "libm",
                                        "libpthread", "librt", "libmvec"};
  return llvm::is_contained(Names, Library.split(".so").first);
}

static std::string describeList(const Twine &What, ArrayRef<std::string> Old,
                                ArrayRef<std::string> New) {
  if (Old == New)
    return "";
  return ("differs in " + What +
          (std::ranges::is_permutation(Old, New)
               ? ", by their order"
               : ": " + describeFlags(Old, New)))
      .str();
}

namespace {

/// Finds the names that a module needs and may no longer get, by one source of
/// names.
class NameResolver {
public:
  NameResolver(Comparison &Both, NameTable &Old, NameTable &New)
      : Both(Both), Old(Old), New(New) {
    for (auto [Was, Is] : Both.Modules) {
      if (Both.haveSameNames(*Was, *Is) &&
          (!Is->Recipe.Shape || Was->Recipe.Shape == Is->Recipe.Shape))
        continue;
      const ModuleNames &Before = Old.of(*Was), &After = New.of(*Is);
      llvm::set_union(Gone,
                      llvm::set_difference(Before.Exported, After.Exported));
      // A program may export a name only because a library asks for it.
      if (!Is->Recipe.Shape)
        llvm::set_union(
            Gone, llvm::set_difference(Before.Undefined, After.Undefined));
    }
  }

  bool hasLostNames() const { return !Gone.empty(); }

  /// Describes a name that \p Is needs and may not get, or returns "". A module
  /// may take names from whichever program loads it. That holds for those that
  /// it needed before, unless some module has lost them.
  std::string describeUnresolved(const LinkedModule &Was,
                                 const LinkedModule &Is) {
    // The facts also have the references of code that the linker dropped.
    const NameSet &Needed =
        (dropsUnusedCode(Was.Recipe) ? OldShapes : Old).of(Was).Undefined;
    for (Digest Name : New.of(Is).Undefined)
      if ((!Needed.contains(Name) || Gone.contains(Name)) &&
          !isSupplied(Name, Is))
        return "needs " + New.describe(Name, Is) +
               ", which none of its libraries is known to define";
    return "";
  }

private:
  bool isSupplied(Digest Name, const LinkedModule &User) {
    const PrebuiltCode &Own = prebuiltOf(User.Recipe, Both.Prebuilt);
    if (isAlwaysSupplied(Name) || defines(Own.Objects, Name) ||
        defines(Own.Members, Name))
      return true;
    llvm::SmallSetVector<const LinkedModule *, 8> Loaded;
    Loaded.insert(&User);
    for (size_t I = 0; I < Loaded.size(); ++I) {
      const LinkedModule &Each = *Loaded[I];
      if (defines(prebuiltOf(Each.Recipe, Both.Prebuilt).Loaded, Name) ||
          exports(Each, Name))
        return true;
      for (const LinkInput &Input : Each.Recipe.Inputs)
        if (Input.What == LinkInput::Kind::Shared)
          if (const LinkedModule *Library = Both.New.findModule(Input.Path))
            Loaded.insert(Library);
    }
    return false;
  }

  /// Whether \p Library is known to export \p Name. Only a real file shows what
  /// a script or a flag keeps from being exported.
  bool exports(const LinkedModule &Library, Digest Name) {
    if (!New.of(Library).Exported.contains(Name))
      return false;
    if (llvm::all_of(Library.Recipe.Flags, leavesExportsAlone))
      return true;
    const LinkedModule *Real = Library.Recipe.Shape
                                   ? &Library
                                   : Both.Old.findModule(Library.Recipe.Path);
    return Real && Real->Recipe.Shape &&
           NewShapes.of(*Real).Exported.contains(Name);
  }

  Comparison &Both;
  NameTable &Old, &New;
  NameTable OldShapes{Both.Old, NameTable::Source::Shapes},
      NewShapes{Both.New, NameTable::Source::Shapes};
  /// The names that some module may no longer export.
  NameSet Gone;
};

} // namespace

/// Describes a library that the linker may now drop or keep, since it is needed
/// only as long as the module refers to it. Returns "" if there is none.
static std::string describeReferences(Comparison &Both, const LinkedModule &Was,
                                      const LinkedModule &Is) {
  const NameSet &Old = Both.OldNames.of(Was).Undefined,
                &New = Both.NewNames.of(Is).Undefined;
  // The facts also have references that the compiler leaves out.
  NameSet Real = Was.Recipe.Shape ? NameSet() : Old;
  if (const std::optional<LinkedShape> &Shape = Was.Recipe.Shape)
    for (StringRef Name :
         llvm::concat<const std::string>(Shape->Undefined, Shape->Exported))
      Real.insert(digestOf(Name.split('@').first));

  auto IsReal = [&](Digest Name) { return Real.contains(Name); };

  using Predicate = function_ref<bool(Digest)>;
  auto MayFlip = [&](Predicate Had, Predicate Has) {
    NameSet Before, After;
    for (Digest Name : llvm::make_filter_range(Old, Had))
      Before.insert(Name);
    for (Digest Name : llvm::make_filter_range(New, Has))
      After.insert(Name);
    bool WasNeeded = llvm::any_of(Before, IsReal);
    bool IsNeeded =
        llvm::any_of(After, IsReal) || !llvm::set_is_subset(After, Before);
    return Before != After && !(WasNeeded && IsNeeded);
  };
  auto Describe = [](StringRef Library) {
    return ("gains its first reference to " + Library + " or loses its last")
        .str();
  };

  for (const auto &Library : prebuiltOf(Is.Recipe, Both.Prebuilt).Libraries) {
    auto Has = [&](Digest Name) {
      return llvm::binary_search(Library->Defines, Name);
    };
    if (!isInert(Library->Name) && MayFlip(Has, Has))
      return Describe(Library->Name);
  }
  for (const std::string &Path : sharedLibraries(Is.Recipe)) {
    const LinkedModule *Before = Both.Old.findModule(Path),
                       *After = Both.New.findModule(Path);
    if (Before && After &&
        MayFlip(
            [&](Digest Name) {
              return Both.OldNames.of(*Before).Exported.contains(Name);
            },
            [&](Digest Name) {
              return Both.NewNames.of(*After).Exported.contains(Name);
            }))
      return Describe(llvm::sys::path::filename(Path));
  }
  return "";
}

/// Describes an object that came or went in the real link, and not in the one
/// that was worked out from the facts. Returns "" if there is none.
static std::string describeSources(const Comparison &Both,
                                   const LinkedModule &Was,
                                   const LinkedModule &Is) {
  std::map<StringRef, int> Real, Foreseen;
  for (auto [Whole, Module, Sign] :
       {std::tuple(&Both.Old, &Was, -1), std::tuple(&Both.New, &Is, 1)}) {
    for (StringRef Source : Module->Recipe.Shape->Sources)
      Real[Source] += Sign;
    for (UnitId Id : Module->Units)
      Foreseen[llvm::sys::path::filename(Whole->units()[Id]->File)] += Sign;
  }
  for (auto [Source, Gained] : Real)
    if (Gained && Gained != Foreseen[Source] && !isMockLibrary(Source))
      return ((Gained > 0 ? "now takes" : "no longer takes") +
              Twine(" the object of ") + Source)
          .str();
  return "";
}

void compareLoading(Comparison &Both) {
  NameTable OldShapes(Both.Old, NameTable::Source::Shapes),
      NewShapes(Both.New, NameTable::Source::Shapes);
  NameResolver ByFacts(Both, Both.OldNames, Both.NewNames),
      ByShapes(Both, OldShapes, NewShapes);
  for (auto [Was, Is] : Both.Modules) {
    const Module &Old = Was->Recipe, &New = Is->Recipe;
    if (Old.Path.starts_with(UnknownModule))
      continue;
    auto Note = [&](std::string How) { Both.noteShape(*Was, std::move(How)); };
    Note(describeList("its run path", Old.RunPath, New.RunPath));
    if (Old.Shape && New.Shape) {
      bool Relinked = Old.Shape != New.Shape;
      if (Relinked || ByShapes.hasLostNames())
        Note(ByShapes.describeUnresolved(*Was, *Is));
      // A file of the same shape may be one that the build has left alone.
      if (Relinked) {
        Note(describeList("its libraries", Old.Shape->Needed,
                          New.Shape->Needed));
        Note(describeList("its run path", Old.Shape->RunPath,
                          New.Shape->RunPath));
        Note(describeList("how it is loaded", Old.Shape->Traits,
                          New.Shape->Traits));
        Note(describeSources(Both, *Was, *Is));
        continue;
      }
    }
    Note(describeList("its libraries", sharedLibraries(Old),
                      sharedLibraries(New)));
    // Code that the linker dropped may come to be used, with the names it
    // needs.
    bool NeedsTheSame = dropsUnusedCode(Old) ? Both.haveSameUnits(*Was, *Is)
                                             : Both.haveSameNames(*Was, *Is);
    if (!NeedsTheSame || ByFacts.hasLostNames()) {
      Note(ByFacts.describeUnresolved(*Was, *Is));
      Note(describeReferences(Both, *Was, *Is));
    }
  }
}

} // namespace impact
