#include "Oracle.h"
#include "clang-impact/Graph/Reach.h"
#include "llvm/Demangle/Demangle.h"

namespace impact {
namespace {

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

/// The functions and globals of a unit that can be reported by themselves.
struct Subjects {
  /// The functions that have coverage, by linker name and as symbols.
  std::set<std::string> Covered;
  std::set<const Symbol *> CoveredSymbols;
  /// By Symbol::Name.
  std::set<std::string> Variables;
  /// The functions that Clang counts and that no symbol stands for.
  std::vector<std::string> Unknown;
};

Subjects findSubjects(const UnitVersion &Unit) {
  Subjects Result;
  std::map<Digest, std::vector<const Symbol *>> ByLinkName;
  for (const Shared<Symbol> &S : Unit.Facts->Symbols) {
    for (Digest Name : S->LinkNames)
      ByLinkName[Name].push_back(S.get());
    if (S->Kind == SymbolKind::Variable)
      Result.Variables.insert(S->Name);
  }
  for (const auto &[Name, Global] : Unit.IR) {
    if (Global.ProfileName.empty())
      continue;
    const auto &Symbols = ByLinkName[linkDigest(Global.ProfileName)];
    if (Symbols.empty())
      Result.Unknown.push_back(Name);
    for (const Symbol *S : Symbols)
      if (!S->Uncounted) {
        Result.Covered.insert(Name);
        Result.CoveredSymbols.insert(S);
      }
  }
  return Result;
}

/// What we report of an edit.
struct Reported {
  std::set<Digest> Functions;
  std::set<std::string> Variables;
  bool Startup = false;
};

Reported report(const Index &Old, const Index &New, const Subjects &Known,
                ChangeFilter Filter) {
  auto Alone = [](const Index &Units) {
    return Module{"program",
                  {{LinkInput::Kind::Objects, "", {Units[0]->Output}}}};
  };
  Program Was(Old, Alone(Old)), Is(New, Alone(New));
  Difference Changes = compare(Was, Is);
  if (Filter)
    Filter(Changes);
  Reached Found = UseGraph(Was).reach(
      llvm::to_vector_of<const SymbolChange *>(
          llvm::make_pointer_range(Changes.Symbols)),
      [&](const Symbol *S) { return Known.CoveredSymbols.contains(S); });

  Reported Result{.Startup = !Changes.Modules.empty() ||
                             !Changes.Registrations.empty()};
  for (uint32_t End : Found.Ends) {
    const Symbol *S = Found.Links[End].User;
    Result.Functions.insert(S->LinkNames.begin(), S->LinkNames.end());
    Result.Startup |= S->runsOnLoading();
  }
  for (const Link &Step : Found.Links)
    if (Step.User->Kind == SymbolKind::Variable) {
      Result.Variables.insert(Step.User->Name);
      const Symbol *Now = Is.definitionIn(0, Step.User->Key);
      Result.Startup |= Now && Now->Purpose == Role::Initializer;
    }
  return Result;
}

/// Nothing for a global that counts only as a part of those that use it.
std::optional<bool> isReported(const std::string &Name, const IRGlobal &Global,
                               const Subjects &Known, const Reported &Ours) {
  if (Known.Covered.contains(Name))
    return Ours.Functions.contains(linkDigest(Global.ProfileName));
  if (llvm::is_contained(StartupGlobals, Name))
    return Ours.Startup;
  if (Global.IsFunction)
    return std::nullopt;
  std::string Plain = plainName(Name);
  if (Known.Variables.contains(Plain))
    return Ours.Variables.contains(Plain);
  return std::nullopt;
}

} // namespace

std::optional<UnitVersion> compileVersion(const CompileCommand &Command,
                                          Shared<UnitFacts> Facts) {
  if (!Facts->Failure.empty())
    return std::nullopt;
  std::optional<IRModule> IR =
      compileToIR(Command.Arguments, Command.Directory);
  if (!IR)
    return std::nullopt;
  return UnitVersion{std::move(Facts), std::move(*IR)};
}

OracleResult checkAgainstIR(const UnitVersion &Old, const UnitVersion &New,
                            ChangeFilter Filter) {
  Subjects Known = findSubjects(Old);
  Reported Ours = report({Old.Facts}, {New.Facts}, Known, Filter);
  IRComparison Theirs(Old.IR, New.IR, Known.Covered);
  for (const std::string &Name : Known.Covered)
    if (isReported(Name, Old.IR.at(Name), Known, Ours) == true)
      Theirs.Changed.insert(Name);

  OracleResult Result;
  for (const std::string &Name : Known.Unknown)
    Result.Misses.push_back("no symbol stands for " + llvm::demangle(Name));
  for (const auto &[Name, Global] : Old.IR) {
    std::optional<bool> IsReported = isReported(Name, Global, Known, Ours);
    if (!IsReported)
      continue;
    std::string How = Theirs.differenceIn(Name);
    if (How.empty() && !New.IR.contains(Name))
      continue;
    ++Result.Compared;
    if (How.empty()) {
      Result.Surplus += *IsReported;
      continue;
    }
    ++(Global.IsFunction ? Result.ChangedFunctions : Result.ChangedGlobals);
    if (!*IsReported)
      Result.Misses.push_back(llvm::demangle(Name) +
                              " is not reported: " + How);
  }
  return Result;
}

} // namespace impact
