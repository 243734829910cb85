// Edit, delete, take back and restore the sentences of a report. The actions are in editing.py.

import { element, post, say } from "./actions.js";

const application_id = document.getElementById("application").dataset.id;
const button = (label, onclick, className = "") => element("button", { type: "button", className: `button ${className}`, onclick }, label);

const words = element("textarea", { id: "edited-words", rows: 5, dir: "auto", maxLength: 2000 });
const problem = element("p", { className: "alert", role: "alert", hidden: true });
const choices = element("div", { className: "choices" });
const saveButton = button("Save", () => save("edit-sentence", words.value), "primary");
const deleteButton = button("Delete", () => save("edit-sentence", ""));
const editor = element(
  "dialog",
  { id: "editor", ariaLabel: "Edit a sentence" },
  element("label", { htmlFor: words.id }, "Your sentence"),
  words,
  element("small", {}, "It is checked against your documents when you save. That is free, and the last word is yours."),
  problem,
  choices,
  element("p", { className: "buttons" }, saveButton, button("Cancel", () => editor.close()), deleteButton),
);
document.body.append(editor);

/** The sentence in the editor: its file and that file's revision, its number, and its text when the editor opened. */
let editing = null;
let isSaving = false;
let lastRefresh = 0;

const sectionOf = (file) => [...document.querySelectorAll(".document")].find((it) => it.dataset.file === file);

function targetOf(control, number) {
  const { file, revision } = control.closest(".document").dataset;
  return { application_id, file, revision, number: Number(number) };
}

function openEditor(control) {
  const { edit, text, ownLine, before } = control.dataset;
  const choice = (label, line, onclick) => element("p", {}, element("q", {}, line), button(label, onclick));
  editing = { target: targetOf(control, edit), text };
  words.value = text;
  problem.hidden = true;
  choices.replaceChildren(
    ownLine ? choice("Use my original", ownLine, () => save("take-back")) : "",
    before && before !== ownLine ? choice("Undo my edit", before, () => save("edit-sentence", before)) : "",
  );
  control.closest(".claim").focus(); // Focus returns there when the editor closes.
  editor.showModal();
}

async function save(action, text) {
  if (isSaving || !editing) return;
  const { target } = editing;
  isSaving = true;
  try {
    const saved = await post(action, { ...target, text });
    editor.close();
    afterSaving(target, saved, (section) => section.querySelector(`[data-edit="${target.number}"]`)?.closest(".claim"));
  } catch (error) {
    problem.textContent = `${error.message} ${await findAgain()}`;
    problem.hidden = false;
  } finally {
    isSaving = false;
  }
}

/** After a refusal the page catches up with the file, and the user's words stay in the editor. */
async function findAgain() {
  const { target, text } = editing;
  await refresh();
  const section = sectionOf(target.file);
  if (section?.dataset.revision === target.revision) return "Your words are still here.";
  const same = [...(section?.querySelectorAll("[data-edit]") ?? [])].filter((it) => it.dataset.text === text);
  editing = same.length === 1 ? { target: targetOf(same[0], same[0].dataset.edit), text } : null;
  return editing
    ? "The page has caught up and your words are still here, so you can save again."
    : "This sentence itself has changed. Copy your words, close this box, and look at the new text.";
}

async function restore(control) {
  const target = targetOf(control, control.dataset.restore);
  const known = new Set([...sectionOf(target.file).querySelectorAll("[data-edit]")].map((it) => it.dataset.text));
  const isBack = (it) => !known.has(it.dataset.text);
  try {
    const saved = await post("restore", target);
    await afterSaving(target, saved, (section) => [...section.querySelectorAll("[data-edit]")].find(isBack)?.closest(".claim"));
  } catch (error) {
    say(error.message, { isError: true });
    await refresh();
  }
}

async function afterSaving(target, saved, sentenceIn) {
  const objection = saved.checks.find((check) => check.status === "unsupported");
  say(objection ? `Saved, but the check objects. ${objection.reason}` : "Saved.");
  await refresh();
  const section = sectionOf(target.file);
  if (section) sentenceIn(section)?.focus();
  await render(target.file);
}

async function render(file) {
  const waiting = sectionOf(file)?.querySelector(".unrendered");
  waiting?.replaceChildren("Making the PDF and the Word file…");
  try {
    const { errors } = await post("render", { application_id, file });
    if (errors.length) say(errors.join("\n"), { isError: true });
  } catch (error) {
    say(error.message, { isError: true });
  }
  await refresh();
}

/** Takes the text and its download buttons from one fresh copy of the page, so that the two always agree. */
async function refresh() {
  const turn = ++lastRefresh;
  const html = await fetch(location.pathname).then((response) => response.ok && response.text(), () => null);
  if (!html || turn !== lastRefresh) return;
  const fresh = new DOMParser().parseFromString(html, "text/html");
  const focused = document.activeElement.closest(".claim");
  const top = focused?.getBoundingClientRect().top;
  for (const view of document.querySelectorAll(".views :checked")) {
    const same = fresh.querySelector(`[name="${view.name}"][value="${view.value}"]`);
    same?.closest(".views").querySelectorAll("input").forEach((it) => it.toggleAttribute("checked", it === same));
  }
  const scrolled = scrollY;
  for (const id of ["bid", "files", "documents"]) document.getElementById(id).replaceWith(fresh.getElementById(id));
  const again = focused && document.getElementById(focused.id);
  scrollTo(scrollX, scrolled);
  if (again) {
    scrollBy(0, again.getBoundingClientRect().top - top);
    again.focus({ preventScroll: true });
  }
}

addEventListener("click", ({ target }) => {
  if (target.matches("[data-edit]")) openEditor(target);
  if (target.matches("[data-restore]")) restore(target);
  if (target.matches("[data-render]")) render(target.closest(".document").dataset.file);
});
words.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  saveButton.click();
});
