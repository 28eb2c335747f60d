// The data for the page's picture of classes, and Graphviz's input for it.

#include "PageData.h"
#include "llvm/Support/Format.h"

namespace json = llvm::json;

namespace impact {

/// Returns the text for a class's box. A long name loses its outer scopes.
static std::string labelOf(const ClassFacts &Class) {
  constexpr size_t Longest = 28;
  StringRef Name = Class.Name;
  while (Name.size() > Longest && Name.contains("::"))
    Name = Name.split("::").second;
  return unicode(Name.size() > Longest
                     ? Name.take_front(Longest - 3).str() + "..."
                     : Name.str());
}

void writeBoxes(const ClassGraph &Graph, const Neighbourhood &Near,
                raw_ostream &Out) {
  // The width of a letter in the page's monospaced font and of a box's margin,
  // in inches.
  constexpr double Letter = 0.101, Margin = 0.55;
  Out << "digraph {\nrankdir=LR; nodesep=0.14; ranksep=0.7;\n"
         "node [shape=box, label=\"\", fixedsize=true, height=0.36];\n"
         "edge [arrowhead=none];\n";
  for (auto [Number, Class] : llvm::enumerate(Near.Classes))
    Out << Number
        << llvm::format(" [width=%.2f];\n",
                        Letter * labelOf(Graph[Class]).size() + Margin);
  for (const Neighbourhood::Edge &Edge : Near.Edges)
    if (Edge.IsDrawn)
      Out << Edge.From << " -> " << Edge.To << ";\n";
  Out << "}\n";
}

void writePageClasses(json::OStream &J, const PageView &View) {
  json::Array Classes, Edges;
  for (auto [Number, Id] : llvm::enumerate(View.Near.Classes)) {
    const ClassFacts &Class = View.Graph[Id];
    Classes.push_back(json::Object{{"name", unicode(Class.Name)},
                                   {"label", labelOf(Class)},
                                   {"file", unicode(Class.File)},
                                   {"changed", Number < View.Near.Changed}});
  }
  for (const auto &[From, To, Derives, IsDrawn] : View.Near.Edges)
    Edges.push_back(json::Object{
        {"from", From}, {"to", To}, {"derives", Derives}, {"drawn", IsDrawn}});
  J.attribute("graph", json::Object{{"classes", std::move(Classes)},
                                    {"edges", std::move(Edges)},
                                    {"all", View.Graph.size()},
                                    {"leftOut", View.Near.LeftOut},
                                    {"layout", unicode(View.Layout)}});
}

} // namespace impact
