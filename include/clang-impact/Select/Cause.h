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

/// Such as "build-steps".
StringRef nameOf(Floor Level);

struct Cause {
  /// Cause.cpp has the category, the floor and the wording of each.
  enum class Kind : uint8_t {
    // Of the symbol Subject.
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
    // Of the code in the file Name.
    Recompiled,
    UnindexedCodeEdited,
    CodeOutsideUnits,
    OtherFingerprints,
    UnitResidue,
    OutsideHeader,
    UnparsedUnit,
    // Of the module Name.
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
    // Of the file Name.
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
    // Of the target Name.
    OtherCommands,
    UnknownCommands,
    // Of the text at the file and line Name.
    DivergentEdit,
    DivergentUse,
    // Of the test or entry Name.
    Redefined,
    OutputOfSelected,
    OutputOfRemoved,
    SetUpSelected,
    FixtureOfSelected,
    HandsOver,
    // Of the test that is selected.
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
    // Of the module Name, which a test reads.
    ImageChanged,
    // Of the variable Subject, or the state of the process that is altered
    // through Detail. Name is the other case.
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
    /// Its recording or its last result cannot vouch for it.
    Doubt,
    /// The settings ask for it.
    Request,
    /// A selected test needs it. This is then its only reason.
    Fixture,
  };

  Category category() const;
  std::optional<Floor> floor() const;

  /// Whether it is an edit to one symbol that was followed to its users.
  bool isTracedEdit() const { return Subject && !floor(); }

  Kind What = Kind::Edited;
  /// A path, or the name of a module, entry or test.
  std::string Name;
  /// What a tool said or a user wrote, such as flags or a compiler's error.
  std::string Detail;
  /// These point into the indexes that were compared.
  const Symbol *Subject = nullptr, *Replacement = nullptr;
};

/// An order in which the instantiations of one template are one cause.
bool operator<(const Cause &A, const Cause &B);

/// A short name for a change, such as "the link flags of app".
std::string titleOf(const Cause &Why);

/// The end of a reason, such as "which changed".
std::string clauseOf(const Cause &Why);

/// What the user can do so that the floor of \p Why is no longer taken.
std::string remedyFor(const Cause &Why);

/// Such as: a default argument of `scale` (scale.h:1).
std::string describe(const Symbol &S);

} // namespace impact

#endif
