"""The reviewer agent: reads the documents as they would be sent."""

from dataclasses import replace

from pydantic import BaseModel, Field

from vouched.schemas.analyses import Survey
from vouched.schemas.drafts import Draft
from vouched.tasks.llm.question import Question, Sentence, tagged
from vouched.tasks.llm.views import ReviewerView
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.quantities import quantities
from vouched.tasks.text.words import terms, words

WITHHELD = "A point is withheld, since it draws on the reviewer's documents. Look again at what the brief asks for."


class Review(BaseModel):
    score: int = Field(ge=0, le=100)
    criticism: list[Sentence] = Field(max_length=6)


def reviewer_question(view: ReviewerView, drafts: tuple[Draft, ...]) -> Question[Review]:
    prompt = tagged(
        brief=(line.text for line in view.brief.lines.values()),
        guidance=(line.text for line in view.guidance),
        **{draft.document: _without_flagged(draft) for draft in drafts},
    )
    most, shared = {"criticism": 4}, ("guidance" if view.guidance else "brief",)
    return Question("reviewer", "strong", __package__, prompt, Review, lambda _: [], most=most, shared_up_to=shared)


def bid_reviewer_question(view: ReviewerView, drafts: tuple[Draft, ...], survey: Survey) -> Question[Review]:
    """The same question, for an evaluator who has the stated criteria. Code sees to the limits."""
    question = reviewer_question(view, drafts)
    criteria = tagged(criteria=(f"{item.name} {item.weight_in_words}".strip() for item in survey.criteria))
    prompt = f"{criteria}\n\n{question.prompt}".lstrip()
    return replace(question, package=f"{__package__}.bids", prompt=prompt, most={"criticism": 6})


def reviewed(drafts: tuple[Draft, ...], view: ReviewerView, review: Review) -> tuple[Draft, ...]:
    """The writer and the applicant read the criticism, so a point in words or figures of the guidance is withheld."""
    public = [*(line.text for line in view.brief.lines.values()), *(draft.text for draft in drafts)]
    confidential = _marks([line.text for line in view.guidance]) - _marks(public)
    points = dict.fromkeys(filter(None, map(clean, review.criticism)))
    criticism = tuple(point for point in points if not _marks([point]) & confidential)
    criticism += (WITHHELD,) * (len(criticism) < len(points))
    return tuple(draft.having(review_score=review.score, criticism=criticism) for draft in drafts)


def _without_flagged(draft: Draft) -> list[str]:
    blocks = (
        block.having(claims=tuple(claim for claim in block.claims if not claim.is_flagged)) for block in draft.blocks
    )
    return [draft.having(blocks=tuple(block for block in blocks if block.text)).text]


def _marks(texts: list[str]) -> set[object]:
    """Key words, figures, and every run of four words."""
    runs = (zip(*(words(text)[start:] for start in range(4)), strict=False) for text in texts)
    return {mark for text in texts for mark in (*terms(text), *quantities(text))}.union(*runs)
