// One posting's applicants side by side, with each one's evidence for each requirement.

const FIRST_COMPARED = 4;

// A model may have reworded a requirement for some applicants only. Such ones are lined up by the posting's own line.
function linedUp(matchesOfEach) {
  const isCommon = (text) => matchesOfEach.every((matches) => matches.some((match) => match.text === text));
  const lines = new Map();
  matchesOfEach.forEach((matches, column) => {
    for (const match of matches.filter(({ priority }) => priority !== "quality")) {
      const text = isCommon(match.text) ? match.text : match.line;
      if (!lines.has(text)) lines.set(text, { text, priority: match.priority, cells: matchesOfEach.map(() => []) });
      lines.get(text).cells[column].push(match);
    }
  });
  return [...lines.values()].sort((a, b) => (a.priority === "nice") - (b.priority === "nice"));
}

function comparedCell(row, line, matches) {
  const found = matches.flatMap((match) => [
    element("div", "", ...statusOf(match), match.text !== line.text && ` ${match.text}`), ...evidenceOf(match)]);
  return element("td", "", element("b", "whose", row.name), ...(found.length ? found : [small("Not assessed.")]));
}

function drawComparisonTable(compared) {
  const heads = compared.map((row) =>
    heading("col", element("div", "", scoreOf(row), element("span", "", row.name, small(WORDS.tags[row.verdict] ?? row.verdict)))));
  const lines = linedUp(compared.map((row) => reasonsOf(row).matches)).map((line) => element("tr", "",
    heading("row", line.text, " ", line.priority !== "must" && tag(line.priority)),
    ...line.cells.map((matches, column) => comparedCell(compared[column], line, matches))));
  byId("compared").replaceChildren(
    element("thead", "", element("tr", "", heading("col", "Asked for"), ...heads)), element("tbody", "", ...lines));
}

// `shown` are the rows of the ranking's current page, or none if no posting is chosen.
function drawComparison(shown) {
  const candidates = shown.filter((row) => row.reasons?.[1].length);
  byId("comparison").hidden = candidates.length < 2;
  if (candidates.length < 2) return;
  const boxes = candidates.map((_, at) =>
    withProperties(element("input"), { type: "checkbox", checked: at < FIRST_COMPARED, onchange: drawTicked }));
  byId("to-compare").replaceChildren(...candidates.map((row, at) => element("label", "", boxes[at], row.name)));
  byId("compared-for").textContent = candidates[0].title;
  drawTicked();

  function drawTicked() {
    drawComparisonTable(candidates.filter((_, at) => boxes[at].checked));
  }
}
