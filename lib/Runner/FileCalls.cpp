#include "FileCalls.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"
#include <fcntl.h>

namespace fs = llvm::sys::fs;

namespace impact {

using Kind = Access::Kind;

/// Returns the \p Target of a link in /proc if it is a path, and else "".
/// Pipes, sockets and files that are gone have none.
static std::string ifPath(std::string Target) {
  return Target.starts_with('/') && !Target.ends_with(" (deleted)") ? Target
                                                                    : "";
}

std::string FileCall::descriptor(int Argument) const {
  auto Number = static_cast<int>(Arguments[Argument]);
  return ifPath(By.link(Number == AT_FDCWD ? "cwd" : "fd/" + Twine(Number)));
}

/// Resolves a path that leads through /proc to a process's folder, program or
/// open files.
static std::string followProc(const Caller &By, StringRef Path) {
  if (!Path.starts_with("/proc/") && !Path.starts_with("/dev/fd/"))
    return Path.str();
  static const llvm::Regex Link(
      "^/(dev|proc/(self|thread-self|([0-9]+)))(/task/[0-9]+)?/"
      "(cwd|root|exe|fd/[0-9]+|map_files/[^/]+)(/.*)?$");
  llvm::SmallVector<StringRef> Parts;
  if (!Link.match(Path, &Parts))
    return Path.str();
  Caller Owner = By;
  (void)Parts[3].getAsInteger(10, Owner.Thread);
  std::string Target = ifPath(Owner.link(Parts[5]));
  return Target.empty() || Parts[6].empty()
             ? Target
             : joinPath(Target, Parts[6].ltrim('/'));
}

std::string FileCall::resolve(int Folder, StringRef Spelled) const {
  if (Spelled.empty() || Spelled.starts_with("/"))
    return followProc(By, Spelled);
  std::string Base =
      Folder == WorkingFolder ? ifPath(By.link("cwd")) : descriptor(Folder);
  return Base.empty() ? "" : followProc(By, joinPath(Base, Spelled));
}

std::string FileCall::path(int Folder, int Path) const {
  std::optional<std::string> Spelled = By.text(Arguments[Path]);
  if (!Spelled && errno != EFAULT && errno != ESRCH)
    tell(Kind::Unseen, "the memory of one of its processes cannot be read");
  return resolve(Folder, Spelled.value_or(""));
}

void FileCall::tell(Kind What, StringRef Text) const {
  if (!Text.empty() || What == Kind::Thread)
    Hear({What, Text, By});
}

/// Notes the folder in which \p Path is to be made. Returns whether that folder
/// exists.
static bool canMake(const FileCall &Call, const std::string &Path) {
  std::string Folder =
      llvm::sys::path::parent_path(StringRef(Path).rtrim('/')).str();
  Call.probe(Folder);
  return fs::is_directory(Folder);
}

static bool isThere(const std::string &Path) {
  fs::file_status Status;
  return !fs::status(Path, Status, /*Follow=*/false);
}

void FileCall::open(const std::string &Path, uint64_t Flags) const {
  fs::file_status Status;
  bool Exists = !fs::status(Path, Status), Makes = Flags & O_CREAT;
  if (Path.starts_with("/dev/shm/") && (Exists || Makes) &&
      !fs::is_directory(Status) && llvm::count(Path, '/') == 3)
    return tell(Makes ? Kind::Serve : Kind::Connect, Path);
  if (Status.type() == fs::file_type::fifo_file && !(Flags & O_PATH))
    return tell(Kind::Connect, Path);
  if (Flags & (O_PATH | O_DIRECTORY) ||
      (Exists ? !fs::is_regular_file(Status) || (Makes && Flags & O_EXCL)
              : !Makes))
    return probe(Path);
  if (Makes && !canMake(*this, Path))
    return;

  uint64_t Mode = Flags & O_ACCMODE;
  if (Exists && Mode != O_RDONLY && !fs::can_write(Path))
    return probe(Path);
  if (Flags & O_TRUNC || (!Exists && !(Flags & O_APPEND)))
    return tell(Kind::Replace, Path);
  if (Mode != O_WRONLY)
    tell(Kind::Read, Path);
  if (Mode != O_RDONLY)
    tell(Flags & O_APPEND ? Kind::Append : Kind::Change, Path);
}

void FileCall::make(Kind What, const std::string &Path) const {
  if (isThere(Path))
    probe(Path);
  else if (canMake(*this, Path))
    tell(What, Path);
}

void FileCall::alter(Kind What, const std::string &Path) const {
  tell(isThere(Path) ? What : Kind::Probe, Path);
}

/// Tells of a link or a move. The bytes of \p From count as read, since they
/// can then be read under a name that the caller has made.
void FileCall::link(const std::string &From, const std::string &To,
                    bool Moves) const {
  if (!From.empty() && !isThere(From))
    return probe(From);
  if (!canMake(*this, To))
    return;
  std::error_code Code;
  if (Moves && fs::is_directory(From))
    for (fs::recursive_directory_iterator File(From, Code, false), End;
         !Code && File != End; File.increment(Code)) {
      tell(Kind::Read, File->path());
      tell(
          Kind::Replace,
          joinPath(To, StringRef(File->path()).substr(From.size()).ltrim('/')));
    }
  tell(Kind::Read, From);
  tell(Kind::Replace, To);
  if (Moves)
    tell(Kind::Replace, From);
}

void FileCall::start(const std::string &Program) const {
  if (!fs::can_execute(Program))
    return probe(Program);
  tell(Kind::Start, Program);
  // The kernel itself opens the interpreter of a script.
  constexpr size_t LongestLine = 256;
  auto Head = llvm::MemoryBuffer::getFileSlice(Program, LongestLine, 0,
                                               /*IsVolatile=*/true);
  if (StringRef Line = Head ? (*Head)->getBuffer() : "";
      Line.consume_front("#!"))
    tell(Kind::Start,
         resolve(WorkingFolder, Line.ltrim(" \t").take_until([](char C) {
           return static_cast<unsigned char>(C) <= ' ';
         })));
}

} // namespace impact
