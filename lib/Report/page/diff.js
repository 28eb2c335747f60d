// The section "What is untested?". A file's lines enter the document when the
// file is opened.

const drawnLines = [];

function markOf(line) {
  if (isUnknown(line)) return "? unknown";
  if (isGap(line)) return "\u2717 no test";
  return `${isExecuted(line) ? "" : "maybe "}${counted(line.count, "test")}`;
}

// Returns the panel that opens below a line, with its verdict and its tests.
function testsPanel(line) {
  const most = 12;
  const tests = data.tests.filter((test) => line.tests.has(test));
  const inTable = () => showOnly(`Tests that reach ${placeOf(line)}`, (test) => line.tests.has(test));
  return html(
    "div",
    { class: "reaching" },
    html("div", { class: "words" }, `${placeOf(line)}: ${line.words}`),
    tests.slice(0, most).map((test) => button(breakable(test.name), () => revealTest(test))),
    tests.length > 0 &&
      html("div", {}, button(`Show ${counted(tests.length, "test")} in the table`, inTable)),
  );
}

function toggleTests(line) {
  line.panel?.remove();
  line.panel = line.panel ? null : testsPanel(line);
  if (line.panel) line.node.after(line.panel);
  line.node.setAttribute("aria-expanded", Boolean(line.panel));
}

const light = (line) => line.node.classList.toggle("lit", Boolean(chosen) && line.tests.has(chosen));

function drawLine(line, at, passage) {
  const effective = line.verdict !== "no-effect";
  const kind = { "+": "added", "-": "removed", " ": "" }[line.sign];
  const cells = [
    html("span", { class: "mark" }, effective && markOf(line)),
    html("span", { class: "number" }, String(line.number)),
    html("span", { class: "sign" }, line.sign),
    html("span", { class: "text" }, line.text),
  ];
  const shared = { class: `line ${kind}`, "data-verdict": line.verdict };
  if (!effective) return html("div", shared, cells);
  const click = () => toggleTests(line);
  line.node = html("button", { ...shared, title: line.words, "aria-expanded": false, click }, cells);
  line.node.classList.toggle("gap", isGap(line));
  line.node.classList.toggle("as-above", passage[at - 1]?.judgement === line.judgement);
  drawnLines.push(line);
  light(line);
  return line.node;
}

function openFile(file) {
  file.node.open = true;
  if (file.node.children.length === 1)
    fill(
      file.node,
      {},
      file.passages.map((passage) => html("div", { class: "passage" }, passage.map(drawLine))),
    );
}

function revealLine(line) {
  openFile(line.file);
  line.node.scrollIntoView({ block: "center" });
  line.node.focus({ preventScroll: true });
}

// Returns the first line of each stretch of untested lines.
const gapStarts = () =>
  data.files
    .flatMap((file) => file.passages)
    .flatMap((passage) => passage.filter((line, at) => isGap(line) && !(at > 0 && isGap(passage[at - 1]))));

// Goes to one of the untested stretches. A button for the next one comes along
// and has the keyboard, so that Enter walks through them all.
function visitGap(gaps, at) {
  const next = button("Go to the next one", () => visitGap(gaps, (at + 1) % gaps.length));
  const place = html("span", { id: "gap-place" }, `Gap ${at + 1} of ${gaps.length}, at ${placeOf(gaps[at])}. `);
  next.setAttribute("aria-describedby", place.id);
  byId("gap-walk")?.remove();
  revealLine(gaps[at]);
  gaps[at].node.after(html("div", { id: "gap-walk" }, place, next));
  next.focus({ preventScroll: true });
}

function fileHeading(file) {
  const judged = file.effective.filter((line) => !isUnknown(line));
  const gaps = judged.filter(isGap).length;
  const unknown = file.effective.length - judged.length;
  return html(
    "summary",
    {},
    html("code", {}, file.path),
    gaps > 0 &&
      html(
        "span",
        { class: "warning" },
        ` \u2717 no test for ${whole(gaps)} of ${counted(judged.length, "changed line")}`,
      ),
    html(
      "span",
      { class: "quiet" },
      gaps === 0 && judged.length > 0 && ` ${describeTested(judged)}`,
      unknown > 0 && `${judged.length > 0 ? ";" : ""} ${counted(unknown, "line")} cannot be analysed`,
      file.effective.length === 0 && " no effect",
    ),
  );
}

function describeGaps() {
  const gaps = judgedLines.filter(isGap);
  const unknown = changedLines.length - judgedLines.length;
  return [
    changedLines.length === 0 &&
      (data.files.length > 0
        ? "No change to the code under test has an effect. "
        : "No line of the code under test has changed. "),
    changedLines.length > 0 && changedLines.every(isTested) && "No changed line is known to be untested: ",
    gaps.length > 0 && [
      html(
        "span",
        { class: "warning" },
        `No test reaches ${whole(gaps.length)} of ${counted(judgedLines.length, "changed line")}. `,
      ),
      button("Go to the next one", () => visitGap(gapStarts(), 0)),
      html("br"),
    ],
    gaps.length < judgedLines.length && `${describeTested(judgedLines)}. `,
    unknown > 0 &&
      `${counted(unknown, "changed line")} cannot be analysed, and may or may not be tested. `,
  ];
}

function showDiff() {
  put("gaps", describeGaps());
  byId("marks-note").hidden = changedLines.length === 0;
  // Files with gaps come first, and are the first to be open.
  const files = [...data.files].sort((a, b) => b.effective.some(isGap) - a.effective.some(isGap));
  let room = 200;
  for (const file of files) {
    file.node = html(
      "details",
      { class: "file", toggle: () => file.node.open && openFile(file) },
      fileHeading(file),
    );
    const size = sum(file.passages, (passage) => passage.length);
    if (file.effective.length > 0 && size <= room) {
      room -= size;
      openFile(file);
    }
  }
  put(
    "files",
    files.map((file) => file.node),
  );
}

choiceListeners.push(() => drawnLines.forEach(light));
showDiff();
