// .profraw and .profdata files.

#include "Formats.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/MD5.h"

namespace impact {

static std::unique_ptr<llvm::MemoryBuffer> bufferOf(StringRef Bytes) {
  return llvm::MemoryBuffer::getMemBuffer(Bytes, "",
                                          /*RequiresNullTerminator=*/false);
}

ProfileReader::ProfileReader(ArrayRef<std::string> Binaries, Collector &Into,
                             Console &Log)
    : Binaries(Binaries), Into(Into), Log(Log),
      Functions([](StringRef Name) { return Name.str(); }) {}

bool ProfileReader::isProfile(StringRef Bytes) {
  auto Buffer = bufferOf(Bytes);
  return llvm::RawInstrProfReader64::hasFormat(*Buffer) ||
         llvm::IndexedInstrProfReader::hasFormat(*Buffer);
}

Error ProfileReader::loadBinaries() {
  for (const std::string &Binary : Binaries) {
    auto Read = readBinary(Binary);
    if (!Read)
      return Read.takeError();
    if (!*Read)
      return makeError(Binary +
                       " has no coverage mapping; give --binary a program or "
                       "library that was built with -fcoverage-mapping");
    Functions.add(std::move(**Read));
  }
  for (const std::string &Name : Functions.map().Files)
    Files.push_back(Into.file(Name));
  Table.emplace(Functions.map(),
                [&](StringRef Name) { return Into.file(Name).has_value(); });
  for (auto [File, Line] : Table->executable())
    Into.addExecutable(*Files[File], Line);
  return Error::success();
}

Error ProfileReader::read(const Input &From) {
  if (Binaries.empty())
    return makeError(From.Path +
                     " is a profile, which holds no lines; name the program "
                     "and the libraries that wrote it with --binary FILE");
  if (!Table)
    if (Error Failure = loadBinaries())
      return Failure;

  auto Unreadable = [&](Error Cause) {
    return makeError("cannot read " + From.Path + " with LLVM " +
                     Twine(LLVM_VERSION_MAJOR) + ": " +
                     toString(std::move(Cause)) +
                     "; if another Clang wrote it, give the output of that "
                     "version's `llvm-cov export -format=lcov`");
  };
  auto Reader = llvm::InstrProfReader::create(bufferOf(From.Bytes));
  if (!Reader)
    return Unreadable(Reader.takeError());
  std::vector<BlockId> Entered;
  std::string Stranger;
  for (const llvm::NamedInstrProfRecord &Record : **Reader)
    if (llvm::any_of(Record.Counts, std::identity()) &&
        !Functions.evaluate({llvm::MD5Hash(Record.Name), Record.Hash},
                            Record.Counts, Entered))
      Stranger = Record.Name;
  if ((*Reader)->hasError())
    return Unreadable((*Reader)->getError());

  if (!Stranger.empty() && !std::exchange(HasWarned, true))
    Log.warn(From.Path +
             " counts functions that no binary describes, such as " +
             llvm::demangle(Stranger) +
             "; give --binary FILE for each program and library, as it was "
             "when the tests ran");
  uint32_t Test = Into.test(From.Test, From);
  for (auto [File, Line] : Table->lines(Entered))
    Into.addExecuted(Test, *Files[File], Line);
  return Error::success();
}

} // namespace impact
