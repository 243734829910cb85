"""What an applicant may see of their application: nothing of the documents in the brief's `reviewer/` folder."""

import re
from pathlib import PurePosixPath

from vouched.schemas.documents import Quote
from vouched.schemas.findings import Advice
from vouched.schemas.results import Application
from vouched.tasks.text.sentences import sentences

UNREADABLE = "One of the brief's documents could not be read."


def for_applicant(application: Application) -> Application:
    """The reviewer's criticism stays: a point in the words of those documents was withheld when it was made."""
    folder = _reviewer_folder(application.brief)

    def public(quotes: tuple[Quote, ...]) -> tuple[Quote, ...]:
        return tuple(quote for quote in quotes if not folder.match(quote.document))

    hidden = [
        finding
        for finding in application.findings
        if folder.search(f"{finding.summary} {finding.details}") or public(finding.evidence) != finding.evidence
    ]
    paths = (finding.summary.partition(": ")[0] for finding in hidden if folder.match(finding.summary))
    names = [*(PurePosixPath(path).name for path in paths), *(finding.finding_id for finding in hidden)]
    mention = re.compile("|".join([folder.pattern, *map(re.escape, names)]), re.IGNORECASE)
    return application.having(
        error=UNREADABLE if folder.search(application.error or "") else application.error,
        findings=tuple(finding for finding in application.findings if finding not in hidden),
        requirements=tuple(match.having(evidence=public(match.evidence)) for match in application.requirements),
        advice=application.advice and _without(application.advice, mention),
    )


def to_hand_over(application: Application) -> Application:
    """A rejected sentence may echo any note that the writer saw, and a warning about a note may name its owner."""
    application = for_applicant(application)
    return application.having(
        drafts=tuple(draft.having(rejected=()) for draft in application.drafts),
        findings=tuple(item for item in application.findings if "notes/" not in item.summary.lower()),
    )


def _reviewer_folder(brief: str) -> re.Pattern[str]:
    """A brief's path is its folder, except at the top of the user's folder, where it is its posting."""
    is_at_top = "/" not in brief and bool(PurePosixPath(brief).suffix)
    return re.compile(rf"(?<![\w/])(?:{re.escape(brief)}/){'?' if is_at_top else ''}reviewer/", re.IGNORECASE)


def _without(advice: Advice, mention: re.Pattern[str]) -> Advice:
    assessment = advice.assessment
    if mention.search(assessment):
        assessment = " ".join(sentence for sentence in sentences(assessment) if not mention.search(sentence))
    return Advice(
        assessment=assessment,
        concerns=tuple(item for item in advice.concerns if not mention.search(" ".join([item.text, *item.findings]))),
        next_steps=tuple(step for step in advice.next_steps if not mention.search(step)),
    )
