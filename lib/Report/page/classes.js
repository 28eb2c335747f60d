// The section "How far does it spread?". Graphviz has placed the boxes and routed the edges.

const { classes, edges } = data.graph;
const isLit = (number) => Boolean(chosen?.classes.includes(number));

function arrowhead(id, path) {
  const size = { viewBox: "0 0 12 12", refX: 11, refY: 6, markerWidth: 12, markerHeight: 12 };
  return svg(
    "marker",
    { id, ...size, markerUnits: "userSpaceOnUse", orient: "auto" },
    svg("path", { d: path }),
  );
}

// Draws the output of `dot -Tplain`, which is in inches and has y going up.
function drawClasses() {
  const rows = data.graph.layout
    .replaceAll("\\\n", "")
    .split("\n")
    .map((row) => row.split(" "));
  const points = (inches) => 72 * inches;
  const [width, height] = rows[0].slice(2).map(points);
  const parts = [];
  for (const [kind, ...words] of rows) {
    if (kind === "node") {
      const own = classes[words[0]];
      const [x, y, wide, high] = words.slice(1, 5).map(points);
      const marks = `${own.changed ? "\u0394" : ""}${isLit(+words[0]) ? "\u25CF" : ""}`;
      parts.push(
        svg(
          "g",
          { class: `class ${own.changed ? "changed" : ""} ${isLit(+words[0]) ? "lit" : ""}` },
          svg("title", {}, `${own.name} (${own.file})`),
          svg("rect", { x: x - wide / 2, y: height - y - high / 2, width: wide, height: high, rx: 4 }),
          svg("text", { x, y: height - y }, `${marks} ${own.label}`),
        ),
      );
    } else if (kind === "edge") {
      const { derives } = edges.find((edge) => edge.from === +words[0] && edge.to === +words[1]);
      const path = words
        .slice(3, 3 + 2 * words[2])
        .map((word, at) => (at % 2 ? height - points(word) : points(word)));
      const d = `M ${path.slice(0, 2).join(" ")} C ${path.slice(2).join(" ")}`;
      parts.push(svg("path", { class: `edge ${derives ? "derives" : "client"}`, d }));
    }
  }
  // The picture shrinks a little to fit the screen, and scrolls beyond that.
  const style = `width: 100%; min-width: ${0.92 * (width + 8)}px; max-width: ${1.15 * (width + 8)}px`;
  return svg(
    "svg",
    {
      viewBox: `-4 -4 ${width + 8} ${height + 8}`,
      style,
      role: "img",
      "aria-label": "The classes around the change",
    },
    svg("defs", {}, arrowhead("derives", "M1 1L11 6L1 11Z"), arrowhead("client", "M3 2L11 6L3 10")),
    parts,
  );
}

function describeClass(own, number) {
  const targets = (verb, derives) => {
    const some = edges.filter((edge) => edge.from === number && edge.derives === derives);
    return some.length > 0 && `${verb} ${some.map((edge) => classes[edge.to].name).join(", ")}`;
  };
  const facts = [
    own.changed && "changed",
    isLit(number) && `run by ${chosen.name}`,
    targets("derives from", true),
    targets("uses", false),
  ];
  return html(
    "li",
    {},
    html("code", {}, own.name),
    facts.filter(Boolean).map((fact) => `; ${fact}`),
  );
}

function showClasses() {
  const { all, leftOut, layout } = data.graph;
  if (classes.length === 0) {
    put("spread", all ? "The change is in no class." : "The code under test has no classes.");
    byId("picture").hidden = byId("class-list").hidden = true;
    return;
  }
  const undrawn = layout ? edges.filter((edge) => !edge.drawn).length : 0;
  put(
    "spread",
    `${whole(classes.length)} of ${counted(all, "class", "classes")}, around the change. `,
    leftOut > 0 && `There is no room for ${whole(leftOut)} more that ${leftOut === 1 ? "is" : "are"} as near. `,
    classes.length < all && "Edges to the other classes are not shown. ",
    undrawn > 0 &&
      `The picture leaves out ${counted(undrawn, "edge")} from one unchanged class to another; the list has them all. `,
    html(
      "span",
      { class: "quiet" },
      layout
        ? "\u0394 changed; \u25CF run by the chosen test. A solid edge with a hollow head points at a base, " +
            "and a dashed one from a client to its supplier."
        : "Graphviz was not there to draw them.",
    ),
  );
  byId("picture").hidden = !layout;
  put("picture", layout && drawClasses());
  byId("class-list").lastChild.replaceChildren(...classes.map(describeClass));
  byId("class-list").open ||= !layout;
}

// If the picture is wider than the screen, says so and scrolls it to a changed class.
function fitPicture() {
  const picture = byId("picture");
  byId("sideways").hidden = picture.scrollWidth <= picture.clientWidth;
  const changed = picture.querySelector(".changed");
  const middleOf = (node) => node.getBoundingClientRect().left + node.getBoundingClientRect().width / 2;
  if (changed) picture.scrollLeft += middleOf(changed) - middleOf(picture);
}

choiceListeners.push(showClasses, fitPicture);
new ResizeObserver(fitPicture).observe(byId("picture"));
showClasses();
