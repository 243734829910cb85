// One application's report: the note on a sentence, and the Copy buttons. Sections may be replaced, so all is delegated.

const GAP = 12;
let open = null;
let pressed = null;

function show(claim) {
  open?.classList.remove("open");
  open = claim;
  open?.classList.add("open");
  place();
}

/** Beside the sheet if there is room. Otherwise at the edge of the screen that is further from the sentence. */
function place() {
  if (!open?.isConnected) return;
  const note = open.querySelector(".source");
  const words = open.getBoundingClientRect();
  const sheet = open.closest(".sheet").getBoundingClientRect();
  if (words.bottom < 0 || words.top > innerHeight) return void (note.style.visibility = "hidden");
  const lowest = innerHeight - note.offsetHeight - GAP;
  const isBeside = matchMedia("(min-width: 60rem)").matches;
  const top = isBeside ? Math.min(words.top - GAP, lowest) : words.top + words.bottom > innerHeight ? GAP : lowest;
  note.style.visibility = "";
  note.style.top = `${Math.max(GAP, top)}px`;
  note.style.left = isBeside ? `${sheet.right + GAP}px` : "";
}

async function copy(button) {
  const label = (button.dataset.label ??= button.textContent);
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Select the text to copy it";
  }
  setTimeout(() => (button.textContent = label), 2500);
}

// A press focuses a sentence before it clicks it, and only the click may decide.
addEventListener("pointerdown", (event) => (pressed = event.target.closest(".claim")));
addEventListener("focusin", (event) => {
  const claim = event.target.closest(".claim");
  if (claim !== pressed || !claim) show(claim);
});
addEventListener("click", (event) => {
  const claim = event.target.closest(".claim");
  pressed = null;
  if (event.target.dataset.copy) copy(event.target);
  if (event.target.closest(".source, .claim a, a[href^='#']")) return;
  show(claim === open || !getSelection().isCollapsed ? null : claim);
});
addEventListener("keydown", (event) => {
  pressed = null;
  if (event.key === "Escape" && open) {
    open.focus({ preventScroll: true });
    show(null);
  } else if (event.key === "Enter" && event.target.matches(".claim")) {
    show(event.target === open ? null : event.target);
  }
});
addEventListener("scroll", place, { passive: true });
addEventListener("resize", place);
addEventListener("beforeprint", () => {
  for (const part of document.querySelectorAll(":is(#requirements, #making) details")) part.open = true;
});
