// Which rows are shown, and in what order.

const isSent = (row) => ["applied", "interview", "offer", "rejected"].includes(row.stage);
const isInProgress = (row) => isSent(row) && row.stage !== "rejected";
const isUnwanted = (row) => Boolean(row.unwanted) && !row.stage;
const isSetAside = (row) =>
  !isInProgress(row) && (row.isClosed || isUnwanted(row) || ["dismissed", "rejected"].includes(row.stage));
const isStillToSend = (row) => !isSetAside(row) && !isSent(row) && !row.tags.includes("copy");
const isGoodFit = (row) => ["strong", "partial"].includes(row.verdict);
const isWritten = (row) => row.pages.includes("report.html");
// As `is_worth_applying` in schemas/tracking.py, so that the page agrees with `vouched status` and the calendar.
const isWorthApplying = (row) =>
  isStillToSend(row) && (row.stage === "saved" || !(row.verdict === "ineligible" || (row.verdict === "weak" && !isWritten(row))));
const isDueWithin = (days) => (row) => !row.isClosed && row.daysLeft !== null && row.daysLeft <= days;

// The header's counts and the "Show" filter both come from these, so they cannot differ.
const LISTS = {
  new: (row) => row.tags.includes("new") && !isSetAside(row),
  undecided: (row) => isStillToSend(row) && isGoodFit(row) && !row.stage,
  due: (row) => isWorthApplying(row) && isDueWithin(7)(row),
  written: (row) => isStillToSend(row) && isWritten(row),
  waiting: isInProgress,
  unwanted: isUnwanted,
  closed: (row) => row.isClosed,
  failed: (row) => row.error,
};
const DEADLINES = {
  open: (row) => !row.isClosed,
  week: isDueWithin(7),
  month: isDueWithin(30),
  none: (row) => !row.deadline && !row.isClosed,
};

// The links under "Questions" and "Most often missing" list their own rows.
function asksFor(thing, applicant) {
  const link = [...document.querySelectorAll("a[data-asks]")]
    .find(({ dataset }) => dataset.asks === thing && dataset.applicant === applicant);
  const indexes = new Set(link?.dataset.rows.split(" ").map(Number));
  return (row) => indexes.has(row.index);
}

// Each takes the filter's value and gives a test for a row. A name here is also a field's name and a key in the address.
const FILTERS = {
  applicant: (path) => (row) => row.applicant === path,
  posting: (key) => (row) => row.posting === key,
  show: (name) => LISTS[name],
  verdict: (word) => (row) => row.verdict === word,
  stage: (word) => (row) => (row.stage ?? "none") === word,
  deadline: (name) => DEADLINES[name],
  asks: (thing, filters) => asksFor(thing, filters.applicant),
  search: searchFor,
};

const collator = new Intl.Collator(undefined, { numeric: true });
// `group` comes before the order and is never reversed.
const ORDERS = {
  fit: { compare: (a, b) => a.index - b.index, isHighestFirst: true },
  title: { compare: (a, b) => collator.compare(a.title, b.title) },
  name: { compare: (a, b) => collator.compare(a.name, b.name) },
  met: { group: (row) => !row.asked, compare: (a, b) => b.met / b.asked - a.met / a.asked, isHighestFirst: true },
  deadline: {
    group: (row) => (row.isClosed ? 2 : Number(!row.deadline)),
    compare: (a, b) => Math.abs(a.daysLeft) - Math.abs(b.daysLeft),
  },
};

function chooseRows({ filters, sort, isReversed }) {
  const tests = Object.keys(FILTERS).filter((name) => filters[name]).map((name) => FILTERS[name](filters[name], filters));
  const { group = () => 0, compare } = ORDERS[sort];
  return rows
    .filter((row) => tests.every((test) => test(row)))
    .sort((a, b) => isSetAside(a) - isSetAside(b) || group(a) - group(b) || (isReversed ? compare(b, a) : compare(a, b)));
}
