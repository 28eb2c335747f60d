#include "clang-impact/Report/Report.h"
#include "llvm/Support/Format.h"

namespace impact {

/// As in UML, a hollow head points at a base and a dashed edge at a supplier.
void writeDot(const CouplingView &View, raw_ostream &Out) {
  const ClassGraph &Graph = View.Graph;
  Out << "digraph coupling {\n"
      << llvm::format("  label=\"COF %.4f%s\";\n", View.couplingFactor(),
                      View.Incomplete.empty() ? "" : " (incomplete)")
      << "  rankdir=BT;\n  node [shape=box];\n";
  for (ClassId Class = 0; Class < Graph.size(); ++Class) {
    // The name of a class holds no quote or backslash.
    Out << "  c" << Class << " [label=\"" << Graph[Class].Name << "\"];\n";
    for (ClassId Base : Graph.bases(Class))
      Out << "  c" << Class << " -> c" << Base << " [arrowhead=empty];\n";
    for (ClassId Supplier : Graph.suppliers(Class))
      Out << "  c" << Class << " -> c" << Supplier
          << " [style=dashed, arrowhead=vee];\n";
  }
  Out << "}\n";
}

} // namespace impact
