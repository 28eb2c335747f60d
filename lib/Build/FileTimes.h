// Gives files their times back if they end up with the content that they had.

#ifndef CLANG_IMPACT_LIB_BUILD_FILETIMES_H
#define CLANG_IMPACT_LIB_BUILD_FILETIMES_H

#include "clang-impact/Support/Files.h"
#include <filesystem>
#include <map>

namespace impact {

class FileTimes {
public:
  FileTimes() = default;
  FileTimes(const FileTimes &) = delete;
  ~FileTimes() { restore(); }

  /// Removes a file that is about to be made again.
  void remove(const std::string &File) {
    note(File);
    std::filesystem::remove(File, Ignored);
  }

  /// Makes a file look older than any other.
  void backdate(const std::string &File) {
    note(File);
    std::filesystem::last_write_time(File, LongAgo, Ignored);
    Known[File].OnlyIfUnwritten = true;
  }

  void restore() {
    for (const auto &[File, Was] : std::exchange(Known, {}))
      if (Was.OnlyIfUnwritten
              ? std::filesystem::last_write_time(File, Ignored) == LongAgo
              : Was.Content && digestFile(File) == Was.Content)
        std::filesystem::last_write_time(File, Was.Time, Ignored);
  }

private:
  struct State {
    std::filesystem::file_time_type Time;
    std::optional<Digest> Content;
    bool OnlyIfUnwritten = false;
  };

  void note(const std::string &File) {
    // The time of a link is that of a file which need not be ours.
    bool IsLink = std::filesystem::is_symlink(File, Ignored);
    Known.try_emplace(File, std::filesystem::last_write_time(File, Ignored),
                      IsLink ? std::nullopt : digestFile(File));
  }

  const std::filesystem::file_time_type LongAgo =
      std::chrono::file_clock::from_sys(
          std::chrono::sys_seconds(std::chrono::seconds(1)));
  std::map<std::string, State> Known;
  std::error_code Ignored;
};

} // namespace impact

#endif
