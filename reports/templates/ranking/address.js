// Keeps the view in the page's address, so that it can be bookmarked, reloaded and gone back to.

const STORAGE_KEY = `vouched ${location.pathname.replace(/index\.html$/, "")}`;
const isView = (hash) => hash.includes("="); // Any other names a section.

function viewFrom(hash) {
  const given = new URLSearchParams(hash.replace(/^#/, ""));
  return {
    filters: Object.fromEntries(Object.keys(FILTERS).map((name) => [name, given.get(name) ?? ""])),
    sort: Object.hasOwn(ORDERS, given.get("sort")) ? given.get("sort") : "fit",
    isReversed: given.has("reversed"),
    page: (parseInt(given.get("page")) || 1) - 1,
    open: new Set(given.getAll("open")),
    selected: given.get("selected"),
  };
}

function keepView({ filters, sort, isReversed, page, open, selected }) {
  const single = { ...filters, sort: sort !== "fit" && sort, reversed: isReversed, page: page && page + 1, selected };
  const entries = [...Object.entries(single), ...[...open].map((id) => ["open", id])];
  const hash = String(new URLSearchParams(entries.filter(([, value]) => value)));
  unlessRefused(() => history.replaceState(null, "", hash ? `#${hash}` : location.pathname + location.search));
  unlessRefused(() => sessionStorage.setItem(STORAGE_KEY, hash));
}

// A report's link back is a plain one, so this tab's last view stands in for a missing address.
const firstView = () =>
  viewFrom(isView(location.hash) ? location.hash : (unlessRefused(() => sessionStorage.getItem(STORAGE_KEY)) ?? ""));

// A browser may forbid storage, or many changes of address in a row. The page works without either.
function unlessRefused(action) {
  try {
    return action();
  } catch {
    return null;
  }
}
