"""The writer agent for a bid: writes or revises one section in a request, and mends sentences of all in another."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import BaseModel, Field

from vouched.schemas.analyses import Survey
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line, Quote
from vouched.schemas.folder import Setting
from vouched.schemas.matches import Match
from vouched.tasks.draft.bid.excerpts import FOR_A_LIST, tokens_for_each, what_a_response_needs
from vouched.tasks.draft.bid.limits import TOO_LONG, word_count
from vouched.tasks.draft.bid.section import Section
from vouched.tasks.draft.bid.section_text import SectionText, written
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.llm.question import BriefId, Question, numbered, tagged, tokens_in, unknown_ids
from vouched.tasks.verify.claims.sources import Sources

WANTED: dict[Setting, str] = {
    "grant": "A grant application.",
    "procurement": "A response to a tender.",
    "other": "The document that the notes ask for or, if they ask for none, a short proposal.",
}
OTHER_PARTS = {
    "letter": "The covering letter, in three or four short paragraphs with no greeting, farewell, heading or list: "
    "what is submitted, the best reasons to choose this applicant, and any confirmation that the buyer asks of it.",
    "executive_summary": "The executive summary, which stands alone, in paragraphs: the need, what will be done and "
    "for whom, why this applicant, and what is asked for.",
}
COVER = (
    "The cover page: only the particulars that the buyer asks for there, as a table. Code adds the title, the buyer, "
    "the applicant's name and contact details, and the contents."
)
WHOLE_DOCUMENT = "The whole document, under headings of your own."
REVISE = "Revise your section: act on the criticism as far as the lines allow, and leave the rest word for word."
NO_IDS = "End every sentence with the ids of its lines in square brackets, such as [C4 B9]."
AIM = 0.92
"""The share of its room that a section is asked to fill, since models count words badly."""
MOST_CHANGES = 150

Text = Annotated[str, Field(max_length=1900)]


class WrittenSection(BaseModel):
    lines: list[Text] = Field(max_length=120)
    weak: list[BriefId] = Field(default=[], max_length=12)


class Change(BaseModel):
    passage: str = Field(pattern=r"^S[0-9]{1,6}$")
    text: Text


class BidPatch(BaseModel):
    changes: list[Change] = Field(max_length=MOST_CHANGES)


@dataclass(frozen=True)
class WriterQuestions:
    """What the writer is asked. What is the same for every section comes first, so that a provider can cache it."""

    sources: Sources
    brief: Brief
    survey: Survey
    sections: Sequence[Section]
    matches: tuple[Match, ...]
    source_tokens: int

    def to_write(
        self, at: int, draft: Iterable[str] = (), criticism: Iterable[str] = (), earlier: Iterable[str] = ()
    ) -> Question[WrittenSection]:
        """With a draft and its criticism, to revise."""
        section, sources = self.sections[at], self.sources
        asked = [section.heading, *section.instructions, *(quote.text for quote in section.buyers_lines)]
        subjects = [*asked, *(line.text for line in (*sources.plans.values(), *self._shared_lines.values()))]
        evidence = narrowed_evidence(sources.applicant, asked if asked[3:] else subjects, self.source_tokens)
        guidance = [*filter(None, [section.source]), *section.guidance]
        others = [item for item in section.obligations if item.source not in guidance]
        revision = tagged(your_draft=draft, earlier_feedback=earlier, criticism=criticism)
        own = tagged(
            applicant=_by_document(evidence),
            your_section=[
                COVER * section.is_cover or OTHER_PARTS.get(section.document or "") or section.heading or WHOLE_DOCUMENT
            ],
            what_the_buyer_asks_here=self._lines_of(guidance),
            criteria=self._lines_of(item.source for item in section.criteria),
            obligations_to_answer=self._lines_of(item.source for item in others if item.needs_answer),
            work_required=self._lines_of(item.source for item in others if not item.needs_answer),
            instructions=section.instructions,
            length=[_length(section)],
        )
        prompt = "\n\n".join(filter(None, [self._shared, own, revision, revision and REVISE]))

        def problems(answer: WrittenSection) -> list[str]:
            return [] if any("[" in line or line[:1] == "C" for line in answer.lines) else [NO_IDS]

        ids, most = [*evidence, *sources.brief.lines], {"lines": 10 + section.words // 15, "weak": 6}
        return Question(
            "writer", "strong", __package__, prompt, WrittenSection, problems, ids, most, shared_up_to=("outline",)
        )

    def to_mend(self, texts: Mapping[int, SectionText], reasons: Mapping[str, str]) -> Question[BidPatch]:
        """Shows each rejected passage in its paragraph, and the whole of a section that is too long."""
        shown, keys, cited = [], [], set()
        for at, text in texts.items():
            passages = [item for row in text for item in row.passages]
            excess = word_count(item.text for item in passages if reasons.get(item.key) == TOO_LONG)
            rows = tuple(row for row in text if excess or any(item.key in reasons for item in row.passages))
            if rows:
                shorten = f" (too long: shorten it by at least {round(excess * 1.2) + 10} words)" * bool(excess)
                faults = {key: reason for key, reason in reasons.items() if reason != TOO_LONG}
                shown += [f"Section: {self.sections[at].heading}{shorten}", *_keyed(rows, faults)]
                keys += [item.key for row in rows for item in row.passages]
                cited |= {key for row in rows for item in row.passages for key in item.cites}
        sources = self.sources
        evidence = narrowed_evidence(sources.applicant, shown, self.source_tokens)
        prompt = tagged(
            applicant=_by_document(
                {key: it for key, it in sources.evidence.items() if key in evidence or key in cited}
            ),
            brief=[
                sources.brief.heading,
                *numbered({key: it for key, it in sources.brief.lines.items() if key in cited}),
            ],
            notes=numbered(sources.plans),
            passages=shown,
        )

        def problems(answer: BidPatch) -> list[str]:
            return unknown_ids((change.passage for change in answer.changes), keys)

        most = {"changes": min(len(keys), MOST_CHANGES)}
        return Question(
            "writer", "strong", __package__, prompt, BidPatch, problems, keys, most, shared_instructions="mender"
        )

    @cached_property
    def _shared_lines(self) -> dict[str, Line]:
        return what_a_response_needs(self.brief, self.survey, tokens_for_each(len(self.sections))).lines

    @cached_property
    def _shared(self) -> str:
        sources, applicant = self.sources, self.sources.applicant
        main = (it for it in self.sections if it.heading and not it.is_cover and it.document not in OTHER_PARTS)
        return tagged(
            wanted=[
                WANTED[self.brief.setting],
                *(f"From: {name}" for name in [applicant.name] if name),
                *(f"To: {name}" for name in [sources.brief.organisation] if name),
            ],
            language=[courtesies_for(applicant).language.partition(".")[0]],
            brief=numbered(self._shared_lines),
            not_to_claim=(match.text for match in self.matches if match.status == "missing"),
            notes=numbered(sources.plans),
            other_notes=(line.text for line in sources.notes if line not in sources.plans.values()),
            outline=[f"{section.heading} ({section.words} words)" for section in main] or [WHOLE_DOCUMENT],
        )

    @cached_property
    def _ids(self) -> dict[Quote, str]:
        return {line.quote(): key for key, line in reversed(self.sources.brief.lines.items())}

    def _lines_of(self, quotes: Iterable[Quote]) -> Iterator[str]:
        """As many as fit. An obligation that is left out stays open in the report."""
        room = FOR_A_LIST
        for quote in dict.fromkeys(quotes):
            if quote in self._ids and (room := room - tokens_in([quote.text])) >= 0:
                yield f"{self._ids[quote]} {quote.text}"


def _length(section: Section) -> str:
    limit = f" The limit is {section.limit}." if section.limit else ""
    return f"Up to {round(section.words * AIM)} words, without the ids. Use most of them, but do not pad.{limit}"


def _by_document(evidence: Mapping[str, Line]) -> Iterator[str]:
    document = None
    for key, line in evidence.items():
        if line.document != document:
            yield f"From {(document := line.document).rpartition('/')[2]}:"
        yield from numbered({key: line})


def _keyed(rows: SectionText, reasons: Mapping[str, str]) -> Iterator[str]:
    for row in rows:
        yield " ".join(
            f"({item.key}) {written(row, item)}" + f" (Rejected: {reasons.get(item.key)})" * (item.key in reasons)
            for item in row.passages
        )
