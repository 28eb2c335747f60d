// Line numbers on the two sides of a change. Line 0 is the top of a file.

#ifndef CLANG_IMPACT_DIFF_LINES_H
#define CLANG_IMPACT_DIFF_LINES_H

#include "clang-impact/Diff/Change.h"

namespace impact {

/// The number of physical lines. The last one need not end in a newline.
uint32_t countLines(StringRef Text);

/// The file's part of the model's LD, in ascending old line numbers: the lines
/// that were modified or deleted, and each line after which lines were purely
/// inserted. A new file is its line 0.
std::vector<uint32_t> changedLines(const FileChange &File);

/// Returns the number that line \p NewLine had before \p Edits. A line that
/// they wrote counts as the nearest line above that they kept, or 0.
uint32_t oldLineOf(ArrayRef<Edit> Edits, uint32_t NewLine);

} // namespace impact

#endif
