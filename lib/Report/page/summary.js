// What should I run?

function card(figure, words, share) {
  return html(
    "div",
    { class: "card" },
    html("p", {}, html("strong", {}, figure), ` ${words}`),
    html("div", { class: "meter" }, html("div", { style: `width: ${100 * (share || 0)}%` })),
  );
}

function causeList(title, causes, otherwise) {
  const most = 5;
  const table = (some) =>
    html(
      "table",
      {},
      some.map((cause) =>
        html(
          "tr",
          {},
          html("td", { class: "number" }, counted(cause.tests, "test")),
          html("td", {}, withCode(cause.text)),
        ),
      ),
    );
  causes.sort((a, b) => b.tests - a.tests);
  const rest = html("details", {}, html("summary", {}, `${whole(causes.length - most)} more`));
  rest.addEventListener("toggle", () => rest.append(table(causes.slice(most))), { once: true });
  return html(
    "div",
    {},
    html("h3", {}, title),
    causes.length ? table(causes.slice(0, most)) : html("p", { class: "quiet" }, otherwise),
    causes.length > most && rest,
  );
}

function showSummary() {
  const selected = data.tests.filter((test) => test.selected);
  const [time, allTime] = [selected, data.tests].map((tests) => sum(tests, (test) => test.seconds));
  const reached = changedLines.filter((line) => !isGap(line)).length;
  put(
    "shares",
    card(
      whole(selected.length),
      `of ${counted(data.tests.length, "test")} must run`,
      selected.length / data.tests.length,
    ),
    card(duration(time), `of ${duration(allTime)} (${percent(time, allTime)})`, time / allTime),
    changedLines.length > 0 &&
      card(
        whole(reached),
        `of ${counted(changedLines.length, "changed line")} tested`,
        reached / changedLines.length,
      ),
  );
  put(
    "causes",
    causeList(
      "Changed code",
      data.causes.filter((cause) => !cause.broad),
      "No edit reaches a test.",
    ),
    causeList(
      "What widened the selection",
      data.causes.filter((cause) => cause.broad),
      "Nothing.",
    ),
    data.incomplete.length > 0 &&
      html("p", { class: "warning" }, `\u26A0 These could not be analysed: ${data.incomplete.join(", ")}`),
  );
}

showSummary();
