// Draws the chart of the budget, at one unit to a pixel, so that its labels have
// the same size on any screen.

// Returns the ticks and the scale for times up to `total`. The scale is
// logarithmic if the first step is less than a hundredth of that.
function timeAxis(first, total, mostTicks) {
  if (first > 0 && total / first > 100) {
    const least = Math.floor(Math.log10(first));
    const span = Math.log10(total) - least;
    const stride = Math.ceil(span / mostTicks);
    return {
      ticks: Array.from({ length: Math.floor(span / stride) + 1 }, (_, at) => 10 ** (least + at * stride)),
      title: "Budget, on a logarithmic scale",
      share: (time) => Math.max(0, (Math.log10(time) - least) / span),
    };
  }
  return {
    ticks: Array.from({ length: mostTicks + 1 }, (_, at) => (total * at) / mostTicks),
    title: "Budget",
    share: (time) => time / (total || 1),
  };
}

// Draws two curves of points {time, share}, and a ring on the point `marked`.
function drawChart(width, label, { ranked, declared }, marked) {
  const [left, right, top, bottom] = [42, width - 28, 15, 220];
  const axis = timeAxis(ranked[0].time, ranked.at(-1).time, width < 480 ? 3 : 4);
  const x = (time) => left + (right - left) * Math.min(axis.share(time), 1);
  const y = (share) => bottom - (bottom - top) * share;
  const curve = (points, name) => {
    const rises = points.filter((point, at) => point.share > (points[at - 1]?.share ?? 0));
    const steps = rises.map((point) => `H ${x(point.time)} V ${y(point.share)}`);
    return svg("path", { class: name, d: `M ${left} ${bottom} ${steps.join(" ")} H ${right}` });
  };
  const tick = (atX, atY, anchor, text) =>
    svg("text", { class: "tick", x: atX, y: atY, "text-anchor": anchor }, text);
  return svg(
    "svg",
    { width, height: bottom + 42, role: "img", "aria-label": label },
    [0, 0.25, 0.5, 0.75, 1].map((share) => [
      svg("path", { class: "grid", d: `M ${left} ${y(share)} H ${right}` }),
      tick(left - 6, y(share) + 4, "end", `${100 * share}%`),
    ]),
    axis.ticks.map((time) => [
      svg("path", { class: "grid", d: `M ${x(time)} ${top} V ${bottom + 5}` }),
      tick(x(time), bottom + 19, "middle", duration(time)),
    ]),
    tick((left + right) / 2, bottom + 38, "middle", axis.title),
    curve(declared, "declared"),
    curve(ranked, "ranked"),
    svg("circle", { class: "cursor", r: 5, cx: x(marked.time), cy: y(marked.share) }),
  );
}
