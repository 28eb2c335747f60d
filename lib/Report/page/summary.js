// The section "What should I run?": the totals, and what selected the tests.

function card(figure, words, share, note) {
  return html(
    "div",
    { class: "card" },
    html("p", {}, html("strong", {}, figure), ` ${words}`),
    html("div", { class: "meter" }, html("div", { style: `width: ${100 * (share || 0)}%` })),
    note && html("div", { class: "quiet note" }, note),
  );
}

// Lists causes with the widest first. It returns nothing for an empty list.
function causeList(id, title, causes, describe) {
  const row = (cause) =>
    html(
      "tr",
      {},
      html("td", { class: "number" }, `${counted(cause.tests, "test")} `),
      html("td", {}, describe(cause)),
    );
  causes.sort((a, b) => b.tests - a.tests);
  return (
    causes.length > 0 &&
    html(
      "div",
      { id },
      html("h3", {}, title),
      folded(causes, 5, (some) => html("table", {}, some.map(row))),
    )
  );
}

function describeFloor(floor) {
  return [
    folded(floor.changes, 2, (some) => some.map((change) => html("div", {}, withCode(change)))),
    html(
      "div",
      { class: "quiet remedy" },
      withCode(`Floor: \`${floor.name}\`. To lift it, ${floor.remedy}.`),
    ),
  ];
}

function showSummary() {
  const [time, allTime] = [selectedTests, data.tests].map((tests) => sum(tests, (test) => test.seconds));
  const tested = judgedLines.filter(isTested).length;
  const unknown = changedLines.length - judgedLines.length;
  put(
    "shares",
    card(
      whole(selectedTests.length),
      `of ${counted(data.tests.length, "test")} must run`,
      selectedTests.length / data.tests.length,
    ),
    card(duration(time), `of ${duration(allTime)} (${percent(time, allTime)})`, time / allTime),
    judgedLines.length > 0 &&
      card(
        whole(tested),
        `of ${counted(judgedLines.length, "changed line")} tested`,
        tested / judgedLines.length,
        [describeTested(judgedLines), unknown > 0 && `${whole(unknown)} more cannot be analysed`]
          .filter(Boolean)
          .join("; "),
      ),
  );
  const text = (cause) => withCode(cause.text);
  put(
    "causes",
    causeList("edits", "Changed code", data.edits, text),
    causeList("floors", "What widened the selection", data.floors, describeFloor),
    causeList("other-causes", "Other reasons to run", data.otherCauses, text),
    selectedTests.length === 0 &&
      html("p", {}, "Nothing that a test runs, loads or reads differs from the baseline."),
  );
  put(
    "incomplete",
    data.incomplete.length > 0 && `\u26A0 These could not be analysed: ${data.incomplete.join(", ")}`,
  );
}

showSummary();
