// Starts the controls. Each script looks for its own parts of the page, and does nothing if they are not there.

import "./adding.js";
import "./answers.js";
import "./marks.js";
import "./preferences.js";
import "./runs.js";
import "./writing.js";

for (const link of document.querySelectorAll("#bar a")) {
  if (link.pathname === location.pathname.replace(/index\.html$/, "")) link.setAttribute("aria-current", "page");
}
for (const button of document.querySelectorAll("dialog [data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
