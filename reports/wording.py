"""Phrases that the terminal and the reports share."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from vouched.schemas.analyses import Survey
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match
from vouched.schemas.results import Application, ApplicationStatus, Spend
from vouched.schemas.summaries import requirement_counts

UNSURE = "unsure"
"""For a score with no verdict."""
TAGS = {
    "strong": "strong fit",
    "partial": "partial fit",
    "weak": "weak fit",
    "ineligible": "ruled out",
    "unscored": "not scored",
    "deferred": "over budget",
    "gone": "posting gone",
    "copy": "duplicate",
    "stale": "out of date",
    "knockout": "firm condition",
    "nice": "nice to have",
    "partly": "partly met",
}
"""The reader's words for Vouched's own."""
NO_POSTING_TEXT = "The posting's text is not kept here. The next run that reads the posting keeps it."
FLAGGED_LINE = "Not used, since it seems to speak to an AI:"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def dollars(amount: float | None) -> str:
    if amount is None:
        return "price unknown"
    return f"${amount:.4f}" if 0 < amount < 0.1 else f"${amount:,.2f}"


def spent(spend: Spend) -> str:
    if not spend.calls:
        return "no model calls"
    tokens = f"{spend.input_tokens:,} tokens in, {spend.output_tokens:,} out"
    return f"{dollars(spend.cost_usd)} ({counted(spend.calls, 'call')}, {tokens})"


def tally(applications: Iterable[Application]) -> str:
    counts = Counter(application.status for application in applications)
    parts = [f"{counts[status]:,} {status}" for status in get_args(ApplicationStatus) if counts[status]]
    return f"{counted(counts.total(), 'pair')}: {', '.join(parts)}"


def preference_reason(outcome: str) -> str:
    """An entry of `unwanted` or `unconfirmed`, without the key of `search.toml` that it begins with."""
    return outcome.partition(": ")[2] or outcome


def status_word(match: Match) -> str:
    """As a key of `TAGS`, in which "partial" is the verdict."""
    return "partly" if match.status == "partial" else match.status


def evidence_remark(match: Match) -> str:
    """What to say above a requirement's evidence."""
    if match.reason or match.status != "unclear":
        return match.reason
    return "The likeliest lines:" if match.evidence else "No line plainly shows it."


def requirements_met(application: Application) -> str:
    met, asked = requirement_counts(application)
    return f"{met} of {asked}" if asked else "–"


def survey_counts(survey: Survey) -> str:
    things = {"obligation": survey.obligations, "date": survey.dates, "standard clause": survey.clauses}
    counts = ", ".join(counted(len(found), noun) for noun, found in things.items())
    return f"{counts} and {counted(len(survey.conflicts), 'conflict')}"


def document_name(draft: Draft) -> str:
    name = "CV" if draft.document == "cv" else draft.document.replace("_", " ").capitalize()
    return f"{name} outline" if draft.is_outline else name
