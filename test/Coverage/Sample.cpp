#include "Sample.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include <cstring>

namespace impact {

/// Linked into each binary, to write its counters next to it at exit.
static constexpr StringRef Dumper = R"(
struct FILE;
extern "C" {
FILE *fopen(const char *, const char *);
unsigned long fwrite(const void *, unsigned long, unsigned long, FILE *);
int fclose(FILE *);
__attribute__((visibility("hidden"))) extern char __start___llvm_prf_cnts[],
    __stop___llvm_prf_cnts[];
}
__attribute__((destructor)) static void dump() {
  FILE *Out = fopen(DUMP, "w");
  fwrite(__start___llvm_prf_cnts, 1,
         __stop___llvm_prf_cnts - __start___llvm_prf_cnts, Out);
  fclose(Out);
}
)";

static constexpr StringRef Header = R"(
#define TWICE(x) ((x) + (x))
#define CLAMP(x)                                                               \
  do {                                                                         \
    if ((x) > 4)                                                               \
      (x) = TWICE(2);                                                          \
    else if ((x) < 1)                                                          \
      (x) = 1;                                                                 \
  } while (0)
#define CALL TWICE
#define DEFINE(name)                                                           \
  inline int name(int x) {                                                     \
    if (x == 2)                                                                \
      return 7;                                                                \
    return x;                                                                  \
  }
DEFINE(first)
DEFINE(second)

template <class T> int measure(T x) {
  if constexpr (sizeof(T) == 1) {
    return 1;
  } else if constexpr (sizeof(T) == 4) {
    if (x > 2)
      return 2;

    // A comment between statements.
    x += 1;
  } else {
    x *= 2;
  }
  return x > 3 ? 4
               : 5;
}

template <class T> struct Box {
  Box(int x)
      : Held(x > 1 ? x
                   : -x),
        Spare(TWICE(x)) {
    CLAMP(Held);
  }
  ~Box() { Spare = 0; }
  T never() { return Held; }
  T Held, Spare;
};

inline int everywhere(int x) {
  while (x > 3)
    --x;
  return x;
}
inline int onlyInLibrary(int x) {
  if (x == 3)
    return 0;
  return 1;
}
inline int onlyInProgram(int x) {
  if (x == 5)
    return 0;
  return 1;
}
inline int nowhere(int x) {
  return x;
}
int library(int x);
)";

static constexpr StringRef Library = R"(
#include "shared.h"
static int risky(int x) {
  if (x == 4)
    throw x;
  if (x == 5)
    throw 'c';
  return x;
}
int library(int x) {
  try {
    x = risky(x);
    x += onlyInLibrary(x);
  } catch (int) {
    return everywhere(x);
  } catch (...) {
    x = measure(1.0 * x);
  }
#if 0
  x = 0;
#else
  x += Box<long>(x).Held;
#endif
  return x + measure(x);
}
int uncalled() { return 1; }
)";

static constexpr StringRef Program = R"(
#include "shared.h"
static int choose(int x) {
  switch (x) {
  case 0:
    return 1;
  case 1:
    x += 2;
    [[fallthrough]];
  case 2: {
    x += 3;
    break;
  }

  case 3: case 4:
    CLAMP(x);
    break;
    x = 9;
  default:
    goto out;
  }
  x = CALL(x);
out:
  return x;
}
static int loops(int x) {
  int sum = 0, values[] = {1, 2, 3};
  for (int i = 0;
       i < x;
       ++i) {
    if (i == 1) continue;
    if (i == 4)
    {
      break;
    }
    else
      sum += i;
  }
  for (int value : values)
    if (value == x &&
        sum > 0 ||
        x == 6)
      return sum;
  do {
#include "step.inc"
  } while (sum < x);
  return sum;
}
int main(int, char **argv) {
  int x = argv[1][0] - '0';
  auto generic = [&](auto y) {
    if (y > 2)
      return measure(y);
    return 0;
  };
  auto idle = [] {
    return 1;
  };
  if (x == 0)
    return choose(x) - 1;
  if (x % 2)
    generic(x), first(x);
  else
    generic(char(x)), second(x);
  if (x > 2)
    library(x);
  struct Holder { Box<int> box; } holder{x};
  choose(x), loops(x), everywhere(x), onlyInProgram(x);
  return x > 9 ? idle() : 0;
}
)";

Places placesOf(const CoverageMap &Map, const LineSet &Lines) {
  Places Result;
  for (auto [File, Line] : Lines)
    Result.insert(Map.Files[File] + ":" + std::to_string(Line));
  return Result;
}

Workshop::Workshop(std::string Tools) : Tools(std::move(Tools)) {
  write("dump.cpp", Dumper);
}

std::string Workshop::build(StringRef Output, const Words &Arguments) const {
  Words Command = {"env",
                   "-C",
                   path(),
                   joinPath(Tools, "clang++"),
                   "-std=c++17",
                   "-w",
                   "-fprofile-instr-generate",
                   "-fcoverage-mapping",
                   "-Xclang",
                   "-mllvm",
                   "-Xclang",
                   "-runtime-counter-relocation",
                   "-DDUMP=\"" + path(Output) + ".counters\"",
                   "-o",
                   path(Output),
                   "dump.cpp"};
  llvm::append_range(Command, Arguments);
  mustRun(Command);
  return path(Output);
}

std::string Workshop::run(StringRef Program, StringRef Argument) const {
  std::string Profiles = path("profiles/" + Argument.str());
  mustRun({"env", "LLVM_PROFILE_FILE=" + Profiles + "/%m.profraw",
           Program.str(), Argument.str()});
  return Profiles;
}

std::vector<uint64_t> Workshop::counters(StringRef Binary) const {
  std::string Bytes = must(readFile(Binary + ".counters"));
  std::vector<uint64_t> Counters(Bytes.size() / sizeof(uint64_t));
  std::memcpy(Counters.data(), Bytes.data(), Bytes.size());
  return Counters;
}

std::string Workshop::merge(StringRef Profiles) const {
  std::string Merged = path("merged.profdata");
  mustRun({joinPath(Tools, "llvm-profdata"), "merge", "-o", Merged,
           Profiles.str()});
  return Merged;
}

Words buildSample(const Workshop &Shop, const Words &Flags,
                  const Words &ProgramFlags) {
  Shop.write("shared.h", Header);
  Shop.write("step.inc", "if (x == 5)\n  sum += 2;\n++sum;\n");
  Words ForLibrary = {Shop.write("library.cpp", Library), "-shared", "-fPIC"};
  llvm::append_range(ForLibrary, Flags);
  std::string Shared = Shop.build("library.so", ForLibrary);
  Words ForProgram = {Shop.write("program.cpp", Program), Shared};
  llvm::append_range(ForProgram, Flags);
  llvm::append_range(ForProgram, ProgramFlags);
  return {Shop.build("program", ForProgram), Shared};
}

std::string exportWith(StringRef LlvmCov, StringRef Format, StringRef Profile,
                       const Words &Binaries) {
  Words Command = {LlvmCov.str(), "export", "-format=" + Format.str(),
                   "-instr-profile=" + Profile.str()};
  for (const std::string &Binary : Binaries)
    Command.push_back("-object=" + Binary);
  return mustRun(Command);
}

ReportedLines linesOfLcov(StringRef Tracefile, const Roots &Paths) {
  ReportedLines Result;
  std::string File;
  for (StringRef Row : llvm::split(Tracefile, '\n')) {
    if (Row.consume_front("SF:"))
      File = Paths.identify(Row);
    if (!Row.consume_front("DA:") || !isSample(File))
      continue;
    auto [Line, Count] = Row.split(',');
    Result.Executable.insert(File + ":" + Line.str());
    if (Count != "0")
      Result.Executed.insert(File + ":" + Line.str());
  }
  return Result;
}

} // namespace impact
