// Shows the run that is under way and how it ended, and brings the page up to date afterwards.

import { act, element, post, root } from "./actions.js";

const MILLISECONDS_BETWEEN_POLLS = 500;
const region = document.getElementById("runs");
let finishedAtLoad, finished, timer, drawn;
// The page reloads by itself only if the user has been waiting, so that it never moves under their hands.
let isWaiting = true;
for (const type of ["keydown", "pointerdown"]) addEventListener(type, () => (isWaiting = false), true);

const button = (label, onclick, className = "button") => element("button", { className, onclick }, label);
const isInUse = () =>
  document.querySelector("dialog[open], .answer :checked") ||
  [...document.querySelectorAll("main textarea")].some((field) => field.value);

/** Call this after an action that may have started a run. */
export function followRuns() {
  isWaiting = true;
  return poll();
}

async function poll() {
  const progress = await post("progress").catch(() => null);
  clearTimeout(timer);
  if (!progress) return region.hasChildNodes() && draw({ outcomes: [{ message: "Vouched has stopped.", is_error: true }] });
  finished = progress.finished;
  finishedAtLoad ??= finished;
  const isOutdated = finished > finishedAtLoad;
  if (progress.doing) timer = setTimeout(poll, MILLISECONDS_BETWEEN_POLLS);
  const showsResults = !document.querySelector("[data-has-no-results]");
  const hasFailed = progress.outcomes.some((outcome) => outcome.is_error);
  const hasNews = isOutdated && !progress.doing && !(hasFailed && progress.outcomes.length === 1);
  if (hasNews && showsResults && isWaiting && !isInUse()) return location.reload();
  if (!isOutdated && !hasFailed && !progress.doing && progress.outcomes.length) forget(); // Good news is told once.
  const onward = showsResults
    ? button("Show the new results", () => location.reload(), "button primary")
    : element("a", { className: "button primary", href: root }, "See the postings");
  draw(progress, hasNews && onward);
}

function draw({ doing, outcomes }, onward) {
  const state = JSON.stringify([doing, outcomes, Boolean(onward)]);
  if (state === drawn) return; // Or a screen reader would say it again.
  drawn = state;
  if (doing) return region.replaceChildren(element("div", { className: "working" }, doing));
  if (!outcomes.length && !onward) return region.replaceChildren();
  const report = outcomes.findLast((outcome) => outcome.report)?.report;
  const address = report && new URL(report, root);
  const offers = [
    address && address.pathname !== location.pathname && element("a", { className: "button primary", href: address }, "Open it"),
    onward,
    outcomes.at(-1)?.can_rank_again && button("Try again", rank),
    button("Close", close),
  ];
  region.replaceChildren(element("div", {}, ...outcomes.map(told), element("p", { className: "buttons" }, ...offers)));
}

const told = ({ message, lines = [], is_error }) =>
  element("div", { className: is_error ? "failed" : "" },
    element("strong", {}, message), ...lines.map((line) => element("small", {}, line)));

// A server that has stopped has forgotten them anyway.
const forget = () => post("forget-outcomes", { finished }).catch(() => {});

function close() {
  draw({ outcomes: [] });
  forget();
}

export async function rank() {
  if (await act("rank", {}, null)) followRuns();
}

for (const control of document.querySelectorAll("button[data-rank]")) control.addEventListener("click", rank);
addEventListener("focus", poll); // Another tab may have started a run.
poll();
