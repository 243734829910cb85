// Mark a posting by button or by key, on the ranking, on its report or on the board, and undo that.

import { element, post, say } from "./actions.js";

const { ranking } = window; // Only the ranking page has it. See ranking/start.js among the templates.
const dialog = document.getElementById("mark-dialog");
const note = dialog.querySelector("[name=note]");
const choices = [...dialog.querySelectorAll(".stage-choices button")];
const STAGE_OF_KEY = Object.fromEntries(choices.map((button) => [button.getAttribute("aria-keyshortcuts"), button.value]));
const nameOf = (stage) => choices.find((button) => button.value === stage).firstChild.textContent.trim();

let stages = new Map(ranking?.rows().filter((row) => row.stage).map((row) => [row.id, row.stage]));
const undoable = [];
/** Requests go one after another, so that quick keys are saved in the order in which they were pressed. */
let queue = Promise.resolve();
let waiting = 0;
let inDialog, refreshing;

const holders = () => [...document.querySelectorAll("[data-application]:has([data-marks])")];
const holderOf = (id) => holders().find((holder) => holder.dataset.application === id);
const postingOf = ({ dataset }) => ({ id: dataset.application, title: dataset.title });

// Drawing

function button(label, title, data) {
  const made = element("button", { className: "button", ariaLabel: `${label}: ${title}` }, label);
  Object.assign(made.dataset, data);
  return made;
}

function drawButtons(holder) {
  const { id, title } = postingOf(holder);
  const [slot, stage] = [holder.querySelector("[data-marks]"), stages.get(id)];
  if (slot.dataset.drawn === (stage ?? "none")) return;
  slot.dataset.drawn = stage ?? "none";
  const hadFocus = slot.contains(document.activeElement);
  const isWholePage = "wholePage" in holder.dataset;
  const quick = { none: isWholePage ? ["applied", "dismissed"] : ["saved", "dismissed"], saved: ["applied"] }[stage ?? "none"];
  const labels = { saved: "Save", dismissed: "Dismiss", applied: "I applied" };
  slot.replaceChildren(
    ...(isWholePage && stage ? [element("span", { className: "stage" }, nameOf(stage))] : []),
    ...(quick ?? []).map((next) => button(labels[next], title, { mark: next })),
    button("Mark…", title, { mark: "" }));
  for (const writer of holder.querySelectorAll("[data-write]")) writer.hidden = Boolean(stage) && stage !== "saved";
  if (hadFocus) slot.lastChild.focus();
}

function addToRows() {
  for (const node of document.querySelectorAll("#rows tr[data-application]")) {
    const row = ranking.row(node.dataset.application);
    node.dataset.title = row.title;
    const cell = node.querySelector(".documents");
    const canWrite = !row.pages.includes("report.html") && !row.isClosed && !row.tags.includes("failed");
    const slot = element("span");
    slot.dataset.marks = "";
    const writer = canWrite && button("Write this one", row.title, { write: "write" });
    cell.replaceChildren(element("div", {}, element("span", {}, ...cell.childNodes, writer), slot));
    drawButtons(node);
  }
}

async function redrawBoard() {
  const response = await fetch(location.pathname);
  if (!response.ok || waiting) return;
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("board");
  const focused = document.activeElement.closest("[data-application]")?.dataset.application;
  const dismissed = fresh.querySelector("#dismissed");
  if (dismissed) dismissed.open = Boolean(document.querySelector("#dismissed[open]"));
  document.getElementById("board").replaceWith(fresh);
  holders().forEach(drawButtons);
  const card = holderOf(focused);
  if (focused) (card?.closest("details:not([open])")?.firstElementChild ?? card?.querySelector("[data-mark='']"))?.focus();
}

function show(id, stage) {
  if (stage === "none") stages.delete(id);
  else stages.set(id, stage);
  ranking?.setStage(id, stage);
}

/** A mark also holds for a posting's copies, and another tab or a command may have set some. */
async function refresh() {
  if (!holders().length && !ranking) return;
  const asked = queue;
  const stored = await post("stages").catch(() => null);
  if (!stored || asked !== queue || waiting) return;
  const changed = [...new Set([...stages.keys(), ...Object.keys(stored)])].filter((id) => stages.get(id) !== stored[id]);
  for (const id of changed) show(id, stored[id] ?? "none");
  holders().forEach(drawButtons);
  if (changed.length && document.getElementById("board")) redrawBoard();
}

// Marking

function enqueue(work) {
  waiting++;
  clearTimeout(refreshing);
  queue = queue.then(work).catch((error) => say(error.message, { isError: true })).then(() => {
    if (--waiting) return;
    refreshing = setTimeout(refresh, 1000);
    if (document.getElementById("board")) redrawBoard().catch(() => {}); // The failed mark has said what is wrong.
  });
}

async function save({ id, title }, stage, remark) {
  const marked = await post("mark", { application_id: id, stage, note: remark }).catch((error) => {
    throw new Error(`${title} was not marked. ${error.message}`);
  });
  show(id, stage);
  holders().forEach(drawButtons);
  return marked;
}

function mark(posting, stage, remark) {
  enqueue(async () => {
    const { before, is_newly_kept, not_rendered } = await save(posting, stage, remark);
    undoable.push([posting, before]);
    const said = [
      `${stage === "none" ? "Mark cleared" : nameOf(stage)}: ${posting.title}.`,
      is_newly_kept && "Its files are kept as they are now.",
      not_rendered.length && `The PDF and Word files lack your edits to ${not_rendered.join(" and ")}.`,
    ];
    say(said.filter(Boolean).join(" "), { offer: ["Undo", undo] });
  });
}

function undo() {
  enqueue(async () => {
    if (!undoable.length) return say("There is nothing to undo.");
    const [posting, before] = undoable.at(-1);
    await save(posting, before);
    undoable.pop();
    ranking?.select(posting.id);
    say(`Undone: ${posting.title} ${before === "none" ? "has no mark" : `is back at ${before}`}.`);
  });
}

function choose(stage) {
  dialog.close();
  mark(inDialog, stage, note.value);
}

function openDialog(posting) {
  inDialog = posting;
  note.value = "";
  dialog.querySelector("h2").textContent = posting.title;
  for (const choice of choices) choice.ariaCurrent = choice.value === (stages.get(posting.id) ?? "none");
  dialog.showModal();
}

// Listening

function onKey(event) {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (target.isContentEditable || target.closest("input, select, textarea, form")) return;
  const stage = STAGE_OF_KEY[key];
  if (dialog.open && stage) return choose(stage);
  if (document.querySelector("dialog[open]") || !holders().length) return;
  if (key === "u") return undo();
  const holder = ranking
    ? holderOf(ranking.selected())
    : (target.closest("[data-application]") ?? document.querySelector("[data-whole-page]"));
  if (stage && holder) {
    mark(postingOf(holder), stage);
    ranking?.move(1);
  } else if (document.getElementById("board") && (key === "j" || key === "k")) {
    const cards = holders().filter((card) => !card.closest("details:not([open])"));
    cards[cards.indexOf(holder) + (key === "j" ? 1 : -1)]?.querySelector("[data-mark='']").focus();
  }
}

document.addEventListener("keydown", onKey);
document.addEventListener("click", ({ target }) => {
  if (choices.includes(target.closest("button"))) return choose(target.closest("button").value);
  if (!target.matches("[data-mark]")) return;
  const posting = postingOf(target.closest("[data-application]"));
  if (target.dataset.mark) mark(posting, target.dataset.mark);
  else openDialog(posting);
});
addEventListener("beforeunload", (event) => waiting && event.preventDefault());
addEventListener("focus", refresh);

if (ranking) {
  document.addEventListener("ranking:draw", addToRows);
  if (document.querySelector("#rows .opener")) addToRows(); // It may have drawn before this script ran.
} else {
  stages = new Map(holders().filter(({ dataset }) => dataset.stage).map(({ dataset }) => [dataset.application, dataset.stage]));
  holders().forEach(drawButtons);
  if (document.querySelector("[data-whole-page]")) refresh();
}
