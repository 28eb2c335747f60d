// Has Clang's preprocessor take the branches that another compiler takes.

#ifndef CLANG_IMPACT_LIB_INDEX_DIVERGENCE_DIALECT_H
#define CLANG_IMPACT_LIB_INDEX_DIVERGENCE_DIALECT_H

#include "../FileCache.h"
#include "clang-impact/Project/Compilation.h"

namespace impact {

/// One compiler with one set of flags. It may be used from several threads.
class Dialect {
public:
  /// The command that tells the dialect of \p Unit, and has it preprocess the
  /// file that is added to it.
  static std::vector<std::string> commandFor(const CompileCommand &Unit,
                                             const Roots &Paths);

  /// It writes its questions to the file \p Scratch.
  Dialect(std::vector<std::string> Command, std::string Scratch)
      : Command(std::move(Command)), Scratch(std::move(Scratch)) {}

  /// The project's files that the compiler reads for \p Unit, with the lines
  /// that it skips.
  Expected<std::vector<Shared<FileFacts>>> preprocess(CompileCommand Unit,
                                                      FileCache &Files);

  /// The value of a question such as `__has_builtin(x)`. One that has not been
  /// put to the compiler is noted, and has none.
  std::optional<std::string> answer(const std::string &Question);

private:
  Error introduce();
  Error askOpenQuestions();

  std::vector<std::string> Command;
  std::string Scratch;
  std::mutex Lock;
  /// Its own macros as directives; empty until it has been asked.
  std::string Macros;
  std::vector<std::string> IncludeFolders;
  std::map<std::string, std::optional<std::string>> Answers;
};

} // namespace impact

#endif
