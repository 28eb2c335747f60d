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
  /// The node's line. For a value in a map, that is the line of its key.
  unsigned Line = 1;
  /// The key, if the node is a value in a map.
  std::string Key;
  std::string Text;
  std::vector<YAMLNode> Children;
};

/// Parses \p Text into a tree. An error names \p Path and the line.
Expected<YAMLNode> parseYAML(StringRef Path, StringRef Text);

} // namespace impact

#endif
