#include "Query.h"
#include "clang-impact/Support/Files.h"
#include <cmath>

namespace impact {

static Expected<Change> readNamedChange(const Workspace &Space) {
  const Options &Given = Space.Given;
  const Roots &Paths = Space.Paths;
  if (!Given.Base.empty())
    return compareWithRevision(
        Paths.source(), Given.Base,
        [&](StringRef Path) {
          return Roots::isInSource(
              Paths.portable(joinPath(Paths.source(), Path)));
        },
        &Space.Log);
  Expected<std::string> Text = readFile(Given.Diff, /*MostMebibytes=*/256);
  if (!Text)
    return Text.takeError();
  return readDiff(Given.Diff == "-" ? "standard input" : Given.Diff, *Text,
                  Paths.source(), [&](StringRef Path) {
                    return readIfThere(joinPath(Paths.source(), Path));
                  });
}

Expected<Query> readQuery(Workspace Opened) {
  Query Result{std::move(Opened)};
  const Workspace &Space = Result.Space;
  const Options &Given = Space.Given;
  bool IsChangeNamed = !Given.Diff.empty() || !Given.Base.empty();
  if (!Given.Diff.empty() && !Given.Base.empty())
    return makeError("--diff and --base each name the change; give only one");
  if (!Given.Coverage.empty() && !IsChangeNamed)
    return makeError("--coverage needs --diff or --base, to tell the version "
                     "that the coverage is of");
  StringRef Name = Given.Model.empty() ? Space.Rules.Model : Given.Model;
  if (!Name.empty() && Name != "paper" && Name != "refined")
    return makeError("there is no model '" + Name + "'; use refined or paper");
  Result.Model = Name == "paper" ? ModelKind::Paper : ModelKind::Refined;

  std::optional<double> &Lambda = Result.Lambda;
  Lambda = Given.Lambda.empty() ? Space.Rules.Lambda : std::nullopt;
  if (!Given.Lambda.empty() && Given.Lambda != "auto" &&
      (StringRef(Given.Lambda).getAsDouble(Lambda.emplace()) ||
       !std::isfinite(*Lambda) || *Lambda < 0))
    return makeError("--lambda is '" + Given.Lambda +
                     "'; give a number that is not negative, or auto");

  if (Given.Budget)
    if (Error Failure = parseBudget(*Given.Budget).moveInto(Result.Allowance))
      return makeError("--budget: " + toString(std::move(Failure)));

  StringRef Catalog =
      Given.Catalog.empty() ? Space.Rules.Catalog : Given.Catalog;
  if (Catalog.empty() && Given.ByFeature)
    return makeError("--by feature needs a catalog that names the features; "
                     "give one with --catalog");
  if (!Catalog.empty())
    if (Error Failure =
            readCatalog(Catalog, Given.ByFeature).moveInto(Result.Known))
      return Failure;
  if (IsChangeNamed)
    if (Error Failure = readNamedChange(Space).moveInto(Result.Named))
      return Failure;
  return Result;
}

Expected<Query> readQuery(const Options &Given, Console &Log) {
  Expected<Workspace> Space = Workspace::open(Given, Log);
  if (!Space)
    return Space.takeError();
  if (Given.Coverage.empty())
    if (Error Failure = Space->pointToBaseline())
      return Failure;
  return readQuery(std::move(*Space));
}

} // namespace impact
