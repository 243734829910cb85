// The parts around the ranking that follow the chosen applicant: the header's counts, the questions and what is missing.

function drawOverview({ applicant, show }) {
  const own = applicant ? rows.filter((row) => row.applicant === applicant) : rows;
  for (const button of document.querySelectorAll("button[data-list]")) {
    const count = own.filter(LISTS[button.dataset.list]).length;
    button.querySelector("b").textContent = number(count);
    button.classList.toggle("is-empty", !count);
    button.setAttribute("aria-pressed", button.dataset.list === show);
  }
  for (const section of document.querySelectorAll("section.by-applicant")) {
    const lists = [...section.querySelectorAll("details[data-applicant]")];
    for (const list of lists) {
      list.hidden = Boolean(applicant) && list.dataset.applicant !== applicant;
      if (list.dataset.applicant === applicant) list.open = true;
    }
    section.hidden = lists.length > 0 && lists.every((list) => list.hidden);
    document.querySelector(`.contents [href="#${section.id}"]`).hidden = section.hidden;
  }
}
