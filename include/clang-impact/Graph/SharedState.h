// What code can leave behind in a process, for the test cases that follow it.

#ifndef CLANG_IMPACT_GRAPH_SHAREDSTATE_H
#define CLANG_IMPACT_GRAPH_SHAREDSTATE_H

#include "clang-impact/Graph/Program.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/SetVector.h"

namespace impact {

/// Some state that outlives a test case.
struct StateSet {
  llvm::SetVector<const Symbol *> Variables;
  /// What is altered for the whole process, named as in
  /// StateEffects::ProcessWide. Every case uses such state.
  StringRef ProcessWide;

  bool empty() const { return Variables.empty() && ProcessWide.empty(); }
};

using SymbolSet = llvm::DenseSet<const Symbol *>;

/// Joins the StateEffects of a program, which must outlive it.
class StateGraph {
public:
  explicit StateGraph(const Program &Whole);

  /// The symbols that \p User itself uses or can call.
  std::vector<const Symbol *> ledToBy(const Symbol &User) const;
  /// Returns the symbols that \p Roots are, use or can call and that are not in
  /// \p Seen, to which they are added.
  std::vector<const Symbol *> reachable(ArrayRef<const Symbol *> Roots,
                                        SymbolSet &Seen) const;

  /// Returns the state that changed code can leave otherwise than before: all
  /// that \p Reached may write, and all to which \p Changed gives write access.
  StateSet disturbedBy(ArrayRef<const Symbol *> Changed,
                       ArrayRef<const Symbol *> Reached) const;
  /// The state in which \p S itself can store a value that other code has
  /// worked out.
  StateSet storedBy(const Symbol &S) const;
  /// All the state that \p S itself may write.
  StateSet writtenBy(const Symbol &S) const;
  /// The variables that hold an object of a class that \p Function modifies.
  StateSet holdingObjectsOf(const Symbol &Function) const;

  /// The symbols that may themselves write some state.
  const std::vector<const Symbol *> &writers() const { return Writers; }
  /// Whether some code writes \p Variable, other than by building it.
  bool isWritten(const Symbol *Variable) const {
    return Written.contains(Variable);
  }
  /// Whether `main` or an initializer can come to \p S, other than through a
  /// test framework's registration.
  bool mayRunAtStart(const Symbol *S) const { return AtStart.contains(S); }

private:
  void addTargets(const Symbol &User, ArrayRef<Digest> Keys, StateSet &Into,
                  SymbolSet &Seen) const;
  ArrayRef<const Symbol *> usedBy(const Symbol &User) const;
  void findAliases();
  bool dependsOnState(const Symbol &Cache) const;

  const Program &Whole;
  /// By the key of a virtual function, the keys of its overriders.
  llvm::DenseMap<Digest, llvm::SmallSetVector<Digest, 2>> Overriders;
  /// By class, the variables of Written that hold one.
  llvm::DenseMap<Digest, std::vector<const Symbol *>> Holders;
  /// By variable, those that may point to it or to which it may point.
  llvm::DenseMap<const Symbol *, llvm::SmallSetVector<const Symbol *, 2>>
      Aliases;
  /// The keys of all that may be called through a variable, and of all that may
  /// be looked up by name.
  llvm::SetVector<Digest> Callbacks, Exports;
  /// The answers of usedBy() so far.
  mutable llvm::DenseMap<const Symbol *, std::vector<const Symbol *>> Uses;
  SymbolSet Written;
  /// The static locals whose value depends on when they are first used.
  SymbolSet Latches;
  SymbolSet AtStart;
  std::vector<const Symbol *> Writers;
};

} // namespace impact

#endif
