// Helpers for the unit tests of every part.

#ifndef CLANG_IMPACT_TEST_TESTING_H
#define CLANG_IMPACT_TEST_TESTING_H

#include "clang-impact/Support/Console.h"
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <mutex>
#include <stdexcept>
#include <string>
#include <vector>

namespace impact {

/// An error ends the test with its message.
inline void must(Error Failure) {
  if (Failure)
    throw std::runtime_error(toString(std::move(Failure)));
}

template <class T> T must(Expected<T> Result) {
  must(Result.takeError());
  return std::move(*Result);
}

/// The message of an error; empty if there is none.
inline std::string messageOf(Error Failure) {
  return toString(std::move(Failure));
}

template <class T> std::string messageOf(Expected<T> Result) {
  return messageOf(Result.takeError());
}

/// A temporary folder, removed with the object.
class ScratchFolder {
public:
  ScratchFolder();
  ScratchFolder(const ScratchFolder &) = delete;
  ~ScratchFolder();

  const std::string &path() const { return Path; }
  std::string path(StringRef Name) const;
  /// Writes a file, with its folders, and returns its absolute path.
  std::string write(StringRef Name, StringRef Text) const;

private:
  std::string Path;
};

class RecordingConsole : public Console {
public:
  void warn(const Twine &Message) override;

  std::vector<std::string> Warnings;

private:
  std::mutex Lock;
};

/// The path of a program of the LLVM that we are built with, such as "clang++".
std::string llvmTool(StringRef Name);

/// Runs a program that must succeed, and returns its standard output.
std::string mustRun(const std::vector<std::string> &Command);

} // namespace impact

#endif
