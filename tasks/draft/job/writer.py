"""The writer agent for a job: writes the CV and the letter once, and from then on answers with patches."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Annotated

from pydantic import BaseModel, Field

from vouched.schemas.applicants import cv_index
from vouched.schemas.matches import Match
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.job.manuscript import Manuscript, Row
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.llm.question import CvId, Phrase, Question, Sentence, numbered, tagged, unknown_ids
from vouched.tasks.llm.views import WriterView
from vouched.tasks.verify.claims.sources import Job, Sources, months_served

WORDS_ON_A_PAGE = 430
NEARLY_A_YEAR = 8
"""In months."""
SMALL_NUMBERS = dict(enumerate(["one", "two", "three", "four", "five", "six", "seven", "eight", "nine"], start=1))
NO_IDS = "End every sentence with the ids of its lines in square brackets, such as [C4 C9]."
OWN_LAYOUT = (
    "The CV is put back into the applicant's own Word design, which has room for about {words} words. Each role, "
    "degree and project stays in the section that it has, in its order, so do not merge or split sections that hold "
    "any, and copy each degree by its id. You may reword, reorder, add and drop bullets, and rename, reorder, add and "
    "drop the other sections. Keep skills and other lists no longer than they are. Where lines open with a label, "
    'such as "Audit:", keep that form.'
)
REVISE = (
    "Your draft is above, with a key for each passage. Act on the criticism as far as the lines allow, and mend what "
    "was rejected. Answer only with the passages that change: `text` replaces its passage, in the same format, and "
    'may be several sentences or lines, or "" to remove it.'
)

Text = Annotated[str, Field(max_length=1900)]


class Term(BaseModel):
    term: Phrase
    line: CvId


class Writing(BaseModel):
    # Code makes no use of this plan. It comes first so that a model which does not reason still thinks before writing.
    demands: list[Sentence] = Field(default=[], max_length=12)
    cv: list[Text] = Field(max_length=200)
    letter: list[Text] = Field(max_length=10)
    addressee: Phrase = ""
    terms: list[Term] = Field(default=[], max_length=8)


class Change(BaseModel):
    passage: str = Field(pattern=r"^S[0-9]{1,4}$")
    text: Text


class Patch(BaseModel):
    changes: list[Change] = Field(max_length=60)


def manuscript_of(answer: Writing) -> Manuscript:
    terms = tuple((item.term, item.line) for item in answer.terms)
    return replace(Manuscript.parse(answer.cv, answer.letter), addressee=answer.addressee, terms=terms)


class WriterQuestions:
    """The three things that the writer is asked. What is the same for all of an applicant's postings comes first."""

    def __init__(
        self, view: WriterView, sources: Sources, matches: tuple[Match, ...], pages: int | None, *, is_own_design: bool
    ) -> None:
        self.is_own_design = is_own_design
        self.view, self.jobs, self.matches, self.pages = view, sources.jobs, matches, pages
        self.evidence, self.notes = view.evidence | sources.town, sources.plans

    def to_write(self) -> Question[Writing]:
        def problems(answer: Writing) -> list[str]:
            written = manuscript_of(answer)
            documents = (written.cv, written.letter)
            return [] if all(any(it.cites for row in rows for it in row.passages) for rows in documents) else [NO_IDS]

        most = {"cv": len(self.evidence) + 20, "letter": 6, "terms": 4, "demands": 7}
        prompt, shared = self._documents(), ("language",)
        return Question(
            "writer", "strong", __package__, prompt, Writing, problems, self.evidence, most, shared_up_to=shared
        )

    def to_mend(self, draft: Manuscript, reasons: Mapping[str, str]) -> Question[Patch]:
        """Shows the rejected passages alone, each with its neighbours in its paragraph."""
        passages = [item for row in (*draft.cv, *draft.letter) for item in row.passages]
        cited = {line_id for item in passages if item.key in reasons for line_id in item.cites}
        prompt = tagged(
            applicant=self._applicant_lines(),
            posting=[
                self.view.brief.heading,
                *numbered({key: line for key, line in self.view.brief.lines.items() if key in cited}),
            ],
            notes=numbered(self.notes),
            rejected_in_cv=_rejected(draft.cv, reasons),
            rejected_in_letter=_rejected(draft.letter, reasons),
        )
        return _patch_question(prompt, list(reasons), "mender")

    def to_revise(self, draft: Manuscript, reasons: Mapping[str, str], feedback: Feedback) -> Question[Patch]:
        shown = tagged(
            your_cv=_keyed(draft.cv, reasons),
            your_letter=_keyed(draft.letter, reasons),
            earlier_feedback=feedback.earlier,
            criticism=feedback.latest,
        )
        keys = [item.key for row in (*draft.cv, *draft.letter) for item in row.passages]
        return _patch_question(f"{self._documents()}\n\n{shown}\n\n{REVISE}", keys, "writer")

    def _documents(self) -> str:
        view = self.view
        links = ((key, link.anchor) for key, line in self.evidence.items() for link in line.links if link.anchor)
        length = f"The CV must fit {self.pages} page(s): at most {WORDS_ON_A_PAGE * (self.pages or 0)} words."
        words = WORDS_ON_A_PAGE * (self.pages or 0) or sum(len(it.line.text.split()) for it in view.applicant.cv)
        return tagged(
            applicant=self._applicant_lines(),
            keep_these_linked_words=(f"{key} {anchor}" for key, anchor in links),
            language=[courtesies_for(view.applicant).language],
            posting=[view.brief.heading, *numbered(view.brief.lines)],
            requirements_not_to_claim=(match.text for match in self.matches if match.status == "missing"),
            length=[length] if self.pages else [],
            layout=[OWN_LAYOUT.format(words=words)] if self.is_own_design else [],
            notes=numbered(self.notes),
            other_notes=(line.text for line in view.notes if line not in self.notes.values()),
        )

    def _applicant_lines(self) -> Iterator[str]:
        """An entry's heading is one line with one id. Lines from other files follow the file's name."""
        original, document = OriginalCv.for_the_writer(self.view.applicant), None
        for key, line in sorted(self.evidence.items(), key=lambda item: cv_index(item[0])):
            entry, item = original.entry_of.get(key), original.lines.get(key)
            if not item and line.document != document:
                yield f"From {(document := line.document).rpartition('/')[2]}, not yet in the CV:"
            if item and item.section == "contact":
                yield f"{key} Lives in: {line.text}"
            elif item and item.part == "section":
                yield f"{key} ## {line.text}"
            elif entry and key in entry.heading and not entry.is_locked:
                shown = [it for it in entry.heading if it in self.evidence]
                years = _years([job for job in self.jobs if key in job.ids])
                yield from [f"{key} ### {original.text(*shown)}" + f" ({years})" * bool(years)] * (key == shown[0])
            else:
                yield from [f"{key} ### (copied whole, to {entry.heading[-1]})"] if entry and key == entry.id else []
                yield f"{key} {'- ' * (line.kind == 'bullet')}{line.text}"
        yield from [f"All jobs together: {_years(self.jobs)}"] * bool(_years(self.jobs))


def _years(jobs: Iterable[Job]) -> str:
    """As the checks count them, so that the writer does no sums."""
    years, months = divmod(months_served(jobs), 12)
    words, years = ("nearly ", years + 1) if months >= NEARLY_A_YEAR else ("over " * (months > 2), years)
    return f"{words}{SMALL_NUMBERS.get(years, years)} year{'s' * (years > 1)}" if years else ""


def _patch_question(prompt: str, keys: list[str], instructions: str) -> Question[Patch]:
    def problems(answer: Patch) -> list[str]:
        return unknown_ids((change.passage for change in answer.changes), keys)

    most = {"changes": len(keys)}
    return Question(
        "writer", "strong", __package__, prompt, Patch, problems, keys, most, shared_instructions=instructions
    )


def _keyed(rows: Iterable[Row], reasons: Mapping[str, str]) -> Iterator[str]:
    for row in rows:
        yield " ".join(
            f"({item.key}) {row.written(item)}" + f" (Rejected: {reasons.get(item.key)})" * (item.key in reasons)
            for item in row.passages
        )


def _rejected(rows: Iterable[Row], reasons: Mapping[str, str]) -> Iterator[str]:
    under = ""
    for row in rows:
        under = row.written(row.passages[0]) if row.kind in ("heading", "entry") else under
        for at, item in enumerate(row.passages):
            if item.key in reasons:
                before, after = row.passages[max(0, at - 1) : at], row.passages[at + 1 : at + 2]
                yield f"{item.key}: {row.written(item)}"
                yield f"  Why: {reasons[item.key]}"
                yield from [f"  Stands under: {under}"] * bool(under and row.kind != "heading")
                yield from (f"  Comes after: {other.text}" for other in before)
                yield from (f"  Comes before: {other.text}" for other in after)
