"""Head every role of a written CV in the same way, from the words of its own heading.

The first line is "Title | Employer, Place", and the second has the dates. A role with no bullets takes one line, and
titles that share their bullets stand together under the employer. A heading that cannot be taken apart cleanly stays
as it is.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from vouched.schemas.applicants import Role, RoleFacts
from vouched.schemas.drafts import Block, BlockKind, Claim, Draft
from vouched.schemas.sheets import Span
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.spans import text_of
from vouched.tasks.understand.cv.heading_parts import Heading, as_any_entry, as_role, by_its_facts
from vouched.tasks.understand.cv.roles import find_roles

STILL_THERE = ("now", "current", "currently", "present", "today", "date", "ongoing")
LONGEST_HEADING = 20
"""In words."""
ONLY_A_DASH = re.compile(r"\s*(?:[-‐‑−–—~]+>?|[→⟶]|to|until|till?)\s*")


@dataclass(frozen=True)
class Run:
    """The blocks of one entry of the draft, or those between two entries."""

    blocks: tuple[Block, ...]
    role: Role | None

    @property
    def lines(self) -> list[Claim]:
        """Those of its heading."""
        return [claim for block in self.blocks if block.part == "entry" for claim in block.claims]

    @property
    def heading(self) -> str:
        return " | ".join(block.text for block in self.blocks if block.part == "entry")

    @property
    def body(self) -> list[Block]:
        return [block for block in self.blocks if block.part != "entry"]


@dataclass(frozen=True)
class EvenRole:
    """A role whose heading has been taken apart, with the lines that its words come from."""

    first: Block
    role: Role
    heading: Heading
    lines: list[Claim]
    body: list[Block]

    @property
    def title(self) -> str:
        return text_of(self.heading.name)

    @property
    def where(self) -> str:
        return ", ".join(filter(None, [text_of(self.heading.employer), self.heading.place]))

    @property
    def details(self) -> list[str]:
        return list(filter(None, [_dates(self.heading.dates), *map(text_of, self.heading.others)]))

    def block(self, kind: BlockKind, *parts: str, label: str = "") -> Block:
        text = " | ".join(filter(None, parts))
        quotes = tuple(quote for line in self.lines for quote in line.evidence)
        links = tuple(link for line in self.lines for link in line.links if link.anchor in text)
        claim = Claim(text=text, status="verbatim", evidence=quotes, links=links)
        return self.first.having(kind=kind, level=1, claims=(claim,), label=label)


def with_even_roles(cv: Draft, original: OriginalCv) -> Draft:
    roles: dict[int | None, Role] = {role.entry: role for role in find_roles(original.applicant)}
    blocks: list[Block] = []
    facts: list[RoleFacts] = []
    for _, section in groupby(cv.blocks, lambda block: (block.section, block.part == "section")):
        runs = [Run(tuple(run), roles.get(entry)) for entry, run in groupby(section, lambda block: block.entry)]
        is_a_list = not any(run.body for run in runs)
        for group in _by_employer(runs):
            even = _taken_apart(group)
            blocks += _set_out(even, is_a_list) if even else (block for run in group for block in _as_it_is(run))
            facts += (_facts(item.role) for item in even)
    titles = {role.title for role in facts}
    others = (role for role in cv.corrected_roles if role.title not in titles)
    return cv.having(blocks=tuple(blocks), corrected_roles=(*facts, *others))


def _by_employer(runs: list[Run]) -> Iterator[list[Run]]:
    """Each entry with the roles after it that take their employer from it. They change together or not at all."""
    group: list[Run] = []
    for run in runs:
        if group and not (run.role and run.role.organisation and run.role.organisation not in run.heading):
            yield group
            group = []
        group.append(run)
    yield group


def _taken_apart(group: list[Run]) -> list[EvenRole]:
    """Empty if any heading cannot be. An employer's own line goes, since each of its roles then names it."""
    found: list[EvenRole] = []
    employer, its_lines, about_it = Heading(()), [], []
    for run in group:
        role, spans, lines = run.role, (Span(text=run.heading),), run.lines
        if not lines or any(line.is_flagged for line in lines):
            return []
        if not role:
            only = as_any_entry(spans) if group[1:] else None
            if not only or only.dates or any(block.kind == "bullet" for block in run.body):
                return []
            employer, its_lines = Heading((), only.name, place=only.place), lines
            remarks = (lines[-1].having(text=text_of(part)) for part in only.others)
            about_it = [run.blocks[0].having(kind="paragraph", part="text", claims=(it,)) for it in remarks] + run.body
            continue
        heading = as_role(spans, role) if "organisation" not in role.doubts else None
        heading = heading or (None if group[1:] else by_its_facts(spans, role) or as_any_entry(spans))
        body = run.body
        is_prose = len(lines) == 1 and len(run.heading.split()) > LONGEST_HEADING and run.heading.endswith(".")
        if is_prose and role.organisation and role.dates and not group[1:]:
            heading, body = _of_prose(role), [run.blocks[0].having(kind="paragraph", part="text"), *body]
        if not heading or not heading.dates or PERIOD.search(text_of(heading.name)):
            return []
        if not heading.is_under_an_employer:
            employer, its_lines = heading, lines[:1]
        elif (role.organisation or "") in text_of(employer.employer):
            heading = replace(heading, employer=employer.employer, place=heading.place or employer.place)
            lines += its_lines
        else:
            return []
        body, about_it = [*(block.having(entry=role.entry) for block in about_it), *body], []
        found.append(EvenRole(run.blocks[0], role, heading, lines, body))
    return found


def _of_prose(role: Role) -> Heading:
    """For a role that is told in a sentence, which then stays as its first paragraph."""
    name, *employer = ((Span(text=text),) for text in (role.title, role.organisation) if text)
    return Heading(name, employer[0] if employer else (), dates=role.dates or "")


def _set_out(roles: list[EvenRole], is_a_list: bool) -> Iterator[Block]:
    is_stacked = not is_a_list and not all(it.body for it in roles[:-1]) and len({it.where for it in roles}) == 1
    if is_stacked:
        yield roles[0].block("subheading", roles[0].where)
    for item in roles:
        if is_a_list or is_stacked:
            yield item.block("paragraph", item.title, item.where * is_a_list, *item.details, label=item.title)
        elif item.body:
            yield from (item.block("subheading", item.title, item.where), item.block("paragraph", *item.details))
        else:
            yield item.block("subheading", item.title, item.where, *item.details)
        yield from item.body


def _as_it_is(run: Run) -> tuple[Block, ...]:
    """But time between jobs, which has only dates for a heading, becomes one line that does not look like a job."""
    if not (run.role and PERIOD.fullmatch(run.heading) and len(run.body) == 1):
        return run.blocks
    dates = run.lines[0].having(text=f"{_dates(run.heading)}:")
    return (run.body[0].having(kind="paragraph", part="text", claims=(dates, *run.body[0].claims), label=dates.text),)


def _facts(role: Role) -> RoleFacts:
    return RoleFacts(title=role.title, organisation=role.organisation, dates=_dates(role.dates or ""))


def _dates(text: str) -> str:
    """The same dates, with one kind of dash and one word for a role that goes on."""
    period = PERIOD.search(text)
    if period and period["since"] and period[0].lower().startswith("since"):
        return f"{text[: period.start()]}{period['since']} – Present{text[period.end() :]}"
    if not period or not period["end"] or not ONLY_A_DASH.fullmatch(text, period.end("start"), period.start("end")):
        return text
    present = "PRESENT" if period["start"].isupper() else "Present"
    end = present if period["end"].lower().removeprefix("the ") in STILL_THERE else period["end"]
    return f"{text[: period.end('start')]} – {end}{text[period.end('end') :]}" if len(end) > 2 else text
