// The section "What does a budget buy?". The data has each position of the
// slider with the tests that it admits, so nothing here decides what fits.

// Each set of tests that some changed lines share, with the number of those lines.
// A set in which no test must run is left out.
const lineGroups = [];
{
  const lines = new Map();
  for (const line of judgedLines) lines.set(line.tests, (lines.get(line.tests) ?? 0) + 1);
  for (const [tests, count] of lines)
    if (selectedTests.some((test) => tests.has(test))) lineGroups.push({ tests, count });
}

const linesReachedBy = (admitted) =>
  sum(lineGroups, ({ tests, count }) => (tests.overlaps(admitted) ? count : 0));

// Returns the chart's two curves. They count changed lines, or the tests that
// must run if none of those reaches a line, as after a change of flags.
function budgetCurves() {
  const byLines = lineGroups.length > 0;
  const all = byLines ? judgedLines.length : selectedTests.length;
  const order = [...selectedTests].sort((a, b) => a.declared - b.declared);
  const gains = order.map(() => (byLines ? 0 : 1));
  for (const { tests, count } of lineGroups) gains[order.findIndex((test) => tests.has(test))] += count;
  let [time, reached] = [0, 0];
  return {
    ranked: data.budgets.map(({ spent, admitted }) => ({
      time: spent,
      share: (byLines ? linesReachedBy(admitted) : admitted.size) / all,
    })),
    declared: order.map((test, at) => ({ time: (time += test.cost), share: (reached += gains[at]) / all })),
  };
}

function describeBudget({ text, spent, admitted }) {
  const left = selectedTests.length - admitted.size;
  return [
    html("code", {}, `--budget ${text}`),
    ` admits ${whole(admitted.size)} of the ${counted(selectedTests.length, "test")} that must run: ${duration(spent)}`,
    lineGroups.length > 0 &&
      `, for ${percent(linesReachedBy(admitted), judgedLines.length)} of the changed lines`,
    left > 0 ? `. It leaves out ${counted(left, "test")}, so a failure may be missed.` : ".",
  ];
}

// Lists the first few admitted or left-out tests, with a way to all of them.
function budgetList(id, title, mark, belongs) {
  const most = 8;
  const tests = selectedTests.filter(belongs);
  const item = (test) =>
    html(
      "li",
      {},
      `${mark} `,
      button(breakable(test.name), () => revealTest(test)),
    );
  const inTable = () => showOnly(`${title} by the budget`, (test) => test.selected && belongs(test));
  return html(
    "div",
    { id },
    html("h3", {}, title),
    tests.length > 0
      ? html("ul", {}, tests.slice(0, most).map(item))
      : html("p", { class: "quiet" }, "None."),
    tests.length > most && button(`Show all ${whole(tests.length)} in the table`, inTable),
  );
}

function showBudget() {
  if (data.budgets.length === 0) {
    put("curve", html("p", {}, "No test must run, so there is nothing to spend a budget on."));
    return;
  }
  const curves = budgetCurves();
  const measure =
    lineGroups.length > 0
      ? "The share of the changed lines that a budget reaches"
      : "The share of the tests that must run that a budget admits";
  const most = data.budgets.length;
  const slider = html("input", { id: "spend", type: "range", min: 1, max: most, value: most });
  const answer = html("output", { for: "spend" });
  const chart = html("div", { id: "chart" });
  const lists = html("div", { id: "admission", class: "columns" });
  put(
    "curve",
    html("p", {}, `${measure}: in this order (solid), and in the order in which tests are declared (dashed).`),
    chart,
    html("p", {}, html("label", {}, "Budget ", slider), answer),
    selectedTests.some((test) => test.cost > test.seconds) &&
      html("p", { class: "quiet" }, "A budget pays for each test's maintenance as well as its run."),
    lists,
  );

  const draw = () =>
    replace(chart, drawChart(chart.clientWidth, measure, curves, curves.ranked[slider.value - 1]));
  const update = () => {
    const step = data.budgets[slider.value - 1];
    const isAdmitted = (test) => view.budget.admitted.has(test);
    view.budget = step;
    slider.setAttribute("aria-valuetext", `${step.text}, ${counted(step.admitted.size, "test")}`);
    replace(answer, describeBudget(step));
    replace(
      lists,
      budgetList("admitted", "Admitted", "\u2713", isAdmitted),
      budgetList("left-out", "Left out", "\u2717", (test) => !isAdmitted(test)),
    );
    draw();
    keepStill(slider, showTable);
  };
  slider.addEventListener("input", update);
  window.addEventListener("resize", draw);
  update();
}

showBudget();
