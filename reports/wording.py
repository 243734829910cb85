"""Phrases that the terminal and the reports share."""

from collections import Counter
from collections.abc import Iterable
from typing import get_args

from vouched.schemas.analyses import Survey
from vouched.schemas.drafts import Draft
from vouched.schemas.results import Application, ApplicationStatus, Spend
from vouched.schemas.summaries import requirement_counts

UNSURE = "unsure"
"""For a score with no verdict."""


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


def against_preferences(application: Application) -> str:
    """Why it is unwanted, or what the posting leaves open. Empty if there is nothing to say."""
    if application.unwanted:
        return f"Unwanted, by {application.unwanted}"
    return f"To check: {'; '.join(application.unconfirmed)}" if application.unconfirmed else ""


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
