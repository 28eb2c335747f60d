#include "Formats.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace impact {
namespace {

struct NamedFile {
  std::string Path, Test;
};

} // namespace

static constexpr StringRef Extensions[] = {".info", ".lcov",    ".dat",
                                           ".json", ".profraw", ".profdata"};

Expected<Remapping> parseRemapping(StringRef Text) {
  auto [From, To] = Text.split('=');
  if (From.empty() || To.empty())
    return makeError("--remap takes FROM=TO, such as /ci/checkout=., not '" +
                     Text + "'");
  return Remapping{From.str(), To.str()};
}

static bool hasKnownExtension(StringRef Path) {
  return llvm::is_contained(Extensions, path::extension(Path).lower());
}

/// The test of the file at \p Relative, below a folder that the user named.
static std::string testOf(StringRef Relative) {
  if (!hasKnownExtension(Relative))
    return Relative.str();
  StringRef Folder = path::parent_path(Relative);
  auto [Name, Extension] = Relative.rsplit('.');
  bool IsRaw = Extension.equals_insensitive("profraw");
  // Such a name tells nothing of the test: tools choose these names, and the
  // profile runtime those of raw files.
  bool IsNameless = IsRaw || llvm::is_contained({"coverage", "default", "lcov"},
                                                path::stem(Relative));
  if (IsNameless && !Folder.empty())
    return Folder.str();
  // Drop the suffix that %p or %m in LLVM_PROFILE_FILE has turned into.
  if (auto [Test, Process] = Name.rsplit('.');
      IsRaw && Process.find_first_not_of("0123456789-_") == StringRef::npos)
    return Test.str();
  return Name.str();
}

static Error listFolder(StringRef Folder, std::vector<NamedFile> &Files,
                        Console &Log) {
  std::vector<std::string> Found, Others;
  std::error_code Code;
  for (fs::recursive_directory_iterator It(Folder, Code), End;
       !Code && It != End; It.increment(Code)) {
    if (path::filename(It->path()).starts_with("."))
      It.no_push();
    else if (!fs::is_directory(It->path()))
      (hasKnownExtension(It->path()) ? Found : Others).push_back(It->path());
  }
  if (Code)
    return makeError("cannot read " + Folder + ": " + Code.message());
  std::string Known = llvm::join(ArrayRef(Extensions), ", ");
  if (Found.empty())
    return makeError(Folder + " holds no coverage; give a folder with files " +
                     "that end in " + Known);
  if (!Others.empty())
    Log.warn("passing over " + std::ranges::min(Others) +
             " and any other file that does not end in " + Known);
  llvm::sort(Found);
  for (StringRef Path : Found)
    Files.push_back(
        {Path.str(), testOf(Path.drop_front(Folder.size()).ltrim('/'))});
  return Error::success();
}

static Error readInput(const NamedFile &File, Collector &Into,
                       ProfileReader &Profiles) {
  if (fs::get_file_type(File.Path) == fs::file_type::character_file)
    return makeError(File.Path + " is a device; name a file of coverage");
  // Large files are mapped, so that one with every test need not fit in memory.
  auto Buffer = llvm::MemoryBuffer::getFile(File.Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false);
  if (!Buffer)
    return makeError("cannot read " + File.Path + ": " +
                     Buffer.getError().message());
  Input From{File.Path, (*Buffer)->getBuffer(), File.Test};
  if (ProfileReader::isProfile(From.Bytes))
    return Profiles.read(From);
  From.Bytes.consume_front("\xEF\xBB\xBF");
  StringRef Start = From.Bytes.ltrim();
  if (Start.empty())
    return makeError(File.Path + " is empty, as a test that crashes leaves it; "
                                 "make it again or remove it");
  return Start.starts_with("{") ? readJson(From, Into) : readLcov(From, Into);
}

Expected<ImportedCoverage>
importCoverage(const ImportRequest &Request, const Roots &Paths,
               function_ref<bool(StringRef)> IsSource, Console &Log) {
  std::vector<NamedFile> Files;
  for (const std::string &Path : Request.Inputs) {
    if (!fs::is_directory(Path))
      Files.push_back({Path, testOf(path::filename(Path))});
    else if (Error Failure = listFolder(Path, Files, Log))
      return Failure;
  }
  if (Files.empty())
    return makeError("no coverage was given; name its files or their folder");

  Collector Lines(Request.Remappings, Paths, IsSource);
  ProfileReader Profiles(Request.Binaries, Lines, Log);
  for (auto [Index, File] : llvm::enumerate(Files)) {
    if (Error Failure = readInput(File, Lines, Profiles))
      return Failure;
    Log.progress("Importing", Index + 1, Files.size());
  }
  StringRef More = Request.Inputs.size() > 1 ? " and the other inputs" : "";
  return Lines.finish(Request.Inputs.front() + More.str(), Log);
}

} // namespace impact
