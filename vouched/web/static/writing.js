// "Write this one" and "Revise": first the estimate, and then, if the user agrees, the run.

import { element, post } from "./actions.js";
import { followRuns } from "./runs.js";

const dialog = document.getElementById("write-dialog");
const form = dialog.querySelector("form");
const { instruction } = form.elements;
const estimate = dialog.querySelector(".estimate");
const go = dialog.querySelector(".primary");
/** The dialog's current request. An answer to an earlier one is dropped. */
let request;

const show = (lines, className = "") => estimate.replaceChildren(...lines.map((line) => element("p", { className }, line)));
const body = () => ({ application_id: request.id, instruction: request.isRevision ? instruction.value : "" });

function open({ application, title }, isRevision) {
  request = { id: application, isRevision, isEstimated: false };
  dialog.querySelector("h2").textContent = `${isRevision ? "Revise" : "Write for"} ${title}`;
  instruction.closest("label").hidden = instruction.disabled = !isRevision;
  instruction.required = isRevision;
  Object.assign(go, { textContent: "Estimate the cost", ariaDisabled: "false" });
  show([]);
  dialog.showModal();
  const asked = request;
  if (!isRevision) advance();
  else post("may-revise", body()).catch((error) => asked === request && show([error.message], "alert"));
}

async function advance() {
  const asked = request;
  if (go.ariaDisabled === "true") return;
  go.ariaDisabled = "true"; // A disabled button would lose the focus.
  try {
    if (asked.isEstimated) {
      await post("write", body());
      form.reset();
      dialog.close();
      return followRuns();
    }
    show(["Working out the cost. Nothing is spent yet."], "working");
    const lines = await post("estimate", body());
    if (asked !== request) return;
    show(lines);
    asked.isEstimated = true;
    go.textContent = asked.isRevision ? "Revise it" : "Write it";
  } catch (error) {
    if (asked === request) show([error.message], "alert");
  }
  if (asked === request) go.ariaDisabled = "false";
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  advance();
});
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-write]");
  if (button) open(button.closest("[data-application]").dataset, button.dataset.write === "revise");
});
