// Finds the rows that have all the words of a search, as whole words and in any order.

const folded = (text) => text.normalize("NFKD").replace(/[\u0300-\u036f]/g, "").toLowerCase();
const WORD = /[\p{L}\p{M}\p{N}]+[+#]*/gu; // "C", "C++" and "C#" are three words.
const WRITTEN_WITHOUT_SPACES = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const foldedTexts = new Map();

function wordFinder(word) {
  const whole = new RegExp(`(?<![\\p{L}\\p{N}])${word.replaceAll("+", "\\+")}(?![\\p{L}\\p{N}+#])`, "u");
  // The plain test comes first, since it is many times quicker.
  return (text) => text.includes(word) && (WRITTEN_WITHOUT_SPACES.test(word) || whole.test(text));
}

function foldedText(posting) {
  const paragraphs = postingTexts[posting];
  if (paragraphs && !foldedTexts.has(posting)) foldedTexts.set(posting, folded(paragraphs.map(([text]) => text).join("\n")));
  return foldedTexts.get(posting) ?? "";
}

// Returns a test for a row.
function searchFor(query) {
  const tests = (folded(query).match(WORD) ?? []).map((word) => {
    const isIn = wordFinder(word);
    const inText = new Map(); // A posting's text is searched once, however many people apply to it.
    return (row) => {
      row.headline ??= folded([row.title, row.about, row.name, row.path].join("\n"));
      if (word === row.stage || isIn(row.headline)) return true;
      if (!inText.has(row.posting)) inText.set(row.posting, isIn(foldedText(row.posting)));
      return inText.get(row.posting);
    };
  });
  return (row) => tests.every((test) => test(row));
}
