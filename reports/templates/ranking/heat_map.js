// The grid of scores is one stop for Tab, and arrow keys move within it.

const GRID_STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

function enableHeatMap(map) {
  const buttons = [...map.querySelectorAll("button")];
  let current = buttons[0];
  for (const button of buttons) withProperties(button, { disabled: false, tabIndex: button === current ? 0 : -1 });
  map.addEventListener("click", ({ target }) => target.value && reveal(rows[target.value - 1]));
  map.addEventListener("focusin", ({ target }) => {
    if (!target.matches("button")) return;
    current.tabIndex = -1;
    current = withProperties(target, { tabIndex: 0 });
  });
  map.addEventListener("keydown", (event) => {
    if (!GRID_STEPS[event.key] || event.target !== current) return;
    event.preventDefault();
    const [down, across] = GRID_STEPS[event.key];
    let cell = current.parentElement;
    do cell = map.rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
    while (cell && !cell.querySelector("button"));
    cell?.querySelector("button").focus();
  });
}

function reveal(row) {
  change({ filters: { ...viewFrom("").filters, applicant: row.applicant }, open: new Set([row.id]) });
  select(row.id);
  elementOf(row.id).scrollIntoView();
}
