// The units of one version, joined as the linker joins them.

#ifndef CLANG_IMPACT_GRAPH_PROGRAM_H
#define CLANG_IMPACT_GRAPH_PROGRAM_H

#include "clang-impact/Index/Facts.h"
#include "clang-impact/Project/Links.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

/// An index into Program::units().
using UnitId = uint32_t;

struct LinkedModule {
  Module Recipe;
  /// The units that the linker takes, in the order of their initializers.
  std::vector<UnitId> Units;
  /// The module's own units and those of the shared libraries that it needs, in
  /// the order in which definitions are looked for.
  std::vector<UnitId> Visible;
  /// Whether no change concerns the module, so that its units may lack their
  /// symbols.
  bool IsUnread = false;
};

/// By Module::Path, the LinkedModule::Units of the modules that are unread.
using UnreadLinks = llvm::StringMap<std::vector<UnitId>>;

/// Returns two modules that stand in for those whose link is not known. The
/// first links all units whole and the second takes those without `main` from
/// an archive, so what alters either way of linking shows in one of them. Their
/// paths start with UnknownModule.
std::vector<Module> assumeModules(const Index &Units);
inline constexpr llvm::StringLiteral UnknownModule = "?";

/// The symbols and the linked modules of one version. It refers to the index,
/// which must outlive it.
class Program {
public:
  Program(const Index &Units, ArrayRef<Module> Modules,
          const UnreadLinks &Unread = {});

  const Index &units() const { return Units; }
  const std::vector<LinkedModule> &modules() const { return Modules; }
  /// Returns the module whose Module::Path is \p Path, or null.
  const LinkedModule *findModule(StringRef Path) const;

  /// The distinct definitions of a key. There are several if it is local to
  /// several units, or means different things in different ones.
  ArrayRef<const Symbol *> definitions(Digest Key) const;
  /// The definition of \p Key that \p Unit has, or null.
  const Symbol *definitionIn(UnitId Unit, Digest Key) const;
  /// The units that have \p S, in ascending order.
  ArrayRef<UnitId> unitsOf(const Symbol *S) const;
  /// Whether a use of \p Used's key in \p User can mean \p Used.
  bool canSee(const Symbol *User, const Symbol *Used) const;
  /// Each distinct symbol once.
  const std::vector<const Symbol *> &symbols() const { return Symbols; }

  /// Returns the symbols that \p Initializer can run or read, if it is proved
  /// to write only its own object. Otherwise it returns nothing.
  std::optional<std::vector<const Symbol *>>
  selfContained(const Symbol *Initializer) const;

private:
  const Index &Units;
  std::vector<const Symbol *> Symbols;
  llvm::DenseMap<Digest, llvm::SmallVector<const Symbol *, 1>> Definitions;
  llvm::DenseMap<const Symbol *, llvm::SmallVector<UnitId, 2>> Homes;
  std::vector<LinkedModule> Modules;
  /// Whether a library may come back into the project to get memory.
  bool ReplacesAllocator = false;
};

} // namespace impact

#endif
