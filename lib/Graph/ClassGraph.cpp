#include "clang-impact/Graph/ClassGraph.h"
#include "clang-impact/Support/Sorted.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/MapVector.h"
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/breadth_first_search.hpp>

namespace impact {

std::vector<ClassFacts> joinClasses(const Index &Units,
                                    function_ref<bool(StringRef)> InScope) {
  llvm::DenseSet<const ClassFacts *> Seen;
  llvm::MapVector<Digest, ClassFacts> Joined;
  for (const Shared<UnitFacts> &U : Units)
    for (const Shared<ClassFacts> &Part : U->Classes) {
      if (!Seen.insert(Part.get()).second)
        continue;
      auto [Known, New] = Joined.try_emplace(Part->Key, *Part);
      if (New)
        continue;
      ClassFacts &Class = Known->second;
      // Of a template's places, one in scope wins, and then the first.
      if (std::tuple(!InScope(Part->File), Part->File, Part->Line) <
          std::tuple(!InScope(Class.File), Class.File, Class.Line))
        std::tie(Class.File, Class.Line) = std::tie(Part->File, Part->Line);
      llvm::append_range(Class.Bases, Part->Bases);
      llvm::append_range(Class.Ancestors, Part->Ancestors);
      llvm::append_range(Class.Suppliers, Part->Suppliers);
      llvm::append_range(Class.Methods, Part->Methods);
    }

  std::vector<ClassFacts> Classes;
  for (auto &[Key, Class] : Joined) {
    if (!InScope(Class.File))
      continue;
    sortUnique(Class.Bases);
    sortUnique(Class.Ancestors);
    sortUnique(Class.Suppliers);
    sortUnique(Class.Methods);
    Classes.push_back(std::move(Class));
  }
  llvm::sort(Classes, [](const ClassFacts &A, const ClassFacts &B) {
    return std::tie(A.Name, A.File, A.Line) < std::tie(B.Name, B.File, B.Line);
  });
  return Classes;
}

using Digraph =
    boost::adjacency_list<boost::vecS, boost::vecS, boost::bidirectionalS>;

struct ClassGraph::State {
  std::vector<ClassFacts> Classes;
  llvm::DenseMap<Digest, ClassId> ByKey;
  /// The edges from a class to its ancestors, and to the classes of which it is
  /// a client.
  Digraph Derives, Uses;
  std::vector<ClassSet> Descendents;

  ClassSet idsOf(ArrayRef<Digest> Keys) const {
    ClassSet Ids;
    for (Digest Key : Keys)
      if (auto Known = ByKey.find(Key); Known != ByKey.end())
        Ids.push_back(Known->second);
    sortUnique(Ids);
    return Ids;
  }
};

ClassGraph::ClassGraph(std::vector<ClassFacts> Classes)
    : Self(std::make_unique<State>()) {
  Self->Classes = std::move(Classes);
  Self->Derives = Self->Uses = Digraph(size());
  Self->Descendents.resize(size());
  for (ClassId Class = 0; Class < size(); ++Class)
    Self->ByKey[Self->Classes[Class].Key] = Class;
  for (ClassId Class = 0; Class < size(); ++Class)
    for (ClassId Ancestor : Self->idsOf(Self->Classes[Class].Ancestors))
      boost::add_edge(Class, Ancestor, Self->Derives);

  // A template is one class, so its instantiations lend each other ancestors.
  for (ClassId Class = 0; Class < size(); ++Class) {
    std::map<size_t, boost::default_color_type> Visited;
    boost::breadth_first_visit(
        Self->Derives, Class,
        boost::color_map(boost::make_assoc_property_map(Visited)));
    for (size_t Ancestor : llvm::make_first_range(Visited))
      if (Ancestor != Class) {
        Self->Descendents[Class].push_back(Ancestor);
        Self->Descendents[Ancestor].push_back(Class);
      }
  }
  for (ClassId Class = 0; Class < size(); ++Class) {
    sortUnique(Self->Descendents[Class]);
    for (ClassId Supplier : Self->idsOf(Self->Classes[Class].Suppliers))
      if (!llvm::binary_search(descendents(Class), Supplier))
        boost::add_edge(Class, Supplier, Self->Uses);
  }
}

ClassGraph::ClassGraph(ClassGraph &&) = default;
ClassGraph::~ClassGraph() = default;

ClassId ClassGraph::size() const { return Self->Classes.size(); }

const ClassFacts &ClassGraph::operator[](ClassId Class) const {
  return Self->Classes[Class];
}

std::optional<ClassId> ClassGraph::find(const ClassFacts &Earlier) const {
  if (auto Known = Self->ByKey.find(Earlier.Key); Known != Self->ByKey.end())
    return Known->second;
  // The class may have moved to another file.
  auto [First, End] = std::equal_range(
      Self->Classes.begin(), Self->Classes.end(), Earlier,
      [](const ClassFacts &A, const ClassFacts &B) { return A.Name < B.Name; });
  if (End - First != 1)
    return std::nullopt;
  return First - Self->Classes.begin();
}

ClassSet ClassGraph::bases(ClassId Class) const {
  return Self->idsOf(Self->Classes[Class].Bases);
}

const ClassSet &ClassGraph::descendents(ClassId Class) const {
  return Self->Descendents[Class];
}

bool ClassGraph::isClient(ClassId A, ClassId B) const {
  return boost::edge(A, B, Self->Uses).second;
}

ClassSet ClassGraph::suppliers(ClassId Class) const {
  auto [First, End] = boost::adjacent_vertices(Class, Self->Uses);
  return ClassSet(First, End);
}

ClassSet ClassGraph::clients(ClassId Class) const {
  auto [First, End] = boost::inv_adjacent_vertices(Class, Self->Uses);
  return ClassSet(First, End);
}

size_t ClassGraph::supplierCount(ClassId Class) const {
  return boost::out_degree(Class, Self->Uses);
}

} // namespace impact
