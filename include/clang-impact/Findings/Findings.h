// What the checks find; docs/checks.md describes them.
//
// clang-tidy sees one unit, so the command gathers *evidence* from the whole
// program and leaves it in a file. Both then hold it against their *limits*.

#ifndef CLANG_IMPACT_FINDINGS_FINDINGS_H
#define CLANG_IMPACT_FINDINGS_FINDINGS_H

#include "clang-impact/Graph/ClassGraph.h"

namespace impact {

enum class Check : uint8_t { UntestedChange, WideChange, HighCoupling };

struct CheckInfo {
  StringRef Name, Summary;
};
/// The checks, in the order of the enumerators of Check.
inline constexpr CheckInfo Checks[] = {
    {"impact-untested-change", "Changed code that no recorded test executes"},
    {"impact-wide-change", "A change that reaches much of the test suite"},
    {"impact-high-coupling", "A class that is a client of many classes"},
};

inline StringRef nameOf(Check Which) {
  return Checks[static_cast<size_t>(Which)].Name;
}

/// What the command has learnt from the whole program, before any limit is
/// applied.
struct Evidence {
  struct Source {
    std::string Path;
    Digest Content = 0;

    void fields(auto &Visit) { Visit(Path, Content); }
  };
  struct Test {
    std::string Name;
    double Explicit = 0, Implicit = 0, Impact = 0;

    void fields(auto &Visit) { Visit(Name, Explicit, Implicit, Impact); }
  };
  /// Why a hunk counts as untested, if it does.
  enum class Gap : uint8_t { None, NoTest, NotParsed, NotCompiled };
  /// Changed lines that have an effect.
  struct Hunk {
    std::string File;
    LineSpan Lines;
    Gap Untested = Gap::None;
    /// How many recorded tests reach the lines, and the few of those with the
    /// most impact.
    size_t Tests = 0;
    std::vector<Test> Strongest;

    void fields(auto &Visit) { Visit(File, Lines, Untested, Tests, Strongest); }
  };
  struct Client {
    std::string Name, File;
    uint32_t Line = 0;
    /// How many classes this one is a client of, and the names of the first
    /// few.
    size_t Suppliers = 0;
    std::vector<std::string> Named;

    void fields(auto &Visit) { Visit(Name, File, Line, Suppliers, Named); }
  };

  /// The source root, which the paths are relative to.
  std::string Root;
  /// The files below the root that units read, sorted by path.
  std::vector<Source> Sources;
  /// Without a baseline there are no tests and no hunks.
  bool HasBaseline = false;
  size_t Tests = 0;
  std::vector<Hunk> Hunks;
  std::vector<Client> Clients;

  void fields(auto &Visit) {
    Visit(Root, Sources, HasBaseline, Tests, Hunks, Clients);
  }
};

/// Returns each class of \p Graph that is a client of another.
std::vector<Evidence::Client> findClients(const ClassGraph &Graph);

/// The default name of the findings file, which lies in the build folder.
inline constexpr StringRef FindingsFileName = "clang-impact.findings";

/// Writes the findings file. It names the source root relative to its own
/// folder, so that the two can move together.
Error writeEvidence(Evidence Known, StringRef Path);
Expected<Evidence> readEvidence(StringRef Path);

struct Limits {
  /// The percentage of the recorded tests that one change may reach.
  unsigned MaxShare = 50;
  unsigned MaxSuppliers = 20;
};

struct Finding {
  Check By = Check::UntestedChange;
  std::string File;
  LineSpan Lines;
  std::string Message;
  std::vector<std::string> Notes;
};

/// Returns what the checks find in \p Known, sorted by file and line.
std::vector<Finding> findFindings(const Evidence &Known, Limits Allowed);

/// Returns the column of the first word on \p Line of \p Text, which is where a
/// finding is shown.
uint32_t columnOf(StringRef Text, uint32_t Line);

/// Whether a NOLINT comment in \p Text, which is that of its file, would make
/// clang-tidy pass over \p Found.
bool isSuppressed(const Finding &Found, StringRef Text);

} // namespace impact

#endif
