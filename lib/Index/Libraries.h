// What the index knows of the standard library.

#ifndef CLANG_IMPACT_LIB_INDEX_LIBRARIES_H
#define CLANG_IMPACT_LIB_INDEX_LIBRARIES_H

namespace clang {
class ValueDecl;
class VarDecl;
} // namespace clang

namespace impact {

class SourceView;

/// Whether using \p D, which a library declares, neither touches anything but
/// its operands nor fails on a wrong value.
bool isHarmless(const clang::ValueDecl *D, SourceView &View);

/// Whether \p Variable is the object that <iostream> puts in each unit.
bool onlyStartsStreams(const clang::VarDecl *Variable);

} // namespace impact

#endif
