// Whether two baselines are of one version, as shards must be.

#include "clang-impact/Select/CodeComparison.h"
#include "clang-impact/Support/Roots.h"

namespace impact {

/// Returns the states of the source tree's files that the generators and tests
/// of \p Shard read, and that no test writes.
static llvm::StringMap<Digest> dataOf(const Baseline &Shard) {
  llvm::StringMap<Digest> States;
  auto Add = [&](const FileState &File) {
    if (File.What == FileState::Kind::Bytes && Roots::isInSource(File.Path) &&
        !Roots::isInAnnex(File.Path))
      States[File.Path] = File.State;
  };
  llvm::for_each(Shard.Build.Generators, Add);
  for (const BuildStep &Step : Shard.Build.Traced.Steps)
    llvm::for_each(Step.Inputs, Add);
  for (const RecordedTest &Test : Shard.Tests)
    if (!Test.Manual)
      llvm::for_each(Test.Inputs, Add);
  for (const RecordedTest &Test : Shard.Tests)
    for (const std::string &Path : Test.Written)
      States.erase(Path);
  return States;
}

std::string differenceBetween(const Baseline &A, const Baseline &B,
                              const Settings &Rules) {
  if (A.Fingerprints != B.Fingerprints)
    return "they were recorded by different versions of clang-impact";
  for (auto [One, Other] : {std::pair(&A, &B), std::pair(&B, &A)}) {
    for (const auto &[Path, Text] : One->Texts)
      if (Roots::isInSource(Path) && Other->textOf(Path) != Text)
        return Path + " differs";
    for (auto Watched : {&BuildInputs::Configure, &BuildInputs::RunAll})
      for (const FileState &File : One->Build.*Watched)
        if (Roots::isInSource(File.Path) &&
            !llvm::is_contained(Other->Build.*Watched, File))
          return File.Path + " differs";
  }
  llvm::StringMap<Digest> Theirs = dataOf(B);
  for (const auto &[Path, State] : dataOf(A))
    if (Theirs.contains(Path) && Theirs[Path] != State)
      return Path.str() + " differs";
  CodeDependents Recorded(A);
  CodeComparison Code = compareCode(Recorded, B.Units, B.Modules, Rules);
  for (const SymbolChange &Change : Code.Changes.Symbols)
    return Change.Detail.empty()
               ? describe(Change.Old ? *Change.Old : *Change.New) + " differs"
               : Change.Detail;
  for (const ModuleChange &Change : Code.Changes.Modules)
    if (Change.What != ModuleChange::Kind::Unanalysable)
      return Change.Where->Recipe.Path + " is linked differently";
  return "";
}

} // namespace impact
