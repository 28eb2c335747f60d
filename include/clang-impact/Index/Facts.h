// What Clang found in a translation unit, as plain data.
//
// A *symbol* is a function, variable or type. Its *key* says which one it is,
// and stays the same when it moves or its body changes. Its *fingerprint* says
// what the compiler understood it to be: after macro expansion, with names
// resolved to keys, without comments, positions or the names of locals.

#ifndef CLANG_IMPACT_INDEX_FACTS_H
#define CLANG_IMPACT_INDEX_FACTS_H

#include "clang-impact/Support/Digest.h"
#include "clang-impact/Support/Position.h"
#include <memory>
#include <string>
#include <vector>

namespace impact {

/// Facts are immutable, and units that agree on one share it.
template <class T> using Shared = std::shared_ptr<const T>;

/// Whole lines, both ends included.
struct LineSpan {
  uint32_t First = 0, Last = 0;

  bool overlaps(const LineSpan &Other) const {
    return First <= Other.Last && Other.First <= Last;
  }
  auto operator<=>(const LineSpan &) const = default;
  static constexpr bool FixedFields = true;
  void fields(auto &Visit) { Visit(First, Last); }
};

/// How a piece of code depends on a symbol.
struct Use {
  enum class Kind : uint8_t {
    /// The code calls the symbol, reads it, takes its address or needs its
    /// layout.
    Direct,
    /// The code calls the symbol where the compiler can evaluate the call,
    /// which then leaves no trace in the coverage.
    Folded,
    /// The use makes the linker take nothing: the name is weak, or stands in a
    /// branch for which the compiler makes no code.
    Weak,
    /// Assembly holds a word that may be the symbol's name.
    Assembled,
    /// Only the symbol's name is known, as for the target of an alias. The key
    /// is nameKey() or anyMemberKey().
    Named,
  };

  Digest Key = 0;
  Kind How = Kind::Direct;

  /// Whether the compiler resolved the name, and the code needs its definition.
  bool isResolved() const { return How == Kind::Direct || How == Kind::Folded; }

  auto operator<=>(const Use &) const = default;
  static constexpr bool FixedFields = true;
  void fields(auto &Visit) { Visit(Key, How); }
};

/// The key of an external symbol whose name is not mangled.
inline Digest exportedKey(StringRef Name) { return digestOf(Name); }
/// Returns the key that stands for the members with this Symbol::Name, or for
/// all other symbols with this unqualified name.
inline Digest nameKey(StringRef Name) { return ~digestOf(Name); }
/// Returns the key that stands for the members of any class with this
/// unqualified name.
inline Digest anyMemberKey(StringRef Name) { return nameKey(Name) + 1; }

/// A part of a symbol with a fingerprint of its own.
///
/// The pieces of a function form a tree, in which a piece runs only after its
/// parent: a branch, a loop body, a handler, or the statements that follow one
/// of those. The pieces of a vtable are its slots: the fingerprint is the key
/// of a virtual function and the uses are its final overriders. Any other
/// symbol is one piece.
struct Piece {
  /// The piece's fingerprint. It covers where the children are, but not what is
  /// in them.
  Digest Fingerprint = 0;
  /// The parent's index in Symbol::Pieces. The first piece is its own parent.
  uint32_t Parent = 0;
  /// Where Clang's coverage region for the piece begins, if it has one.
  Position Begin;
  /// The position of the piece's last token.
  Position End;
  /// The symbols that the piece depends on, sorted.
  std::vector<Use> Uses;
  /// A digest of the tokens that the piece holds, less what is known to be
  /// harmless. It is a second witness, which shows an edit that the fingerprint
  /// overlooks.
  Digest Tokens = 0;

  void fields(auto &Visit) {
    Visit(Fingerprint, Parent, Begin, End, Uses, Tokens);
  }
};

/// What a symbol takes for granted about the vtable of a class of the project.
struct SlotFact {
  enum class Kind : uint8_t {
    /// The symbol is a vtable, with the method in this slot.
    Holds,
    /// The symbol calls the method by this slot's number, or makes a pointer to
    /// it.
    Calls,
    /// The symbol converts a pointer to the class to or from an unrelated type.
    /// Only Class is set.
    Reinterprets,
    /// The symbol calls through a table of functions, or fills one, as C code
    /// does in place of a vtable. Nothing else is set.
    Imitates,
  };

  Kind What = Kind::Holds;
  /// The keys of the class and of its method, and the method's name alone.
  Digest Class = 0, Method = 0, Name = 0;
  uint32_t Number = 0;
  /// The index in Symbol::Pieces of the piece that the fact is about.
  uint32_t Piece = 0;

  auto operator<=>(const SlotFact &) const = default;
  void fields(auto &Visit) { Visit(What, Class, Method, Name, Number, Piece); }
};

enum class SymbolKind : uint8_t {
  Function,
  Variable,
  Type,
  Enumerator,
  VTable,
  DefaultArgument,
  MemberInitializer,
  Assembly,
};

enum class Binding : uint8_t {
  /// Each unit has its own definition.
  Local,
  /// Each unit that uses the symbol has a copy, and the linker keeps any one.
  Inline,
  Weak,
  Strong,
};

/// What makes a symbol matter although nothing refers to it.
enum class Role : uint8_t {
  None,
  /// `main`, or a replacement for a function of a library, such as `malloc`.
  Hook,
  /// The symbol runs when its module is loaded or the process exits.
  Initializer,
  /// An initializer with which a test framework registers tests.
  Registration,
};

/// Whether building and destroying a global variable can end the process.
enum class Hazard : uint8_t {
  /// The process may end, and what a test has done with the variable may decide
  /// whether it does.
  DependsOnUse,
  /// The process may end, and if one process does then all do.
  SameEverywhere,
  None,
};

/// What a symbol of the project does to state that outlives a test case. All
/// lists are sorted.
struct StateEffects {
  /// The variables of static or thread storage that the symbol may write, and
  /// the functions through whose result it may write.
  std::vector<Digest> Writes;
  /// The other functions through whose result the symbol may write, where the
  /// write is the same whenever it runs.
  std::vector<Digest> FixedWrites;
  /// The variables and functions to which the symbol's result, or its value if
  /// it is a variable, gives write access.
  std::vector<Digest> Exposes;
  /// The static locals that the symbol builds on first use, without its
  /// arguments.
  std::vector<Digest> Caches;
  /// The virtual functions that the symbol calls.
  std::vector<Digest> Dispatches;
  /// For a function, the classes that it modifies through `this` or a
  /// parameter. For a variable, those that it holds or points to. Each is the
  /// digest of a name.
  std::vector<Digest> Classes;
  /// A library's function or variable through which the symbol alters the state
  /// of the whole process, such as `setenv`.
  std::string ProcessWide;
  /// The functions whose address the symbol takes, and those of its lambdas.
  std::vector<Digest> Callbacks;
  /// Whether the symbol is a variable that may lead to a callback or to an
  /// object with a vtable.
  bool HoldsCode = false;
  /// Whether the symbol alters the process in the same way whenever it runs.
  bool FixedProcessWide = false;

  void fields(auto &Visit) {
    Visit(Writes, FixedWrites, Exposes, Caches, Dispatches, Classes,
          ProcessWide, Callbacks, HoldsCode, FixedProcessWide);
  }
};

/// An element of an array that pairs names with functions.
struct CaseRow {
  Digest Fingerprint = 0;
  /// The digests of the row's string literals, sorted.
  std::vector<Digest> Names;

  auto operator<=>(const CaseRow &) const = default;
  void fields(auto &Visit) { Visit(Fingerprint, Names); }
};

struct Symbol {
  Digest Key = 0;
  SymbolKind Kind = SymbolKind::Function;
  Binding Bound = Binding::Local;
  Role Purpose = Role::None;

  /// The qualified name, without template arguments.
  std::string Name;
  /// The portable path of the definition's file; empty for a symbol from
  /// outside the project.
  std::string File;
  LineSpan Lines;

  /// Whether the compiler emits the symbol even if it is not used.
  bool Emitted = false;
  /// Whether this is a function that the compiler may evaluate.
  bool Constexpr = false;
  /// Whether this is a function whose coverage does not tell which tests depend
  /// on it: calls may be elided, or it runs in every test on behalf of a few.
  bool Uncounted = false;
  /// Whether the symbol does something whose effect cannot be followed: an
  /// indirect call, a throw, assembly, or a use of a library that is not known
  /// to be harmless.
  bool Opaque = false;
  /// Whether this is a variable that is written at run time, or can be.
  bool Mutable = false;
  /// Whether the symbol is hidden from other modules.
  bool Hidden = false;
  /// Whether this is a member function or a static data member.
  bool Member = false;

  /// The Function::LinkName of each form in which a function is instrumented.
  std::vector<Digest> LinkNames;
  /// The functions that a registration's tests run.
  std::vector<Digest> TestBodies;
  /// How the names of a registration's tests start, if it instantiates a whole
  /// suite.
  std::string TestPrefix;

  /// The pieces in source order, parents before children. There is at least
  /// one.
  std::vector<Piece> Pieces;

  /// A glob for the names of a registration's tests. It is "*" if they are
  /// unknown, and empty if it only opens or closes a suite.
  std::string TestNames;
  /// For a suite whose cases must agree on their fixture class: a glob for the
  /// names of all of its tests, and the class that this registration names.
  std::string TestSuite;
  Digest TestFixture = 0;
  /// A digest of the functions and variables that a registration uses at
  /// start-up, other than those known to be harmless; 0 if there are none.
  Digest TestEffects = 0;

  /// The digests of the names under which the object file defines the symbol.
  /// Empty if it is local, or an inline function or variable of a library.
  std::vector<Digest> ExternalNames;
  /// For a variable that is an initializer, whether building and destroying it
  /// can end the process.
  Hazard StartupHazard = Hazard::DependsOnUse;

  StateEffects State;

  /// The stack space of all the locals and temporaries of a project's function.
  uint64_t FrameBytes = 0;
  std::vector<SlotFact> Slots;
  /// Clang's name for a construct in the symbol that the index does not
  /// understand. The fingerprint of such a symbol covers the whole text of its
  /// unit.
  std::string NotUnderstood;
  /// Whether other modules can see the symbol, but cannot replace it for its
  /// own module.
  bool Protected = false;
  /// The size of a thread-local variable.
  uint64_t ThreadBytes = 0;

  /// For an array of CaseRow, or a function that uses one: the array's key, and
  /// a fingerprint of the symbol that leaves out the rows and their number.
  Digest CaseTable = 0, WithoutRows = 0;
  std::vector<CaseRow> Rows;

  bool isOutside() const { return File.empty(); }
  bool isFunctionOrVariable() const {
    return Kind == SymbolKind::Function || Kind == SymbolKind::Variable;
  }
  /// Whether its object file defines the symbol for other units to use.
  bool isDefinedForOthers() const {
    return Bound == Binding::Weak || Bound == Binding::Strong;
  }
  bool runsOnLoading() const {
    return Purpose == Role::Initializer || Purpose == Role::Registration;
  }
  StringRef unqualifiedName() const {
    return StringRef(Name).substr(StringRef(Name).rfind(':') + 1);
  }
  void fields(auto &Visit) {
    Visit(Key, Kind, Bound, Purpose, Name, File, Lines, Emitted, Constexpr,
          Uncounted, Opaque, Mutable, Hidden, Member, LinkNames, TestBodies,
          TestPrefix, Pieces, TestNames, TestSuite, TestFixture, TestEffects,
          ExternalNames, StartupHazard, State, FrameBytes, Slots, NotUnderstood,
          Protected, ThreadBytes, CaseTable, WithoutRows, Rows);
  }
};

/// The lines of a member function's definition.
struct MemberLines {
  std::string File;
  LineSpan Lines;

  auto operator<=>(const MemberLines &) const = default;
  void fields(auto &Visit) { Visit(File, Lines); }
};

/// What one unit shows of a class of the project. A template is one class.
struct ClassFacts {
  Digest Key = 0;
  std::string Name;
  /// The file and line of the definition; for a template that is only
  /// specialized, of its declaration.
  std::string File;
  uint32_t Line = 0;
  /// The keys of its direct bases, and of all its bases. These lists and the
  /// following ones are sorted.
  std::vector<Digest> Bases, Ancestors;
  /// The other classes whose methods or variables its code refers to.
  std::vector<Digest> Suppliers;
  std::vector<MemberLines> Methods;

  void fields(auto &Visit) {
    Visit(Key, Name, File, Line, Bases, Ancestors, Suppliers, Methods);
  }
};

/// A path on which the parse of a unit depended.
struct UnitInput {
  /// The portable path, as the compiler spelled it.
  std::string Path;
  /// The digest of the file; 0 if the compiler looked and found nothing there.
  Digest Content = 0;

  void fields(auto &Visit) { Visit(Path, Content); }
};

/// The braces of a function's body.
struct BodySpan {
  Position Open, Close;

  auto operator<=>(const BodySpan &) const = default;
  static constexpr bool FixedFields = true;
  void fields(auto &Visit) { Visit(Open, Close); }
};

/// Returns the number by which UnitFacts::Evaluated names the body that ends on
/// \p ClosingLine of \p File.
inline uint32_t bodyKey(StringRef File, uint32_t ClosingLine) {
  return static_cast<uint32_t>(Hasher().add(File).add(ClosingLine).digest());
}

/// A file of the project, as one unit saw it.
struct FileFacts {
  /// The file's portable path, as Roots::identify() gives it.
  std::string Path;
  /// Unused, and never set by a parse. It keeps its place in the stored form.
  Digest Skipped = 0;
  /// The lines of every function definition written in the file, whether it is
  /// used or not.
  std::vector<LineSpan> Functions;
  /// Whether Clang parsed the file, which it does not for assembly.
  bool Parsed = false;
  /// The lines that the preprocessor never took, in order.
  std::vector<LineSpan> SkippedLines;
  /// The function bodies whose braces are written in the file and lie in no
  /// other body, in order.
  std::vector<BodySpan> Bodies;
  /// The lines whose place the code asks for, as by __LINE__. Sorted.
  std::vector<LineSpan> Pinned;

  void fields(auto &Visit) {
    Visit(Path, Skipped, Functions, Parsed, SkippedLines, Bodies, Pinned);
  }
};

/// Text of a unit that belongs to no symbol and is not known to be harmless,
/// such as a pragma.
struct LooseText {
  /// The portable path of the file that holds the text.
  std::string File;
  /// The text's line, or 0 if the text is the whole file.
  uint32_t Line = 0;
  Digest Content = 0;

  void fields(auto &Visit) { Visit(File, Line, Content); }
};

struct UnitFacts {
  /// These four are copied from the unit's CompileCommand.
  std::string File, Output, Compiler;
  std::vector<std::string> CodeFlags;
  /// A digest of everything but the inputs that decides the facts.
  Digest Command = 0;
  /// Why the symbols are unknown, as "FILE: WHY" or "FILE:LINE: WHY".
  std::string Failure;

  std::vector<Shared<UnitInput>> Inputs;
  std::vector<Shared<FileFacts>> Files;
  std::vector<Shared<ClassFacts>> Classes;
  /// What the unit emits and all that this uses. Initializers are in the order
  /// in which they run.
  std::vector<Shared<Symbol>> Symbols;
  /// The digests of the names that its object file leaves for the linker to
  /// find, less the weak ones. Sorted.
  std::vector<Digest> UndefinedNames;
  /// The text that belongs to no symbol, in the order in which the compiler
  /// reads it.
  std::vector<LooseText> Residue;

  /// A copy of CompileCommand::OtherFlags.
  Digest OtherFlags = 0;

  /// The bodyKey() of each body that the unit has no symbol for, and yet
  /// instantiates, may evaluate or deduces a type from. Sorted.
  std::vector<uint32_t> Evaluated;
  /// How often the unit expands __COUNTER__.
  uint32_t Counted = 0;
  /// Whether the unit's inputs have changed, and these are the facts from
  /// before. Such a unit is never stored.
  bool Unparsed = false;

  /// Each vector of Shared facts is stored as positions in a table of its own.
  void fields(auto &Visit) {
    Visit(File, Output, Compiler, CodeFlags, Command, Failure, Inputs, Files,
          Classes, Symbols, UndefinedNames, Residue, OtherFlags, Evaluated,
          Counted);
  }
};

/// The units of a project, in the order of its compilation database.
using Index = std::vector<Shared<UnitFacts>>;

} // namespace impact

#endif
