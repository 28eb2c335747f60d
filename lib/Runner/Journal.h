// The finished tests of a recording that has not been saved yet.

#ifndef CLANG_IMPACT_LIB_RUNNER_JOURNAL_H
#define CLANG_IMPACT_LIB_RUNNER_JOURNAL_H

#include "clang-impact/Runner/Suite.h"
#include "llvm/Support/raw_ostream.h"

namespace impact {

struct JournalItem {
  TestResult Result;
  /// What was known by then about the test's entry.
  bool Whole = false, Serial = false;
};

class Journal {
public:
  Journal(const Roots &Paths, CounterDecoder &Decoder)
      : Paths(Paths), Decoder(Decoder) {}

  /// Opens the journal for appending. Returns the earlier items that still
  /// hold, oldest first, and gives the decoder the binaries that their blocks
  /// are numbered by. \p Take hears of each as soon as it is read.
  Expected<std::vector<JournalItem>>
  open(function_ref<void(TestResult &)> Take);
  Error add(const JournalItem &Item);

private:
  const Roots &Paths;
  CounterDecoder &Decoder;
  std::unique_ptr<llvm::raw_fd_ostream> File;
  /// The binaries and the blocks as of the last record. Each record holds only
  /// the difference to those before it.
  size_t BinaryCount = 0;
  BlockSet LastBlocks;
};

} // namespace impact

#endif
