// Checks the fingerprints against the compiler: whatever a random edit changes
// in the unoptimized IR must be reported. IR.cpp has the exceptions.
//
// IMPACT_ORACLE_SEEDS=N makes N times as many edits.

#include "IR.h"
#include "Mutator.h"
#include "Snippets.h"
#include "clang-impact/Graph/Reach.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace impact;

namespace {

constexpr unsigned EditsPerSeed = 200;

unsigned seedCount() {
  unsigned Count = 1;
  if (const char *Given = std::getenv("IMPACT_ORACLE_SEEDS"))
    EXPECT_TRUE(llvm::to_integer(Given, Count)) << Given;
  return Count;
}

/// The name of a variable as Symbol::Name has it.
std::string plainName(StringRef LinkerName) {
  std::string Name;
  int Depth = 0;
  for (char C : llvm::demangle(LinkerName)) {
    Depth += C == '(' || C == '<';
    if (Depth == 0)
      Name += C;
    Depth -= C == ')' || C == '>';
  }
  return Name;
}

std::string describeEdit(StringRef Old, StringRef New) {
  std::string Text;
  for (unsigned Number = 1; !Old.empty(); ++Number) {
    StringRef Was, Is;
    std::tie(Was, Old) = Old.split('\n');
    std::tie(Is, New) = New.split('\n');
    if (Was != Is)
      Text += ("line " + Twine(Number) + "\n  - " + Was + "\n  + " + Is + "\n")
                  .str();
  }
  return Text;
}

/// One text, as the index and as the compiler see it.
struct Version {
  Index Units;
  IRModule IR;
};

/// What we report of an edit.
struct Reported {
  std::set<Digest> Functions;
  std::set<std::string> Variables;
  bool Startup = false;
};

class Oracle : public testing::TestWithParam<const char *> {
protected:
  void SetUp() override {
    Text = must(readFile(joinPath(IMPACT_GRAPH_INPUTS, GetParam())));
    std::optional<Version> Built = build(Text);
    ASSERT_TRUE(Built) << testing::PrintToString(Log.Warnings);
    Old = std::move(*Built);
    for (const auto &[Name, Global] : Old.IR) {
      if (Global.ProfileName.empty())
        continue;
      bool Known = false;
      for (const Shared<Symbol> &S : Old.Units[0]->Symbols)
        if (llvm::is_contained(S->LinkNames, linkDigest(Global.ProfileName))) {
          Known = true;
          if (S->Uncounted)
            continue;
          Covered.insert(Name);
          CoveredSymbols.insert(S.get());
        }
      EXPECT_TRUE(Known) << "no symbol stands for " << Name;
    }
  }

  std::optional<Version> build(StringRef Code) {
    Folder.write(GetParam(), Code);
    CompileCommand Command =
        commandFor(Paths, GetParam(), {"-isystem", IMPACT_GRAPH_INPUTS});
    Index Units = buildIndex(Command, Paths, {.Cache = false}, Log);
    if (!Units[0]->Failure.empty())
      return std::nullopt;
    std::optional<IRModule> IR = compileToIR(Command.Arguments);
    if (!IR)
      return std::nullopt;
    return Version{std::move(Units), std::move(*IR)};
  }

  Reported report(const Index &Units) const {
    std::vector<Module> Link = {
        {"program", {{LinkInput::Kind::Objects, "", {Units[0]->Output}}}}};
    Program Was(Old.Units, Link), Is(Units, Link);
    Difference Changes = compare(Was, Is);
    Reached Found = UseGraph(Was).reach(
        llvm::to_vector_of<const SymbolChange *>(
            llvm::make_pointer_range(Changes.Symbols)),
        [&](const Symbol *S) { return CoveredSymbols.contains(S); });

    Reported Result{.Startup = !Changes.Modules.empty()};
    for (uint32_t End : Found.Ends) {
      const Symbol *S = Found.Links[End].User;
      Result.Functions.insert(S->LinkNames.begin(), S->LinkNames.end());
      Result.Startup |= S->Purpose == Role::Initializer;
    }
    for (const impact::Link &Step : Found.Links)
      if (Step.User->Kind == SymbolKind::Variable) {
        Result.Variables.insert(Step.User->Name);
        const Symbol *Now = Is.definitionIn(0, Step.User->Key);
        Result.Startup |= Now && Now->Purpose == Role::Initializer;
      }
    return Result;
  }

  /// Nothing for a global that counts only as a part of those that use it.
  std::optional<bool> isReported(const std::string &Name,
                                 const Reported &Ours) const {
    const IRGlobal &Global = Old.IR.at(Name);
    if (Covered.contains(Name))
      return Ours.Functions.contains(linkDigest(Global.ProfileName));
    if (llvm::is_contained(StartupGlobals, Name))
      return Ours.Startup;
    std::string Plain = Global.IsFunction ? "" : plainName(Name);
    if (llvm::any_of(Old.Units[0]->Symbols, [&](auto &S) {
          return S->Kind == SymbolKind::Variable && S->Name == Plain;
        }))
      return Ours.Variables.contains(Plain);
    return std::nullopt;
  }

  /// Returns whether the IR changed.
  bool check(const Version &New, StringRef Edited) {
    Reported Ours = report(New.Units);
    IRComparison Theirs(Old.IR, New.IR, Covered);
    for (const std::string &Name : Covered)
      if (isReported(Name, Ours) == true)
        Theirs.Changed.insert(Name);
    bool Changed = false;
    std::string Missed;
    for (const std::string &Name : llvm::make_first_range(Old.IR)) {
      std::optional<bool> Known = isReported(Name, Ours);
      std::string How = Known ? Theirs.differenceIn(Name) : "";
      Changed |= !How.empty();
      if (!How.empty() && !*Known)
        Missed += llvm::demangle(Name) + " is not reported: " + How + "\n";
    }
    EXPECT_TRUE(Missed.empty()) << describeEdit(Text, Edited) << Missed;
    return Changed;
  }

  ScratchFolder Folder;
  Roots Paths{Folder.path(), Folder.path("build")};
  RecordingConsole Log;
  std::string Text;
  Version Old;
  /// The functions that have coverage.
  std::set<std::string> Covered;
  std::set<const Symbol *> CoveredSymbols;
};

} // namespace

TEST_P(Oracle, WhatChangesInTheIRIsReported) {
  EXPECT_FALSE(check(*build(Text + "// No edit.\n"), Text));

  std::set<Digest> Tried;
  unsigned Compiled = 0, Changed = 0;
  for (unsigned Seed = 1, Last = seedCount(); Seed <= Last; ++Seed) {
    Mutator Edits(Text, Seed);
    while (Tried.size() < Seed * EditsPerSeed) {
      std::string Edited = Edits.next();
      if (!Tried.insert(digestOf(Edited)).second)
        continue;
      if (std::optional<Version> New = build(Edited)) {
        ++Compiled;
        Changed += check(*New, Edited);
      }
    }
  }
  std::cout << Tried.size() << " edits, " << Compiled << " compiled, "
            << Changed << " changed the IR\n";
  EXPECT_GE(Compiled, Tried.size() / 4);
  EXPECT_GE(Changed, Tried.size() / 8);
}

INSTANTIATE_TEST_SUITE_P(Inputs, Oracle,
                         testing::Values("Constants.cpp", "Folding.cpp",
                                         "Layouts.cpp", "Lifetimes.cpp",
                                         "Names.cpp", "Templates.cpp",
                                         "Virtuals.cpp", "Control.cpp",
                                         "Statics.cpp", "Plain.c"),
                         [](const auto &Info) {
                           return StringRef(Info.param).split('.').first.str();
                         });
