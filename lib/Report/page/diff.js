// What is untested? A file's lines enter the document when it is opened.

const drawnLines = [];

function markOf(line) {
  if (line.verdict === "not-analysable") return "? unknown";
  return isGap(line) ? "\u2717 no test" : counted(line.tests.size, "test");
}

function testsPanel(line) {
  const most = 12;
  const tests = data.tests.filter((test) => line.tests.has(test));
  const words = {
    executed: "Executed by:",
    reached: "Reached through a declaration by:",
    "no-test": "It has an effect that no recorded test meets.",
    "not-analysable": "Its unit could not be analysed.",
  };
  const inTable = () => showOnly(`Tests that reach ${placeOf(line)}`, (test) => line.tests.has(test));
  return html(
    "div",
    { class: "reaching" },
    html("div", {}, words[line.verdict]),
    tests.slice(0, most).map((test) => button(test.name, () => choose(test))),
    tests.length > 0 &&
      html("div", {}, button(`Show ${counted(tests.length, "test")} in the table`, inTable)),
  );
}

function toggleTests(line) {
  const open = line.node.getAttribute("aria-expanded") === "true";
  line.node.setAttribute("aria-expanded", !open);
  if (open) line.node.nextSibling.remove();
  else line.node.after(testsPanel(line));
}

const light = (line) => line.node.classList.toggle("lit", Boolean(chosen) && line.tests.has(chosen));

function drawLine(line) {
  const effective = line.verdict !== "no-effect";
  const kind = { "+": "added", "-": "removed", " ": "" }[line.sign];
  const cells = [
    html("span", { class: "mark" }, effective && markOf(line)),
    html("span", { class: "number" }, String(line.number)),
    html("span", { class: "sign" }, line.sign),
    html("span", { class: "text" }, line.text),
  ];
  if (!effective) return html("div", { class: `line ${kind}` }, cells);
  const attributes = { class: `line ${kind} ${isGap(line) ? "gap" : ""}`, "aria-expanded": false };
  line.node = html("button", { ...attributes, click: () => toggleTests(line) }, cells);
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

function fileHeading(file) {
  const gaps = file.effective.filter(isGap).length;
  const lines = counted(file.effective.length, "changed line");
  return html(
    "summary",
    {},
    html("code", {}, file.path),
    gaps
      ? html("span", { class: "warning" }, ` \u2717 no test for ${whole(gaps)} of ${lines}`)
      : html("span", { class: "quiet" }, file.effective.length ? ` ${lines}, all tested` : " no effect"),
  );
}

function showDiff() {
  const gaps = changedLines.filter(isGap);
  const unrecorded = data.tests.filter((test) => test.unrecorded).length;
  let next = 0;
  if (gaps.length > 0)
    put(
      "gaps",
      html(
        "span",
        { class: "warning" },
        `No test reaches ${whole(gaps.length)} of ${counted(changedLines.length, "changed line")}. `,
      ),
      unrecorded > 0 && `${counted(unrecorded, "new test")} may; record them with run --update. `,
      button("Go to the next one", () => revealLine(gaps[next++ % gaps.length])),
    );
  else
    put(
      "gaps",
      changedLines.length
        ? "Tests reach every changed line that has an effect."
        : "No change to the code under test has an effect.",
    );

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
