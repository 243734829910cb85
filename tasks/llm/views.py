"""Who may see what. Agents have no tools, and each prompt is built from one of these views alone."""

import re
from dataclasses import dataclass
from typing import Self

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Document, Line, Lines
from vouched.schemas.workspaces import Role, Visibility
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.text.lists import pattern

NAMES_AN_ADDRESSEE = re.compile(r"(?i:\b(?:attn|attention(?: of)?|contact|addressed to))[.:]* [A-Z][a-z]+\.? [A-Z]")
WORDS_ABOUT_THE_EMPLOYER = 120
SHORTEST_SENTENCE = 8
"""In words."""


def may_see(role: Role, visibility: Visibility) -> bool:
    """Drafts and feedback are visible to no role."""
    return visibility in ("public", role)


def without_instructions(lines: Lines) -> Lines:
    return tuple(line for line in lines if not line.is_flagged)


@dataclass(frozen=True)
class PublicView:
    """What the employer published."""

    title: str
    organisation: str | None
    lines: dict[str, Line]

    @classmethod
    def whole(cls, brief: Brief) -> Self:
        return cls(brief.title, brief.organisation, brief.numbered)

    @classmethod
    def of(cls, brief: Brief) -> Self:
        return cls(brief.title, brief.organisation, brief.relevant)

    @property
    def heading(self) -> str:
        return " at ".join(filter(None, [self.title, self.organisation]))


@dataclass(frozen=True)
class WriterView:
    """What the writer sees: the brief, the applicant's lines and their notes."""

    brief: PublicView
    applicant: Applicant
    evidence: dict[str, Line]
    notes: Lines

    @classmethod
    def of(cls, applicant: Applicant, brief: Brief, source_tokens: int) -> Self:
        wanted = [line.text for line in (*brief.notes, *brief.relevant.values())]
        # A letter answers where the job is, and goes to the person whom the posting names.
        relevant = brief.relevant
        practical = {item.source for item in brief.particulars if item.name in ("place", "how_to_apply")}
        addressed = (key for key, line in brief.numbered.items() if NAMES_AN_ADDRESSEE.search(line.text))
        shown = {*relevant, *addressed, *_about_the_employer(brief)}
        lines = {key: it for key, it in brief.numbered.items() if key in shown or it.quote() in practical}
        public = PublicView(brief.title, brief.organisation, lines)
        return cls(public, applicant, narrowed_evidence(applicant, wanted, source_tokens), brief.notes)


def _about_the_employer(brief: Brief) -> list[str]:
    """The first sentences that introduce the employer, which a letter needs for a real tie to their work. They
    stand before the requirements, or name the employer."""
    asked = {requirement.source for requirement in brief.requirements}
    name, relevant = (brief.organisation or "").removeprefix("The ").partition(" ")[0], brief.relevant
    found, room, is_past_the_opening = [], WORDS_ABOUT_THE_EMPLOYER, False
    for key, line in brief.numbered.items():
        is_past_the_opening |= line.quote() in asked
        length, is_theirs = len(line.text.split()), not is_past_the_opening or (name and name in line.text)
        is_prose = line.kind == "text" and SHORTEST_SENTENCE <= length <= room
        if key not in relevant and is_theirs and is_prose and not pattern("boilerplate").search(line.text):
            found.append(key)
            room -= length
    return found


@dataclass(frozen=True)
class ReviewerView:
    """What the reviewer sees beside the documents: the brief, and what is in its `reviewer/` folder."""

    brief: PublicView
    guidance: Lines

    @classmethod
    def of(cls, brief: Brief) -> Self:
        return cls(PublicView.of(brief), brief.reviewer_lines)


@dataclass(frozen=True)
class DocumentView:
    """One document's share of the views above, for an agent outside Vouched that asks for it by itself."""

    lines: Lines

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(without_instructions(document.lines))

    @classmethod
    def of_cv(cls, applicant: Applicant) -> Self:
        return cls(tuple(applicant.evidence.values()))
