// Unpacks the page's data, which batch_data.py packs. A row is one applicant with one posting.

const byId = (id) => document.getElementById(id);
const { shared, rows: packedRows, words: WORDS } = JSON.parse(byId("data").textContent);
const stagesAtLoad = new Map(Object.entries(JSON.parse(byId("stages").textContent)));
const today = new Date().setHours(0, 0, 0, 0);

const rows = packedRows.map(([id, who, what, score, state, met, asked, remarks, reasons], index) => {
  const [applicant, name] = shared[who];
  const [posting, path, title, about, deadline, url, kind] = shared[what];
  const [verdict, tags, pages] = shared[state];
  const [unwanted, toCheck, error, warnings] = shared[remarks];
  const daysLeft = deadline ? Math.round((new Date(`${deadline}T00:00`) - today) / 864e5) : null;
  return {
    id, index, applicant, name, posting, path, title, about, deadline, daysLeft, url, kind,
    score, verdict, tags, pages, met, asked, unwanted, toCheck, error, warnings, reasons,
    isClosed: tags.includes("closed") || tags.includes("gone") || daysLeft < 0,
    stage: stagesAtLoad.get(id) ?? null,
  };
});
const rowsById = new Map(rows.map((row) => [row.id, row]));
const hasApplicants = rows.some((row) => row.applicant !== rows[0].applicant);

// Null for a row whose evidence the page does not carry.
function reasonsOf(row) {
  if (!row.reasons) return null;
  const [advice, matches, steps, rule] = row.reasons;
  return {
    advice: shared[advice],
    matches: matches.map(unpackMatch),
    steps: steps.map((step) => shared[step].map((part) => shared[part])),
    rule: shared[rule],
  };
}

function unpackMatch(index) {
  const [asked, decision, ...quotes] = shared[index];
  const [text, priority, line] = shared[asked];
  const [status, remark, isByModel] = shared[decision];
  return { text, priority, line: line || text, status, remark, isByModel, quotes: quotes.map((quote) => shared[quote]) };
}

// Each posting's paragraphs, by its key. They are most of the page's size, so they come compressed and load after the rows.
let postingTexts = {};

async function loadPostingTexts() {
  const packed = atob(byId("texts").textContent);
  const bytes = new Uint8Array(packed.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = packed.charCodeAt(at);
  postingTexts = await new Response(new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"))).json();
}
const textsLoaded = new Promise((resolve) => setTimeout(resolve)).then(loadPostingTexts);
