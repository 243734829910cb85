"""Check a document that came with no citations: take it apart into claims, and find each one's evidence."""

import re
from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal

from vouched.schemas.applicants import CvLine
from vouched.schemas.documents import Line, Lines
from vouched.schemas.drafts import CheckedClaim, ClaimKind
from vouched.tasks.text.dates import YEAR
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.quantities import figures
from vouched.tasks.text.vocabulary import located_words, vocabulary_of
from vouched.tasks.verify.bids.clauses import FUTURE
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.evidence import Finder
from vouched.tasks.verify.claims.letters import FIRST_PERSON, is_personal
from vouched.tasks.verify.claims.names import LABEL
from vouched.tasks.verify.claims.proposals import IN_A_BID, Place, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.claims.unsure import Unsure
from vouched.tasks.verify.copies import (
    heading_objection,
    is_own_letterhead,
    job_headed_by,
    new_contact_detail,
    new_link,
    same_heading_in_cv,
    without_contact_details,
    wording,
)
from vouched.tasks.verify.doubts.kinds import kind_of, stays_in_role
from vouched.tasks.verify.draft_parts import is_letter, labelled
from vouched.tasks.verify.forgotten_lines import with_forgotten_lines
from vouched.tasks.verify.rules import doubt, veto_in_any_document

Status = Literal["supported", "unsupported", "unchecked"]
NO_OBJECTION = "Code has no objection, but cannot tell that other words mean the same. A model can."
DOUBTED = "Its wording may say more than its lines do. Compare them, or let a model decide."
FROM_ELSEWHERE = "It takes a name or a figure from a line that seems to be about something else."
NO_FACT = "It states a wish or a courtesy, and code finds no fact in it."
NO_BRIEF = "It speaks of the employer. Name the posting with --brief to have it checked."
ADDRESSEE = "It stands above the greeting, so it is taken for the address or the subject."
REARRANGED = "The CV has these words in another order, and code cannot tell which are the title."
ABOUT_EMPLOYER = re.compile(r"(?:[A-Z]\w+ ?){1,4}['’]s (?:mission|commitment|reputation|focus|values|approach|culture)")
WE = re.compile(r"\b(?:[Ww]e|[Oo]ur)\b")
LONGEST_HEADING = 5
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
        self._in_notes = Finder(self.sources.plans)
        self._is_letter = False
        self._copies: dict[tuple[object, ...], list[str]] = {}
        for line_id, line in self.sources.evidence.items():
            self._copies.setdefault(wording(line.text), []).append(line_id)
        self._contact = {wording(item.line.text) for item in applicant.cv if item.section == "contact"}
        self._sections = {wording(item.line.text) for item in applicant.cv if item.part == "section"}

    def add(self, lines: Lines, settled: Container[str] = ()) -> None:
        """Sentences whose text is among `settled` are passed over, since their status is known."""
        under = last = None
        self._is_letter = is_letter(lines)
        for (part, _), run in groupby(labelled(lines), lambda item: (item.part, item.entry)):
            items = list(run)
            if part == "entry" and items[0].section == "experience" and self._heads_a_role(items):
                under = self._add_heading([item.line for item in items])
                continue
            for item in items:
                under = under if item.entry is not None and part != "entry" else None
                line = item.line
                if line.text in settled:
                    continue
                if item.section == "contact" or wording(line.text) in self._contact:
                    self._add_letterhead(item)
                elif item.part == "name":
                    self._add_addressee(item)
                elif not self._is_plain_heading(item):
                    last = self._add_claim(item, last if stays_in_role(line.text) else under) or last

    def _is_plain_heading(self, item: CvLine) -> bool:
        """One of the CV's own, or a few words over a section or a group that tell of no deed and no new name."""
        text = item.line.text
        if item.line.kind != "bullet" and wording(text) in self._sections:
            return True
        is_group = item.section == "skills" and (item.line.kind == "heading" or text.endswith(":"))
        if not (item.part == "section" or is_group) or len(text.split()) > LONGEST_HEADING:
            return False
        tells = FIRST_PERSON.search(text) or re.search(r"(?i)(?<!select)(?<!relat)ed\b|\bwinn", text)
        proposal = Proposal("heading", "fact", text, self._in_cv.lines_for(text))
        return not tells and not veto_in_any_document(proposal, self.sources)

    def _heads_a_role(self, items: list[CvLine]) -> bool:
        """A CV that is arranged by skill has headings with no date, title or employer."""
        text = " | ".join(item.line.text for item in items)
        return bool(re.search(YEAR, text) or pattern("job_titles").search(text) or self.sources.jobs_named_in(text))

    def _add_heading(self, heading: list[Line]) -> str | None:
        text = " | ".join(line.text for line in heading)
        job = job_headed_by(text, self.sources)
        evidence = (
            self.sources.heading_of(job.ids[0]) if job in self.sources.jobs and job else list(job.ids if job else ())
        )
        entries = [
            {self.sources.context_of(key)[0] for key in self._copies.get(wording(line.text), ())} for line in heading
        ]
        original = [self.sources.evidence[key].text for key in evidence]
        objection = None if set.intersection(*entries) else heading_objection(text, job, original, self.sources)
        under = job.ids[0] if job else None
        if objection and not isinstance(objection, Unsure) and (same := same_heading_in_cv(text, self.sources)):
            objection, evidence, under = Unsure(REARRANGED), same, same[-1]
        if isinstance(objection, Unsure):
            self._enter(text, "unchecked", DOUBTED, evidence, objection)
            self._wait(heading[0], Proposal("line", "fact", text, tuple(evidence), is_found=True))
        else:
            self._enter(text, "unsupported" if objection else "supported", objection or "", evidence)
        return under

    def _add_letterhead(self, item: CvLine) -> None:
        """Whatever it holds besides the CV's own contact details is a claim like any other."""
        if objection := new_contact_detail(item.line, self.sources):
            self._enter(item.line.text, "unsupported", objection, [])
        elif is_own_letterhead(item.line, self.sources):
            self._enter(item.line.text, "supported", "", [])
        else:
            self._add_claim(item.having(line=without_contact_details(item.line)), None)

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
        everywhere = self._copies.get(wording(text), [])
        copies = [key for key in everywhere if not role or job_of.get(key) == role]
        if objection := new_link(item.line, self.sources):
            self._enter(text, "unsupported", objection, copies[:1])
            return None
        if copies:
            self._enter(text, "supported", "", copies[:1])
            return copies[0]
        if everywhere and all(key in job_of for key in everywhere):
            reason = f"The CV has this line under {job_of[everywhere[0]]}, but not under {role}."
            self._enter(text, "unsupported", reason, everywhere[:1])
            return None
        proposal, wider = self._proposal(item, under), None
        kind, evidence = proposal.kind, list(self.sources.rests_on(proposal))
        if kind in ("brief", "intent") and not self.sources.brief.lines:
            self._enter(text, "unchecked", NO_FACT if kind == "intent" else NO_BRIEF, [])
            self._wait(item.line, proposal if kind == "intent" else None)
        elif (objection := veto_in_any_document(proposal, self.sources)) and not (
            wider := self._with_missed_lines(proposal)
        ):
            self._enter(text, "unsupported", objection, evidence)
        else:
            if objection and wider:
                proposal, evidence = wider, list(self.sources.rests_on(wider))
            found = doubt(proposal, self.sources) or (FROM_ELSEWHERE if objection else None)
            reason = DOUBTED if found else NO_FACT if kind == "intent" else NO_OBJECTION
            self._enter(text, "unchecked", reason, evidence, found)
            self._wait(item.line, proposal)
        return evidence[0] if kind == "fact" and evidence else None

    def _with_missed_lines(self, proposal: Proposal) -> Proposal | None:
        """The claim with further lines that lift its veto, if there are any. A line that code missed is no fault."""
        if proposal.place in IN_A_BID:
            return None
        named = (*self._in_cv.lines_naming(proposal.text), *self._in_brief.lines_naming(proposal.text))
        missed = tuple(key for key in named if key not in proposal.cites)
        everything = replace(proposal, cites=(*proposal.cites, *missed))
        if not missed or veto_in_any_document(everything, self.sources):
            return None
        fewer = (replace(proposal, cites=(*proposal.cites, key)) for key in missed)
        return next((other for other in fewer if not veto_in_any_document(other, self.sources)), everything)

    def _proposal(self, item: CvLine, under: str | None) -> Proposal:
        """The claim as a writer would have proposed it, with the lines that code finds for each of its parts."""
        text, sources = item.line.text, self.sources
        notes = self._in_notes.lines_for(text)
        if notes and FUTURE.search(text) and WE.search(text):
            return Proposal("section", "commitment", text, (*notes, *self._in_brief.lines_for(text)))
        kind = self._kind(text) if self._is_letter or item.section == "other" else "fact"
        place = "letter" if self._is_letter or kind != "fact" else _place(item, under)
        case = ClaimInContext(Proposal(place, kind, text, (), under), sources)
        others = self._in_brief.lines_for(" ".join(case.of_employer) if kind == "fact" else text)
        others += notes if place == "letter" and is_personal(text, 0) else ()
        if kind != "fact":
            uncited = with_forgotten_lines(Proposal(place, kind, text, others, under), sources)
            has_credential = pattern("credential_words").search(case.text)
            if not (veto_in_any_document(uncited, sources) if sources.brief.lines else has_credential):
                return replace(uncited, is_found=True)
        own = self._in_cv.lines_for(case.text, under)
        kind = "note" if not own and set(notes) & set(others) else "fact"
        return with_forgotten_lines(Proposal(place, kind, text, (*own, *others), under, is_found=True), sources)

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

    def _enter(self, text: str, status: Status, reason: str, evidence: list[str], doubt: str | None = None) -> None:
        lines = self.sources.evidence | self.sources.brief.lines | self.sources.plans
        quotes = tuple(lines[key].quote() for key in evidence)
        self.claims.append(CheckedClaim(text=text, status=status, reason=reason, doubt=doubt, evidence=quotes))


def _place(item: CvLine, under: str | None) -> Place:
    """For a fact that stands in no letter."""
    text = item.line.text
    if FIRST_PERSON.search(text) and item.part != "bullet":
        return "letter"
    if under or item.entry is not None:
        return "bullet"
    is_at_top = item.section in ("contact", "summary", "other") and item.part != "bullet" and not LABEL.match(text)
    if is_at_top and not text.endswith(".") and (item.section == "contact" or item.line.stands_out or " | " in text):
        return "headline"
    opening = DESCRIBES_SELF.match(text)
    if item.section == "summary" or (opening and pattern("job_titles").search(" ".join(opening[0].split()[-2:]))):
        return "summary"
    return "bullet" if item.section == "other" and text.endswith(".") and not LABEL.match(text) else "line"
