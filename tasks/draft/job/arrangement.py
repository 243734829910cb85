"""Read the writer's CV as sections, and decide which of its passages are plain copies and which need a check."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import cast

from vouched.schemas.applicants import WORK_SECTIONS, SectionKind
from vouched.schemas.documents import Line
from vouched.tasks.draft.job.layout import Item, Part, Section, copied_items
from vouched.tasks.draft.job.manuscript import Passage, Row
from vouched.tasks.draft.job.original import Entry, OriginalCv
from vouched.tasks.text.lists import label_of
from vouched.tasks.text.words import words
from vouched.tasks.understand.cv.skills import GROUP_LABEL
from vouched.tasks.verify.claims.proposals import Place, Proposal

MOST_CITED_BY_A_HEADING = 12


@dataclass
class Arrangement:
    """The sections in the writer's order. The first has no heading, and holds the headline."""

    original: OriginalCv
    evidence: dict[str, Line]
    """The lines that the writer was shown."""
    sections: list[Section] = field(default_factory=list)
    keys: dict[Proposal, str] = field(default_factory=dict)
    """What needs a check, each with the key of its passage."""

    def add(self, rows: tuple[Row, ...]) -> None:
        for heading, under in self._split(rows):
            kind = self._kind(heading, under)
            section = Section(self._heading(heading, kind, under) if heading else None, kind)
            self.sections.append(section)
            entry = None
            for row in under:
                entry = self._take(row, section, entry)

    def _take(self, row: Row, section: Section, entry: Entry | None) -> Entry | None:
        """Adds a row under the entry that is open, or starts another. Returns the one that is open after it."""
        first = next(iter(_cites(row)), "")
        home, started = self.original.entry_of.get(first), self._entries_in(row)
        if not started and section.kind == "education":
            # A line goes with its own degree or with none, and a degree that was retyped is copied.
            entry = home if home and home.kind == "education" else None
            started = [entry] if entry and first in entry.heading and self._items_of(entry) is None else []
        elif not started and row.kind == "entry":  # The writer heads something with a line that code does not.
            entry = home
        entry = started[-1] if started else entry
        section.entries |= {new: [] for new in [*started, entry] if new and self._items_of(new) is None}
        if self._is_degree(row, section):
            section.items += copied_items(self.original, filter(self._is_new, _cites(row)))
        elif not started and not (entry and entry.is_locked):
            self._add_row(row, section, entry)
        return entry

    def _split(self, rows: tuple[Row, ...]) -> list[tuple[Passage | None, list[Row]]]:
        found: list[tuple[Passage | None, list[Row]]] = [(None, [])]
        for row in rows:
            first = row.passages[0]
            is_subheading = row.kind == "entry" and first.text and not first.cites
            is_copied_heading = not first.text and self._is_heading(first.cites[0])
            if not self._entries_in(row) and (row.kind == "heading" or is_subheading or is_copied_heading):
                found.append((first, []))
            else:
                found[-1][1].append(row)
        return found

    def _entries_in(self, row: Row) -> list[Entry]:
        """The entries that a row starts: by the id of a heading line or, in a heading, by that line's words."""
        first, entry_of = row.passages[0], self.original.entry_of
        if first.text and row.kind != "entry":
            return []
        cited = [entry_of[key] for key in first.cites if key in entry_of and key in entry_of[key].heading]
        named = [it for it in self.original.entries if words(self.original.text(it.id)) == words(first.text) != []]
        return list(dict.fromkeys(cited or named[:1]))

    def _kind(self, heading: Passage | None, rows: list[Row]) -> SectionKind:
        if entries := [entry for row in rows for entry in self._entries_in(row)]:
            return entries[0].kind
        usual = label_of("cv_sections", self._text(heading), whole=True) if heading else "summary"
        homes = {self.original.applicant.section(key) for key in self._main_lines(rows)}
        # "Qualifications" may be degrees, or a summary of the roles.
        is_summary = usual == "education" and "education" not in homes and not any(it.entries for it in self.sections)
        if usual and usual not in ("contact", "experience") and not is_summary:
            return cast(SectionKind, usual)
        if len(homes) == 1 and homes.isdisjoint(WORK_SECTIONS):
            return homes.pop()
        is_above_work = not any(section.entries for section in self.sections)
        return "summary" if is_above_work and not homes.isdisjoint(WORK_SECTIONS) else "other"

    def _heading(self, heading: Passage, kind: SectionKind, rows: list[Row]) -> Part:
        """A heading says something of what stands under it, so it is a copy only over the lines that it headed."""
        under, section_of, text = self._main_lines(rows), self.original.section_of, self._text(heading)
        homes = [*dict.fromkeys(section_of[key].heading if key in section_of else None for key in under)]
        if len(homes) == 1 and homes[0] and self.original.text(homes[0]) == text:
            return homes[0]
        under = [key for key in under if key not in self.original.entry_of or key == self.original.entry_of[key].id]
        homes = [key for key in homes if key and self.original.applicant.section(key) in (kind, "credentials", "other")]
        cites = [key for key in [*homes, *under] if key and key in self.evidence]
        return self._propose(heading.key, Proposal("heading", "fact", text, tuple(cites[:MOST_CITED_BY_A_HEADING])))

    def _is_degree(self, row: Row, section: Section) -> bool:
        """Under Education, a degree on a line of its own is copied like an entry's heading."""
        cites = _cites(row)
        loose = set(self.original.degrees) - self.original.entry_of.keys()
        return bool(cites) and loose.issuperset(cites) and (section.kind == "education" or not row.passages[0].text)

    def _add_row(self, row: Row, section: Section, entry: Entry | None) -> None:
        items = self._items_of(entry) if entry else None
        items = section.items if items is None else items
        is_headline = row.kind == "headline" and len(self.sections) == 1 and not items and not entry
        item = Item("headline" if is_headline else "bullet" if row.kind == "bullet" else "paragraph", [], row.label)
        is_summary = item.kind == "paragraph" and section.kind == "summary" and not row.label
        place: Place = "headline" if is_headline else "bullet" if entry else "summary" if is_summary else "line"
        under = entry.id if entry else None
        for passage in row.passages:
            for text, cites in self._statements(passage):
                if text is None and not is_headline and self._is_at_home(cites[0], passage, section, entry):
                    item.parts += filter(self._is_new, cites)
                    item.level = max(1, self.original.lines[cites[0]].line.level) if item.kind == "bullet" else 1
                else:
                    text = self.evidence[cites[0]].text if text is None else text
                    proposal = self._propose(passage.key, Proposal(place, "fact", text, cites, under))
                    item.parts += [proposal] * self._is_new(proposal)
        if item.parts and section.kind == "skills" and not item.label:  # So that copied groups look like new ones.
            first = item.parts[0]
            label = GROUP_LABEL.match(self.evidence[first].text if isinstance(first, str) else first.text)
            item.label = label[0] if label else ""
        items += [item] * bool(item.parts)

    def _statements(self, passage: Passage) -> Iterator[tuple[str | None, tuple[str, ...]]]:
        """A text with its lines, or None with the one line that is copied. Retyping a line is copying it."""
        if not passage.text:
            yield from ((None, (key,)) for key in passage.cites if key in self.evidence)
        elif same := [key for key in passage.cites if key in self.evidence and self.evidence[key].text == passage.text]:
            yield None, (same[0],)
        else:
            yield passage.text, passage.cites

    def _is_at_home(self, line_id: str, passage: Passage, section: Section, entry: Entry | None) -> bool:
        """Whether a copy stands as it did: under the same role or kind of section, with its paragraph and parent."""
        original = self.original
        if line_id not in original.section_of or original.entry_of.get(line_id) != entry:
            return False
        if not entry and original.section_of[line_id].kind != section.kind:
            return False
        line, ids = original.lines[line_id].line, original.section_of[line_id].ids
        above = [key for key in ids[: ids.index(line_id)] if original.lines[key].part == "bullet"]
        parents = [key for key in above if original.lines[key].line.level < line.level and line.kind == "bullet"]
        if parents:
            siblings = (self._items_of(entry) if entry else section.items) or []
            if [item.parts[0] for item in siblings if item.level < line.level][-1:] != parents[-1:]:
                return False
        return set(original.paragraph_of(line_id)) <= set(passage.cites)

    def _propose(self, key: str, proposal: Proposal) -> Proposal:
        self.keys.setdefault(proposal, key)
        return proposal

    def _is_new(self, part: Part) -> bool:
        return not any(part in item.parts for section in self.sections for item in section.all_items)

    def _items_of(self, entry: Entry) -> list[Item] | None:
        return next((section.entries[entry] for section in self.sections if entry in section.entries), None)

    def _is_heading(self, line_id: str) -> bool:
        return line_id in self.evidence and self.original.applicant.part(line_id) == "section"

    def _text(self, heading: Passage) -> str:
        return heading.text or " ".join(self.evidence[key].text for key in heading.cites if key in self.evidence)

    def _main_lines(self, rows: list[Row]) -> list[str]:
        """The first line that each row rests on."""
        firsts = (row.passages[0].cites[0] for row in rows if row.passages[0].cites)
        return [key for key in dict.fromkeys(firsts) if key in self.evidence]


def _cites(row: Row) -> list[str]:
    return list(dict.fromkeys(key for passage in row.passages for key in passage.cites))
