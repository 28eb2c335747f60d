#include "PlainPrograms.h"
#include "clang-impact/Index/Divergence.h"
#include "clang-impact/Select/Concerns.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <cstring>

namespace impact {

namespace {

/// What some code means for a program that has it.
struct Conduct {
  bool HasPlainMain = false, HasOtherMain = false;
  /// Whether the code may ask GoogleTest for its filter or its command.
  bool Asks = false;

  void operator|=(Conduct Other) {
    HasPlainMain |= Other.HasPlainMain;
    HasOtherMain |= Other.HasOtherMain;
    Asks |= Other.Asks;
  }
};

} // namespace

static bool needsAny(const UnitFacts &Unit, ArrayRef<StringRef> Names) {
  return llvm::any_of(Names, [&](StringRef Name) {
    return llvm::binary_search(Unit.UndefinedNames, digestOf(Name));
  });
}

static bool isOwn(const Symbol &S) {
  return !S.isOutside() && !(isFileOfTestFramework(S.File) &&
                             StringRef(S.Name).starts_with("testing::"));
}

/// Whether \p Main only starts GoogleTest. Without a branch, a variable or a
/// call of anything else, it can do nothing with its arguments but hand them
/// on. \p OwnKeys are what the project defines.
static bool isPlainMain(const Symbol &Main, const UnitFacts &Unit,
                        const llvm::DenseSet<Digest> &OwnKeys) {
  if (Main.Pieces.size() != 1 || !Main.NotUnderstood.empty())
    return false;
  if (StringRef File = Main.File;
      File.ends_with("googletest/src/gtest_main.cc") ||
      File.ends_with("googlemock/src/gmock_main.cc"))
    return true;
  auto Run = llvm::find_if(Unit.Symbols, [](const Shared<Symbol> &S) {
    return S->Name == "RUN_ALL_TESTS" &&
           (S->isOutside() || isFileOfTestFramework(S->File));
  });
  ArrayRef<Use> Uses = Main.Pieces.front().Uses;
  if (Run == Unit.Symbols.end() || Uses.size() != 2)
    return false;
  if (Uses[0].Key != (*Run)->Key && Uses[1].Key != (*Run)->Key)
    return false;
  Digest Other = Uses[Uses[0].Key == (*Run)->Key].Key;
  // What is only declared has no symbol, and so is known by its linker name.
  return !OwnKeys.contains(Other) &&
         llvm::none_of(
             Unit.Symbols,
             [&](const Shared<Symbol> &S) { return S->Key == Other; }) &&
         needsAny(Unit, {"_ZN7testing14InitGoogleTestEPiPPc",
                         "_ZN7testing14InitGoogleMockEPiPPc"});
}

static bool asks(const UnitFacts &Unit) {
  // Each is there with libstdc++'s strings and with others.
  if (!Unit.Failure.empty() || Unit.Unparsed ||
      needsAny(Unit, {"_ZN7testing18FLAGS_gtest_filterB5cxx11E",
                      "_ZN7testing18FLAGS_gtest_filterE",
                      "_ZN7testing8internal8GetArgvsB5cxx11Ev",
                      "_ZN7testing8internal8GetArgvsEv",
                      "_ZN7testing8internal18GetInjectableArgvsB5cxx11Ev",
                      "_ZN7testing8internal18GetInjectableArgvsEv"}))
    return true;
  // A unit that includes GoogleTest's sources needs none of those from outside.
  return llvm::any_of(Unit.Symbols,
                      [](const Shared<Symbol> &S) {
                        return S->Name == "testing::FLAGS_gtest_filter";
                      }) &&
         !StringRef(Unit.File).ends_with("gtest-all.cc");
}

static Conduct conductOf(const UnitFacts &Unit,
                         const llvm::DenseSet<Digest> &OwnKeys) {
  Digest MainKey = exportedKey("main");
  Conduct Found{.Asks = asks(Unit)};
  for (const Shared<Symbol> &S : Unit.Symbols)
    if (S->Key == MainKey)
      (isPlainMain(*S, Unit, OwnKeys) ? Found.HasPlainMain
                                      : Found.HasOtherMain) = true;
  return Found;
}

/// Returns the conduct of the prebuilt library \p Input. A library that knows
/// anything of GoogleTest may do anything with it.
static Conduct conductOfPrebuilt(const Roots &Paths, const LinkInput &Input) {
  StringRef Name = llvm::sys::path::filename(Input.Path).split('.').first;
  if (Name == "libgtest_main" || Name == "libgmock_main")
    return {.HasPlainMain = true};
  if (Name == "libgtest" || Name == "libgmock")
    return {};
  auto File = llvm::MemoryBuffer::getFile(Paths.absolute(Input.Location),
                                          /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  constexpr StringRef Mark = "_ZN7testing";
  return {.Asks = !File ||
                  memmem((*File)->getBufferStart(), (*File)->getBufferSize(),
                         Mark.data(), Mark.size())};
}

std::vector<std::string> plainPrograms(const Roots &Paths, const Index &Units,
                                       ArrayRef<Module> Modules) {
  llvm::DenseSet<Digest> OwnKeys;
  for (const Shared<UnitFacts> &Unit : Units)
    for (const Shared<Symbol> &S : Unit->Symbols)
      if (S->isDefinedForOthers() && isOwn(*S))
        OwnKeys.insert(S->Key);
  llvm::StringMap<Conduct> OfObject, OfPrebuilt;
  for (const Shared<UnitFacts> &Unit : Units)
    OfObject[Unit->Output] |= conductOf(*Unit, OwnKeys);

  std::vector<std::string> Plain;
  for (const Module &Linked : Modules) {
    Conduct Found;
    for (const LinkInput &Input : Linked.Inputs) {
      for (const std::string &Object : Input.Objects)
        Found |=
            OfObject.try_emplace(Object, Conduct{.Asks = true}).first->second;
      if (Input.What != LinkInput::Kind::Prebuilt)
        continue;
      auto [Known, IsNew] = OfPrebuilt.try_emplace(Input.Location);
      if (IsNew)
        Known->second = conductOfPrebuilt(Paths, Input);
      Found |= Known->second;
    }
    bool Doubtful = Found.Asks || Found.HasOtherMain;
    // Any program may load a library.
    if (Doubtful && Linked.Shape && mayBeLibrary(Linked))
      return {};
    if (Found.HasPlainMain && !Doubtful)
      Plain.push_back(Linked.Path);
  }
  llvm::sort(Plain);
  return Plain;
}

} // namespace impact
