// From changed resources to the tests that depend on them.

#ifndef CLANG_IMPACT_LIB_SELECT_DEPENDENTS_H
#define CLANG_IMPACT_LIB_SELECT_DEPENDENTS_H

#include "Handovers.h"
#include "Resources.h"
#include "llvm/ADT/StringMap.h"

namespace impact {

class Dependents {
public:
  /// Receives some tests, as indices into Selection::Tests, and the reason that
  /// they share.
  using Listener = function_ref<void(ArrayRef<uint32_t>, Reason)>;

  /// \p In and \p Tests must outlive this object.
  Dependents(const SelectionInput &In, ArrayRef<PlannedTest> Tests);

  void find(ArrayRef<ChangedResource> Changed, Listener Found) const;
  const Handovers &handovers() const { return Handed; }

private:
  void findUsersOfPieces(ArrayRef<ChangedResource> Changed,
                         Listener Found) const;
  void find(const UsersResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const ProgramResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const FunctionResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const ModuleResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const CaseListResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const NamedCasesResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const FileResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const ListingResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const SetUpResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const TestResource &Changed, const Cause &Why,
            Listener Found) const;
  void find(const ProjectResource &Changed, const Cause &Why,
            Listener Found) const;

  std::vector<uint32_t> planned(const TestSet &Recorded) const;
  bool isHandedOver(const FileState &File, uint32_t Reader) const;

  const SelectionInput &In;
  ArrayRef<PlannedTest> Tests;
  /// For each recorded test, its places in Tests.
  std::vector<llvm::SmallVector<uint32_t, 1>> Places;
  /// By path, the tests that have it as an input.
  llvm::StringMap<std::vector<std::pair<uint32_t, const FileState *>>> Readers;
  Handovers Handed;
  /// By entry, the tests that it sets up.
  llvm::StringMap<std::vector<uint32_t>> Followers;
};

} // namespace impact

#endif
