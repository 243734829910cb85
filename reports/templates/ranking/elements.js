// Small builders for the page's elements. Text from documents only ever becomes text nodes.

function element(name, className, ...children) {
  const node = document.createElement(name);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const withProperties = Object.assign;
const small = (text, className) => text && element("small", className, text);
const link = (text, href) => withProperties(element("a", "", text), { href });
const tag = (word) => element("span", `tag ${word}`, WORDS.tags[word] ?? word);
const number = (count) => count.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const heading = (scope, ...children) => withProperties(element("th", "", ...children), { scope });
const scoreOf = (row) => element("span", `score ${row.verdict}`, row.score === null ? "–" : `${Math.floor(row.score)}`);

// With the file and page of each.
const quoted = (quotes) => quotes.map(([text, file, page]) =>
  element("blockquote", "", text, " ", element("cite", "", page ? `${file}, page ${page}` : file)));

// `content` is called when it is first opened.
function disclosure(className, label, content) {
  const details = element("details", `disclosure ${className}`, element("summary", "", label));
  details.addEventListener("toggle", async () => details.append(...(await content()).filter(Boolean)), { once: true });
  return details;
}
