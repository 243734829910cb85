"use strict";
// Draws one page of the ranking at a time. Text from documents only ever becomes text nodes.

const byId = (id) => document.getElementById(id);
const table = byId("pairs");
const controls = byId("controls");
const pageSize = Number(table.dataset.pageSize);
const hasApplicants = "applicant" in controls.elements;
const today = new Date().setHours(0, 0, 0, 0);
const { shared, pairs: packed } = JSON.parse(byId("data").textContent);
const stages = new Map(JSON.parse(byId("stages").textContent).map(([who, brief, stage]) => [`${who}\n${brief}`, stage]));

const pairs = packed.map(([who, posting, score, state, met, asked, address, notes, matches, working], index) => {
  const [applicant, name] = shared[who];
  const [brief, title, about, deadline] = shared[posting];
  const [verdict, tags] = shared[state];
  const [error, warnings] = shared[notes];
  const daysLeft = deadline ? Math.round((new Date(`${deadline}T00:00`) - today) / 864e5) : null;
  const isClosed = tags.includes("closed") || daysLeft < 0;
  return {
    rank: index + 1, applicant, name, brief, title, about, deadline, daysLeft, isClosed,
    score, verdict, tags, met, asked, address, matches, working, error, warnings,
    stage: stages.get(`${applicant}\n${brief}`),
  };
});

// Choosing and ordering

const DEADLINES = {
  open: (pair) => !pair.isClosed,
  week: (pair) => !pair.isClosed && pair.deadline && pair.daysLeft <= 7,
  month: (pair) => !pair.isClosed && pair.deadline && pair.daysLeft <= 30,
  none: (pair) => !pair.deadline,
  closed: (pair) => pair.isClosed,
};
const KINDS = {
  new: (pair) => pair.tags.includes("new"),
  written: (pair) => pair.address,
  screened: (pair) => !pair.address && !pair.error,
  failed: (pair) => pair.error,
};
const SORT_KEYS = {
  rank: (pair) => pair.rank,
  score: (pair) => pair.score,
  title: (pair) => pair.title,
  name: (pair) => pair.name,
  met: (pair) => (pair.asked ? pair.met / pair.asked : null),
  // The nearest deadline first, and those that have passed after all that have not.
  deadline: (pair) => (pair.daysLeft < 0 ? 1e6 - pair.daysLeft : pair.daysLeft),
};
const HIGHEST_FIRST = ["score", "met"];

const view = { sort: "rank", direction: 1, page: 0, open: [] };
let chosen = pairs;

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const searchable = (pair) => (pair.words ??= folded([pair.title, pair.about, pair.name, pair.brief, pair.stage].join(" ")));
const filters = () => Object.fromEntries(new FormData(controls));

function choose() {
  const { search, applicant, verdict, deadline, kind } = filters();
  const words = folded(search).split(/\s+/).filter(Boolean);
  const key = SORT_KEYS[view.sort];
  const collator = new Intl.Collator(undefined, { numeric: true });
  chosen = pairs
    .filter((pair) =>
      (!applicant || pair.applicant === applicant) &&
      (!verdict || pair.verdict === verdict) &&
      (!deadline || DEADLINES[deadline](pair)) &&
      (!kind || KINDS[kind](pair)) &&
      words.every((word) => searchable(pair).includes(word)))
    .sort((one, other) => {
      const [a, b] = [key(one), key(other)];
      if (a === null || b === null) return (a === null) - (b === null);
      return view.direction * (typeof a === "string" ? collator.compare(a, b) : a - b);
    });
}

// Drawing

function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const tag = (word) => element("span", `tag ${word}`, word);
const small = (text) => text && element("small", "", text);
const number = (count) => count.toLocaleString("en");

function timeLeft({ daysLeft, isClosed }) {
  if (daysLeft === null || isClosed || daysLeft > 14) return null;
  return element("small", "soon", ["today", "tomorrow"][daysLeft] ?? `in ${daysLeft} days`);
}

function pairRow(pair) {
  const opener = element("button", "opener", pair.title);
  const link = pair.address && Object.assign(element("a", "", "Documents"), { href: pair.address });
  const tags = pair.isClosed ? [...new Set([...pair.tags, "closed"])] : pair.tags;
  const row = element("tr", "pair",
    element("td", "rank", number(pair.rank)),
    element("td", "fit", element("span", `score ${pair.verdict}`, pair.score === null ? "–" : `${Math.floor(pair.score)}`)),
    element("td", "posting", opener, small(pair.about)),
    hasApplicants && element("td", "who", pair.name),
    element("td", "standing", ...[pair.verdict, pair.stage, ...tags].filter(Boolean).map(tag)),
    element("td", "met-count", pair.asked && `${pair.met} of ${pair.asked}`),
    element("td", "due", pair.deadline, timeLeft(pair)),
    element("td", "documents", link));
  row.dataset.rank = pair.rank;
  opener.setAttribute("aria-expanded", view.open.includes(pair.rank));
  return row;
}

function requirement(index) {
  const [asked, decision, ...quotes] = shared[index];
  const [text, priority] = shared[asked];
  const [status, reason, isByModel] = shared[decision];
  const doubt = status === "unclear" && (quotes.length ? "The likeliest lines:" : "No line plainly shows it.");
  const lines = quotes.map((quote) => {
    const [words, file, page] = shared[quote];
    return element("blockquote", "", words, " ", element("cite", "", page ? `${file}, page ${page}` : file));
  });
  return element("li", "",
    element("div", "", tag(status), isByModel && small("by the model")),
    element("div", "", text, " ", priority !== "must" && tag(priority)),
    element("div", "", small(reason || doubt), ...lines));
}

function scorePart(index) {
  const [name, points, how] = shared[index];
  return element("li", "",
    element("div", "", points), element("div", "", shared[name]), element("div", "", small(shared[how])));
}

function whyRow(pair) {
  const part = (heading, className, items) =>
    items.length ? [element("h3", "", heading), element("ul", className, ...items)] : [];
  const cell = element("td", "",
    pair.error && element("p", "alert", pair.error),
    ...pair.warnings.map((warning) => element("p", "notice", shared[warning])),
    ...(pair.matches ? [
      ...part(`How ${pair.score?.toFixed(1)} adds up`, "sums", pair.working.map(scorePart)),
      ...part("Requirements and evidence", "asked", pair.matches.map(requirement)),
    ] : [element("p", "notice", byId("unexplained").textContent)]),
    small(`${pair.applicant} with ${pair.brief}`));
  cell.colSpan = table.tHead.rows[0].cells.length;
  return element("tr", "why", cell);
}

function draw() {
  const pages = Math.max(1, Math.ceil(chosen.length / pageSize));
  view.page = Math.max(0, Math.min(view.page, pages - 1));
  const start = view.page * pageSize;
  const shown = chosen.slice(start, start + pageSize);
  table.tBodies[0].replaceChildren(
    ...shown.flatMap((pair) => (view.open.includes(pair.rank) ? [pairRow(pair), whyRow(pair)] : [pairRow(pair)])));

  const isFiltered = Object.values(filters()).some(Boolean);
  const range = pages > 1 ? `${number(start + 1)}–${number(start + shown.length)} of ` : "";
  const total = `${number(chosen.length)} ${isFiltered ? "matching " : ""}pair${chosen.length === 1 ? "" : "s"}`;
  byId("count").textContent = chosen.length ? range + total : "No pair matches.";
  byId("clear").hidden = !isFiltered;
  byId("pager").hidden = pages === 1;
  byId("page").textContent = `Page ${number(view.page + 1)} of ${number(pages)}`;
  byId("previous").disabled = view.page === 0;
  byId("next").disabled = view.page === pages - 1;
  for (const heading of table.querySelectorAll("th[data-sort]")) {
    if (heading.dataset.sort !== view.sort) heading.removeAttribute("aria-sort");
    else heading.setAttribute("aria-sort", view.direction > 0 ? "ascending" : "descending");
  }
  remember();
}

// So that Back from an application returns to the same rows. A later run's ranks are others.
const remember = () => history.replaceState({ run: table.dataset.run, view, filters: filters() }, "");

function setFilters(values) {
  for (const field of controls.elements) field.value = values[field.name] ?? "";
}

function refresh() {
  view.page = 0;
  choose();
  draw();
}

// Acting

const openerOf = (rank) => table.querySelector(`[data-rank="${rank}"] .opener`);

function toggle(row) {
  const rank = Number(row.dataset.rank);
  const wasOpen = view.open.includes(rank);
  view.open = wasOpen ? view.open.filter((other) => other !== rank) : [...view.open, rank];
  if (wasOpen) row.nextElementSibling.remove();
  else row.after(whyRow(pairs[rank - 1]));
  openerOf(rank).setAttribute("aria-expanded", !wasOpen);
  remember();
}

function reveal(rank) {
  const pair = pairs[rank - 1];
  setFilters({ applicant: pair.applicant });
  choose();
  Object.assign(view, { page: Math.floor(chosen.indexOf(pair) / pageSize), open: [rank] });
  draw();
  openerOf(rank).focus({ preventScroll: true });
  openerOf(rank).closest("tr").scrollIntoView();
}

function turn(step) {
  view.page += step;
  draw();
  table.querySelector(".opener").focus({ preventScroll: true });
  controls.scrollIntoView();
}

function enableSorting(heading) {
  const { sort } = heading.dataset;
  const button = element("button", "", heading.textContent);
  heading.replaceChildren(button);
  button.addEventListener("click", () => {
    view.direction = view.sort === sort ? -view.direction : HIGHEST_FIRST.includes(sort) ? -1 : 1;
    view.sort = sort;
    refresh();
  });
}

// The map is one stop for Tab, and arrow keys move within it.
function enableHeatMap(map) {
  const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
  const buttons = [...map.querySelectorAll("button")];
  let current = buttons[0];
  for (const button of buttons) Object.assign(button, { disabled: false, tabIndex: button === current ? 0 : -1 });
  map.addEventListener("click", ({ target }) => target.value && reveal(Number(target.value)));
  map.addEventListener("focusin", ({ target }) => {
    current.tabIndex = -1;
    current = Object.assign(target, { tabIndex: 0 });
  });
  map.addEventListener("keydown", (event) => {
    if (!STEPS[event.key]) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    let cell = current.parentElement;
    do cell = map.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
    while (cell && !cell.querySelector("button"));
    cell?.querySelector("button").focus();
  });
}

controls.addEventListener("input", refresh);
controls.addEventListener("submit", (event) => event.preventDefault());
byId("clear").addEventListener("click", () => {
  setFilters({});
  refresh();
  controls.elements.search.focus();
});
byId("show-new")?.addEventListener("click", () => {
  setFilters({ kind: "new" });
  refresh();
});
byId("previous").addEventListener("click", () => turn(-1));
byId("next").addEventListener("click", () => turn(1));
table.tBodies[0].addEventListener("click", ({ target }) => {
  const row = target.closest("tr.pair");
  const isSelecting = !target.closest("button") && !getSelection().isCollapsed;
  if (row && !target.closest("a") && !isSelecting) toggle(row);
});
addEventListener("hashchange", remember);
table.querySelectorAll("th[data-sort]").forEach(enableSorting);
document.querySelectorAll("table.heat").forEach(enableHeatMap);
for (const node of document.querySelectorAll("[data-needs-script]")) node.hidden = false;

if (history.state?.run === table.dataset.run) {
  Object.assign(view, history.state.view);
  setFilters(history.state.filters);
}
choose();
draw();
