"""Assemble the documents from the claims that passed. This is where the pipeline fails closed."""

from collections.abc import Sequence

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match
from vouched.tasks.draft.common.attempts import Attempt, best_attempt, with_rejected
from vouched.tasks.draft.job.layout import Edits, assemble_cv
from vouched.tasks.draft.job.letter import as_letter, letter_body
from vouched.tasks.draft.job.relevance import dispensable, relevance, worth
from vouched.tasks.draft.job.without_model import outline_letter
from vouched.tasks.draft.job.writer import Writing
from vouched.tasks.llm.views import PublicView


def assemble(
    applicant: Applicant, brief: Brief, matches: tuple[Match, ...], attempts: Sequence[Attempt[Writing]]
) -> tuple[Draft, Draft]:
    """The CV and the letter of the best attempt, each with what was rejected in any attempt."""
    best = best_attempt(attempts)
    summary = list(best.placed("summary").values())
    # A summary that has lost its opening no longer says who the applicant is, so their own stays.
    has_opening = bool(summary) and summary[0].status != "rejected"
    points = relevance(applicant, brief, matches)
    edits = Edits(
        relevance=worth(applicant, points),
        order=tuple(best.writing.order),
        leave_out=dispensable(applicant, points) & set(best.writing.leave_out),
        reworded={item.cites[0]: claim for item, claim in best.placed("bullet").items() if claim.status != "rejected"},
        summary=tuple(claim for claim in summary if has_opening and claim.status != "rejected"),
    )
    if best.has_prose:
        body = letter_body(applicant, PublicView.of(brief), best.placed("letter"))
        letter = Draft(document="letter", blocks=as_letter(applicant, body))
    else:
        letter = outline_letter(applicant, brief, matches)
    return (
        with_rejected(assemble_cv(applicant, edits), attempts, "bullet", "summary"),
        with_rejected(letter, attempts, "letter"),
    )
