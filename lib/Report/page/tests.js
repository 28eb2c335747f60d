// Which tests, and why? Only a page of rows is in the document at a time.

const firstRows = 20;
const moreRows = 200;
const view = { column: "#", descending: false, shown: firstRows, only: null };

const featureNames = new Map(data.features.map((feature) => [feature.name, feature]));
data.features.forEach((feature, place) => {
  Object.assign(feature, { place, tests: [], name: feature.name || "(no feature)" });
});
for (const test of data.tests) featureNames.get(test.feature ?? "")?.tests.push(test);
for (const feature of data.features) feature.selected = feature.tests.some((test) => test.selected);

const reasonWords = data.reasons.map((steps) => steps.join(" ").toLowerCase());
const impactOf = (row) => row.explicit + row.implicit;
const names = new Intl.Collator("en", { numeric: true });

function stackedBar(row, longest) {
  const words = `explicit ${rounded(row.explicit)}, implicit ${rounded(row.implicit)}`;
  const parts = ["explicit", "implicit"].map((level) =>
    html("span", { class: level, style: `width: ${(100 * row[level]) / (longest || 1)}%` }),
  );
  return [
    html("span", { class: "bar", role: "img", title: words, "aria-label": words }, parts),
    rounded(impactOf(row)),
  ];
}

function nameButton(row) {
  if (row.tests)
    return button(row.name, () => showOnly(`Tests of ${row.name}`, (test) => row.tests.includes(test)));
  const click = () => {
    choose(row === chosen ? null : row);
    byId(`test-${row.place}`)?.focus();
  };
  return html("button", { id: `test-${row.place}`, "aria-expanded": row === chosen, click }, row.name);
}

function columnsOf(rows) {
  const longest = rows.reduce((most, row) => Math.max(most, impactOf(row)), 0);
  const mustRun = (row) => (row.manual ? "\u2713 by hand" : "\u2713 yes");
  return [
    {
      title: "#",
      style: "number",
      key: (row) => row.place,
      cell: (row) => whole(row.place + 1),
      ascends: true,
    },
    {
      title: rows === data.tests ? "Test" : "Feature",
      style: "name",
      key: (row) => row.name,
      cell: nameButton,
      ascends: true,
    },
    rows === data.features
      ? {
          title: "Tests",
          style: "number",
          key: (row) => row.tests.length,
          cell: (row) => whole(row.tests.length),
        }
      : data.features.length > 0 && {
          title: "Feature",
          key: (row) => row.feature ?? "",
          cell: (row) => row.feature,
          ascends: true,
        },
    { title: "Must run", key: (row) => row.selected, cell: (row) => (row.selected ? mustRun(row) : "no") },
    { title: "Impact", key: impactOf, cell: (row) => stackedBar(row, longest) },
    { title: "Priority", style: "number", key: (row) => row.priority, cell: (row) => rounded(row.priority) },
    { title: "Time", style: "number", key: (row) => row.seconds, cell: (row) => duration(row.seconds) },
  ].filter(Boolean);
}

function headingOf(column) {
  const sorted = view.column === column.title;
  const click = () => {
    Object.assign(view, { column: column.title, descending: sorted ? !view.descending : !column.ascends });
    showTable();
    document.querySelector("th[aria-sort] button").focus();
  };
  const cell = html("th", { scope: "col", class: column.style ?? "" }, button(column.title, click));
  if (sorted) cell.setAttribute("aria-sort", view.descending ? "descending" : "ascending");
  return cell;
}

function detailsOf(test, width) {
  const most = 12;
  const chains = test.reasons.map((number) =>
    html(
      "ol",
      {},
      data.reasons[number].map((step, at) => html("li", {}, withCode(at ? step : `It ${step}`))),
    ),
  );
  const lines = changedLines.filter((line) => line.tests.has(test));
  const links = lines.slice(0, most).map((line) =>
    html(
      "li",
      {},
      button(placeOf(line), () => revealLine(line)),
    ),
  );
  const levels =
    `${test.entry && test.entry !== test.name ? `In ${test.entry}. ` : ""}Explicit ${rounded(test.explicit)} ` +
    `and implicit ${rounded(test.implicit)}, by the ${data.model} model with \u03BB = ${rounded(data.lambda)}.`;
  const why = html(
    "div",
    {},
    html("h3", {}, test.selected ? "Why it must run" : "Why it can be skipped"),
    test.selected ? chains : "Nothing that it runs, loads or reads differs from the baseline.",
    html("p", { class: "quiet" }, levels),
  );
  const where = html(
    "div",
    {},
    html(
      "h3",
      {},
      test.unrecorded
        ? "Its lines are not recorded yet"
        : `It reaches ${counted(lines.length, "changed line")}`,
    ),
    html("ul", {}, links, lines.length > most && html("li", {}, "and more, marked \u25CF in the diff")),
  );
  return html(
    "tr",
    { class: "details" },
    html("td", { colspan: width }, html("div", { class: "columns" }, why, where)),
  );
}

function matches(row, words) {
  const own = `${row.name} ${row.feature ?? ""}`.toLowerCase();
  return words.every(
    (word) => own.includes(word) || row.reasons?.some((number) => reasonWords[number].includes(word)),
  );
}

function showTable() {
  const all = byId("by-feature").checked ? data.features : data.tests;
  const only = all === data.tests && view.only;
  const words = byId("search").value.toLowerCase().split(" ").filter(Boolean);
  const skippable = !byId("only-selected").checked;
  const rows = all.filter(
    (row) => (row.selected || skippable) && (!only || only.admits(row)) && matches(row, words),
  );

  const columns = columnsOf(all);
  const { key } = columns.find((column) => column.title === view.column) ?? columns[0];
  const compare = typeof key(all[0] ?? {}) === "string" ? names.compare : (a, b) => a - b;
  rows.sort((a, b) => (view.descending ? -1 : 1) * compare(key(a), key(b)));

  const body = rows.slice(0, view.shown).flatMap((row) => {
    const cells = columns.map((column) => html("td", { class: column.style ?? "" }, column.cell(row)));
    return row === chosen
      ? [html("tr", { class: "chosen" }, cells), detailsOf(row, columns.length)]
      : html("tr", {}, cells);
  });
  byId("table").tHead.replaceChildren(html("tr", {}, columns.map(headingOf)));
  byId("table").tBodies[0].replaceChildren(...body);
  put("filter", only && [html("strong", {}, `${only.title}. `), button("Show all", () => showOnly())]);
  const noun = all === data.tests ? "test" : "feature";
  put("count", `${whole(Math.min(view.shown, rows.length))} of ${counted(rows.length, noun)} shown.`);
  byId("more").hidden = rows.length <= view.shown;
}

function showFirstRows() {
  view.shown = firstRows;
  showTable();
}

// Narrows the table to some tests; without arguments, widens it again.
function showOnly(title, admits) {
  view.only = title && { title, admits };
  byId("by-test").checked = true;
  byId("search").value = "";
  showFirstRows();
  byId("tests").scrollIntoView();
  byId("search").focus({ preventScroll: true });
}

byId("grouping").hidden = data.features.length === 0;
for (const id of ["search", "only-selected", "by-test", "by-feature"])
  byId(id).addEventListener("input", showFirstRows);
byId("more").addEventListener("click", () => {
  view.shown += moreRows;
  showTable();
});
choiceListeners.push(showTable);
showTable();
