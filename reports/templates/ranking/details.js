// What an opened row shows: whether to apply, the evidence, and then the posting's text and the score's working.

const AFTER_A_MARK = {
  applied: ["You have applied", "mark it again when you hear back"],
  interview: ["You have an interview", "go over what it asks for, below"],
  offer: ["You have an offer", "nothing is left to send"],
  rejected: ["This one is over", "you marked it as rejected"],
  dismissed: ["You dismissed this", "nothing more is written for it"],
};

// A mark, or a deadline that has passed since the page was made, outdates the run's advice.
function adviceOf(row, reasons) {
  const ofMark = AFTER_A_MARK[row.stage] && ["", ...AFTER_A_MARK[row.stage]];
  const advice = ofMark ?? (row.daysLeft < 0 ? WORDS.closed : reasons?.advice);
  if (!advice) return null;
  const [tone, answer, reason] = advice;
  return element("p", `recommendation ${tone}`, element("strong", "", `${answer}:`), ` ${reason}.`);
}

function linksOf(row) {
  const applicants = rows.filter((other) => other.posting === row.posting).length;
  const links = [
    row.url && withProperties(link("Open the posting on the web", row.url), { target: "_blank", rel: "noopener noreferrer" }),
    applicants > 1 && link(`Compare its ${number(applicants)} applicants`, `#${new URLSearchParams({ posting: row.posting })}`),
  ];
  return element("p", "actions", ...links);
}

const statusOf = (match) => [match.status && tag(match.status), match.isByModel && small("by the model")];
const evidenceOf = (match) => [small(match.remark), ...quoted(match.quotes)];
const askedFor = (match, text) => [text, match.priority === "knockout" && " ", match.priority === "knockout" && tag("knockout")];

const GROUPS = { Required: ["knockout", "must"], "Nice to have": ["nice"], "Personal qualities": ["quality"] };

function requirementsOf(matches) {
  return Object.entries(GROUPS).flatMap(([name, priorities]) => {
    const own = matches.filter((match) => priorities.includes(match.priority));
    if (!own.length) return [];
    const met = own.filter((match) => match.status === "met").length;
    const items = own.map((match) => element("li", "",
      element("div", "", ...statusOf(match)),
      element("div", "", ...askedFor(match, match.text)),
      element("div", "", ...evidenceOf(match))));
    const tally = priorities.includes("quality") ? "not counted" : `${met} of ${own.length} met`;
    return [element("h3", "", `${name}: ${tally}`), element("ul", "asked", ...items)];
  });
}

async function postingTextOf(row) {
  await textsLoaded;
  const paragraphs = postingTexts[row.posting]?.map(([text, kind = "text", isFlagged]) =>
    element("p", `is-${kind}`, ...(isFlagged ? [small(WORDS.flagged), element("q", "", text)] : [text])));
  return [element("div", "posting-text", ...(paragraphs ?? [small(WORDS.noText)]), small(`From ${row.path}`))];
}

function workingOf({ steps, rule }) {
  const lines = steps.map(([name, points, reason]) =>
    element("tr", "", heading("row", name), element("td", "number", points), element("td", "", reason)));
  return [element("table", "working", element("tbody", "", ...lines)), small(rule)];
}

function detailsElement(row, columns) {
  const reasons = reasonsOf(row);
  const cell = element("td", "",
    adviceOf(row, reasons),
    linksOf(row),
    row.error && element("p", "alert", row.error),
    ...row.warnings.map((warning) => element("p", "notice", shared[warning])),
    disclosure("text", `Read the ${row.kind ? row.kind.toLowerCase() : "posting"}`, () => postingTextOf(row)),
    ...(reasons ? requirementsOf(reasons.matches) : [element("p", "notice", byId("unexplained").textContent)]),
    reasons?.steps.length && disclosure("sum", `How the score of ${Math.floor(row.score)} adds up`, () => workingOf(reasons)));
  return element("tr", "why", withProperties(cell, { colSpan: columns }));
}
