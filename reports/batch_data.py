"""The pairs as JSON for `batch.js`, which unpacks these tuples in the same order.

Ten thousand pairs share a few hundred postings and CV lines, so each value is stored once, in
`shared`, and is otherwise given by its index there.
"""

import json
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from urllib.parse import quote

from vouched.reports import wording
from vouched.reports.news import News
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.schemas.summaries import requirement_counts

Share = Callable[[Hashable], int]


def pairs_as_json(
    applications: Sequence[Application], explained: Iterable[Application], names: Mapping[str, str], news: News
) -> str:
    """Safe inside a script element, since it has no `<`. `explained` are the pairs whose evidence it carries."""
    shared: dict[Hashable, int] = {}

    def share(value: Hashable) -> int:
        return shared.setdefault(value, len(shared))

    marked = news.marked
    reasons = {pair.application_id: _reasons(pair, share) for pair in explained}
    pairs = [
        (
            *_pair(pair, names[pair.applicant], pair.application_id in marked, share),
            *reasons.get(pair.application_id, ()),
        )
        for pair in applications
    ]
    text = json.dumps({"shared": list(shared), "pairs": pairs}, ensure_ascii=False, separators=(",", ":"))
    return text.replace("<", "\\u003c")


def report_address(pair: Application) -> str:
    return f"applications/{quote(pair.application_id)}/report.html" if pair.drafts else ""


def verdict_word(pair: Application) -> str:
    if pair.score is None:
        return "failed" if pair.error else "not scored"
    return pair.verdict or wording.UNSURE


def tags(pair: Application, is_new: bool) -> tuple[str, ...]:
    """What is worth saying beside the verdict."""
    applies = {
        "new": is_new,
        "closed": pair.status == "closed",
        "deferred": pair.status == "deferred",
        "failed": bool(pair.error) and pair.score is not None,
        "unwanted": bool(pair.unwanted),
        "copy": bool(pair.copy_of),
        "stale": pair.stale,
    }
    return tuple(tag for tag, is_so in applies.items() if is_so)


def _pair(pair: Application, name: str, is_new: bool, share: Share) -> tuple[object, ...]:
    about = " · ".join(filter(None, [pair.organisation, pair.place, pair.pay, wording.against_preferences(pair)]))
    deadline = pair.deadline.isoformat() if pair.deadline else ""
    return (
        share((pair.applicant, name)),
        share((pair.brief, pair.title or pair.brief, about, deadline)),
        pair.score,
        share((verdict_word(pair), tags(pair, is_new))),
        *requirement_counts(pair),
        report_address(pair),
        share((pair.error, tuple(share(item.summary) for item in pair.findings if item.source == "warning"))),
    )


def _reasons(pair: Application, share: Share) -> tuple[list[int], list[int]]:
    return (
        [share(_match(match, share)) for match in pair.requirements],
        [share((share(part.name), part.points, share(part.working))) for part in pair.working],
    )


def _match(match: Match, share: Share) -> Hashable:
    return (
        share((match.text, match.priority)),
        share((match.status, match.reason, match.decided_by != "code")),
        *(share((line.text, line.document, line.page)) for line in match.evidence),
    )
