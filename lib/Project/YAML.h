// A YAML file as a tree that knows its lines.

#ifndef CLANG_IMPACT_LIB_PROJECT_YAML_H
#define CLANG_IMPACT_LIB_PROJECT_YAML_H

#include "clang-impact/Support/LLVM.h"
#include <string>
#include <vector>

namespace impact {

struct YAMLNode {
  enum class Kind : uint8_t { Null, Scalar, List, Map };

  Kind What = Kind::Null;
  /// For a value in a map, the line of its key.
  unsigned Line = 1;
  /// Set for a value in a map.
  std::string Key;
  std::string Text;
  std::vector<YAMLNode> Children;
};

/// An error names \p Path and the line.
Expected<YAMLNode> parseYAML(StringRef Path, StringRef Text);

} // namespace impact

#endif
