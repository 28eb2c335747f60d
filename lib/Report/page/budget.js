// What does a budget buy?

// After each test of `order`: the time and the cost so far, and the changed
// lines that have been reached.
function curveOf(order) {
  const weights = new Map();
  for (const line of changedLines) weights.set(line.tests, (weights.get(line.tests) ?? 0) + 1);
  const gains = new Array(order.length).fill(0);
  for (const [tests, lines] of weights)
    if (tests.size) gains[order.findIndex((test) => tests.has(test))] += lines;
  let [time, cost, reached] = [0, 0, 0];
  return order.map((test, at) => ({
    time: (time += test.seconds),
    cost: (cost += test.cost),
    reached: (reached += gains[at]),
  }));
}

// Most is often reached within a hundredth of the suite, hence the logarithm.
function timeAxis(first, total) {
  if (first > 0 && total / first > 100) {
    const least = Math.floor(Math.log10(first));
    const span = Math.log10(total) - least;
    const ticks = Array.from({ length: Math.floor(span) + 1 }, (_, step) => 10 ** (least + step));
    return {
      ticks,
      title: "Test time, on a logarithmic scale",
      share: (time) => Math.max(0, (Math.log10(time) - least) / span),
    };
  }
  const ticks = [0, 1, 2, 3, 4].map((step) => (total * step) / 4);
  return { ticks, title: "Test time", share: (time) => time / (total || 1) };
}

function showBudget() {
  if (changedLines.every(isGap)) {
    put("curve", html("p", {}, "No test reaches a changed line, so there is no curve."));
    return;
  }
  const ranked = curveOf(data.tests);
  const declared = curveOf([...data.tests].sort((a, b) => a.declared - b.declared));
  const axis = timeAxis(ranked[0].time, ranked.at(-1).time);
  const x = (time) => 50 + 780 * axis.share(time);
  const y = (lines) => 220 - (205 * lines) / changedLines.length;
  const path = (curve, name) => {
    const rises = curve.filter((point, at) => point.reached > (curve[at - 1]?.reached ?? 0));
    const steps = rises.map((point) => `H ${x(point.time)} V ${y(point.reached)}`);
    return svg("path", { class: name, d: `M 50 220 ${steps.join(" ")} H 830` });
  };
  const label = (left, top, anchor, text) =>
    svg("text", { class: "tick", x: left, y: top, "text-anchor": anchor }, text);
  const cursor = svg("circle", { class: "cursor", r: 5 });
  const chart = svg(
    "svg",
    { viewBox: "0 0 870 262", role: "img", "aria-label": "Changed lines reached against test time" },
    [0, 25, 50, 75, 100].map((share) => {
      const top = y((changedLines.length * share) / 100);
      return [svg("path", { class: "grid", d: `M 50 ${top} H 830` }), label(44, top + 4, "end", `${share}%`)];
    }),
    axis.ticks.map((time) => [
      svg("path", { class: "grid", d: `M ${x(time)} 15 V 225` }),
      label(x(time), 239, "middle", duration(time)),
    ]),
    label(440, 258, "middle", axis.title),
    path(declared, "declared"),
    path(ranked, "ranked"),
    cursor,
  );

  const enough = ranked.findIndex((point) => point.reached === ranked.at(-1).reached) + 1;
  const most = Math.max(enough, data.tests.findLastIndex((test) => test.selected) + 1);
  const slider = html("input", { id: "spend", type: "range", min: 1, max: most, value: enough });
  const answer = html("output", { for: "spend", style: "display: block" });
  const update = () => {
    const count = +slider.value;
    const { time, cost, reached } = ranked[count - 1];
    const left = data.tests.slice(count).filter((test) => test.selected).length;
    fill(cursor, { cx: x(time), cy: y(reached) }, []);
    answer.replaceChildren(
      html("code", {}, `--budget ${cost < 1 ? `${Math.ceil(cost * 1e4) / 10}ms` : `${Math.ceil(cost)}s`}`),
      ` admits the first ${count > 1 ? counted(count, "test") : "test"}: ${duration(time)}, for ${percent(reached, changedLines.length)} of the changed lines. `,
      left
        ? `That leaves out ${counted(left, "test")} that must run, so a failure may be missed.`
        : "That is all that must run.",
    );
  };
  slider.addEventListener("input", update);
  update();
  put(
    "curve",
    html(
      "p",
      {},
      "The share of the changed lines that tests have reached: in this order (solid), and in the order in which they are declared (dashed).",
    ),
    chart,
    html("p", {}, html("label", {}, "Tests to run ", slider), answer),
  );
}

showBudget();
