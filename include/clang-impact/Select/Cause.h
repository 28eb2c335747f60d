// What makes tests run: a difference, or a doubt about a test itself.

#ifndef CLANG_IMPACT_SELECT_CAUSE_H
#define CLANG_IMPACT_SELECT_CAUSE_H

#include "clang-impact/Index/Facts.h"
#include <optional>

namespace impact {

/// A floor is the coarse rule of one level. It is taken for a difference that
/// no finer analysis accounts for. docs/selection.md states each.
enum class Floor : uint8_t {
  Files,
  BuildSteps,
  Units,
  Tokens,
  Modules,
  Entries,
  Configurations,
};

/// Returns the name of a floor, such as "build-steps".
StringRef nameOf(Floor Level);

struct Cause {
  /// Cause.cpp has the category, the floor and the wording of each.
  enum class Kind : uint8_t {
    // These kinds are about the symbol Subject.
    Edited,
    Removed,
    Defined,
    Replaced,
    SharedOtherwise,
    Reordered,
    FrameGrown,
    SlotMoved,
    NotUnderstood,
    OtherTokens,
    // These kinds are about the code in the file Name.
    Recompiled,
    UnindexedCodeEdited,
    CodeOutsideUnits,
    OtherFingerprints,
    UnitResidue,
    OutsideHeader,
    UnparsedUnit,
    // These kinds are about the module Name.
    ModuleRemoved,
    LinkFlags,
    PrebuiltInputs,
    UnanalysableUnit,
    Startup,
    LinkedShape,
    StepAfterLink,
    UnprovenStart,
    StartWitness,
    Registrations,
    RelatedRegistration,
    UnknownRegistration,
    // These kinds are about the file Name.
    FileEdited,
    RunAllFile,
    ConfigureInput,
    GeneratorInput,
    UndeclaredSource,
    UndeclaredData,
    UnknownGenerators,
    StepInput,
    UnbuiltOutput,
    Secret,
    Unreadable,
    UnseenUse,
    UnaccountedFile,
    OtherConfiguration,
    OutputCameOrWent,
    // These kinds are about the target Name.
    OtherCommands,
    UnknownCommands,
    // These kinds are about the text at the file and line Name.
    DivergentEdit,
    DivergentUse,
    // These kinds are about the test or entry Name.
    Redefined,
    OutputOfSelected,
    OutputOfRemoved,
    SetUpSelected,
    FixtureOfSelected,
    HandsOver,
    MayHandOver,
    // These kinds are about the test that is selected.
    NewTest,
    UnlistedTests,
    NotInSuite,
    AlwaysRun,
    Due,
    Incomplete,
    RecordedFlaky,
    RecordedFailing,
    RecordedSkipping,
    FailedLately,
    FailuresUnknown,
    // This kind is about the module Name, which a test reads.
    ImageChanged,
    // These kinds are about the variable Subject, or the state of the process
    // that is altered through Detail. Name is the other case.
    StateDisturbed,
    ProcessDisturbed,
    StatePrepared,
    ProcessPrepared,
  };

  enum class Category : uint8_t {
    /// The work tree differs from the baseline in a way that reaches the test.
    Change,
    /// An earlier change reached the test, which has not been recorded since.
    Backlog,
    /// The baseline does not know the test.
    New,
    /// The test's recording or its last result cannot vouch for it.
    Doubt,
    /// The settings ask for the test.
    Request,
    /// A selected test needs this test, which then has no other reason.
    Fixture,
  };

  Category category() const;
  std::optional<Floor> floor() const;

  /// Whether the cause is an edit to one symbol that was followed to its users.
  bool isTracedEdit() const { return Subject && !floor(); }

  Kind What = Kind::Edited;
  /// A path, or the name of a module, entry or test.
  std::string Name;
  /// What a tool said or a user wrote, such as flags or a compiler's error.
  std::string Detail;
  /// The symbol concerned, and the one that may take its place. Both point into
  /// the indexes that were compared.
  const Symbol *Subject = nullptr, *Replacement = nullptr;
};

/// Orders causes so that the instantiations of one template are one cause.
bool operator<(const Cause &A, const Cause &B);

/// A short name for a change, such as "the link flags of app".
std::string titleOf(const Cause &Why);

/// The clause with which \p Why ends a reason, such as "which changed".
std::string clauseOf(const Cause &Why);

/// What the user can do so that the floor of \p Why is no longer taken.
std::string remedyFor(const Cause &Why);

/// Names \p S for people to read, such as: a default argument of `scale`
/// (scale.h:1).
std::string describe(const Symbol &S);

} // namespace impact

#endif
