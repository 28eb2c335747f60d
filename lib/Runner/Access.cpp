#include "clang-impact/Runner/Access.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <bit>
#include <filesystem>
#include <sys/uio.h>

namespace impact {

static std::string inProc(pid_t Thread, const Twine &Name) {
  return ("/proc/" + Twine(Thread) + "/" + Name).str();
}

static std::string readInProc(pid_t Thread, StringRef Name) {
  auto File = llvm::MemoryBuffer::getFileAsStream(inProc(Thread, Name));
  return File ? (*File)->getBuffer().str() : "";
}

bool Caller::read(uint64_t From, void *To, size_t Size) const {
  iovec Ours = {To, Size}, Theirs = {std::bit_cast<void *>(From), Size};
  errno = EFAULT;
  return process_vm_readv(Thread, &Ours, 1, &Theirs, 1, 0) == ssize_t(Size);
}

std::optional<std::string> Caller::text(uint64_t From) const {
  // No read crosses into a page that may not be there.
  constexpr size_t Step = 512;
  for (std::string Text;;) {
    char Part[Step];
    size_t Size = Step - (From + Text.size()) % Step;
    if (!read(From + Text.size(), Part, Size))
      return std::nullopt;
    size_t Length = strnlen(Part, Size);
    Text.append(Part, Length);
    if (Length != Size)
      return Text;
  }
}

std::string Caller::link(const Twine &Name) const {
  std::error_code Gone;
  return std::filesystem::read_symlink(inProc(Thread, Name), Gone);
}

bool Caller::isLoader() const {
  std::string Maps = readInProc(Thread, "maps");
  for (StringRef Line : llvm::split(Maps, '\n'))
    if (uint64_t Begin = 0, End = 0;
        !Line.consumeInteger(16, Begin) && Line.consume_front("-") &&
        !Line.consumeInteger(16, End) && Begin <= Address && Address < End)
      return llvm::sys::path::filename(Line).starts_with("ld-linux");
  return false;
}

std::vector<std::string> Caller::command() const {
  std::vector<std::string> Words;
  for (uint64_t At = Command, Word = 0; read(At, &Word, sizeof Word) && Word;
       At += sizeof Word)
    Words.push_back(text(Word).value_or(""));
  return Words;
}

Lineage lineageOf(pid_t Thread) {
  std::string Status = readInProc(Thread, "status");
  auto Field = [&](StringRef Name) {
    pid_t Value = 0;
    (void)StringRef(Status).split(Name).second.ltrim().consumeInteger(10,
                                                                      Value);
    return Value;
  };
  Lineage Found{Field("\nTgid:"), Field("\nPPid:")};
  // The start time is the twentieth field after the name, which may hold any
  // character.
  std::string Line = readInProc(Found.Process, "stat");
  llvm::SmallVector<StringRef, 0> Fields;
  llvm::SplitString(StringRef(Line).rsplit(')').second, Fields);
  if (Fields.size() >= 20)
    (void)Fields[19].getAsInteger(10, Found.Birth);
  return Found;
}

} // namespace impact
