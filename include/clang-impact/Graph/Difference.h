// What differs between two programs, as the compiler and the linker see them.

#ifndef CLANG_IMPACT_GRAPH_DIFFERENCE_H
#define CLANG_IMPACT_GRAPH_DIFFERENCE_H

#include "clang-impact/Graph/Program.h"
#include "clang-impact/Project/Binaries.h"
#include "llvm/ADT/DenseSet.h"

namespace impact {

/// A piece of the old program that is not the same in the new one.
struct SymbolChange {
  enum class Kind : uint8_t {
    Edited,
    Removed,
    /// The symbol had no definition that the index knew, and now has one.
    Defined,
    /// The linker takes another definition, or a variable has other sharers.
    Rebound,
    /// The variable is initialized on the other side of an initializer with
    /// effects, or of an object whose destructor may use it.
    Reordered,
    /// The symbol's unit has another compiler or other flags.
    Recompiled,
    /// The function's stack frame may have grown, which every call of it pays
    /// for.
    FrameGrown,
    /// A virtual function has another slot, and other code may go by the old.
    SlotMoved,
    /// The piece's tokens differ in a way that its fingerprint does not account
    /// for.
    Tokens,
  };

  Kind What = Kind::Edited;
  /// The two versions of the symbol. Old is null if the symbol is Defined, and
  /// New may be null for other kinds.
  const Symbol *Old = nullptr, *New = nullptr;
  uint32_t Piece = 0;
  /// The one module in which the piece differs, or null if it does wherever it
  /// is.
  const LinkedModule *Only = nullptr;
  /// The file or the flags concerned.
  std::string Detail;
};

/// Something that concerns every process that loads a module.
struct ModuleChange {
  enum class Kind : uint8_t {
    Removed,
    LinkFlags,
    Prebuilt,
    Unanalysable,
    /// An initializer with effects or a hook came, went or moved.
    Startup,
    /// A unit differs outside its symbols, at the place in Detail.
    Residue,
    /// A unit includes another version of the outside header in Detail.
    OutsideHeader,
    /// What the linker took or the loader finds differs, as Detail says.
    Shape,
    /// The unit in Detail has changed, and was not parsed.
    Unparsed,
  };

  Kind What = Kind::Removed;
  /// The module concerned, in the old program.
  const LinkedModule *Where = nullptr;
  /// For Startup, the initializer or hook, which may be of either program.
  const Symbol *Subject = nullptr;
  /// The flags, library or unit concerned.
  std::string Detail;
};

/// A module registers other tests than it did, or in another order.
struct RegistrationChange {
  const LinkedModule *Where = nullptr;
  /// A registration that came, went or moved. It may be of either program.
  const Symbol *Subject = nullptr;
  /// Whether the module may have gained tests.
  bool IsNew = false;
  /// A glob for the names of the old tests that may now do something else. It
  /// is empty if only the list of tests is concerned.
  std::string Alters;
};

/// Whether the names of a registration's tests are known only in part.
inline bool mayRegisterMany(const Symbol &Registration) {
  return StringRef(Registration.TestNames).contains('*');
}

/// An initializer that writes only its own object is new or has changed, and
/// may keep its module from starting or from exiting.
struct UnprovenStart {
  /// The module concerned, in the old program.
  const LinkedModule *Where = nullptr;
  /// The initializer, in the new program.
  const Symbol *Initializer = nullptr;
};

struct Difference {
  std::vector<SymbolChange> Symbols;
  std::vector<ModuleChange> Modules;
  std::vector<RegistrationChange> Registrations;
  std::vector<UnprovenStart> Starts;
  /// The old program's definitions that prebuilt code may use by name.
  llvm::DenseSet<const Symbol *> SeenByPrebuilt;
};

/// Returns what differs from \p Old to \p New. The result points into both
/// programs. \p Prebuilt is the prebuilt code of \p New.
Difference compare(const Program &Old, const Program &New,
                   const PrebuiltByModule &Prebuilt = {});

/// What matchPieces() gives for each piece of the new symbol: the old piece in
/// the same place or, below a piece that changed, that piece.
struct PieceMatch {
  uint32_t Old = 0;
  /// Whether the piece and all above it have their old fingerprints.
  bool Same = false;
};
std::vector<PieceMatch> matchPieces(const Symbol &Old, const Symbol &New);

} // namespace impact

#endif
