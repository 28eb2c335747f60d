#include "clang-impact/Project/LinkLine.h"
#include "Flags.h"
#include "RunPath.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {
namespace {

/// A flag with one dash, and its value. An input file has only the value.
struct LinkerFlag {
  std::string Name, Value;
};

class LinkLineReader {
public:
  LinkLineReader(StringRef Folder, LinkableFiles &Files, Module &Into)
      : Folder(Folder), Files(Files), Into(Into) {}
  void run(ArrayRef<LinkerFlag> Flags);

private:
  void read(const LinkerFlag &Flag);
  bool changeMode(StringRef Name);
  std::string search(ArrayRef<std::string> Names) const;
  void addFile(StringRef Absolute);

  struct Mode {
    bool IsWhole = false, IsStatic = false;
  };

  StringRef Folder;
  LinkableFiles &Files;
  Module &Into;
  std::vector<std::string> SearchPath;
  /// The stack of --push-state. The last mode is in force.
  std::vector<Mode> Modes{1};
};

} // namespace

/// Returns the key of a file in Built. The symbolic links to a shared library
/// need not exist yet, so libz.so.1 has the key of libz.so.
std::string LinkableFiles::keyOf(StringRef Absolute) const {
  StringRef Name = path::filename(Absolute);
  if (size_t At = Name.rfind(".so."); At != StringRef::npos)
    Name = Name.take_front(At + 3);
  return joinPath(Paths.identify(path::parent_path(Absolute)), Name);
}

void LinkableFiles::addBuilt(StringRef Absolute,
                             std::vector<LinkInput> Inputs) {
  Built[keyOf(Absolute)] = std::move(Inputs);
  Answers.clear();
}

bool LinkableFiles::has(StringRef Absolute) const {
  return fs::is_regular_file(Absolute) || Built.contains(keyOf(Absolute));
}

const std::vector<LinkInput> &LinkableFiles::inputsOf(StringRef Absolute) {
  const std::vector<LinkInput> *&Known = Answers[Absolute];
  if (!Known)
    Known = &lookUp(Absolute);
  return *Known;
}

const std::vector<LinkInput> &LinkableFiles::lookUp(StringRef Absolute) {
  std::string Portable = Paths.identify(Absolute);
  std::string Resolved = Paths.absolute(Portable);
  for (StringRef Name : {Absolute, StringRef(Resolved)})
    if (auto Found = Built.find(keyOf(Name)); Found != Built.end())
      return Found->second;
  auto [Place, IsFirst] = Prebuilt.try_emplace(Absolute);
  if (IsFirst)
    Place->second = {{.What = LinkInput::Kind::Prebuilt,
                      .Path = Roots::isOutside(Portable)
                                  ? path::filename(Absolute).str()
                                  : Portable,
                      .Content = digestFile(Absolute).value_or(0),
                      .Location = Portable}};
  return Place->second;
}

static bool namesScript(StringRef Name) {
  return llvm::is_contained({"-T", "-script", "-version-script",
                             "-dynamic-list", "-export-dynamic-symbol-list",
                             "-retain-symbols-file", "-symbol-ordering-file"},
                            Name);
}

/// Whether the value of the flag \p Name only says where to look at run time,
/// or what to report.
static bool hasIdleValue(StringRef Name) {
  return llvm::is_contained({"-R", "-rpath", "-rpath-link", "-Map",
                             "-dependency-file", "-y", "-trace-symbol"},
                            Name);
}

static bool isWrappedByRuntime(StringRef Function) {
  return llvm::is_contained(
      {"__libc_start_main", "getenv", "secure_getenv", "setlocale", "_Fork"},
      Function);
}

static bool isIdle(const LinkerFlag &Flag) {
  StringRef Name = Flag.Name;
  Name.consume_front("-no");
  return hasIdleValue(Flag.Name) || Name.starts_with("-warn-") ||
         llvm::is_contained(
             {"-fatal-warnings", "-color-diagnostics", "-verbose"}, Name) ||
         (Name == "-wrap" && isWrappedByRuntime(Flag.Value)) ||
         path::filename(Flag.Value).contains("clang-impact");
}

static std::vector<LinkerFlag> parseFlags(ArrayRef<std::string> Words) {
  std::vector<LinkerFlag> Flags;
  for (size_t I = 0; I < Words.size(); ++I) {
    StringRef Word = Words[I];
    if (!Word.starts_with("-")) {
      Flags.push_back({"", Word.ltrim('@').str()});
      continue;
    }
    auto [Name, Value] = Word.drop_front(Word.starts_with("--")).split('=');
    if (Word.starts_with("-l") || Word.starts_with("-L") ||
        (Word.starts_with("-T") && !Word.contains('=')))
      std::tie(Name, Value) = std::pair(Word.take_front(2), Word.drop_front(2));
    bool TakesValue =
        namesScript(Name) || hasIdleValue(Name) ||
        llvm::is_contained({"-l", "-L", "-e", "-h", "-m", "-u", "-z", "-defsym",
                            "-entry", "-exclude-libs", "-init", "-fini",
                            "-mllvm", "-soname", "-undefined", "-wrap"},
                           Name);
    if (TakesValue && Value.empty() && !Word.ends_with("=") &&
        I + 1 < Words.size())
      Value = Words[++I];
    Flags.push_back({Name.str(), Value.str()});
  }
  return Flags;
}

bool LinkLineReader::changeMode(StringRef Name) {
  if (Name == "-push-state")
    Modes.push_back(Mode(Modes.back()));
  else if (Name == "-pop-state" && Modes.size() > 1)
    Modes.pop_back();
  else if (Name == "-whole-archive" || Name == "-no-whole-archive")
    Modes.back().IsWhole = Name == "-whole-archive";
  else if (Name == "-Bstatic" || Name == "-Bdynamic")
    Modes.back().IsStatic = Name == "-Bstatic";
  else
    return false;
  return true;
}

std::string LinkLineReader::search(ArrayRef<std::string> Names) const {
  for (const std::string &Place : SearchPath)
    for (const std::string &Name : Names)
      if (std::string File = joinPath(Place, Name); Files.has(File))
        return File;
  return "";
}

void LinkLineReader::addFile(StringRef Absolute) {
  for (LinkInput Input : Files.inputsOf(Absolute)) {
    if (Modes.back().IsWhole && Input.What == LinkInput::Kind::Archive)
      Input.What = LinkInput::Kind::Objects;
    if (Modes.back().IsWhole && Input.What == LinkInput::Kind::Prebuilt)
      Into.Flags.push_back("-Wl,-whole-archive=" + Input.Path);
    Into.Inputs.push_back(std::move(Input));
  }
}

void LinkLineReader::read(const LinkerFlag &Flag) {
  const auto &[Name, Value] = Flag;
  if (Name == "-L" || isIdle(Flag) || changeMode(Name))
    return;
  std::string File;
  if (Name == "-l" && Value.starts_with(':'))
    File = search({Value.substr(1)});
  else if (Name == "-l" && Modes.back().IsStatic)
    File = search({"lib" + Value + ".a"});
  else if (Name == "-l")
    File = search({"lib" + Value + ".so", "lib" + Value + ".a"});
  else if (Name.empty() || namesScript(Name))
    File = joinPath(Folder, Value);

  if (!File.empty())
    addFile(File);
  if (File.empty() || namesScript(Name))
    Into.Flags.push_back("-Wl," + Name +
                         (Value.empty() || !File.empty()
                              ? ""
                              : "=" + Files.Paths.portableText(Value)));
}

void LinkLineReader::run(ArrayRef<LinkerFlag> Flags) {
  // -L and -static apply to the whole line, wherever they stand.
  for (const LinkerFlag &Flag : Flags) {
    if (Flag.Name == "-L")
      SearchPath.push_back(joinPath(Folder, Flag.Value));
    Modes.back().IsStatic |= Flag.Name == "-static";
  }
  llvm::append_range(SearchPath, Files.SystemFolders);
  for (const LinkerFlag &Flag : Flags)
    read(Flag);
  for (const LinkerFlag &Flag : Flags)
    if (Flag.Name == "-rpath" || Flag.Name == "-R")
      appendFolders(Flag.Value, Into.RunPath);
  makePortable(Into.RunPath, Into, Files.Paths);
}

void readLinkLine(ArrayRef<std::string> Words, StringRef Folder,
                  LinkableFiles &Files, Module &Into) {
  LinkWords Sorted = sortLinkWords(Words);
  for (const std::string &Flag : Sorted.Driver)
    Into.Flags.push_back(Files.Paths.portableText(Flag));
  LinkLineReader(Folder, Files, Into).run(parseFlags(Sorted.Linker));
}

} // namespace impact
