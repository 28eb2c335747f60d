// Writes and reads the findings file.

#include "clang-impact/Findings/Findings.h"
#include "clang-impact/Support/Encoding.h"
#include "llvm/Support/FileSystem.h"
#include <filesystem>

namespace impact {

/// Raise the number whenever the fields of Evidence change.
static const std::string Format = "findings 2";

static std::filesystem::path folderOf(StringRef File) {
  std::error_code Ignored;
  return weakly_canonical(std::filesystem::absolute(File.str(), Ignored),
                          Ignored)
      .parent_path();
}

Error writeEvidence(Evidence Known, StringRef Path) {
  Known.Root =
      std::filesystem::path(Known.Root).lexically_relative(folderOf(Path));
  return writeFile(Path, pack(Format, Known));
}

Expected<Evidence> readEvidence(StringRef Path) {
  Expected<std::string> Packed = readFile(Path);
  if (!Packed)
    return Packed.takeError();
  std::string Found;
  Evidence Known;
  if (errorToBool(unpack(*Packed, Found, Known)) || Found != Format)
    return makeError(Path + " is damaged, or is not a findings file of this "
                            "release");
  Known.Root = (folderOf(Path) / Known.Root).lexically_normal();
  return Known;
}

} // namespace impact
