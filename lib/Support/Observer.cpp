#include "clang-impact/Support/Observer.h"
#include "clang-impact/Support/Files.h"
#include "clang-impact/Support/Places.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <filesystem>
#include <sys/stat.h>

namespace fs = llvm::sys::fs;

namespace impact {

Digest stampOfFile(const Twine &Path) {
  struct stat Status = {};
  if (stat(Path.str().c_str(), &Status) != 0)
    return 0;
  return Hasher()
      .add(Status.st_ino)
      .add(Status.st_size)
      .add(Status.st_ctim.tv_sec)
      .add(Status.st_ctim.tv_nsec)
      .digest();
}

std::optional<Digest> Observer::digest(StringRef Path,
                                       const std::string &File) {
  auto &[Stamp, Bytes] = Read[Path];
  if (Digest Now = stampOfFile(File); std::exchange(Stamp, Now) == Now)
    return Bytes;
  // A text that the build writes may name the folders that it was made in.
  if (Roots::isInBuild(Path))
    if (auto Text =
            llvm::expectedToOptional(readFile(File, /*MostMebibytes=*/4));
        Text && !StringRef(*Text).contains('\0'))
      return Bytes = digestOf(Paths.portableText(*Text));
  return Bytes = digestFile(File);
}

Digest Observer::content(StringRef Path, FileState::Kind What) {
  std::string File = Paths.absolute(Path);
  std::error_code NoLink;
  std::string Target = std::filesystem::read_symlink(File, NoLink);
  Hasher State;
  State.add(Paths.portableText(Target));
  fs::file_status Status;
  if (fs::status(File, Status))
    return Target.empty() ? 0 : State.digest();
  State.add(static_cast<uint64_t>(Status.type()));
  if (!fs::is_regular_file(Status) || What == FileState::Kind::Existence)
    return State.digest();
  std::optional<Digest> Bytes = digest(Path, File);
  if (!Bytes && What == FileState::Kind::Bytes)
    return FileState::Unknown;
  return State.add((Status.permissions() & fs::owner_exe) != 0)
      .add(Bytes.value_or(Status.getSize()))
      .digest();
}

Digest Observer::listing(StringRef Path) const {
  std::string Folder = Paths.absolute(Path);
  if (!fs::is_directory(Folder))
    return 0;
  // The digests are summed, since the order of entries differs between file
  // systems.
  Digest Sum = digestOf("/");
  std::error_code Code;
  for (fs::directory_iterator Entry(Folder, Code), End; !Code && Entry != End;
       Entry.increment(Code)) {
    StringRef Name = llvm::sys::path::filename(Entry->path());
    std::string Child = Path == "." ? Name.str() : joinPath(Path, Name);
    if (Name != ".git" && !isToolCache(Child) &&
        Entry->path() != Paths.build() && !(IsHidden && IsHidden(Child)))
      Sum += digestOf(Name);
  }
  return Code ? FileState::Unknown : Sum;
}

static bool isNamedLikeSecret(StringRef Name) {
  static const llvm::Regex Words(
      "AUTH|CERT|COOKIE|CRED|DSN|JWT|KEY|LICEN[CS]E|NONCE|PASS|PRIVATE|SALT|"
      "SECRET|SESSION|SIGN|TOKEN|WEBHOOK|(^|_)(PAT|PIN|PW|PWD)(_|$)",
      llvm::Regex::IgnoreCase);
  return Words.match(Name);
}

bool isIdleVariable(StringRef Name) {
  static const llvm::Regex Plain(
      "^(_|BUILD_(ID|NUMBER|TAG|URL)|COLORTERM|COLUMNS|GTEST_(COLOR|OUTPUT)|"
      "HOME|HOST|HOSTNAME|JOB_(NAME|URL)|LINES|LOGNAME|NODE_NAME|NO_COLOR|"
      "OLDPWD|PWD|SHELL|SHLVL|TE?MP|TERM|(TEST_)?TMPDIR|USER|USERNAME|"
      "WORKSPACE|"
      "XDG_RUNTIME_DIR|XML_OUTPUT_FILE|(CLANG_IMPACT|LLVM_PROFILE)_.*)$");
  static const llvm::Regex OfJob(
      "^(BUILDKITE|CIRCLE|CI_(COMMIT|JOB|PIPELINE|PROJECT|RUNNER)|GITHUB|"
      "JENKINS|RUNNER)_");
  // Thousands of tests ask for the same few names, and matching is slow.
  thread_local llvm::StringMap<bool> Answers;
  auto [Known, IsNew] = Answers.try_emplace(Name);
  if (IsNew)
    Known->second =
        Plain.match(Name) || (OfJob.match(Name) && !isNamedLikeSecret(Name));
  return Known->second;
}

/// Whether \p Value is made of ordinary words and short numbers, as a setting
/// or a path is and a generated key is not.
static bool looksPlain(StringRef Value) {
  static const llvm::Regex Word("^([A-Z]?[a-z]{0,15}([A-Z][a-z]{2,15}){0,3}|"
                                "[A-Z]{0,12})[0-9]{0,5}[a-z]?$");
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Value, Words, " +,-./:;<=>_");
  return llvm::all_of(Words, [](StringRef Each) { return Word.match(Each); });
}

Digest observeVariable(StringRef Name, const Roots &Paths) {
  const char *Set = getenv(Name.str().c_str());
  if (!Set)
    return 0;
  std::string Value = Paths.portableText(Set);
  // A path is no secret, whatever words it holds.
  StringRef Folder =
      llvm::sys::path::parent_path(StringRef(Set).split(':').first);
  bool IsPath = Folder.size() > 1 && Folder[0] == '/' && fs::exists(Folder);
  if (!Value.empty() &&
      (isNamedLikeSecret(Name) ||
       (!IsPath && (isNamedLikeSecret(Value) || !looksPlain(Value)))))
    return FileState::Unknown;
  return digestOf(Value);
}

} // namespace impact
