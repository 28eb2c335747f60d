#include "History.h"
#include "Testing.h"
#include "clang-impact/Build/BuildSystem.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Project/Globs.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {
namespace {

std::string git(const Roots &Paths, std::vector<std::string> Words) {
  Words.insert(Words.begin(), {"git", "-C", Paths.source()});
  return StringRef(mustRun(Words)).trim().str();
}

void configure(const Roots &Paths) {
  if (BuildSystem::open(Paths)->kind() != BuildKind::Foreign)
    mustRun({"cmake", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", Paths.build()});
}

/// The commands of the units to check, for a build with coverage at -O0.
std::vector<CompileCommand> readCommands(const Roots &Paths,
                                         const Globs &Wanted) {
  std::vector<CompileCommand> Commands = must(readCompileCommands(Paths));
  llvm::erase_if(Commands, [&](const CompileCommand &Command) {
    return !Command.IsCFamily ||
           (!Wanted.empty() && !Wanted.matches(Command.File));
  });
  for (CompileCommand &Command : Commands) {
    Command.Instrumented = true;
    Command.Arguments.insert(Command.Arguments.end() - 1, "-O0");
  }
  return Commands;
}

struct Totals {
  /// Only the commits in which a pair of versions was compared count.
  size_t Commits = 0, Pairs = 0, Uncompiled = 0;
  OracleResult Found;
};

/// Holds the units of one commit, and compares the next with them.
class CommitFollower {
public:
  CommitFollower(const Roots &Paths, const Globs &Wanted, ChangeFilter Filter,
                 raw_ostream &Out)
      : Paths(Paths), Wanted(Wanted), Filter(Filter), Out(Out) {}

  void moveTo(const std::string &Commit) {
    git(Paths, {"checkout", "--quiet", "--detach", Commit});
    configure(Paths);
    Out << git(Paths, {"log", "-1", "--format=%h %s"}) << "\n";
    std::vector<CompileCommand> Commands = readCommands(Paths, Wanted);
    Console Silent;
    Index Now = buildIndex(Commands, findAnnexes(Paths),
                           {.Earlier = &Units, .Cache = false}, Silent);
    size_t Pairs = Sum.Pairs, Changed = Sum.Found.changed();
    for (auto [Command, Facts] : llvm::zip(Commands, Now))
      if (!llvm::is_contained(Units, Facts))
        advance(Command, Facts);
    Units = std::move(Now);
    if (Sum.Pairs > Pairs) {
      ++Sum.Commits;
      Out << "  " << counted(Sum.Pairs - Pairs, "unit pair") << ", "
          << Sum.Found.changed() - Changed << " changed\n";
    }
    Out.flush();
  }

  const Totals &totals() const { return Sum; }

private:
  void advance(const CompileCommand &Command, const Shared<UnitFacts> &Facts) {
    std::optional<UnitVersion> New = compileVersion(Command, Facts);
    std::optional<UnitVersion> &Old = Versions[Command.Output];
    if (!New) {
      ++Sum.Uncompiled;
      Out << "  " << Command.File << " does not compile. " << Facts->Failure
          << "\n";
    } else if (Old) {
      add(checkAgainstIR(*Old, *New, Filter), Command.File);
    }
    Old = std::move(New);
  }

  void add(const OracleResult &Found, StringRef File) {
    ++Sum.Pairs;
    Sum.Found.Compared += Found.Compared;
    Sum.Found.ChangedFunctions += Found.ChangedFunctions;
    Sum.Found.ChangedGlobals += Found.ChangedGlobals;
    Sum.Found.Surplus += Found.Surplus;
    llvm::append_range(Sum.Found.Misses, Found.Misses);
    for (const std::string &Miss : Found.Misses)
      Out << "  MISS in " << File << ": " << Miss << "\n";
  }

  const Roots &Paths;
  const Globs &Wanted;
  ChangeFilter Filter;
  raw_ostream &Out;
  Index Units;
  /// By object file.
  std::map<std::string, std::optional<UnitVersion>> Versions;
  Totals Sum;
};

void printTotals(const Totals &Sum, raw_ostream &Out) {
  const OracleResult &Found = Sum.Found;
  Out << counted(Sum.Commits, "commit") << ", "
      << counted(Sum.Pairs, "unit pair") << ", "
      << counted(Found.ChangedFunctions, "changed function") << ", "
      << counted(Found.ChangedGlobals, "changed global") << ", "
      << counted(Found.Misses.size(), "miss", "misses") << "\n"
      << "Reported with the same IR: " << Found.Surplus << " of "
      << Found.Compared - Found.changed()
      << ". Versions of units that do not compile: " << Sum.Uncompiled << ".\n";
}

/// Follows \p Count commits up to HEAD, and leaves that checked out.
void followCommits(const Roots &Paths, unsigned Count,
                   CommitFollower &Follower) {
  if (!git(Paths, {"status", "--porcelain", "--untracked-files=no"}).empty())
    throw std::runtime_error(Paths.source() +
                             " has edits; commit them or put them away");
  std::string Home = git(Paths, {"branch", "--show-current"});
  if (Home.empty())
    Home = git(Paths, {"rev-parse", "HEAD"});
  std::string Commits =
      git(Paths, {"rev-list", "--first-parent", "--reverse",
                  "--max-count=" + std::to_string(Count + 1), "HEAD"});
  auto Return = [&] { git(Paths, {"checkout", "--quiet", Home, "--"}); };
  try {
    for (StringRef Commit : llvm::split(Commits, '\n'))
      Follower.moveTo(Commit.str());
  } catch (const std::runtime_error &) {
    Return();
    throw;
  }
  Return();
}

} // namespace

int checkHistory(ArrayRef<std::string> Arguments, raw_ostream &Out,
                 ChangeFilter Filter) {
  try {
    unsigned Count = 0;
    if (Arguments.size() < 3 || !llvm::to_integer(Arguments[2], Count))
      throw std::runtime_error(
          "usage: IRHistory SOURCE BUILD COMMITS [GLOB...]");
    Roots Paths(Arguments[0], Arguments[1]);
    if (BuildSystem::open(Paths)->kind() == BuildKind::Unconfigured)
      throw std::runtime_error(Paths.build() + " is not configured");
    Globs Wanted;
    for (const std::string &Pattern : Arguments.drop_front(3))
      must(Wanted.add(Pattern));
    CommitFollower Follower(Paths, Wanted, Filter, Out);
    followCommits(Paths, Count, Follower);
    const Totals &Sum = Follower.totals();
    printTotals(Sum, Out);
    if (Sum.Pairs == 0)
      throw std::runtime_error(
          "nothing was compared; take more commits or units");
    return Sum.Found.Misses.empty() ? 0 : 1;
  } catch (const std::runtime_error &Failure) {
    Out << "error: " << Failure.what() << "\n";
    return 2;
  }
}

} // namespace impact
