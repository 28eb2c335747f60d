#include "KeptTests.h"
#include "clang-impact/Baseline/Carrying.h"
#include "clang-impact/Project/Binaries.h"
#include "clang-impact/Select/Concerns.h"
#include "llvm/Support/FileSystem.h"
#include <set>

namespace impact {

Expected<KeptTests> KeptTests::open(const RecordingRequest &Request) {
  KeptTests Self(Request);
  Excerpt *Stored = Request.Stored;
  if (!Stored)
    return Self;
  if (Stored->isAmendable()) {
    Self.Amended = Stored;
    llvm::StringSet<> Ids, Paths;
    Ids.insert(Request.Order.begin(), Request.Order.end());
    for (const PlannedTest &Test : Request.Since->Tests) {
      if (!Ids.contains(Test.Info.Id))
        continue;
      Paths.insert(Test.Info.Program);
      if (const RecordedTest *Was = Test.Recorded)
        Paths.insert(Was->Modules.begin(), Was->Modules.end());
    }
    if (Error Failure = Self.readModules(std::move(Paths), {}))
      return Failure;
    if (Stored->isAmendable())
      return Self;
  }
  Self.Amended = nullptr;
  if (Error Failure = Stored->readAll())
    return Failure;
  return Self;
}

const Omissions &KeptTests::omissions() const {
  static const Omissions None;
  return Amended ? Amended->omissions() : None;
}

bool KeptTests::isUnread(StringRef Module) const {
  return omissions().Links.contains(Module);
}

Error KeptTests::readModules(llvm::StringSet<> Paths, ArrayRef<Module> Linked) {
  addLibraries(*Request.Earlier, Linked, Paths);
  if (Error Failure = Amended->readModules(Paths, Linked))
    return Failure;
  return Amended->readBinaries();
}

void KeptTests::completeModules(llvm::MutableArrayRef<Module> Modules) const {
  llvm::StringMap<const Module *> Unread;
  if (Amended)
    for (const Module &Was : Request.Earlier->Modules)
      if (isUnread(Was.Path))
        Unread[Was.Path] = &Was;
  for (Module &Linked : Modules)
    if (const Module *Was = Unread.lookup(Linked.Path)) {
      Linked.Shape = Was->Shape;
      Linked.NeededByPrebuilt = Was->NeededByPrebuilt;
    } else {
      readShapes(Request.Space.Paths, Linked);
    }
}

Error KeptTests::addBinaries(CounterDecoder &Decoder, unsigned Jobs) const {
  if (!Request.Earlier)
    return Error::success();
  std::set<StringRef> Loaded;
  for (const RecordedTest &Test : Request.Earlier->Tests)
    if (Request.Keeps(Test) && !omissions().hides(Test))
      Loaded.insert(Test.Modules.begin(), Test.Modules.end());
  std::vector<std::string> Binaries;
  for (StringRef Module : Loaded)
    if (std::string Path = Request.Space.Paths.absolute(Module);
        llvm::sys::fs::exists(Path))
      Binaries.push_back(std::move(Path));
  return Decoder.addBinaries(Binaries, Jobs);
}

Error KeptTests::readModulesOf(ArrayRef<TestResult> Results,
                               ArrayRef<Module> Linked) {
  if (!Amended)
    return Error::success();
  llvm::StringSet<> Ids, Paths;
  for (const TestResult &Result : Results) {
    Ids.insert(Result.Test.Id);
    Paths.insert(Result.Did.Modules.begin(), Result.Did.Modules.end());
  }
  // The runner may have added tests, such as the set-up of a fixture.
  for (const RecordedTest &Was : Request.Earlier->Tests)
    if (Ids.contains(Was.Info.Id))
      Paths.insert(Was.Modules.begin(), Was.Modules.end());
  return readModules(std::move(Paths), Linked);
}

void KeptTests::addTo(Baseline &Base) const {
  if (!Request.Earlier)
    return;
  llvm::StringSet<> Recorded;
  for (const RecordedTest &Test : Base.Tests)
    Recorded.insert(Test.Info.Id);
  size_t FirstKept = Base.Tests.size();
  for (const PlannedTest &Was : Request.Since->Tests) {
    if (!Was.Recorded || Recorded.contains(Was.Info.Id) ||
        !Request.Keeps(*Was.Recorded))
      continue;
    RecordedTest &Test = Base.Tests.emplace_back(*Was.Recorded);
    Test.Info.Fixtures = Was.Info.Fixtures;
    Test.Info.SetUps = Was.Info.SetUps;
    Test.Due = Was.Affected;
  }
  auto Kept = llvm::MutableArrayRef(Base.Tests).drop_front(FirstKept);
  RecordedTest *FirstHidden = llvm::partition(
      Kept, [&](const RecordedTest &Test) { return !omissions().hides(Test); });
  carryTests(*Request.Earlier, Base, {Kept.begin(), FirstHidden}, omissions());
}

} // namespace impact
