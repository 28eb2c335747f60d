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
const put = (id, ...children) => {
  byId(id).replaceChildren();
  fill(byId(id), {}, children);
};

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

// A reason names its symbols between backticks.
const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? html("code", {}, part) : part));

// The tests that reach a line, as one bit for each place in the order.
class TestSet {
  constructor(encoded) {
    this.bits = Uint8Array.from(atob(encoded), (letter) => letter.charCodeAt(0));
    this.size = 0;
    for (let byte of this.bits) for (; byte; byte &= byte - 1) ++this.size;
  }

  has(test) {
    return Boolean((this.bits[test.place >> 3] >> (test.place & 7)) & 1);
  }
}

data.tests.forEach((test, place) => {
  test.place = place;
  test.selected = test.reasons.length > 0;
});
const sets = data.sets.map((encoded) => new TestSet(encoded));
for (const file of data.files) {
  file.passages = file.passages.map((passage) =>
    passage.map(([sign, number, text, verdict, set]) => ({
      file,
      sign,
      number,
      text,
      verdict,
      tests: sets[set],
    })),
  );
  file.effective = file.passages.flat().filter((line) => line.verdict !== "no-effect");
}
// The changed lines that have an effect.
const changedLines = data.files.flatMap((file) => file.effective);
const isGap = (line) => line.tests.size === 0;
const placeOf = (line) => `${line.file.path}:${line.number}`;

let chosen = null;
const choiceListeners = [];

function choose(test) {
  chosen = test;
  put("chosen", test && [html("strong", {}, `\u25CF ${test.name} `), button("Clear", () => choose(null))]);
  for (const listener of choiceListeners) listener();
}

put("project", data.project);
document.title += `: ${data.project}`;
