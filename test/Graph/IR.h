// What differs between two modules of LLVM IR. This is the oracle's side, so it
// works on Clang's output as text and shares no code with the index.

#ifndef CLANG_IMPACT_TEST_GRAPH_IR_H
#define CLANG_IMPACT_TEST_GRAPH_IR_H

#include "clang-impact/Support/LLVM.h"
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace impact {

/// A function or a global variable.
struct IRGlobal {
  /// Types and attribute groups are spelled out, and each name of a global is a
  /// bare "@". Metadata, linkage, hints about pointers and the positions in
  /// failure messages are left out.
  struct Line {
    std::string Text;
    std::vector<std::string> Names;
  };

  /// None if it is only declared.
  std::vector<Line> Lines;
  /// The name under which a function's blocks are counted, if they are.
  std::string ProfileName;
  bool IsFunction = false;
  /// Whether the unit defines it for others, whether it uses it or not.
  bool IsExported = false;
  /// Whether Clang found that it cannot throw.
  bool NoUnwind = false;
  /// Whether each of its callees is declared not to throw. A call through a
  /// pointer has no name.
  std::map<std::string, bool> Callees;
};

/// By linker name.
using IRModule = std::map<std::string, IRGlobal>;

/// Runs a Clang command in \p Folder, at -O0 with counters. Nothing if it
/// fails.
std::optional<IRModule> compileToIR(std::vector<std::string> Command,
                                    StringRef Folder);

/// The globals from which the loader and a new thread run code.
inline constexpr StringRef StartupGlobals[] = {
    "llvm.global_ctors", "llvm.global_dtors", "__tls_init"};

class IRComparison {
public:
  /// The functions in \p Covered answer for themselves. Any other global counts
  /// as a part of each that refers to it.
  IRComparison(const IRModule &Old, const IRModule &New,
               const std::set<std::string> &Covered);

  /// The first difference in a global or in its parts; empty if there is none.
  std::string differenceIn(const std::string &Name) const;

  /// Covered functions that are known to have changed. If one of them has also
  /// taken another linker name, that is no difference in its callers.
  std::set<std::string> Changed;

private:
  using Seen = std::set<std::pair<std::string, std::string>>;
  std::string compare(const std::string &Was, const std::string &Is,
                      Seen &Done) const;
  std::string follow(const std::string &Was, const std::string &Is,
                     Seen &Done) const;
  bool calleeUnwindsDifferently(const std::string &Was,
                                const std::string &Is) const;

  const IRModule &Old, &New;
  const std::set<std::string> &Covered;
  bool SlotsMoved;
};

} // namespace impact

#endif
