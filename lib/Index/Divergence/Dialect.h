// Has Clang's preprocessor take the branches that another compiler takes.

#ifndef CLANG_IMPACT_LIB_INDEX_DIVERGENCE_DIALECT_H
#define CLANG_IMPACT_LIB_INDEX_DIVERGENCE_DIALECT_H

#include "../FileCache.h"
#include "clang-impact/Project/Compilation.h"

namespace impact {

/// One compiler with one set of flags. The class may be used from several
/// threads.
class Dialect {
public:
  /// Returns the command with which the compiler of \p Unit preprocesses a
  /// file, whose name must be appended. Units with the same command have the
  /// same dialect.
  static std::vector<std::string> commandFor(const CompileCommand &Unit,
                                             const Roots &Paths);

  /// Makes the dialect of \p Command. Questions to that compiler are written to
  /// the file \p Scratch.
  Dialect(std::vector<std::string> Command, std::string Scratch)
      : Command(std::move(Command)), Scratch(std::move(Scratch)) {}

  /// Returns the project's files that the compiler reads for \p Unit, with the
  /// lines that it skips.
  Expected<std::vector<Shared<FileFacts>>> preprocess(CompileCommand Unit,
                                                      FileCache &Files);

  /// Returns the compiler's answer to a question such as `__has_builtin(x)`. A
  /// question that has not been put to it yet is noted, and gets no answer.
  std::optional<std::string> answer(const std::string &Question);

private:
  Error introduce();
  Error askOpenQuestions();

  std::vector<std::string> Command;
  std::string Scratch;
  std::mutex Lock;
  /// The compiler's own macros as directives; empty until it has been asked.
  std::string Macros;
  std::vector<std::string> IncludeFolders;
  std::map<std::string, std::optional<std::string>> Answers;
};

} // namespace impact

#endif
