"""All that counts as evidence for one application."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from vouched.schemas.applicants import Applicant, cv_id, cv_index
from vouched.schemas.documents import Line, Lines
from vouched.schemas.drafts import Claim, ClaimStatus
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.dates import months_of
from vouched.tasks.text.languages import language_of
from vouched.tasks.text.names import TOKEN
from vouched.tasks.text.skills import skill_names
from vouched.tasks.text.words import stem
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.town import find_town

PHONE = re.compile(r"[(+]?\d[\d ().-]{6,}\d")


@dataclass(frozen=True)
class Job:
    """A role, as the checks need it."""

    ids: tuple[str, ...]
    title: str
    employer: str
    dates: str
    months: range
    is_current: bool

    def __str__(self) -> str:
        return self.employer or self.title or self.dates

    def is_named_in(self, text: str) -> bool:
        """By the employer's first two words, or by its first where that stands as an employer does."""
        if not (words := re.findall(r"\w+", self.employer.removeprefix("The "))):
            return False
        alone = rf"\b(?:[Aa]t|[Ww]ith|for|joined|[Bb]ei(?: der)?) {words[0]}\b(?! [A-Z]\w)|\b{words[0]}['’]s"
        both = rf"(?i:\b{words[0]}\W+(?:and )?{words[1]}\b)" if words[1:] else rf"\b{words[0]}\b"
        return bool(re.search(f"{both}|{alone}", text))


@dataclass(frozen=True)
class Sources:
    """The applicant's lines, the brief's and the notes. A note is no evidence for experience, skills or credentials."""

    applicant: Applicant
    brief: PublicView
    today: date
    notes: Lines = ()
    plans: dict[str, Line] = field(default_factory=dict)
    """The applicant's own notes that a letter's sentence or a bid may rest on, by id."""
    shared_notes: Lines = ()

    @cached_property
    def town(self) -> dict[str, Line]:
        """Where the applicant lives, under the id of its contact line. Empty if code cannot tell."""
        return find_town(self.applicant)

    @cached_property
    def evidence(self) -> dict[str, Line]:
        return self.town | self.applicant.evidence

    @cached_property
    def jobs(self) -> tuple[Job, ...]:
        ids = {id(item.line): cv_id(index) for index, item in enumerate(self.applicant.cv)}
        return tuple(
            Job(
                ids=tuple(ids[id(line)] for line in (*role.heading, *role.body)),
                title=role.title or "",
                employer=role.organisation or "",
                dates=role.dates or "",
                months=(months := months_of(role.dates or "", self.today)),
                is_current=months.stop == self.today.year * 12 + self.today.month,
            )
            for role in find_roles(self.applicant)
            if role.dates or role.organisation
        )

    @cached_property
    def job_of(self) -> dict[str, Job]:
        """A source, or a CV that is arranged by skill, may name the employer in a line."""
        placed = {line_id: job for job in self.jobs for line_id in job.ids}
        for line_id, line in self.applicant.evidence.items():
            if line_id not in placed and len(named := self.jobs_named_in(line.text)) == 1:
                placed[line_id] = named[0]
        return placed

    @cached_property
    def language(self) -> str | None:
        return language_of(" ".join(item.line.text for item in self.applicant.cv))

    @cached_property
    def lower_case_stems(self) -> frozenset[str]:
        """The words that the applicant or the brief writes with no capital, and so not as names."""
        words = (word for line in (self.evidence | self.brief.lines).values() for word in TOKEN.findall(line.text))
        return frozenset(stem(word) for word in words if word.islower())

    @cached_property
    def capitalised_words(self) -> frozenset[str]:
        """In lower case, the words that the applicant or the brief writes with a capital, and never without."""
        words = (word for line in (self.evidence | self.brief.lines).values() for word in TOKEN.findall(line.text))
        return frozenset(word.lower() for word in words if word.istitle() and stem(word) not in self.lower_case_stems)

    @cached_property
    def posting_skills(self) -> frozenset[str]:
        return skill_names("\n".join(line.text for line in self.brief.lines.values()))

    @cached_property
    def letterhead(self) -> list[Line]:
        """The CV's name and contact lines. No claim cites them, but any may repeat them."""
        return [item.line for item in self.applicant.cv if item.section == "contact"]

    def is_own_phone(self, number: str) -> bool:
        digits = re.sub(r"\D", "", number)[-9:]
        return len(digits) == 9 and any(digits in re.sub(r"\D", "", line.text) for line in self.letterhead)

    def section_heading(self, line_id: str) -> str:
        """The heading of the CV's section that a line stands in, if it has one."""
        above = self.applicant.cv[: cv_index(line_id) + 1] if cv_index(line_id) < len(self.applicant.cv) else ()
        return next((item.line.text for item in reversed(above) if item.part == "section"), "")

    def jobs_named_in(self, text: str) -> list[Job]:
        return [job for job in self.jobs if job.is_named_in(text)]

    def texts_of(self, jobs: list[Job]) -> list[str]:
        return [self.evidence[key].text for key, job in self.job_of.items() if job in jobs and key in self.evidence]

    def heading_of(self, line_id: str) -> list[str]:
        """The lines that head its entry, and the employer's line where that stands above several roles."""
        job, cv = self.job_of.get(line_id), self.applicant.cv
        entry = job.ids if job else self.applicant.whole_entry(line_id)
        heading = [other for other in entry if self.applicant.part(other) == "entry"]
        if job and job.employer:
            above = range(cv_index(heading[-1]), -1, -1)
            heading += [cv_id(index) for index in above if job.employer in cv[index].line.text][:1]
        return [other for other in dict.fromkeys(heading) if other in self.evidence]

    def context_of(self, line_id: str) -> list[str]:
        """A line's whole entry or, outside any entry, its paragraph."""
        if len(entry := self.applicant.whole_entry(line_id)) > 1:
            return [other for other in [*self.heading_of(line_id), *entry] if other in self.evidence]

        def continues(index: int) -> bool:
            return (line := self.evidence.get(cv_id(index))) is not None and line.continues

        first = last = cv_index(line_id)
        while continues(first):
            first -= 1
        while continues(last + 1):
            last += 1
        return [cv_id(index) for index in range(first, last + 1) if cv_id(index) in self.evidence]

    def unknown(self, proposal: Proposal) -> list[str]:
        known = (self.evidence, self.brief.lines, self.plans)
        return [key for key in proposal.cites if not any(key in lines for lines in known)]

    def support(self, proposal: Proposal) -> dict[str, Line]:
        """The lines that can bear out what it says of the applicant. Never the brief's or a note."""
        own = cited(proposal, self.evidence)
        return own | {heading: self.evidence[heading] for line_id in own for heading in self.heading_of(line_id)}

    def rests_on(self, proposal: Proposal) -> dict[str, Line]:
        """Its support, with the cited lines of the brief and the notes, where its place may rest on those."""
        notes = cited(proposal, self.plans) if proposal.place in ("letter", *IN_A_BID) else {}
        of_brief = cited(proposal, self.brief.lines) if proposal.place in ("letter", "summary", *IN_A_BID) else {}
        return self.support(proposal) | notes | of_brief

    def claim(self, proposal: Proposal, status: ClaimStatus, reason: str = "") -> Claim:
        """A bullet or a line keeps the links of its lines, as far as it keeps the words that carry them."""
        linked = cited(proposal, self.evidence).values() if proposal.place in ("bullet", "line") else ()
        return Claim(
            text=proposal.text,
            kind=proposal.kind,
            status=status,
            reason=reason,
            is_proposed=proposal.kind == "commitment" and not cited(proposal, self.plans),
            evidence=tuple(line.quote() for line in self.rests_on(proposal).values()),
            links=tuple(link for line in linked for link in line.links if link.anchor in proposal.text),
        )


def cited(proposal: Proposal, lines: dict[str, Line]) -> dict[str, Line]:
    return {line_id: lines[line_id] for line_id in proposal.cites if line_id in lines}


def months_served(jobs: Iterable[Job]) -> int:
    """A month in which two jobs overlap counts once."""
    return len({month for job in jobs for month in job.months})
