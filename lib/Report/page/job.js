// The rest of "What should I run?": the targets to build, and the time of the
// whole job.

function targetList(id, names) {
  const draw = (some) => some.map((name) => [html("code", { class: "target" }, name), " "]);
  return html("div", { id }, folded(names, 12, draw));
}

function describeBuild(build) {
  const { targets } = build;
  const checks = build.checks.filter((name) => !targets.includes(name));
  return html(
    "div",
    {},
    html("h3", {}, "Targets to build"),
    targets.length > 0 ? targetList("targets", targets) : html("p", {}, "The selected tests need none."),
    checks.length > 0 && [
      html("p", {}, "To see that the rest still compiles and links:"),
      targetList("checks", checks),
    ],
  );
}

// Returns the cells of one column of the job's table. Each time is given for
// the selected tests, and for building and running everything.
function jobColumn([build, wholeBuild]) {
  const [tests, allTests] = [selectedTests, data.tests].map((some) =>
    sum(some, (test) => (test.automated ? test.seconds : 0)),
  );
  const [ours, plain] = [build + data.job.parsing + tests, wholeBuild + allTests];
  const share = (part, all) => [duration(part), " ", html("span", { class: "quiet" }, `of ${duration(all)}`)];
  return [
    share(build, wholeBuild),
    duration(data.job.parsing),
    share(tests, allTests),
    share(ours, plain),
    ours > plain
      ? html("span", { class: "warning" }, `none: ${duration(ours - plain)} longer`)
      : `${duration(plain - ours)} (${percent(plain - ours, plain)})`,
  ];
}

function describeJob() {
  const title = html("h3", {}, "The whole job");
  if (!data.job) return html("div", {}, title, html("p", {}, "The baseline has no times for the build."));
  const columns = [data.job.fromNothing, data.job.fromBaseline].map(jobColumn);
  const headings = ["In an empty build folder", "With the baseline's objects"];
  return html(
    "div",
    {},
    title,
    html(
      "table",
      { id: "job-times" },
      html(
        "tr",
        {},
        html("td"),
        headings.map((heading) => html("th", { scope: "col" }, heading)),
      ),
      ["Build", "Analysis", "Tests", "In all", "Saving"].map((step, row) =>
        html(
          "tr",
          {},
          html("th", { scope: "row" }, step),
          columns.map((column) => html("td", {}, column[row])),
        ),
      ),
    ),
    html(
      "p",
      { class: "quiet" },
      "An estimate from recorded times, against building and running everything.",
    ),
  );
}

put("job", data.build && [describeBuild(data.build), describeJob()]);
