"""Head every role of a written CV in the same way, from the words of its own heading.

The first line is "Title | Employer, Place", and the second has the dates. A role with no bullets takes one line. A
heading that cannot be taken apart cleanly stays as it is.
"""

import re
from collections.abc import Iterator
from itertools import groupby

from vouched.schemas.applicants import Role, RoleFacts
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.sheets import Span
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.spans import text_of
from vouched.tasks.understand.cv.heading_parts import Heading, as_any_entry, as_role
from vouched.tasks.understand.cv.roles import find_roles

STILL_THERE = ("now", "current", "currently", "present", "today", "date", "ongoing")
ONLY_A_DASH = re.compile(r"\s*(?:[-‐‑−–—~]+>?|[→⟶]|to|until|till?)\s*")
Roles = dict[int | None, Role]
"""By the entry that a block belongs to."""


def with_even_roles(cv: Draft, original: OriginalCv) -> Draft:
    roles: Roles = {role.entry: role for role in find_roles(original.applicant)}
    blocks: list[Block] = []
    facts: list[RoleFacts] = []
    for _, section in groupby(cv.blocks, lambda block: (block.section, block.part == "section")):
        entries = [list(run) for _, run in groupby(section, lambda block: block.entry)]
        is_a_list = all(block.part == "entry" for entry in entries for block in entry)
        for group in _by_employer(entries, roles):
            even, its_facts = _even(group, roles, is_a_list)
            blocks += even
            facts += its_facts
    titles = {role.title for role in facts}
    others = (role for role in cv.corrected_roles if role.title not in titles)
    return cv.having(blocks=tuple(blocks), corrected_roles=(*facts, *others))


def _by_employer(entries: list[list[Block]], roles: Roles) -> Iterator[list[list[Block]]]:
    """Each entry with the roles after it that take their employer from it. They change together or not at all."""
    group: list[list[Block]] = []
    for entry in entries:
        role = roles.get(entry[0].entry)
        leans = role and role.organisation and role.organisation not in _heading_text(entry)
        if group and not leans:
            yield group
            group = []
        group.append(entry)
    yield group


def _even(group: list[list[Block]], roles: Roles, is_a_list: bool) -> tuple[list[Block], list[RoleFacts]]:
    unchanged: tuple[list[Block], list[RoleFacts]] = ([block for entry in group for block in entry], [])
    blocks, facts, employer, about_the_employer = [], [], None, []
    for entry in group:
        role, spans = roles.get(entry[0].entry), (Span(text=_heading_text(entry)),)
        lines = [claim for block in entry if block.part == "entry" for claim in block.claims]
        body = [block for block in entry if block.part != "entry"]
        if not lines or any(line.is_flagged for line in lines):
            return unchanged
        if not role and group[1:] and entry is group[0] and (only := as_any_entry(spans)):
            if only.dates or any(block.kind == "bullet" for block in body):
                return unchanged
            others = (Claim(text=text_of(part), status="verbatim", evidence=lines[-1].evidence) for part in only.others)
            about_the_employer = [
                *(entry[0].having(kind="paragraph", part="text", claims=(it,)) for it in others),
                *body,
            ]
            employer = (Heading((), only.name, place=only.place), lines)  # Its own line goes, as each role names it.
        elif role and "organisation" not in role.doubts and (heading := as_role(spans, role)):
            if not heading.is_under_an_employer:
                employer = (heading, lines[:1])
            elif employer and (role.organisation or "") in text_of(employer[0].employer):
                place = heading.place or employer[0].place
                heading = Heading(heading.name, employer[0].employer, heading.others, place, heading.dates)
                lines += employer[1]
            else:
                return unchanged
            body, about_the_employer = [*(it.having(entry=entry[0].entry) for it in about_the_employer), *body], []
            blocks += [*_heading_blocks(heading, entry[0], lines, has_body=bool(body), is_a_list=is_a_list), *body]
            facts.append(RoleFacts(title=role.title, organisation=role.organisation, dates=_dates(role.dates or "")))
        else:
            return unchanged
    return blocks, facts


def _heading_blocks(
    heading: Heading, first: Block, lines: list[Claim], *, has_body: bool, is_a_list: bool
) -> list[Block]:
    def block(*parts: str) -> Block:
        text = " | ".join(filter(None, parts))
        quotes = tuple(quote for line in lines for quote in line.evidence)
        links = tuple(link for line in lines for link in line.links if link.anchor in text)
        claim = Claim(text=text, status="verbatim", evidence=quotes, links=links)
        return first.having(kind="subheading", level=1, claims=(claim,))

    title, where = text_of(heading.name), ", ".join(filter(None, [text_of(heading.employer), heading.place]))
    rest = [_dates(heading.dates), *map(text_of, heading.others)]
    if is_a_list:
        return [block(title, where, *rest).having(kind="paragraph", label=title)]
    if has_body and any(rest):
        return [block(title, where), block(*rest).having(kind="paragraph")]
    return [block(title, where, *rest)]


def _heading_text(entry: list[Block]) -> str:
    return " | ".join(block.text for block in entry if block.part == "entry")


def _dates(text: str) -> str:
    """The same dates, with one kind of dash and one word for a role that goes on."""
    period = PERIOD.search(text)
    if not period or not period["end"] or not ONLY_A_DASH.fullmatch(text, period.end("start"), period.start("end")):
        return text
    end = "Present" if period["end"].lower() in STILL_THERE else period["end"]
    return f"{text[: period.end('start')]} – {end}{text[period.end('end') :]}" if len(end) > 2 else text
