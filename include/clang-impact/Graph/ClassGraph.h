// The classes of the model, C, with derivation and client relations.

#ifndef CLANG_IMPACT_GRAPH_CLASSGRAPH_H
#define CLANG_IMPACT_GRAPH_CLASSGRAPH_H

#include "clang-impact/Index/Facts.h"
#include <optional>

namespace impact {

/// Classes are numbered from 0 in order of name.
using ClassId = uint32_t;
/// Ascending, without repeats.
using ClassSet = std::vector<ClassId>;

/// The facts of each class that is defined in scope, joined over all units and
/// sorted by name.
std::vector<ClassFacts> joinClasses(const Index &Units,
                                    function_ref<bool(StringRef)> InScope);

class ClassGraph {
public:
  /// \p Classes is what joinClasses() gives.
  explicit ClassGraph(std::vector<ClassFacts> Classes);
  ClassGraph(ClassGraph &&);
  ~ClassGraph();

  ClassId size() const;
  const ClassFacts &operator[](ClassId Class) const;
  /// The class that \p Earlier, from another version, has become.
  std::optional<ClassId> find(const ClassFacts &Earlier) const;

  ClassSet bases(ClassId Class) const;
  /// Its ancestors and its descendants, direct or not.
  const ClassSet &descendents(ClassId Class) const;
  bool isClient(ClassId A, ClassId B) const;
  /// The classes of which it is a client, and those that are its clients.
  ClassSet suppliers(ClassId Class) const;
  ClassSet clients(ClassId Class) const;
  size_t supplierCount(ClassId Class) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace impact

#endif
