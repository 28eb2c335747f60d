// The part of a suite that CTest's options -L, -LE, -R and -E leave.

#ifndef CLANG_IMPACT_RUNNER_NARROWING_H
#define CLANG_IMPACT_RUNNER_NARROWING_H

#include "clang-impact/Runner/Entry.h"
#include "llvm/Support/Regex.h"

namespace impact {

class Narrowing {
public:
  /// Compiles the values of the four options. Each is a regular expression of
  /// CMake's, and an empty one is left out.
  static Expected<Narrowing> parse(ArrayRef<std::string> Labels,
                                   ArrayRef<std::string> WithoutLabels,
                                   StringRef Names, StringRef WithoutNames);

  bool empty() const;
  bool admitsName(StringRef Name) const;
  /// Disables the entries that are left out and that no other needs as a
  /// fixture, and numbers the rest as CTest would. Placeholders stay.
  void apply(std::vector<Entry> &Entries) const;

private:
  bool admits(const Entry &Test) const;

  using Patterns = std::vector<std::shared_ptr<llvm::Regex>>;
  Patterns Labels, WithoutLabels, Names, WithoutNames;
};

} // namespace impact

#endif
