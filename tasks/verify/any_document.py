"""Check a document that came with no citations: take it apart into claims, and find each one's evidence."""

import re
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from vouched.schemas.applicants import CvLine
from vouched.schemas.documents import Line, Lines
from vouched.schemas.drafts import CheckedClaim, ClaimKind
from vouched.tasks.text.dates import YEAR
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.verify.claims.evidence import Finder
from vouched.tasks.verify.claims.proposals import Place, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.copies import (
    heading_objection,
    is_own_letterhead,
    job_headed_by,
    new_contact_detail,
    new_link,
    wording,
)
from vouched.tasks.verify.doubts.kinds import FIRST_PERSON, kind_of, stays_in_role
from vouched.tasks.verify.draft_parts import labelled
from vouched.tasks.verify.rules import objection_to_truth

Status = Literal["supported", "unsupported", "unchecked"]
NO_OBJECTION = "Code has no objection, but cannot tell that other words mean the same. A model can."
NO_FACT = "It states a wish or a courtesy, and code finds no fact in it."
NO_BRIEF = "It speaks of the employer. Name the posting with --brief to have it checked."
ADDRESSEE = "It stands above the greeting, so it is taken for the address or the subject."
ABOUT_EMPLOYER = re.compile(r"(?:[A-Z]\w+ ?){1,4}['’]s (?:mission|commitment|reputation|focus|values|approach|culture)")
DESCRIBES_SELF = re.compile(r"(?:[\w/&-]+ ){1,6}?(?:with|who)\b")


@dataclass
class DocumentCheck:
    """`claims` is in the document's order. `waiting` has those of them that are for the fact-checker, by index."""

    sources: Sources
    claims: list[CheckedClaim] = field(default_factory=list)
    waiting: dict[int, Proposal] = field(default_factory=dict)

    def __post_init__(self) -> None:
        applicant = self.sources.applicant
        lines = {key: line for key, line in self.sources.evidence.items() if applicant.part(key) != "section"}
        headings = {key for key in lines if applicant.part(key) == "entry"}
        self._in_cv = Finder(lines, self.sources.context_of, headings)
        self._in_brief = Finder(self.sources.brief.lines)
        self._copies: dict[tuple[object, ...], list[str]] = {}
        for line_id, line in self.sources.evidence.items():
            self._copies.setdefault(wording(line.text), []).append(line_id)
        self._contact = {wording(item.line.text) for item in applicant.cv if item.section == "contact"}
        self._sections = {wording(item.line.text) for item in applicant.cv if item.part == "section"}

    def add(self, lines: Lines) -> None:
        under = last = None
        for (part, _), run in groupby(labelled(lines), lambda item: (item.part, item.entry)):
            items = list(run)
            if part == "entry" and items[0].section == "experience" and self._heads_a_role(items):
                under = self._add_heading([item.line for item in items])
                continue
            for item in items:
                under = under if item.entry is not None and part != "entry" else None
                line = item.line
                if item.section == "contact" or wording(line.text) in self._contact:
                    self._add_letterhead(item)
                elif item.part == "name":
                    self._add_addressee(item)
                elif line.kind == "bullet" or wording(line.text) not in self._sections:
                    last = self._add_claim(item, last if stays_in_role(line.text) else under) or last

    def _heads_a_role(self, items: list[CvLine]) -> bool:
        """A CV that is arranged by skill has headings with no date, title or employer."""
        text = " | ".join(item.line.text for item in items)
        return bool(re.search(YEAR, text) or pattern("job_titles").search(text) or self.sources.jobs_named_in(text))

    def _add_heading(self, heading: list[Line]) -> str | None:
        text = " | ".join(line.text for line in heading)
        job = job_headed_by(text, self.sources)
        evidence = self.sources.heading_of(job.ids[0]) if job else []
        entries = [
            {self.sources.context_of(key)[0] for key in self._copies.get(wording(line.text), ())} for line in heading
        ]
        original = [self.sources.evidence[key].text for key in evidence]
        objection = None if set.intersection(*entries) else heading_objection(text, job, original, self.sources)
        self._enter(text, "unsupported" if objection else "supported", objection or "", evidence)
        return job.ids[0] if job else None

    def _add_letterhead(self, item: CvLine) -> None:
        """Whatever it holds besides the CV's own contact details is a claim like any other."""
        if objection := new_contact_detail(item.line, self.sources):
            self._enter(item.line.text, "unsupported", objection, [])
        elif is_own_letterhead(item.line, self.sources):
            self._enter(item.line.text, "supported", "", [])
        else:
            self._add_claim(item, None)

    def _add_addressee(self, item: CvLine) -> None:
        """A line above a letter's greeting: the recipient's address, or the subject."""
        text = item.line.text
        if wording(text) in self._copies or re.search(r"\byears\b|\bex-|\bI\b|\b[Mm]y\b", text):
            self._add_claim(item, None)
        elif not all(
            map(vocabulary_of(*(line.text for line in self.sources.brief.lines.values())).holds, located_words(text))
        ):
            self._enter(text, "unchecked", ADDRESSEE, [])
            self._wait(item.line, Proposal("letter", "intent", f"Addressed to, or about: {text}", ()))

    def _add_claim(self, item: CvLine, under: str | None) -> str | None:
        """Returns the claim's main line, if it is a fact that has one."""
        text, job_of = item.line.text, self.sources.job_of
        role = job_of.get(under or "")
        copies = [key for key in self._copies.get(wording(text), ()) if not role or job_of.get(key) == role]
        if objection := new_link(item.line, self.sources):
            self._enter(text, "unsupported", objection, copies[:1])
            return None
        if copies:
            self._enter(text, "supported", "", copies[:1])
            return copies[0]
        kind = self._kind(text)
        cites = self._in_cv.lines_for(text, under) if kind == "fact" else self._in_brief.lines_for(text)
        proposal = Proposal(_place(item), kind, text, cites, under)
        evidence = list(self.sources.support(proposal))
        if kind != "fact" and not self.sources.brief.lines:
            self._enter(text, "unchecked", NO_FACT if kind == "intent" else NO_BRIEF, [])
            self._wait(item.line, proposal if kind == "intent" else None)
        elif objection := objection_to_truth(proposal, self.sources):
            self._enter(text, "unsupported", objection, evidence)
        else:
            self._enter(text, "unchecked", NO_FACT if kind == "intent" else NO_OBJECTION, evidence)
            self._wait(item.line, proposal)
        return evidence[0] if kind == "fact" and evidence else None

    def _kind(self, text: str) -> ClaimKind:
        kind, brief = kind_of(text), self.sources.brief
        if kind == "brief" and figures(text) and not brief.lines and not re.match("[Yy]ou", text):
            return "fact"
        names_employer = brief.organisation and brief.organisation.split()[0] in text
        is_theirs = names_employer or (not brief.lines and ABOUT_EMPLOYER.match(text))
        return (
            "brief"
            if kind == "fact"
            and is_theirs
            and not pattern("self_assertions").search(text)
            and not re.search(r"\bI\b|\b[Mm]y\b", text)
            else kind
        )

    def _wait(self, line: Line, proposal: Proposal | None) -> None:
        if proposal and not line.is_flagged:
            self.waiting[len(self.claims) - 1] = proposal

    def _enter(self, text: str, status: Status, reason: str, evidence: list[str]) -> None:
        lines = self.sources.evidence | self.sources.brief.lines
        quotes = tuple(lines[key].quote() for key in evidence)
        self.claims.append(CheckedClaim(text=text, status=status, reason=reason, evidence=quotes))


def _place(item: CvLine) -> Place:
    text = item.line.text
    if FIRST_PERSON.search(text) and item.part != "bullet":
        return "letter"
    opening = DESCRIBES_SELF.match(text)
    is_summary = item.section == "summary" or (
        opening and pattern("job_titles").search(" ".join(opening[0].split()[-2:]))
    )
    return "summary" if is_summary else "bullet"
