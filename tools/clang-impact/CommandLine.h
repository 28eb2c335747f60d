// The command line, into a command and its options.

#ifndef CLANG_IMPACT_TOOLS_COMMANDLINE_H
#define CLANG_IMPACT_TOOLS_COMMANDLINE_H

#include "clang-impact/Driver/Commands.h"

namespace impact {

struct Invocation {
  Command *Run = nullptr;
  Options Given;
};

/// Parses the command line \p Words. For --help and --version it prints, and
/// exits.
Expected<Invocation> parseCommandLine(ArrayRef<const char *> Words);

} // namespace impact

#endif
