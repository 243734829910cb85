// Ask the server to do something, and tell the user how it went. Every control's script imports this.

/** The address that all of the server's pages are under. */
export const root = new URL("..", import.meta.url);

// The token is kept where only pages of this very port can read it, and taken out of the address bar.
const here = new URL(location);
if (here.searchParams.has("token")) {
  localStorage.setItem("token", here.searchParams.get("token"));
  here.searchParams.delete("token");
  history.replaceState(history.state, "", here);
}

const GONE = "That was not saved, since Vouched has stopped. Run `vouched open` again, and use the new address.";
const SECONDS_SHOWN = 6;
let fading;

/** An element with properties, and with children that may be text. Text never becomes markup. */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/** Show a message in the live region. An error stays until it is closed. `offer` is a button's [label, function]. */
export function say(message, { isError = false, offer } = {}) {
  const region = document.getElementById("said");
  const close = () => region.replaceChildren();
  const [label, onclick] = offer ?? (isError ? ["Close", close] : []);
  const button = label && element("button", { type: "button", onclick }, label);
  region.replaceChildren(element("p", { className: isError ? "failed" : "" }, element("span", {}, message), button));
  clearTimeout(fading);
  if (!isError) fading = setTimeout(() => region.matches(":hover, :focus-within") || close(), SECONDS_SHOWN * 1000);
}

/** Call an action of the server. Gives its answer, or throws an Error with a message for the user. */
export async function post(name, body = {}) {
  const response = await fetch(new URL(`actions/${name}`, root), {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Vouched-Token": localStorage.getItem("token") ?? "" },
    referrerPolicy: "same-origin", // With no referrer, some browsers send no origin either.
    body: JSON.stringify(body),
  }).catch(() => Promise.reject(new Error(GONE)));
  const answer = await response.json().catch(() => ({ error: GONE }));
  if (!response.ok) throw new Error(answer.error);
  return answer ?? {};
}

/** The same, but it says `saved` or the error itself. Gives the answer, or null if it failed. */
export async function act(name, body, saved = "Saved.") {
  try {
    const answer = await post(name, body);
    if (saved) say(saved);
    return answer;
  } catch (error) {
    say(error.message, { isError: true });
    return null;
  }
}

/** Handle the forms that match a selector. A form that is being handled is not sent a second time. */
export function onSubmit(selector, handle) {
  document.addEventListener("submit", async (event) => {
    const form = event.target;
    if (!form.matches(selector)) return;
    event.preventDefault();
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await handle(form).finally(() => (form.ariaBusy = null));
  });
}
