// What the index knows of the standard library.

#ifndef CLANG_IMPACT_LIB_INDEX_LIBRARIES_H
#define CLANG_IMPACT_LIB_INDEX_LIBRARIES_H

#include "clang-impact/Index/Facts.h"

namespace clang {
class ValueDecl;
class VarDecl;
} // namespace clang

namespace impact {

class SourceView;

/// Whether using \p D, which a library declares, touches nothing but its
/// operands. It may still fail, as a vector of too many elements does.
bool isHarmless(const clang::ValueDecl *D, SourceView &View);

/// Whether building or destroying the global \p Variable can fail.
Hazard hazardOf(const clang::VarDecl *Variable);

/// Whether \p Variable is the object that <iostream> puts in each unit.
bool onlyStartsStreams(const clang::VarDecl *Variable);

} // namespace impact

#endif
