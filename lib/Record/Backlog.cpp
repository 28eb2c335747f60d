#include "clang-impact/Record/Backlog.h"
#include "clang-impact/Support/Files.h"

namespace impact {

Backlog findBacklog(const Roots &Paths, const Baseline &Base) {
  using Time = llvm::sys::TimePoint<>;
  llvm::StringMap<Time> Times;
  auto TimeOf = [&](StringRef Path) {
    auto [Known, IsNew] = Times.try_emplace(Path);
    if (IsNew)
      Known->second = lastModified(Paths.absolute(Path));
    return Known->second;
  };
  // By output, the time of the newest file of the project that goes into it.
  llvm::StringMap<Time> Newest;
  for (const Shared<UnitFacts> &U : Base.Units)
    for (const Shared<FileFacts> &File : U->Files)
      Newest[U->Output] = std::max(Newest[U->Output], TimeOf(File->Path));
  for (const Module &Linked : Base.Modules)
    for (const LinkInput &Input : Linked.Inputs)
      for (const std::string &Object : Input.Objects)
        Newest[Linked.Path] =
            std::max(Newest.lookup(Linked.Path), Newest.lookup(Object));

  Backlog Due;
  for (const Product &Made : Base.Build.Products)
    if (Time Built = TimeOf(Made.Path);
        Built == Time() || Built < Newest.lookup(Made.Path))
      Due[Made.Target] += Made.Seconds;
  return Due;
}

double totalOf(const Backlog &Due, const ProjectTargets &Targets) {
  double Seconds = 0;
  for (const std::string &Name : Targets.Graph.closure(Targets.Whole))
    Seconds += Due.lookup(Name);
  return Seconds;
}

} // namespace impact
