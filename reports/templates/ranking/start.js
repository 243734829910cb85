// Connects the controls, offers the page to other scripts, and draws it for the first time.

/* For another script, such as that of `vouched open`. A row is `tr[data-application]`, and the selected one has
   `aria-current`. These events are sent to `document`:

     ranking:select   detail.application is the selected row's id, or null if no row is shown
     ranking:open     detail.application is the id of the row that the user opened. Its details are in the next `tr`.
     ranking:draw     detail.applications are the ids of the rows, which have all been made afresh */
window.ranking = {
  selected: () => selected, // An id, or null.
  select, // (id), if the filters let that row through.
  move, // (1) selects the next row and (-1) the one before, across pages.
  setStage, // (id, stage) shows a stage, or none for null or "none". It stores nothing.
  row: (id) => rowsById.get(id), // Has id, title, about, name, applicant, score, verdict, stage, url and pages. Do not change it.
  rows: () => rows, // All of them, best first.
};

const onlyApplicant = () => ({ ...viewFrom("").filters, applicant: view.filters.applicant });

function enableFilters() {
  form.addEventListener("input", ({ target }) => {
    const filters = Object.fromEntries(new FormData(form));
    change({ filters: target.name === "applicant" ? { ...filters, asks: "" } : filters });
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  byId("clear").addEventListener("click", () => {
    change({ filters: viewFrom("").filters });
    form.elements.search.focus();
  });
  for (const button of document.querySelectorAll("button[data-list]")) {
    const { list } = button.dataset;
    button.addEventListener("click", () => change({
      filters: { ...onlyApplicant(), show: view.filters.show === list ? "" : list },
      sort: list === "due" ? "deadline" : "fit",
      isReversed: false,
    }));
  }
}

function enableSorting(head) {
  const { sort } = head.dataset;
  head.replaceChildren(element("button", "", head.textContent));
  head.addEventListener("click", () => change({ sort, isReversed: view.sort === sort && !view.isReversed }));
}

function enableRows() {
  table.tBodies[0].addEventListener("click", ({ target }) => {
    const id = target.closest("tr[data-application]")?.dataset.application;
    if (!id) return;
    select(id, { focus: false });
    const isOnRow = !target.closest("a, button, select, input, label") && getSelection().isCollapsed;
    if (isOnRow || target.matches(".opener")) toggle(id);
  });
  table.tBodies[0].addEventListener("focusin", ({ target }) => {
    if (target.matches(".opener")) select(target.closest("tr").dataset.application, { focus: false });
  });
  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, textarea, dialog")) return;
    const step = { j: 1, k: -1, ...(target.matches(".opener") && { ArrowDown: 1, ArrowUp: -1 }) }[key];
    if (!step) return;
    event.preventDefault();
    move(step);
  });
  for (const [id, step] of [["previous", -1], ["next", 1]]) {
    byId(id).addEventListener("click", () => {
      select(chosen[(view.page + step) * pageSize].id);
      form.scrollIntoView();
    });
  }
}

// A link within the page leads to a view or to a section. The latter must not cost the address its view.
function followAddress() {
  if (!isView(location.hash) && location.hash) return keepView(view);
  showView(viewFrom(location.hash));
  form.scrollIntoView();
  elementOf(selected)?.querySelector(".opener").focus({ preventScroll: true });
}

async function start() {
  enableFilters();
  enableRows();
  table.querySelectorAll("th[data-sort]").forEach(enableSorting);
  document.querySelectorAll("table.heat").forEach(enableHeatMap);
  addEventListener("hashchange", followAddress);
  for (const node of document.querySelectorAll("[data-needs-script]")) node.hidden = false;

  const isSearching = Boolean(view.filters.search);
  if (isSearching) await textsLoaded;
  showView(view);
  if (view.selected) elementOf(selected)?.scrollIntoView({ block: "nearest" });
  await textsLoaded;
  if (!isSearching && view.filters.search) showView(view); // The user was quicker than the texts.
}

start();
