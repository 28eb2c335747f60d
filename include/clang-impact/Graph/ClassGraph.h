// The classes of the model, C, with derivation and client relations.

#ifndef CLANG_IMPACT_GRAPH_CLASSGRAPH_H
#define CLANG_IMPACT_GRAPH_CLASSGRAPH_H

#include "clang-impact/Index/Facts.h"
#include <optional>

namespace impact {

/// The number of a class. Classes are numbered from 0 in order of name.
using ClassId = uint32_t;
/// A set of classes, in ascending order and without repeats.
using ClassSet = std::vector<ClassId>;

/// Returns the facts of each class that is defined in scope, joined over all
/// units and sorted by name.
std::vector<ClassFacts> joinClasses(const Index &Units,
                                    function_ref<bool(StringRef)> InScope);

class ClassGraph {
public:
  /// Builds the graph of \p Classes, which must be what joinClasses() returns.
  explicit ClassGraph(std::vector<ClassFacts> Classes);
  ClassGraph(ClassGraph &&);
  ~ClassGraph();

  ClassId size() const;
  const ClassFacts &operator[](ClassId Class) const;
  /// Returns the class that \p Earlier, from another version, has become, or
  /// nothing if that cannot be told.
  std::optional<ClassId> find(const ClassFacts &Earlier) const;

  ClassSet bases(ClassId Class) const;
  /// The ancestors and the descendants of \p Class, direct or not.
  const ClassSet &descendents(ClassId Class) const;
  bool isClient(ClassId A, ClassId B) const;
  /// The classes of which \p Class is a client, and those that are its clients.
  ClassSet suppliers(ClassId Class) const;
  ClassSet clients(ClassId Class) const;
  size_t supplierCount(ClassId Class) const;

private:
  struct State;
  std::unique_ptr<State> Self;
};

} // namespace impact

#endif
