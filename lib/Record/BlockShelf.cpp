#include "BlockShelf.h"
#include "clang-impact/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"
#include <unistd.h>

namespace fs = llvm::sys::fs;

namespace impact {

BlockShelf::BlockShelf(StringRef Folder) : Folder(Folder) {
  llvm::SmallString<256> Path;
  Fault = fs::createUniqueFile(joinPath(Folder, "blocks-%%%%%%"), File, Path);
  if (!Fault)
    Fault = fs::remove(Path);
}

BlockShelf::~BlockShelf() { close(File); }

uint64_t BlockShelf::put(const BlockSet &Blocks) {
  std::vector<BlockBits::Word> Words = BlockBits::of(Blocks).Words;
  size_t Size = Words.size() * sizeof(BlockBits::Word);
  if (!Fault) {
    llvm::raw_fd_ostream Out(File, /*shouldClose=*/false, /*unbuffered=*/true);
    Out.write(reinterpret_cast<const char *>(Words.data()), Size);
    Fault = Out.error();
    Out.clear_error();
  }
  Bounds.push_back(Bounds.back() + Size);
  return Bounds.size() - 2;
}

Expected<BlockBits> BlockShelf::take(uint64_t Ticket) const {
  if (Fault)
    return makeError("cannot write in " + Folder + ": " + Fault.message());
  ssize_t Size = Bounds[Ticket + 1] - Bounds[Ticket];
  BlockBits Blocks;
  Blocks.Words.resize(Size / sizeof(BlockBits::Word));
  if (pread(File, Blocks.Words.data(), Size, Bounds[Ticket]) != Size)
    return makeError("cannot read back what was written in " + Folder);
  return Blocks;
}

} // namespace impact
