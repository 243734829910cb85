// Add a CV or postings: by pasting, by choosing files, or by dropping them anywhere on the page.

import { element, onSubmit, post } from "./actions.js";
import { followRuns, rank } from "./runs.js";

const list = document.getElementById("added");
const picker = document.querySelector(".drop input");

/** Lists what came of one request, and says whether all of it was added. */
async function add(what, send) {
  const item = (className, text) => element("li", { className }, text);
  const waiting = item("working", `Reading ${what}`);
  list.prepend(waiting);
  const { added = [], problems = [] } = await send().catch((error) => ({ problems: [error.message] }));
  waiting.replaceWith(...added.map((path) => item("done", `Saved as ${path}`)), ...problems.map((text) => item("alert", text)));
  return !problems.length;
}

async function upload(file) {
  const { action, megabytes } = picker.dataset;
  if (file.size > megabytes * 1e6) throw new Error(`${file.name} is larger than the limit of ${megabytes} MB.`);
  const address = await new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`${file.name} cannot be opened. If it is a folder, drop the files in it.`));
    reader.readAsDataURL(file);
  });
  return post(action, { name: file.name, content: address.split(";base64,")[1] ?? "" });
}

async function addFiles(files) {
  if (!picker.multiple && files.length > 1) {
    return list.prepend(element("li", { className: "alert" }, "Drop only your CV for now. Postings come next."));
  }
  picker.value = "";
  let isAnyAdded = false;
  for (const file of files) if (await add(file.name, () => upload(file))) isAnyAdded = true;
  if (isAnyAdded && picker.multiple) rank();
  else if (isAnyAdded) location.reload(); // With a CV, the page asks for postings.
}

onSubmit("#paste", async (form) => {
  const { text } = form.elements;
  const pasted = text.value;
  if ((await add("what you pasted", () => post("add-text", { text: pasted }))) && text.value === pasted) form.reset();
  text.focus();
  followRuns();
});

if (picker) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const highlight = (isOver) => picker.closest(".drop").classList.toggle("over", isOver);
  picker.addEventListener("change", () => addFiles([...picker.files]));
  if (picker.files.length) addFiles([...picker.files]); // The user was quicker than this script.
  addEventListener("dragover", (event) => hasFiles(event) && (event.preventDefault(), highlight(true)));
  addEventListener("dragleave", () => highlight(false));
  addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    highlight(false);
    addFiles([...event.dataTransfer.files]);
  });
}
