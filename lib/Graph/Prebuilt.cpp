// Compares what passes between the project's code and prebuilt code, whose
// uses the index does not know.

#include "clang-impact/Graph/Prebuilt.h"
#include "Comparison.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

static auto filesOf(const PrebuiltCode &Code) {
  return llvm::concat<const std::shared_ptr<const ObjectNames>>(
      Code.Objects, Code.Members, Code.Libraries, Code.Loaded);
}

/// The words of the link flags that may name symbols, as those of -u and
/// --defsym do.
static std::vector<Digest> namesInFlags(const Module &Linked) {
  static constexpr StringRef Nameless[] = {
      "-build-id",   "-exclude-libs",  "-h",
      "-hash-style", "-icf",           "-l",
      "-m",          "-mllvm",         "-O",
      "-soname",     "-whole-archive", "-z"};
  llvm::SmallVector<StringRef> Words;
  for (StringRef Flag : Linked.Flags) {
    if (!Flag.consume_front("-Wl,"))
      continue;
    auto [Name, Value] = Flag.split('=');
    if (Value.empty() && Name.starts_with("-u"))
      Words.push_back(Name.drop_front(2));
    else if (!llvm::is_contained(Nameless, Name))
      llvm::SplitString(Value, Words, "=+-() ");
  }
  std::vector<Digest> Names;
  llvm::transform(Words, std::back_inserter(Names), digestOf);
  return Names;
}

void noteNeedsOfPrebuilt(llvm::MutableArrayRef<Module> Modules,
                         const Index &Units, const PrebuiltByModule &Prebuilt) {
  llvm::DenseMap<Digest, Digest> KeyOfName;
  for (const Shared<UnitFacts> &U : Units)
    for (const Shared<Symbol> &S : U->Symbols)
      if (S->isDefinedForOthers())
        for (Digest Name : S->ExternalNames)
          KeyOfName[Name] = S->Key;
  for (Module &Linked : Modules) {
    const PrebuiltCode &Code = prebuiltOf(Linked, Prebuilt);
    Linked.NeededByPrebuilt.clear();
    auto Need = [&](ArrayRef<Digest> Names) {
      for (Digest Name : Names)
        if (Digest Key = KeyOfName.lookup(Name))
          Linked.NeededByPrebuilt.push_back(Key);
    };
    Need(namesInFlags(Linked));
    for (const auto *Files : {&Code.Objects, &Code.Members, &Code.Libraries})
      for (const auto &File : *Files)
        Need(File->Needs);
    sortUnique(Linked.NeededByPrebuilt);
  }
}

/// Returns the members of prebuilt archives that the linker takes for \p Own.
static llvm::DenseSet<const ObjectNames *>
takenMembers(const ModuleNames &Own, const PrebuiltCode &Code) {
  llvm::DenseSet<const ObjectNames *> Taken;
  NameSet Needed = Own.Undefined, Defined = Own.Defined;
  auto Take = [&](const ObjectNames &Object) {
    Needed.insert(Object.Needs.begin(), Object.Needs.end());
    Defined.insert(Object.Defines.begin(), Object.Defines.end());
  };
  Needed.insert(digestOf("main"));
  for (const auto &Object : Code.Objects)
    Take(*Object);
  for (size_t Before = -1; Before != Taken.size();) {
    Before = Taken.size();
    for (const auto &Member : Code.Members)
      if (!Taken.contains(Member.get()) &&
          llvm::any_of(Member->Defines, [&](Digest Name) {
            return Needed.contains(Name) && !Defined.contains(Name);
          })) {
        Taken.insert(Member.get());
        Take(*Member);
      }
  }
  return Taken;
}

namespace {

class PrebuiltComparison {
public:
  /// Gathers the names that prebuilt code knows. Modules meet in a process in
  /// ways that their links do not show, so a name that is known to the prebuilt
  /// code of one counts for all.
  explicit PrebuiltComparison(Comparison &Both) : Both(Both) {
    llvm::DenseSet<const ObjectNames *> Seen;
    for (const PrebuiltCode &Code : llvm::make_second_range(Both.Prebuilt))
      for (const auto &File : filesOf(Code))
        if (Seen.insert(File.get()).second)
          for (Digest Name : llvm::concat<const Digest>(
                   File->Defines, File->Needs, File->WeakNeeds))
            Knower.try_emplace(Name, File->Name);
    for (const LinkedModule &Is : Both.New.modules())
      for (Digest Name : namesInFlags(Is.Recipe))
        Knower.try_emplace(Name, "a link flag");
  }

  void findSeenDefinitions() {
    // The compiler's own libraries use reserved names.
    for (const Symbol *S : Both.Old.symbols())
      if (llvm::any_of(S->ExternalNames, [&](Digest Name) {
            return Knower.contains(Name) ||
                   (S->Name.starts_with("__") && Name == digestOf(S->Name));
          }))
        Both.Result.SeenByPrebuilt.insert(S);
    for (const LinkedModule &Was : Both.Old.modules())
      if (!prebuiltOf(Was.Recipe, Both.Prebuilt).Unread.empty())
        for (UnitId Id : Was.Visible)
          for (const Shared<Symbol> &S : Both.Old.units()[Id]->Symbols)
            if (!S->ExternalNames.empty())
              Both.Result.SeenByPrebuilt.insert(S.get());
  }

  /// Describes how the module differs for its prebuilt code, or returns "".
  std::string describe(const LinkedModule &Was, const LinkedModule &Is) {
    std::string How = describeOrder(Was, Is);
    if (How.empty() && !Both.haveSameNames(Was, Is))
      How = describeDefinitions(Was, Is);
    if (How.empty() && !Both.haveSameNames(Was, Is))
      How = describeMembers(Was, Is);
    if (How.empty() && Was.Recipe.Shape && Is.Recipe.Shape)
      How = describeExports(*Was.Recipe.Shape, *Is.Recipe.Shape);
    return How;
  }

private:
  /// Describes a name that may now bind otherwise, since the order of libraries
  /// decides between two definitions. Returns "" if there is none.
  std::string describeOrder(const LinkedModule &Was, const LinkedModule &Is) {
    if (std::ranges::equal(Was.Recipe.Inputs, Is.Recipe.Inputs, {},
                           &LinkInput::Path, &LinkInput::Path))
      return "";
    const PrebuiltCode &Code = prebuiltOf(Is.Recipe, Both.Prebuilt);
    for (UnitId Id : Is.Visible)
      for (const Shared<Symbol> &S : Both.New.units()[Id]->Symbols)
        if (S->isDefinedForOthers() && S->Key != exportedKey("main") &&
            llvm::any_of(S->ExternalNames, [&](Digest Name) {
              return defines(Code.Members, Name) ||
                     defines(Code.Libraries, Name);
            }))
          return "may take another definition of `" + S->Name + "`";
    return "";
  }

  std::string describeDefinitions(const LinkedModule &Was,
                                  const LinkedModule &Is) {
    StringRef Unread = prebuiltOf(Is.Recipe, Both.Prebuilt).Unread;
    auto Describe = [&](StringRef Verb, NameTable &Table,
                        const LinkedModule &With,
                        const ModuleNames &Without) -> std::string {
      const ModuleNames &Names = Table.of(With);
      for (Digest Name : Names.Defined) {
        if (Without.Defined.contains(Name) &&
            (Without.Exported.contains(Name) || !Names.Exported.contains(Name)))
          continue;
        std::string Start = Verb.str() + " ";
        if (Knower.contains(Name))
          return Start + Table.describe(Name, With) + ", which " +
                 Knower[Name].str() + " defines or uses";
        if (!Unread.empty())
          return Start + Table.describe(Name, With) + ", and " + Unread.str() +
                 " cannot be read";
      }
      return "";
    };
    std::string How =
        Describe("now defines", Both.NewNames, Is, Both.OldNames.of(Was));
    return How.empty() ? Describe("no longer defines", Both.OldNames, Was,
                                  Both.NewNames.of(Is))
                       : How;
  }

  std::string describeMembers(const LinkedModule &Was, const LinkedModule &Is) {
    const PrebuiltCode &Code = prebuiltOf(Is.Recipe, Both.Prebuilt);
    const ModuleNames &Old = Both.OldNames.of(Was), &New = Both.NewNames.of(Is);
    if (Old.Undefined == New.Undefined)
      return "";
    if (!Code.Unread.empty())
      return "needs other names, and " + Code.Unread + " cannot be read";
    auto Before = takenMembers(Old, Code), After = takenMembers(New, Code);
    for (const auto &Member : Code.Members)
      if (bool Takes = After.contains(Member.get());
          Takes != Before.contains(Member.get()) &&
          !isMockLibrary(Member->Name))
        return (Takes ? "now takes " : "no longer takes ") + Member->Name;
    return "";
  }

  /// Describes a name that prebuilt code knows and only one of the real files
  /// exports, or returns "". A real file also has what assembly and scripts
  /// define.
  std::string describeExports(const LinkedShape &Was, const LinkedShape &Is) {
    std::vector<std::string> Differing;
    std::ranges::set_symmetric_difference(Was.Exported, Is.Exported,
                                          std::back_inserter(Differing));
    for (const std::string &Name : Differing)
      if (auto Known = Knower.find(digestOf(Name)); Known != Knower.end())
        return "differs in exporting `" + Name + "`, which " +
               Known->second.str() + " defines or uses";
    return "";
  }

  Comparison &Both;
  /// For each name, a prebuilt file that defines or needs it.
  llvm::DenseMap<Digest, StringRef> Knower;
};

} // namespace

void comparePrebuiltUses(Comparison &Both) {
  PrebuiltComparison Uses(Both);
  Uses.findSeenDefinitions();
  for (auto [Was, Is] : Both.Modules)
    Both.noteShape(*Was, Uses.describe(*Was, *Is));
}

} // namespace impact
