// Draws one page of the ranking at a time, and keeps track of the selected row.

const table = byId("rows");
const form = byId("filters");
const pageSize = Number(table.dataset.pageSize);
const columns = () => table.querySelectorAll("thead th:not([hidden])").length;
let view = firstView();
let chosen = [];

const announce = (name, detail) => document.dispatchEvent(new CustomEvent(`ranking:${name}`, { detail }));
const elementOf = (id) => [...table.tBodies[0].rows].find((node) => id && node.dataset.application === id);

// A value that its field does not offer, as from an old bookmark, is dropped.
function showView(next) {
  view = next;
  for (const name of Object.keys(FILTERS)) {
    const field = form.elements[name];
    if (field) field.value = view.filters[name];
    if (field?.selectedIndex < 0) field.value = "";
    view.filters[name] = field?.value ?? "";
  }
  chosen = chooseRows(view);
  draw();
}

const change = (changes) => showView({ ...view, page: 0, open: new Set(), selected: null, ...changes });

function draw() {
  const pages = Math.max(1, Math.ceil(chosen.length / pageSize));
  view.page = Math.max(0, Math.min(view.page, pages - 1));
  const shown = chosen.slice(view.page * pageSize, (view.page + 1) * pageSize);
  const firstAside = shown[shown.findLastIndex((row) => !isSetAside(row)) + 1];
  const isOfOnePosting = Boolean(view.filters.posting);
  table.classList.toggle("of-one-posting", isOfOnePosting);
  table.querySelector("th.posting").hidden = isOfOnePosting;
  table.tBodies[0].replaceChildren(...shown.flatMap((row) => [
    row === firstAside && element("tr", "divider", withProperties(element("td", "", WORDS.setAside), { colSpan: columns() })),
    rowElement(row, view.open.has(row.id), isOfOnePosting),
    view.open.has(row.id) && detailsElement(row, columns()),
  ]).filter(Boolean));
  drawPosition(shown.length, pages);
  drawSortMarks();
  drawOverview(view.filters);
  drawComparison(isOfOnePosting ? shown : []);
  announce("draw", { applications: shown.map((row) => row.id) });
  markSelected(shown.some((row) => row.id === view.selected) ? view.selected : (shown[0]?.id ?? null));
  keepView(view);
}

function drawPosition(shown, pages) {
  const { filters, page } = view;
  const noun = filters.posting ? "applicant" : hasApplicants && !filters.applicant ? "result" : "posting";
  const range = pages > 1 ? `${number(page * pageSize + 1)}–${number(page * pageSize + shown)} of ` : "";
  const subject = filters.asks ? `“${filters.asks}”` : filters.posting && form.elements.posting.selectedOptions[0].text;
  const none = filters.search ? "Nothing matches. The search looks for whole words." : "Nothing matches.";
  byId("count").textContent = chosen.length ? range + counted(chosen.length, noun) + (subject && ` for ${subject}`) : none;
  byId("clear").hidden = !Object.values(filters).some(Boolean);
  byId("pager").hidden = pages === 1;
  byId("page").textContent = `Page ${number(page + 1)} of ${number(pages)}`;
  byId("previous").disabled = page === 0;
  byId("next").disabled = page === pages - 1;
}

function drawSortMarks() {
  const isDescending = Boolean(ORDERS[view.sort].isHighestFirst) !== view.isReversed;
  for (const head of table.querySelectorAll("th[data-sort]")) {
    if (head.dataset.sort === view.sort) head.setAttribute("aria-sort", isDescending ? "descending" : "ascending");
    else head.removeAttribute("aria-sort");
  }
}

// Until the user selects a row, the first is selected. `view.selected` has only the user's choice.
let selected = null;

function markSelected(id) {
  elementOf(selected)?.removeAttribute("aria-current");
  elementOf(id)?.setAttribute("aria-current", "true");
  if (id === selected) return;
  selected = id;
  announce("select", { application: id });
}

// Turns to the row's page if need be.
function select(id, { focus = true } = {}) {
  const at = chosen.findIndex((row) => row.id === id);
  if (at < 0) return;
  view.selected = id;
  if (!elementOf(id)) {
    view.page = Math.floor(at / pageSize);
    draw();
  }
  markSelected(id);
  keepView(view);
  if (!focus) return;
  elementOf(id).querySelector(".opener").focus({ preventScroll: true });
  elementOf(id).scrollIntoView({ block: "nearest" });
}

const move = (step) => select(chosen[chosen.findIndex((row) => row.id === selected) + step]?.id ?? selected);

function toggle(id) {
  const node = elementOf(id);
  const wasOpen = view.open.delete(id);
  if (wasOpen) node.nextElementSibling.remove();
  else {
    view.open.add(id);
    node.after(detailsElement(rowsById.get(id), columns()));
    announce("open", { application: id });
  }
  node.querySelector(".opener").setAttribute("aria-expanded", !wasOpen);
  keepView(view);
}

// The row stays where it is until the filters or the order next change, so that nothing jumps under the user's hand.
function setStage(id, stage) {
  const row = rowsById.get(id);
  if (!row) return;
  row.stage = stage === "none" ? null : stage;
  drawOverview(view.filters);
  const node = elementOf(id);
  node?.classList.toggle("set-aside", isSetAside(row));
  node?.querySelector(".standing").replaceChildren(...tagsOf(row));
  if (node && view.open.has(id)) {
    const details = node.nextElementSibling.cells[0];
    details.querySelector(".recommendation")?.remove();
    details.prepend(adviceOf(row, reasonsOf(row)) ?? "");
  }
}
