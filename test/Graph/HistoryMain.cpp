#include "History.h"
#include "llvm/Support/raw_ostream.h"

int main(int Count, char **Words) {
  std::vector<std::string> Arguments(Words + 1, Words + Count);
  return impact::checkHistory(Arguments, llvm::outs());
}
