"""The few lines of plain text that tell someone what a run found, or that it failed."""

from typing import NamedTuple
from urllib.parse import quote

from vouched.reports import wording
from vouched.reports.news import news_of
from vouched.schemas.results import Application, Batch
from vouched.schemas.summaries import is_plausible

MOST_PAIRS, MOST_FAILURES = 5, 3
LONGEST_FACT, LONGEST_CAUSE = 80, 300
# Chat services make mentions and disguised links of these even in plain text, so their look-alikes are sent.
LOOK_ALIKES = str.maketrans("@<>[]`", "＠‹›()'")


class Digest(NamedTuple):
    """One notification."""

    title: str
    body: str
    is_failure: bool


def digest_of(batch: Batch, report: str) -> Digest | None:
    """None if nothing is new. An unwanted, weak or closed posting is no news, nor is one that failed before."""
    news, run = news_of(batch), batch.run
    unwritten = [pair for pair in news.arrived if not pair.drafts and _is_worth_a_look(pair)]
    # A written result keeps the id of the run that wrote it, so whether its failure is new cannot be told.
    failed = (pair for pair in batch.applications if pair.run_id == run.run_id or pair.drafts)
    failures = [
        *dict.fromkeys(pair.error for pair in failed if pair.error),
        *(f"{item.path}: {item.reason}." for item in run.passed_over if item.is_error),
        *batch.errors,
    ]
    deferred = [pair for pair in batch.applications if pair.deferred_in == run.run_id]
    counts = [
        news.written and f"{wording.counted(len(news.written), 'application')} written",
        unwritten and f"{wording.counted(len(unwritten), 'new posting')} worth a look",
        deferred and f"{len(deferred):,} deferred",
        failures and wording.counted(len(failures), "failure"),
    ]
    if not any(counts):
        return None
    has_applicants = len(batch.by_applicant) > 1
    lines = [
        *_part("Written", [_pair(pair, has_applicants) for pair in news.written], MOST_PAIRS),
        *_part("New, and not written", [_pair(pair, has_applicants) for pair in unwritten], MOST_PAIRS),
        *_part("Failed", [_inert(failure, LONGEST_CAUSE) for failure in failures], MOST_FAILURES),
        *([run.deferral.message] if run.deferral else []),
        f"Cost: {wording.spent(batch.spend)}",
        f"Report: {report}",
    ]
    return Digest(f"Vouched: {', '.join(str(count) for count in counts if count)}", "\n".join(lines), bool(failures))


def failure_digest(cause: str) -> Digest:
    return Digest("Vouched: the run failed", _inert(cause, MOST_FAILURES * LONGEST_CAUSE), is_failure=True)


def _is_worth_a_look(pair: Application) -> bool:
    return is_plausible(pair) and pair.status != "closed" and not (pair.unwanted or pair.copy_of or pair.error)


def _part(heading: str, items: list[str], most: int) -> list[str]:
    more = [f"and {len(items) - most:,} more"] if items[most:] else []
    return [f"{heading}:", *(f"• {item}" for item in items[:most]), *more, ""] if items else []


def _pair(pair: Application, has_applicants: bool) -> str:
    facts = [
        None if pair.score is None else f"{int(pair.score)} {pair.verdict or wording.UNSURE}",
        *(pair.title or pair.brief, pair.organisation, pair.place, pair.pay),
        f"due {pair.deadline}" if pair.deadline else None,
        f"for {pair.applicant_name or pair.applicant}" if has_applicants else None,
    ]
    link = f"\n  {quote(pair.url, safe=':/?#&=%+,;')}" if pair.url else ""
    return " · ".join(_inert(fact, LONGEST_FACT) for fact in facts if fact) + link


def _inert(text: str, longest: int) -> str:
    line = " ".join("".join(letter if letter.isprintable() else " " for letter in text).split()).translate(LOOK_ALIKES)
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
