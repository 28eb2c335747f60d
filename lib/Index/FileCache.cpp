#include "FileCache.h"
#include "clang-impact/Index/Index.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace impact {

Shared<UnitInput> FileCache::input(StringRef Portable) {
  std::lock_guard Guard(Lock);
  Shared<UnitInput> &Known = Inputs[Portable];
  if (Known)
    return Known;
  UnitInput Found{Portable.str()};
  std::string Path = Paths.absolute(Portable);
  auto Text = Overlay.empty() || Roots::isOutside(Portable)
                  ? Overlay.end()
                  : Overlay.find(Paths.identify(Path));
  if (Text != Overlay.end())
    Found.Content = digestOf(Text->second);
  else if (llvm::sys::fs::exists(Path))
    Found.Content = digestFile(Path).value_or(1);
  return Known = std::make_shared<UnitInput>(std::move(Found));
}

std::string FileCache::portable(StringRef Path) {
  std::lock_guard Guard(Lock);
  std::string &Known = Portables[Path];
  if (Known.empty())
    Known = Paths.portable(Path);
  return Known;
}

std::string FileCache::identify(StringRef Path) {
  std::lock_guard Guard(Lock);
  std::string &Known = Identities[Path];
  if (Known.empty())
    Known = Paths.identify(Path);
  return Known;
}

std::string cachePath(const Roots &Paths, StringRef File, StringRef Output) {
  Digest Name = Hasher().add(File).add(Output).digest();
  return joinPath(Paths.workFolder(), "index/" + llvm::utohexstr(Name));
}

static std::string timePath(const Roots &Paths, const UnitFacts &Unit) {
  return joinPath(Paths.workFolder(),
                  "parse-times/" + llvm::sys::path::filename(
                                       cachePath(Paths, Unit.File, Unit.Output))
                                       .str());
}

void noteParseTime(const Roots &Paths, const UnitFacts &Unit,
                   std::chrono::steady_clock::time_point Start) {
  std::chrono::duration<double> Took = std::chrono::steady_clock::now() - Start;
  // A failure is harmless: without the file, the time is estimated.
  consumeError(writeFile(timePath(Paths, Unit), pack(Took.count())));
}

std::optional<double> parseTimeOf(const Roots &Paths, const UnitFacts &Unit) {
  return readPacked<double>(timePath(Paths, Unit));
}

} // namespace impact
