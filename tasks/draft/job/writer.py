"""The writer agent: proposes edits to the CV and sentences for the letter."""

from typing import Literal

from pydantic import BaseModel, Field

from vouched.schemas.drafts import Claim
from vouched.schemas.matches import Match
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.draft.common.feedback import Feedback, rejections
from vouched.tasks.draft.job.layout import bullet_lists
from vouched.tasks.llm.question import CvId, LineId, Question, Sentence, numbered, tagged, unknown_ids
from vouched.tasks.llm.views import WriterView
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.words import terms
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.doubts.kinds import stays_in_role

REVISE = (
    "Revise your last answer and return all of it. Mend or drop what was rejected, and act on the criticism as far as "
    "the lines allow. Leave the rest word for word, so that it needs no second check."
)


class Rewording(BaseModel):
    line: CvId
    text: Sentence


class SummarySentence(BaseModel):
    lines: list[CvId] = Field(max_length=8)
    text: Sentence


class LetterSentence(BaseModel):
    kind: Literal["fact", "brief", "intent"]
    lines: list[LineId] = Field(max_length=8)
    text: Sentence


class Paragraph(BaseModel):
    sentences: list[LetterSentence] = Field(max_length=8)


class Writing(BaseModel):
    order: list[CvId] = Field(max_length=100)
    leave_out: list[CvId] = Field(max_length=50)
    reword: list[Rewording] = Field(max_length=10)
    summary: list[SummarySentence] = Field(max_length=4)
    letter: list[Paragraph] = Field(max_length=6)


def writer_question(
    view: WriterView,
    matches: tuple[Match, ...],
    feedback: Feedback,
    last: tuple[Writing, list[Claim]] | None,
) -> Question[Writing]:
    """`last` is the answer to revise, with what was rejected in it. What is the same in every round comes first."""
    evidence, rejected = view.evidence, rejections(last[1] if last else ())
    wanted = terms(" ".join(line.text for line in view.brief.lines.values()))
    prompt = tagged(
        applicant=numbered(evidence),
        editable_bullets=(" ".join(bullets) for bullets in bullet_lists(view.applicant)),
        language=[courtesies_for(view.applicant).language],
        brief=numbered(view.brief.lines),
        skills_in_both=filter(None, [", ".join(skill for skill in view.applicant.skills if terms(skill) <= wanted)]),
        gaps=(f"{match.status}: {match.text}" for match in matches if match.status in ("missing", "partial")),
        notes=(line.text for line in view.notes),
        earlier_feedback=(point for point in feedback.earlier if point not in rejected),
        criticism=feedback.latest,
        your_last_answer=[last[0].model_dump_json()] if last else [],
        rejected=rejected,
    )
    prompt += f"\n\n{REVISE}" if last else ""

    def problems(answer: Writing) -> list[str]:
        cited = [*answer.order, *answer.leave_out, *(item.line for item in answer.reword)]
        cited += [line_id for proposal in proposals(view, answer) for line_id in proposal.cites]
        return unknown_ids(cited, evidence | view.brief.lines)

    bullets = sum(map(len, bullet_lists(view.applicant)))
    most = {"order": bullets, "leave_out": bullets, "reword": 5, "summary": 3, "letter": 4, "sentences": 5, "lines": 5}
    ids, shared = [*evidence, *view.brief.lines], ("language", "brief")
    return Question("writer", "strong", __package__, prompt, Writing, problems, ids, most, shared_up_to=shared)


def proposals(view: WriterView, answer: Writing) -> tuple[Proposal, ...]:
    """The new text in an answer. A rewording of anything but an editable bullet is no proposal at all."""
    editable = {line_id for bullets in bullet_lists(view.applicant) for line_id in bullets}
    reworded = {item.line: item.text for item in answer.reword if item.line in editable}
    found = [
        *(Proposal("bullet", "fact", clean(text).removeprefix("- "), (line,), line) for line, text in reworded.items()),
        *(Proposal("summary", "fact", clean(item.text), tuple(item.lines)) for item in answer.summary),
    ]
    last_cited = None
    for number, paragraph in enumerate(answer.letter):
        for item in paragraph.sentences:
            under = last_cited if stays_in_role(item.text) else None
            found.append(Proposal("letter", item.kind, clean(item.text), tuple(item.lines), under, number))
            last_cited = item.lines[0] if item.kind == "fact" and item.lines else last_cited
    once: dict[tuple[str, str], Proposal] = {}
    for proposal in found:
        once.setdefault((proposal.place, proposal.text), proposal)
    return tuple(proposal for proposal in once.values() if proposal.text)
