// Answer a question, or say whether a suggested term describes one's work.

import { act, element, onSubmit } from "./actions.js";
import { followRuns } from "./runs.js";

onSubmit("form.answer", async (form) => {
  const { reply, words } = Object.fromEntries(new FormData(form));
  const whole = `${reply}. ${words ?? ""}`.trim();
  const { applicant, question } = form.dataset;
  const answer = await act("answer", { applicant, question, reply: whole }, "Your answer is saved.");
  if (!answer) return;
  const done = element("p", { className: "answered", tabIndex: -1 }, whole, element("small", {}, `Saved in ${answer.path}`));
  form.replaceWith(done);
  done.focus();
  followRuns();
});
