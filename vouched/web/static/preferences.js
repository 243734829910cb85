// Save the preferences that the user has changed.

import { element, onSubmit, post, say } from "./actions.js";
import { followRuns } from "./runs.js";

/** As search.toml wants it. Null takes the key out of the file. */
function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  const text = field.value.trim();
  if (!text) return null;
  if (field.type === "textarea") return text.split("\n").map((line) => line.trim()).filter(Boolean);
  return text;
}

const values = () => [...document.querySelectorAll("#preferences [name]")].map((field) => [field.name, valueOf(field)]);
let saved = values();

onSubmit("#preferences", async (form) => {
  const now = values();
  const changed = now.filter((entry, index) => JSON.stringify(entry) !== JSON.stringify(saved[index]));
  if (!changed.length) return say("Nothing has changed.");
  const body = { applicant: form.dataset.applicant, changes: Object.fromEntries(changed) };
  const problems = form.querySelector("[role=alert]");
  problems.replaceChildren();
  try {
    await post("preferences", body);
  } catch (error) {
    const reasons = error.message.replace(/^.*?, line \d+: /gm, ""); // The user sees no lines of the file here.
    return problems.append(element("p", { className: "alert" }, `Nothing was saved.\n${reasons}`));
  }
  say("Your preferences are saved.");
  saved = now;
  followRuns();
});
