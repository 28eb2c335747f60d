#include "Dependents.h"
#include "llvm/ADT/Sequence.h"

namespace impact {

using Relation = Reason::Relation;

Dependents::Dependents(const SelectionInput &In, ArrayRef<PlannedTest> Tests)
    : In(In), Tests(Tests), Places(In.Base.Tests.size()), Handed(Tests) {
  for (auto [Number, Test] : llvm::enumerate(Tests)) {
    for (const std::string &Entry : Test.Info.SetUps)
      Followers[Entry].push_back(Number);
    if (!Test.Recorded)
      continue;
    Places[Test.Recorded - In.Base.Tests.data()].push_back(Number);
    for (const FileState &File : Test.Recorded->Inputs)
      Readers[File.Path].emplace_back(Number, &File);
  }
}

std::vector<uint32_t> Dependents::planned(const TestSet &Recorded) const {
  std::vector<uint32_t> Numbers;
  for (uint32_t Test : Recorded)
    llvm::append_range(Numbers, Places[Test]);
  return Numbers;
}

void Dependents::find(ArrayRef<ChangedResource> Changed, Listener Found) const {
  findUsersOfPieces(Changed, Found);
  for (const ChangedResource &Each : Changed)
    std::visit(
        [&]<class T>(const T &What) {
          if constexpr (!llvm::is_one_of<T, PieceResource, GeneratedResource,
                                         TargetResource>::value)
            find(What, Each.Why, Found);
        },
        Each.What);
}

/// Follows the changed pieces in one search, so that each test gets a shortest
/// chain.
void Dependents::findUsersOfPieces(ArrayRef<ChangedResource> Changed,
                                   Listener Found) const {
  std::map<std::vector<uint32_t>, std::vector<const SymbolChange *>> BySpared;
  llvm::DenseMap<const SymbolChange *, const Cause *> Causes;
  for (const ChangedResource &Each : Changed)
    if (const auto *Piece = std::get_if<PieceResource>(&Each.What)) {
      BySpared[Piece->Spared].push_back(Piece->Change);
      Causes[Piece->Change] = &Each.Why;
    }
  for (const auto &Group : BySpared)
    In.Code->Recorded.trace(Group.second, In.Code->Changes.SeenByPrebuilt,
                            [&](const TestSet &Some, const UseChain &Way) {
                              Reason Given{*Causes[Way.change()], Way.How, "",
                                           Way.symbols()};
                              if (Given.Why.Subject)
                                Given.Chain.back() = Given.Why.Subject;
                              std::vector<uint32_t> Users = planned(Some);
                              llvm::erase_if(Users, [&](uint32_t Test) {
                                return llvm::binary_search(Group.first, Test);
                              });
                              Found(Users, std::move(Given));
                            });
}

void Dependents::find(const UsersResource &Changed, const Cause &Why,
                      Listener Found) const {
  SymbolChange Whole{SymbolChange::Kind::Edited, Changed.Function,
                     Changed.Function};
  In.Code->Recorded.trace(&Whole, In.Code->Changes.SeenByPrebuilt,
                          [&](const TestSet &Some, const UseChain &Way) {
                            Found(planned(Some),
                                  {Why, Way.How, "", Way.symbols()});
                          });
}

void Dependents::find(const ProgramResource &Changed, const Cause &Why,
                      Listener Found) const {
  std::vector<uint32_t> Loaders;
  for (auto [Number, Test] : llvm::enumerate(Tests))
    if (Test.Info.Program == Changed.Path ||
        (Test.Recorded &&
         llvm::is_contained(Test.Recorded->Modules, Changed.Path)))
      Loaders.push_back(Number);
  Found(Loaders, {Why, Relation::Loads, Changed.Path.str()});
  find(FileResource{Changed.Path.str()}, Why, Found);
}

void Dependents::find(const FunctionResource &Changed, const Cause &Why,
                      Listener Found) const {
  uint32_t Line = Changed.Code->Regions[0].Begin.Line;
  Found(planned(In.Code->Recorded.testsRunning(*Changed.Code)),
        {Why, Relation::Runs,
         "code at " + Why.Name + ":" + std::to_string(Line)});
}

void Dependents::find(const ModuleResource &Changed, const Cause &Why,
                      Listener Found) const {
  Found(planned(In.Code->Recorded.testsLoading(*Changed.Where)),
        {Why, Relation::Loads, nameOf(*Changed.Where)});
}

void Dependents::find(const CaseListResource &Changed, const Cause &Why,
                      Listener Found) const {
  const CodeDependents &Recorded = In.Code->Recorded;
  TestSet Whole = Recorded.testsLoading(*Changed.Where);
  llvm::erase_if(Whole,
                 [&](uint32_t Test) { return !Recorded.isWholeProgram(Test); });
  Found(planned(Whole), {Why, Relation::RunsAllOf, nameOf(*Changed.Where)});
}

void Dependents::find(const NamedCasesResource &Changed, const Cause &Why,
                      Listener Found) const {
  const CodeDependents &Recorded = In.Code->Recorded;
  Found(planned(Recorded.testsNamed(Changed.Glob,
                                    Recorded.testsLoading(*Changed.Where))),
        {Why, Relation::Loads, nameOf(*Changed.Where)});
}

static Relation relationTo(const FileState &File) {
  switch (File.What) {
  case FileState::Kind::Command:
    return Relation::Runs;
  case FileState::Kind::Bytes:
  case FileState::Kind::Revision:
  case FileState::Kind::Variable:
    return Relation::Reads;
  case FileState::Kind::Listing:
    return Relation::Lists;
  case FileState::Kind::Existence:
  case FileState::Kind::Presence:
    return Relation::LooksFor;
  case FileState::Kind::Origin:
    return Relation::Loads;
  }
  llvm_unreachable("unknown kind of state");
}

/// Whether a test writes the file afresh before it is read. A file that is in
/// the source tree may also be the user's.
bool Dependents::isHandedOver(const FileState &File, uint32_t Reader) const {
  return (Handed.giverOf(File, Reader) ||
          (Roots::isInSource(File.Path) &&
           llvm::binary_search(Tests[Reader].Recorded->Written, File.Path))) &&
         (!Roots::isInSource(File.Path) || Roots::isInAnnex(File.Path) ||
          !In.Now.StateOf(File.Path, File.What));
}

void Dependents::find(const FileResource &Changed, const Cause &Why,
                      Listener Found) const {
  std::map<std::pair<Relation, std::string>, std::vector<uint32_t>> Groups;
  for (auto [Test, File] : Readers.lookup(Changed.Path))
    if (!Changed.Was || (*File == *Changed.Was && !isHandedOver(*File, Test)))
      Groups[{relationTo(*File), nameOf(*File)}].push_back(Test);
  for (const auto &[Use, Some] : Groups)
    Found(Some, {Why, Use.first, Use.second});
}

void Dependents::find(const ListingResource &Changed, const Cause &Why,
                      Listener Found) const {
  std::vector<uint32_t> Listers;
  if (auto Some = Readers.find(Changed.Path); Some != Readers.end())
    for (auto [Test, File] : Some->second)
      if (File->What == FileState::Kind::Listing)
        Listers.push_back(Test);
  Found(Listers, {Why, Relation::Lists, Changed.Path});
}

void Dependents::find(const SetUpResource &Changed, const Cause &Why,
                      Listener Found) const {
  Found(Followers.lookup(Changed.Entry),
        {Why, Relation::Follows, Changed.Entry});
}

void Dependents::find(const TestResource &Changed, const Cause &Why,
                      Listener Found) const {
  Found(Changed.Test, {Why});
}

void Dependents::find(const ProjectResource &, const Cause &Why,
                      Listener Found) const {
  Found(llvm::to_vector(llvm::seq<uint32_t>(Tests.size())), {Why});
}

} // namespace impact
