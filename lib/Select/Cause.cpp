// The one table of what each kind of cause means, and how it is worded.

#include "clang-impact/Select/Cause.h"
#include "clang-impact/Support/Substitute.h"

namespace impact {
namespace {

/// What one kind of cause means. The texts may hold {name}, {detail}, {subject}
/// and {replacement}.
struct Meaning {
  Cause::Category Sort;
  StringRef Clause, Title;
  std::optional<Floor> Level;
  StringRef Remedy;
};

constexpr StringRef RecordAgain = "record again, or use `run --update`";
constexpr StringRef TestWithClang =
    "configure the tested folder with the Clang that records";
constexpr StringRef BuildFirst =
    "let clang-impact build, in a folder that `record` configured";

constexpr StringRef NameInIgnore =
    "if nothing uses {name}, name it under `ignore` in .clang-impact";

Meaning meaningOf(Cause::Kind What) {
  using enum Cause::Kind;
  using enum Cause::Category;
  switch (What) {
  case Edited:
    return {Change, "which changed", "{subject}"};
  case Removed:
    return {Change, "which is gone", "{subject}"};
  case Defined:
    return {Change, "which the project now defines", "{subject}"};
  case Replaced:
    return {Change, "which may now be {replacement}", "{subject}"};
  case SharedOtherwise:
    return {Change, "which other code now shares", "{subject}"};
  case Reordered:
    return {Change, "which is initialized at another time", "{subject}"};
  case FrameGrown:
    return {Change, "whose stack frame may have grown", "{subject}"};
  case SlotMoved:
    return {Change,
            "where a virtual function has moved to another slot, and other "
            "code may go by the old one",
            "{subject}"};
  case NotUnderstood:
    return {Change,
            "which holds a construct that is not understood ({detail}), and "
            "its unit changed",
            "{subject}", Floor::Units,
            "move that code to a source file of its own"};
  case OtherTokens:
    return {Change,
            "whose tokens changed in a way that is not known to be harmless",
            "{subject}", Floor::Tokens, RecordAgain};

  case Recompiled:
    return {Change, "and {detail}", "{detail}", Floor::Units, RecordAgain};
  case UnindexedCodeEdited:
    return {Change, "which the index does not know, and the file changed",
            "code in {name} that is not indexed", Floor::Units, RecordAgain};
  case CodeOutsideUnits:
    return {Change, "which is in no unit of compile_commands.json",
            "code in {name} that is not indexed", Floor::Units,
            "add its compile command to compile_commands.json"};
  case OtherFingerprints:
    return {Change,
            "the baseline's fingerprints are of version {detail}, which cannot "
            "be compared",
            "a baseline from another version", Floor::Units, "record again"};

  case ModuleRemoved:
    return {Change, "which the build no longer makes", "{name} is gone",
            Floor::Modules, RecordAgain};
  case LinkFlags:
    return {Change, "which is now linked {detail}", "the link flags of {name}",
            Floor::Modules, RecordAgain};
  case PrebuiltInputs:
    return {Change, "whose prebuilt inputs changed: {detail}",
            "the prebuilt inputs of {name}", Floor::Modules, RecordAgain};
  case UnanalysableUnit:
    return {Change, "in which a unit cannot be analysed: {detail}",
            "a unit that cannot be analysed, {name}", Floor::Units,
            "mend what the warning about that unit says"};
  case UnitResidue:
    return {Change,
            "in which text outside all functions and types changed: {name}",
            "the text at {name}", Floor::Units, RecordAgain};
  case OutsideHeader:
    return {Change, "which is built with another version of {name}",
            "the outside header {name}", Floor::Units, RecordAgain};
  case UnparsedUnit:
    return {Change,
            "in which the unit {name} changed, and was not parsed since that "
            "would cost more than it could save",
            "a unit that was not worth a parse, {name}", Floor::Units,
            "give --exact"};
  case Startup:
    return {Change, "whose start-up differs at {subject}",
            "start-up code, {subject}", Floor::Modules, RecordAgain};
  case RelatedRegistration:
    return {Change, "whose tests of that name or suite differ at {subject}",
            "the registration {subject}"};
  case UnknownRegistration:
    return {Change, "whose tests differ at {subject}, which may affect any",
            "the registration {subject}", Floor::Modules, RecordAgain};
  case LinkedShape:
    return {Change, "which {detail}", "the link of {name}", Floor::Modules,
            RecordAgain};
  case StepAfterLink:
    return {Change, "which other steps now edit after it is compiled or linked",
            "the steps that edit {name}", Floor::Modules, RecordAgain};
  case UnprovenStart:
    return {Change, "which may no longer start or exit because of {subject}",
            "start-up code, {subject}", Floor::Modules,
            "add a test that starts {name} itself, or a program that is linked "
            "with it"};
  case StartWitness:
    return {Change, "shows whether {name} still starts and exits with {detail}",
            "the start of {name}"};
  case Registrations:
    return {Change, "whose tests differ at {subject}", "the tests of {name}",
            Floor::Entries,
            "let the entry start the program itself, so that its cases can be "
            "told apart"};

  case FileEdited:
    return {Change, "which changed", "{name}"};
  case RunAllFile:
    return {Change, "{name} changed, and `run-all-on` names it", "{name}"};
  case ConfigureInput:
    return {Change,
            "{name} changed, and what that does to the build cannot be told "
            "without building",
            "{name}", Floor::Files, BuildFirst};
  case GeneratorInput:
    return {Change, "{name} changed, and files are generated from it", "{name}",
            Floor::BuildSteps, BuildFirst};
  case UndeclaredSource:
    return {Change,
            "may depend on {name}, which the build makes without naming its "
            "inputs, and nothing was built",
            "{name}", Floor::BuildSteps, BuildFirst};
  case UndeclaredData:
    return {Change,
            "which the build makes without naming its inputs, and nothing was "
            "built",
            "{name}", Floor::BuildSteps, BuildFirst};
  case UnknownGenerators:
    return {Change,
            "nothing was built, and only a Ninja build can tell what its "
            "generated files are made from",
            "generated files that may be out of date", Floor::BuildSteps,
            "record with Ninja, or let clang-impact build"};
  case StepInput:
    return {Change,
            "which a step of the build makes from {name}, which changed",
            "{name}", Floor::BuildSteps, RecordAgain};
  case UnbuiltOutput:
    return {Change,
            "which depends on what the build generates from {name}, which "
            "changed",
            "{name}", Floor::BuildSteps, BuildFirst};
  case Secret:
    return {Doubt, "which may hold a secret, and so is not compared"};
  case Unreadable:
    return {Doubt, "which could not be read when it was recorded"};
  case UnseenUse:
    return {
        Change,
        "{name} changed, and not all of its use of files was seen: {detail}",
        "{name}", Floor::Files, NameInIgnore};
  case UnaccountedFile:
    return {Change, "{name} changed, and what uses it is not known: {detail}",
            "{name}", Floor::Files, NameInIgnore};
  case OtherConfiguration:
    return {Change,
            "{name} changed, and the tested build compiles it in another "
            "configuration: {detail}",
            "{name}", Floor::Configurations,
            "record with `--like` and the tested folder, and with "
            "`--only-needed` if only Clang builds some target"};
  case OutputCameOrWent:
    return {Change, "and the build makes {name} only now, or no longer",
            "{name}"};
  case OtherCommands:
    return {Change, "which the changed commands of {name} may write",
            "the commands of {name}", Floor::BuildSteps, BuildFirst};
  case UnknownCommands:
    return {Change,
            "the commands of {name} changed, and what they write cannot be "
            "told without building",
            "the commands of {name}", Floor::BuildSteps, BuildFirst};
  case DivergentEdit:
    return {Change,
            "and what the tested build compiles otherwise at {name} changed",
            "the text at {name}", Floor::Configurations, TestWithClang};
  case DivergentUse:
    return {Change,
            "and what the tested build compiles otherwise at {name} may use "
            "changed code",
            "what the text at {name} uses", Floor::Configurations,
            TestWithClang};

  case Redefined:
    return {Change, "its command, environment or properties changed",
            "the definition of {name}"};
  case OutputOfSelected:
    return {Change, "which the selected test {name} writes",
            "the output of {name}"};
  case OutputOfRemoved:
    return {Change, "which the test {name} wrote, which is gone",
            "the output of {name}"};
  case SetUpSelected:
    return {Change, "which must run and may leave something else behind",
            "the set-up step {name}"};
  case FixtureOfSelected:
    return {Fixture, "is a fixture of {name}"};
  case HandsOver:
    return {Fixture, "writes {detail}, which {name} uses"};
  case MayHandOver:
    return {Fixture, "may prepare for {name}, which depends on it and is not "
                     "recorded as it is now"};

  case ImageChanged:
    return {Change, "which is now built from other files or flags",
            "the content of {name}"};
  case StateDisturbed:
    return {Change, "uses {subject}, which {name} may leave changed",
            "the state in {subject}"};
  case ProcessDisturbed:
    return {Change,
            "shares its process with {name}, which may leave it changed "
            "through `{detail}`",
            "the state behind `{detail}`"};
  case StatePrepared:
    return {Fixture, "writes {subject} before {name} uses it"};
  case ProcessPrepared:
    return {Fixture,
            "alters its process through `{detail}` before {name} runs"};

  case NewTest:
    return {New, "is new"};
  case UnlistedTests:
    return {New, "may have new tests, from {detail}"};
  case NotInSuite:
    return {New, "is unrecorded: line {detail} of the catalog matches no test"};
  case AlwaysRun:
    return {Request, "is named by `always-run`"};
  case Due:
    return {Backlog, "is due: a change has reached it since it was recorded"};
  case Incomplete:
    return {Doubt, "was recorded incompletely: {detail}"};
  case RecordedFlaky:
    return {Doubt, "was flaky when it was recorded"};
  case RecordedFailing:
    return {Doubt, "did not pass when it was recorded"};
  case RecordedSkipping:
    return {Doubt, "skipped itself when it was recorded"};
  case FailedLately:
    return {Doubt, "failed when it last ran here"};
  case FailuresUnknown:
    return {Doubt, "may have failed when it last ran here, for the list of "
                   "failures cannot be read"};
  }
  llvm_unreachable("unknown kind of cause");
}

std::string fillIn(StringRef Text, const Cause &Why) {
  auto Named = [](const Symbol *S) { return S ? describe(*S) : ""; };
  return substitute(Text, {{"{name}", Why.Name},
                           {"{detail}", Why.Detail},
                           {"{subject}", Named(Why.Subject)},
                           {"{replacement}", Named(Why.Replacement)}});
}

StringRef introduction(SymbolKind Kind) {
  switch (Kind) {
  case SymbolKind::Type:
    return "the layout of ";
  case SymbolKind::VTable:
    return "the virtual functions of ";
  case SymbolKind::DefaultArgument:
    return "a default argument of ";
  case SymbolKind::MemberInitializer:
    return "the initializer of ";
  default:
    return "";
  }
}

} // namespace

StringRef nameOf(Floor Level) {
  static constexpr StringRef Names[] = {
      "files",   "build-steps", "units",         "tokens",
      "modules", "entries",     "configurations"};
  return Names[static_cast<int>(Level)];
}

Cause::Category Cause::category() const { return meaningOf(What).Sort; }

std::optional<Floor> Cause::floor() const { return meaningOf(What).Level; }

bool operator<(const Cause &A, const Cause &B) {
  auto Identity = [](const Cause &Why) {
    static const Symbol None;
    const Symbol &S = Why.Subject ? *Why.Subject : None;
    return std::tie(S.Name, S.File, S.Lines.First, S.Kind, Why.Name, Why.What,
                    Why.Detail);
  };
  return Identity(A) < Identity(B);
}

std::string titleOf(const Cause &Why) {
  return fillIn(meaningOf(Why.What).Title, Why);
}

std::string clauseOf(const Cause &Why) {
  return fillIn(meaningOf(Why.What).Clause, Why);
}

std::string remedyFor(const Cause &Why) {
  return fillIn(meaningOf(Why.What).Remedy, Why);
}

std::string describe(const Symbol &S) {
  std::string Text = (introduction(S.Kind) + "`" + S.Name + "`").str();
  if (!S.isOutside())
    Text += (" (" + S.File + ":" + Twine(S.Lines.First) + ")").str();
  return Text;
}

} // namespace impact
