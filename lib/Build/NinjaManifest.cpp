#include "NinjaManifest.h"
#include "clang-impact/Support/Files.h"
#include "llvm/ADT/StringExtras.h"

namespace impact {

/// Takes text off \p Rest up to one of \p Stops, and resolves its escapes. The
/// only variable that is used here is CMake's for the build folder, which is
/// implied.
static std::string takeText(StringRef &Rest, StringRef Stops) {
  std::string Text;
  while (!Rest.empty() && !Stops.contains(Rest[0])) {
    if (Rest.consume_front("${cmake_ninja_workdir}"))
      continue;
    if (Rest.size() > 1)
      Rest.consume_front("$");
    Text += Rest[0];
    Rest = Rest.drop_front();
  }
  return Text;
}

static NinjaEdge readEdge(StringRef Text) {
  NinjaEdge New;
  while (!(Text = Text.ltrim("| ")).empty() && !Text.consume_front(": "))
    New.Outputs.push_back(takeText(Text = Text.ltrim(':'), " :"));
  New.Rule = takeText(Text, " ");
  for (bool IsExplicit = true; !(Text = Text.ltrim(' ')).empty();) {
    if (Text.consume_front("|")) {
      IsExplicit = false;
      continue;
    }
    New.Inputs.push_back(takeText(Text, " "));
    New.Explicit += IsExplicit;
  }
  return New;
}

static void readInto(std::deque<NinjaEdge> &Edges, const Roots &Paths,
                     StringRef File) {
  std::string Text = readIfThere(joinPath(Paths.build(), File)).value_or("");
  for (StringRef Line : llvm::split(Text, '\n')) {
    auto [Name, Value] = Line.ltrim(' ').split(" = ");
    if (Line.consume_front("include "))
      readInto(Edges, Paths, takeText(Line, ""));
    else if (Line.consume_front("build "))
      Edges.push_back(readEdge(Line));
    else if (!Edges.empty() && Line.starts_with(" ") &&
             llvm::is_contained(
                 {"COMMAND", "LINK_ARGS", "POST_BUILD", "PRE_LINK"}, Name))
      Edges.back().Variables[Name] = takeText(Value, "");
  }
}

std::deque<NinjaEdge> readNinjaManifest(const Roots &Paths, StringRef File) {
  std::deque<NinjaEdge> Edges;
  readInto(Edges, Paths, File);
  return Edges;
}

} // namespace impact
