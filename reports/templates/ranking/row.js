// One row of the ranking.

const DATE = new Intl.DateTimeFormat("en-GB", { day: "numeric", month: "short", year: "numeric" });
const PAGE_NAMES = { "report.html": "Documents", "analysis.html": "Analysis" };

function deadlineOf({ deadline, daysLeft, isClosed }) {
  if (!deadline) return [];
  const date = withProperties(element("time", "", DATE.format(new Date(`${deadline}T00:00`))), { dateTime: deadline });
  const isSoon = !isClosed && daysLeft <= 14;
  return [date, isSoon && small(["today", "tomorrow"][daysLeft] ?? `in ${daysLeft} days`, "soon")];
}

function pageLinks(row) {
  return row.pages.map((page) => {
    const toPage = link(PAGE_NAMES[page], `applications/${encodeURIComponent(row.id)}/${page}`);
    toPage.setAttribute("aria-label", `${PAGE_NAMES[page]} for ${row.title}${hasApplicants ? `, ${row.name}` : ""}`);
    return toPage;
  });
}

function tagsOf(row) {
  const words = new Set([row.verdict, row.stage, ...row.tags, row.daysLeft < 0 && "closed"]);
  if (row.stage) words.delete("new");
  return [...words].filter(Boolean).map(tag);
}

// Among one posting's applicants, a row goes by the applicant's name.
function rowElement(row, isOpen, isOfOnePosting) {
  const opener = element("button", "opener", isOfOnePosting ? row.name : row.title);
  opener.setAttribute("aria-expanded", isOpen);
  const node = element("tr", "row",
    element("td", "fit", scoreOf(row)),
    element("td", "posting", opener,
      !isOfOnePosting && small([row.kind, row.about].filter(Boolean).join(" · ")),
      small(row.unwanted && `Unwanted: ${row.unwanted}`, "remark"),
      small(row.toCheck && `To check: ${row.toCheck}`, "remark")),
    hasApplicants && !isOfOnePosting && element("td", "who", row.name),
    element("td", "standing", ...tagsOf(row)),
    element("td", "met-count", row.asked && `${row.met} of ${row.asked}`),
    element("td", "due", ...deadlineOf(row)),
    element("td", "documents", ...pageLinks(row)));
  node.dataset.application = row.id;
  node.classList.toggle("set-aside", isSetAside(row));
  return node;
}
