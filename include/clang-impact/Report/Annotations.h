// Findings in the forms that editors and code hosts take.

#ifndef CLANG_IMPACT_REPORT_ANNOTATIONS_H
#define CLANG_IMPACT_REPORT_ANNOTATIONS_H

#include "clang-impact/Findings/Findings.h"
#include "clang-impact/Report/Report.h"

namespace impact {

struct Annotation {
  Finding Found;
  uint32_t Column = 1;
  /// The file's path from the top of the repository, which is how code hosts
  /// name files.
  std::string HostedPath;
};

/// Writes the findings as a compiler would, with \p Root before each path.
void writeDiagnostics(ArrayRef<Annotation> All, StringRef Root,
                      raw_ostream &Out);
void writeSarif(ArrayRef<Annotation> All, raw_ostream &Out);
void writeGitHub(ArrayRef<Annotation> All, raw_ostream &Out);
void writeGitLab(ArrayRef<Annotation> All, raw_ostream &Out);
/// Writes a summary of the selection and the first few findings. \p Selected is
/// null if there is no baseline.
void writeMarkdown(ArrayRef<Annotation> All, const RankingView *Selected,
                   raw_ostream &Out);

} // namespace impact

#endif
