// Finds tests by their names, ids, features and reasons, and by the changed
// lines that they reach.

const searchable = (text) => text.replaceAll("`", "").toLowerCase();
const reasonTexts = data.reasons.map((steps) => searchable(steps.join(", ")));

// Returns a predicate for the tests that match one word. A word such as
// fare.cpp:6 or fare.cpp:6-7 names those lines, and so does not match line 60.
function testsMatching(word) {
  const [, path, first, last = first] = word.match(/^(.+):(\d+)(?:-(\d+))?:?$/) ?? [word, word];
  const inLines = (number) => !first || (+first <= number && number <= +last);
  const namesPlace = (text) =>
    text
      .split(`${path}:`)
      .slice(1)
      .some((rest) => inLines(parseInt(rest, 10)));
  const reasons = reasonTexts.map((text) => (first ? namesPlace(text) : text.includes(word)));
  const lines = data.files
    .filter((file) => searchable(file.path).includes(path))
    .flatMap((file) => file.effective.filter((line) => inLines(line.number)));
  const reaching = [...new Set(lines.map((line) => line.tests))];
  return (test) =>
    (test.words ??= searchable(`${test.name} ${test.id} ${test.feature ?? ""}`)).includes(word) ||
    test.reasons.some((number) => reasons[number]) ||
    reaching.some((tests) => tests.has(test));
}

// Returns a predicate for the rows of the table that match every word. A feature
// matches by its own name, or if one of its tests does.
function rowsMatching(query) {
  const words = searchable(query).split(/\s+/).filter(Boolean);
  const predicates = words.map(testsMatching);
  const matches = (test) => predicates.every((holds) => holds(test));
  return (row) =>
    row.tests
      ? words.every((word) => searchable(row.name).includes(word)) || row.tests.some(matches)
      : matches(row);
}
