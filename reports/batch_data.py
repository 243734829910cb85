"""The ranking's data, which `templates/ranking/data.js` unpacks from these tuples in the same order.

Ten thousand pairs share a few hundred postings and CV lines, so each value is stored once, in
`shared`, and is otherwise given by its index there.
"""

import base64
import json
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence

from vouched.reports import wording
from vouched.reports.news import News
from vouched.reports.recommendation import CLOSED, recommend
from vouched.reports.working import steps, verdict_rule
from vouched.schemas.matches import Match
from vouched.schemas.posting_texts import PostingText
from vouched.schemas.results import Application
from vouched.schemas.summaries import requirement_counts

Share = Callable[[Hashable], int]

LONGEST_TEXT = 30_000
"""In characters. Hardly a posting is longer, but a tender may have hundreds of pages."""
CUT_SHORT = "[The rest is too long for this page.]"
KINDS = {"procurement": "Tender", "grant": "Grant call", "other": "Call"}
WORDS = {
    "tags": wording.TAGS,
    "closed": CLOSED,
    "flagged": wording.FLAGGED_LINE,
    "noText": wording.NO_POSTING_TEXT,
    "setAside": "Set aside: unwanted, closed, dismissed or rejected",
}


def rows_as_json(
    applications: Sequence[Application], explained: Iterable[Application], names: Mapping[str, str], news: News
) -> str:
    """Safe inside a script element, since it has no `<`. `explained` are the pairs whose evidence it carries."""
    shared: dict[Hashable, int] = {}

    def share(value: Hashable) -> int:
        return shared.setdefault(value, len(shared))

    marked, is_compared = news.marked, len(names) > 1
    reasons = {pair.application_id: [_reasons(pair, share, is_compared)] for pair in explained}
    rows = [
        (
            *_row(pair, names[pair.applicant], pair.application_id in marked, share),
            *reasons.get(pair.application_id, ()),
        )
        for pair in applications
    ]
    return _compact({"shared": list(shared), "rows": rows, "words": WORDS}).replace("<", "\\u003c")


def texts_as_base64(texts: Iterable[tuple[str, PostingText]]) -> str:
    """Compressed JSON with each posting's paragraphs, under its `posting_key`."""
    paragraphs = {key: list(_paragraphs(text)) for key, text in texts if text.paragraphs}
    return base64.b64encode(zlib.compress(_compact(paragraphs).encode())).decode()


def posting_key(pair: Application) -> str:
    """The same for all of a posting's applicants. A result from before 0.4.0 has only its path."""
    return pair.brief_id or pair.brief


def verdict_word(pair: Application) -> str:
    if pair.score is None:
        return "failed" if pair.error else "unscored"
    return pair.verdict or wording.UNSURE


def tags(pair: Application, is_new: bool) -> tuple[str, ...]:
    """What is worth saying beside the verdict."""
    applies = {
        "new": is_new,
        "closed": pair.status == "closed",
        "gone": not pair.in_folder,
        "deferred": pair.status == "deferred",
        "failed": bool(pair.error) and pair.score is not None,
        "copy": bool(pair.copy_of),
        "stale": pair.stale,
    }
    return tuple(tag for tag, is_so in applies.items() if is_so)


def about(pair: Application) -> str:
    return " · ".join(filter(None, [pair.organisation, pair.place, pair.pay]))


def _compact(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _paragraphs(text: PostingText) -> Iterator[tuple[object, ...]]:
    room = LONGEST_TEXT
    for paragraph in text.paragraphs:
        yield paragraph.text[:room], paragraph.kind, *[True] * paragraph.is_flagged
        if (room := room - len(paragraph.text)) < 0:
            yield (CUT_SHORT,)
            return


def _row(pair: Application, name: str, is_new: bool, share: Share) -> tuple[object, ...]:
    deadline = pair.deadline.isoformat() if pair.deadline else ""
    posting = pair.brief, pair.title or pair.brief, about(pair), deadline, pair.url, KINDS.get(pair.setting)
    pages = ("report.html", *["analysis.html"] * bool(pair.analysis)) if pair.drafts else ()
    unwanted = wording.preference_reason(pair.unwanted or "")
    to_check = "; ".join(map(wording.preference_reason, pair.unconfirmed))
    warnings = tuple(share(item.summary) for item in pair.findings if item.source == "warning")
    return (
        pair.application_id,
        share((pair.applicant, name)),
        share((posting_key(pair), *posting)),
        pair.score,
        share((verdict_word(pair), tags(pair, is_new), pages)),
        *requirement_counts(pair),
        share((unwanted, to_check, pair.error, warnings)),
    )


def _reasons(pair: Application, share: Share, is_compared: bool) -> tuple[object, ...]:
    return (
        share(recommend(pair)),
        [share(_match(match, share, is_compared)) for match in pair.requirements],
        [share(tuple(map(share, step))) for step in steps(pair)],
        share(verdict_rule(pair)),
    )


def _match(match: Match, share: Share, is_compared: bool) -> Hashable:
    """The posting's line is needed only to line several applicants up."""
    line = match.source.text if is_compared and match.source.text != match.text else ""
    status = "" if match.is_trait and match.status != "met" else wording.status_word(match)
    return (
        share((match.text, "quality" if match.is_trait else match.priority, line)),
        share((status, wording.evidence_remark(match), match.decided_by != "code")),
        *(share((line.text, line.document, line.page)) for line in match.evidence),
    )
