"""Make the CV that is sent from the writer's arrangement and the verdicts on it.

Nothing rejected stays: the applicant's own lines take its place. No role or degree is lost, whatever the writer did.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from vouched.schemas.applicants import WORK_SECTIONS, cv_index
from vouched.schemas.drafts import Claim, Draft
from vouched.tasks.draft.common.orphans import without_orphans
from vouched.tasks.draft.job.degrees import guard_degrees
from vouched.tasks.draft.job.even_roles import with_even_roles
from vouched.tasks.draft.job.evenness import join_summary, list_degrees, with_even_full_stops, with_tidy_top
from vouched.tasks.draft.job.layout import (
    Item,
    Part,
    Section,
    copied_items,
    copied_section,
    cv_draft,
    is_summary,
    lines_of,
)
from vouched.tasks.draft.job.original import Entry, OriginalCv, OriginalSection
from vouched.tasks.text.dates import PERIOD
from vouched.tasks.text.lists import label_of
from vouched.tasks.verify.claims.proposals import Proposal

RELEVANCE_OF_A_FIRST_BULLET = 100


def checked_cv(original: OriginalCv, sections: list[Section], claims: Mapping[Proposal, Claim]) -> Draft:
    summary = {proposal: claim for proposal, claim in claims.items() if proposal.place == "summary"}
    assembly = _Assembly(original, {**claims, **without_orphans(summary)}, [])
    assembly.take_what_passed(sections)
    assembly.restore_what_must_stay()
    for section in assembly.sections:
        _put_in_order(section)
        list_degrees(original, section)
        join_summary(section)
    cv = with_even_full_stops(cv_draft(original, assembly.sections, assembly.claims))
    return cv if original.is_word_file else with_even_roles(with_tidy_top(cv), original)


@dataclass
class _Assembly:
    """The sections so far."""

    original: OriginalCv
    claims: Mapping[Proposal, Claim]
    sections: list[Section]

    def take_what_passed(self, written: list[Section]) -> None:
        for section in written:
            entries = {entry: self._passed(items, entry.body) for entry, items in section.entries.items()}
            kept = Section(section.heading, section.kind, self._passed_outside_entries(section), entries)
            self.sections += [kept] if section.heading is None or self._has_passed(section.heading) else []
            if section.heading and not self._has_passed(section.heading):
                self._return_to_own_headings(kept)

    def _passed_outside_entries(self, section: Section) -> list[Item]:
        """A summary that has lost its opening no longer says who the applicant is, so their own takes its place."""
        original, summary = self.original, [item for item in section.items if is_summary(item)]
        homes = [it for it in original.sections if it.kind == section.kind and it.kind not in WORK_SECTIONS]
        own = [key for home in homes for key in home.ids if key not in original.entry_of]
        if section.kind != "summary":
            return self._passed(section.items, own)
        items = self._passed(section.items, ())
        if summary and not self._has_passed(summary[0].parts[0]):
            items = [item for item in items if not is_summary(item)]
            at = sum(item.kind == "headline" for item in items)
            items[at:at] = copied_items(original, (key for key in own if not _is_copied(key, items)))
        return items

    def _passed(self, items: list[Item], own: Iterable[str]) -> list[Item]:
        """`own` are the lines that may stand here in place of a rejected claim that cites them."""
        free = set(own) - _cited(part for item in items for part in item.parts if self._has_passed(part))
        kept = []
        for item in items:
            if parts := [part for part in item.parts if self._has_passed(part)]:
                kept.append(replace(item, parts=parts))
            lost = _cited(part for part in item.parts if part not in parts) & free
            whole = {key for line_id in lost for key in self.original.paragraph_of(line_id)}
            stand_ins = sorted((key for key in whole if not _is_copied(key, [*items, *kept])), key=cv_index)
            kept += (replace(copy, level=1) for copy in copied_items(self.original, stand_ins))
            free -= whole
        return kept

    def _return_to_own_headings(self, section: Section) -> None:
        """For a section whose heading was rejected. What was drawn from the roles is in the roles already."""
        for item in section.items:
            first = next((key for key in lines_of(item.parts[0]) if key in self.original.section_of), None)
            if first and first not in self.original.entry_of:
                self._section_for(self.original.section_of[first]).items.append(item)
        for entry, items in section.entries.items():
            self._section_for(self.original.section_of[entry.id]).entries[entry] = items

    def restore_what_must_stay(self) -> None:
        """Every role and degree, what limits a degree or a credential, and the lines that no model may see."""
        original = self.original
        if original.is_education_free:
            guard_degrees(OriginalCv(original.applicant), self.sections, self._section_for)
        papers = (item for it in self.sections if it.kind in ("education", "credentials") for item in it.items)
        written = _cited(part for item in papers for part in item.parts)
        for entry in original.entries:
            has_flagged = any(original.lines[key].line.is_flagged for key in (*entry.heading, *entry.body))
            # A heading that was taken for a role has no period, and the writer has put its lines where they belong.
            is_role = PERIOD.search(original.text(*entry.heading)) or written.isdisjoint((*entry.heading, *entry.body))
            if (entry.kind == "experience" and is_role) or entry.id in original.degrees or has_flagged:
                self._place(entry)
        for entry in original.entries:
            self._keep_with_its_leader(entry)
        for section in self.sections:
            for entry, items in section.entries.items():
                cited = _cited(part for item in items for part in item.parts)
                is_whole = entry.kind in ("education", "credentials")
                cited |= {key for key in entry.body if key in written and not original.may_limit(key)}
                needed = (key for key in entry.body if is_whole or original.lines[key].line.is_flagged)
                items += copied_items(original, (key for key in needed if key not in cited))
        for key, home in original.section_of.items():
            is_shown_elsewhere = key in written and not label_of("degrees", original.text(key))
            is_needed = (key in original.degrees and not is_shown_elsewhere) or original.lines[key].line.is_flagged
            shown = [item for section in self.sections for item in section.items]
            if is_needed and key not in original.entry_of and not _is_copied(key, shown):
                self._section_for(home).items += copied_items(original, [key])

    def _place(self, entry: Entry) -> Section:
        if not (section := self._section_with(entry)):
            section = self._section_for(self.original.section_of[entry.id])
            section.entries[entry] = copied_items(self.original, entry.body)
        return section

    def _keep_with_its_leader(self, entry: Entry) -> None:
        leader, section = self.original.leader_of.get(entry), self._section_with(entry)
        while leader and not self._section_with(leader):
            leader = self.original.leader_of.get(leader)
        if leader and section and (home := self._place(leader)) is not section:
            home.entries[entry] = section.entries.pop(entry)

    def _section_with(self, entry: Entry) -> Section | None:
        return next((section for section in self.sections if entry in section.entries), None)

    def _section_for(self, home: OriginalSection) -> Section:
        """The last section that holds something of an original one, or a new one with that one's heading."""
        for section in reversed(self.sections):
            first_lines = {key for item in section.items for key in lines_of(item.parts[0])[:1]}
            holds = {entry.id for entry in section.entries} | (first_lines if section.kind == home.kind else set())
            if (home.heading and section.heading == home.heading) or not holds.isdisjoint(home.ids):
                return section
        if home.heading is None and self.sections and not copied_section(self.original, home).entries:
            return self.sections[0]
        self.sections.append(Section(home.heading, home.kind))
        return self.sections[-1]

    def _has_passed(self, part: Part) -> bool:
        return isinstance(part, str) or self.claims[part].status != "rejected"


def _put_in_order(section: Section) -> None:
    """Roles and degrees keep the CV's order. A page limit takes a role's bullets from the end of the writer's."""
    if any(entry.kind in ("experience", "education") for entry in section.entries):
        section.entries = dict(sorted(section.entries.items(), key=lambda item: cv_index(item[0].id)))
    for entry, items in section.entries.items():
        if entry.kind in WORK_SECTIONS and all(item.level == 1 for item in items):
            for position, item in enumerate(items):
                item.relevance = RELEVANCE_OF_A_FIRST_BULLET - position if item.kind == "bullet" else None


def _is_copied(line_id: str, items: list[Item]) -> bool:
    return any(line_id in item.parts for item in items)


def _cited(parts: Iterable[Part]) -> set[str]:
    return {key for part in parts for key in lines_of(part)}
