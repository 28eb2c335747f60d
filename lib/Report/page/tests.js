// The section "Which tests, and why?". Only the rows that are shown are in the
// document.

const firstRows = 20;
const moreRows = 200;
const narrowScreen = matchMedia("(max-width: 56rem)");
const view = {
  column: "#",
  descending: false,
  shown: firstRows,
  // What showOnly() has narrowed the table to.
  only: null,
  // A test that has a row although it lies beyond the shown ones or is filtered out.
  pinned: null,
  // The step of data.budgets that the slider is at.
  budget: null,
};

const featureNames = new Map(data.features.map((feature) => [feature.name, feature]));
data.features.forEach((feature, place) => {
  Object.assign(feature, { place, tests: [], name: feature.name || "(no feature)" });
});
for (const test of data.tests) featureNames.get(test.feature ?? "")?.tests.push(test);
for (const feature of data.features) feature.selected = feature.tests.some((test) => test.selected);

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

const buttonOf = (test) => byId(`test-${test.place}`);

function nameButton(row) {
  if (row.tests) {
    const own = new Set(row.tests);
    return button(row.name, () => showOnly(`Tests of ${row.name}`, (test) => own.has(test)));
  }
  const click = () => {
    choose(row === chosen ? null : row);
    buttonOf(row).focus();
  };
  return html("button", { id: `test-${row.place}`, "aria-expanded": row === chosen, click }, breakable(row.name));
}

const isBudgetShort = () => view.budget !== null && view.budget.admitted.size < selectedTests.length;

// Says whether a test or a feature must run. While the slider's budget leaves
// tests out, it also says whether the budget admits the test.
function verdictOf(row) {
  if (!row.selected) return "no";
  const mustRun = row.manual ? "\u2713 by hand" : "\u2713 yes";
  if (row.tests || !isBudgetShort()) return mustRun;
  return view.budget.admitted.has(row)
    ? [mustRun, html("span", { class: "admitted" }, " admitted")]
    : [mustRun, html("span", { class: "left-out" }, " left out")];
}

// Returns the columns for `rows`. A narrow screen has no room for some of them.
function columnsOf(rows) {
  const longest = rows.reduce((most, row) => Math.max(most, impactOf(row)), 0);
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
          style: "feature",
          needsRoom: true,
          key: (row) => row.feature ?? "",
          cell: (row) => row.feature,
          ascends: true,
        },
    { title: "Must run", style: "verdict", key: (row) => row.selected, cell: verdictOf },
    { title: "Impact", needsRoom: true, key: impactOf, cell: (row) => stackedBar(row, longest) },
    {
      title: "Priority",
      style: "number",
      needsRoom: true,
      key: (row) => row.priority,
      cell: (row) => rounded(row.priority),
    },
    { title: "Time", style: "number", key: (row) => row.seconds, cell: (row) => duration(row.seconds) },
  ].filter((column) => column && !(column.needsRoom && narrowScreen.matches));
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

// Returns the row that opens below a chosen test, with its reasons and its lines.
function detailsOf(test, width) {
  const most = 12;
  const chains = test.reasons.map((number) =>
    html(
      "ol",
      {},
      data.reasons[number].map((step) => html("li", {}, withCode(step))),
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
  const facts = [
    test.id !== test.name && ["Its id is ", html("code", {}, test.id), ". "],
    test.feature && `Its feature is ${test.feature}. `,
    `Its priority is ${rounded(test.priority)}, from explicit impact ${rounded(test.explicit)} and implicit `,
    `impact ${rounded(test.implicit)}, by the ${data.model} model with \u03BB = ${rounded(data.lambda)}.`,
  ];
  const why = html(
    "div",
    {},
    html("h3", {}, test.selected ? "Why it must run" : "Why it can be skipped"),
    test.selected ? chains : "Nothing that it runs, loads or reads differs from the baseline.",
    html("p", { class: "quiet" }, facts),
  );
  const where = html(
    "div",
    {},
    html(
      "h3",
      {},
      test.unrecorded && lines.length === 0
        ? "Its lines are not recorded yet"
        : `It ${lines.every(isExecuted) ? "reaches" : "may reach"} ${counted(lines.length, "changed line")}`,
    ),
    html("ul", {}, links, lines.length > most && html("li", {}, "and more, marked \u25CF in the diff")),
  );
  return html(
    "tr",
    { class: "details" },
    html("td", { colspan: width }, html("div", { class: "columns" }, why, changedLines.length > 0 && where)),
  );
}

function showTable() {
  const all = byId("by-feature").checked ? data.features : data.tests;
  const only = all === data.tests && view.only;
  const matches = rowsMatching(byId("search").value);
  const skippable = !byId("only-selected").checked;
  const rows = all.filter((row) => (row.selected || skippable) && (!only || only.admits(row)) && matches(row));

  const columns = columnsOf(all);
  const { key } = columns.find((column) => column.title === view.column) ?? columns[0];
  const compare = typeof key(all[0] ?? {}) === "string" ? names.compare : (a, b) => a - b;
  rows.sort((a, b) => (view.descending ? -1 : 1) * compare(key(a), key(b)));

  const shown = rows.slice(0, view.shown);
  if (view.pinned && !shown.includes(view.pinned)) shown.push(view.pinned);
  const body = shown.flatMap((row) => {
    const cells = columns.map((column) => html("td", { class: column.style ?? "" }, column.cell(row)));
    return row === chosen
      ? [html("tr", { class: "chosen" }, cells), detailsOf(row, columns.length)]
      : html("tr", {}, cells);
  });
  byId("table").tHead.replaceChildren(html("tr", {}, columns.map(headingOf)));
  byId("table").tBodies[0].replaceChildren(...body);
  put("filter", only && [html("strong", {}, `${only.title}. `), button("Show all", () => showOnly())]);
  put(
    "budget-note",
    all === data.tests &&
      isBudgetShort() && [
        "The marks are for ",
        html("code", {}, `--budget ${view.budget.text}`),
        ", where ",
        html("a", { href: "#budget" }, "the slider"),
        " is now.",
      ],
  );
  const noun = all === data.tests ? "test" : "feature";
  put("count", `${whole(Math.min(view.shown, rows.length))} of ${counted(rows.length, noun)} shown.`);
  byId("more").hidden = rows.length <= view.shown;
}

function showFirstRows() {
  Object.assign(view, { shown: firstRows, pinned: null });
  showTable();
}

// Chooses `test` and goes to its row, wherever it lies in the order.
function revealTest(test) {
  byId("by-test").checked = true;
  view.pinned = test;
  choose(test);
  buttonOf(test).closest("tr").scrollIntoView();
  buttonOf(test).focus({ preventScroll: true });
}

// Names the chosen test in the header. Clearing it takes the keyboard back to
// its row, and scrolls there only if the keyboard was used.
function showChoice() {
  const test = chosen;
  const clear = (event) => {
    choose(null);
    (buttonOf(test) ?? byId("search")).focus({ preventScroll: event.detail > 0 });
  };
  put("chosen", test && [html("strong", { title: test.name }, `\u25CF ${test.name} `), button("Clear", clear)]);
}

// Narrows the table to the tests that `admits` accepts. Without arguments, it
// shows all tests again.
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
  const firstNew = view.shown;
  view.shown += moreRows;
  showTable();
  document.querySelectorAll("#table td.name button")[firstNew].focus();
});
narrowScreen.addEventListener("change", showTable);
choiceListeners.push(showChoice, showTable);
showTable();
