#include "clang-impact/Findings/Findings.h"
#include "clang-impact/Support/Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

using llvm::formatv;

namespace impact {

std::vector<Evidence::Client> findClients(const ClassGraph &Graph) {
  constexpr size_t MostNamed = 8;
  std::vector<Evidence::Client> Clients;
  for (ClassId Class = 0; Class < Graph.size(); ++Class) {
    ClassSet Suppliers = Graph.suppliers(Class);
    if (Suppliers.empty())
      continue;
    const ClassFacts &Own = Graph[Class];
    Clients.push_back({Own.Name, Own.File, Own.Line, Suppliers.size()});
    for (ClassId Supplier : ArrayRef(Suppliers).take_front(MostNamed))
      Clients.back().Named.push_back(Graph[Supplier].Name);
  }
  return Clients;
}

static Finding untested(const Evidence::Hunk &Hunk) {
  uint32_t Lines = Hunk.Lines.Last - Hunk.Lines.First + 1;
  std::string Subject = "this change";
  if (Lines > 1)
    Subject += " of " + counted(Lines, "line");
  std::string Message = "no recorded test executes " + Subject;
  if (Hunk.Untested == Evidence::Gap::NotParsed)
    Message =
        Subject + " cannot be analysed, so no test is known to execute it";
  else if (Hunk.Untested == Evidence::Gap::NotCompiled)
    Message = "no recorded build compiles " + Subject +
              ", so no test is known to execute it";
  return {Check::UntestedChange, Hunk.File, Hunk.Lines, Message};
}

static Finding wide(const Evidence::Hunk &Hunk, size_t All, Limits Allowed) {
  Finding Found{Check::WideChange, Hunk.File, Hunk.Lines,
                formatv("this change reaches {0} of {1} ({2}%), more than "
                        "{3}%",
                        Hunk.Tests, counted(All, "test"),
                        llvm::divideCeil(100 * Hunk.Tests, All),
                        Allowed.MaxShare)};
  for (const Evidence::Test &Test : Hunk.Strongest)
    llvm::raw_string_ostream(Found.Notes.emplace_back())
        << "it bears on " << Test.Name
        << llvm::format(": impact %.3g (explicit %.3g, implicit %.3g)",
                        Test.Impact, Test.Explicit, Test.Implicit);
  return Found;
}

static Finding coupled(const Evidence::Client &Class, Limits Allowed) {
  std::string Note = "it uses " + llvm::join(Class.Named, ", ");
  if (Class.Suppliers > Class.Named.size())
    Note += formatv(" and {0} more", Class.Suppliers - Class.Named.size());
  return {Check::HighCoupling,
          Class.File,
          {Class.Line, Class.Line},
          formatv("'{0}' is a client of {1}, more than {2}", Class.Name,
                  counted(Class.Suppliers, "class", "classes"),
                  Allowed.MaxSuppliers),
          {Note}};
}

std::vector<Finding> findFindings(const Evidence &Known, Limits Allowed) {
  std::vector<Finding> Found;
  for (const Evidence::Hunk &Hunk : Known.Hunks)
    if (Hunk.Untested != Evidence::Gap::None)
      Found.push_back(untested(Hunk));
    else if (100 * Hunk.Tests > Allowed.MaxShare * Known.Tests)
      Found.push_back(wide(Hunk, Known.Tests, Allowed));
  for (const Evidence::Client &Class : Known.Clients)
    if (Class.Suppliers > Allowed.MaxSuppliers)
      Found.push_back(coupled(Class, Allowed));
  llvm::stable_sort(Found, [](const Finding &A, const Finding &B) {
    return std::tie(A.File, A.Lines.First) < std::tie(B.File, B.Lines.First);
  });
  return Found;
}

} // namespace impact
