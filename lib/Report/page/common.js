// The data, the chosen test, and what the sections share. Text from the data
// only ever becomes text nodes.

const data = JSON.parse(document.getElementById("data").textContent);
const byId = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  for (const child of children.flat(Infinity)) if (child) node.append(child);
  return node;
}

const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const button = (text, click) => html("button", { click }, text);

function replace(node, ...children) {
  node.replaceChildren();
  fill(node, {}, children);
}

const put = (id, ...children) => replace(byId(id), children);

// Draws the first `most` items, and draws the rest when the reader asks for them.
function folded(items, most, draw) {
  if (items.length <= most + 1) return draw(items);
  const rest = html("details", {}, html("summary", {}, `${whole(items.length - most)} more`));
  rest.addEventListener("toggle", () => fill(rest, {}, [draw(items.slice(most))]), { once: true });
  return [draw(items.slice(0, most)), rest];
}

// Calls `change`, and keeps `node` where it is on the screen although the page
// above it grows or shrinks.
function keepStill(node, change) {
  const before = node.getBoundingClientRect().top;
  change();
  window.scrollBy(0, node.getBoundingClientRect().top - before);
}

const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);
const whole = (count) => count.toLocaleString("en");
const counted = (count, noun, plural = noun + "s") => `${whole(count)} ${count === 1 ? noun : plural}`;
const rounded = (value) => String(Number(value.toPrecision(3)));

function percent(part, all) {
  const share = all ? (100 * part) / all : 0;
  if (share > 0 && share < 1) return "under 1%";
  return `${share < 100 ? Math.min(Math.round(share), 99) : 100}%`;
}

function duration(seconds) {
  if (seconds > 0 && seconds < 1) return `${Number((seconds * 1000).toPrecision(2))} ms`;
  const [size, unit] = seconds < 120 ? [1, "s"] : seconds < 7200 ? [60, "min"] : [3600, "h"];
  return `${Number((seconds / size).toFixed(1))} ${unit}`;
}

// Sets as code what a reason has between backticks.
const withCode = (text) =>
  text.split(/`([^`]*)`/).map((part, at) => (at % 2 ? html("code", {}, part) : part));

// Lets a long name wrap after its dots, colons and slashes, rather than anywhere.
const breakable = (name) => name.split(/([.:/]+)/).map((part, at) => [part, at % 2 && html("wbr")]);

// A set of tests, as one bit for each place in the order.
class TestSet {
  constructor(encoded) {
    this.bits = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    this.size = 0;
    for (let byte of this.bits) for (; byte; byte &= byte - 1) ++this.size;
  }

  has(test) {
    return Boolean((this.bits[test.place >> 3] >> (test.place & 7)) & 1);
  }

  overlaps(other) {
    return this.bits.some((byte, at) => byte & other.bits[at]);
  }
}

data.tests.forEach((test, place) => {
  test.place = place;
  test.selected = test.reasons.length > 0;
});
const selectedTests = data.tests.filter((test) => test.selected);
for (const step of data.budgets) step.admitted = new TestSet(step.admitted);
for (const judgement of data.judgements) judgement.tests = new TestSet(judgement.tests);
for (const file of data.files) {
  file.passages = file.passages.map((passage) =>
    passage.map(([sign, number, text, judgement]) => ({
      file,
      sign,
      number,
      text,
      judgement,
      ...data.judgements[judgement],
    })),
  );
  file.effective = file.passages.flat().filter((line) => line.verdict !== "no-effect");
}
const isUnknown = (line) => line.verdict === "not-analysable";
const isGap = (line) => line.verdict === "no-test";
const isExecuted = (line) => line.verdict === "executed";
const isTested = (line) => isExecuted(line) || line.verdict === "reached";
// The changed lines that may have an effect, and those of them that could be analysed.
const changedLines = data.files.flatMap((file) => file.effective);
const judgedLines = changedLines.filter((line) => !isUnknown(line));
const placeOf = (line) => `${line.file.path}:${line.number}`;

// Says how many of `lines` are executed, and how many may be reached.
function describeTested(lines) {
  const executed = lines.filter(isExecuted).length;
  const reached = lines.filter(isTested).length - executed;
  return [
    executed > 0 && `${counted(executed, "line")} executed`,
    reached > 0 && `${counted(reached, "line")} may be reached`,
  ]
    .filter(Boolean)
    .join(", ");
}

let chosen = null;
const choiceListeners = [];

// Makes `test` the one whose lines and classes are marked. With null, none is.
function choose(test) {
  chosen = test;
  for (const listener of choiceListeners) listener();
}

// The header stays on the screen, so a jump must end below it.
new ResizeObserver(([{ target }]) => {
  document.documentElement.style.scrollPaddingTop = `${target.offsetHeight + 8}px`;
}).observe(document.querySelector("header"));

put("project", data.project);
document.title += `: ${data.project}`;
