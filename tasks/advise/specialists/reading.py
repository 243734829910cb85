"""Prepare a brief for the specialists' prompts."""

from dataclasses import dataclass
from functools import cached_property

from vouched.schemas.analyses import Conflict, KeyDate, Survey
from vouched.schemas.documents import Line, Quote
from vouched.tasks.llm.views import PublicView
from vouched.tasks.understand.tender.sections import sections_of


@dataclass(frozen=True)
class AnalysedBrief:
    """A brief's public lines by id, with their survey. That reaches a prompt only by `ids_of`, so no other line can."""

    view: PublicView
    survey: Survey

    @property
    def lines(self) -> dict[str, Line]:
        return self.view.lines

    @cached_property
    def sections(self) -> dict[str, str]:
        return dict(zip(self.lines, sections_of(tuple(self.lines.values())), strict=True))

    @cached_property
    def conflicts(self) -> list[tuple[Conflict, list[str]]]:
        placed = ((conflict, self.ids_of(*conflict.statements)) for conflict in self.survey.conflicts)
        return [(conflict, ids) for conflict, ids in placed if len(ids) > 1]

    @cached_property
    def dates(self) -> list[tuple[KeyDate, str]]:
        return [(date, key) for date in self.survey.dates for key in self.ids_of(date.source)[:1]]

    @cached_property
    def overridden(self) -> dict[str, list[str]]:
        """From each line that an amendment overrides to the amendment's, where that is known."""
        current = {key for date, key in self.dates if not date.is_superseded}
        found: dict[str, list[str]] = {key: [] for date, key in self.dates if key not in current}
        for conflict, ids in self.conflicts:
            if conflict.prevails and (prevailing := self.ids_of(conflict.prevails)):
                found |= {key: prevailing for key in ids if key not in prevailing}
        for change in self.survey.changes:
            found |= dict.fromkeys(self.ids_of(*change.supersedes), self.ids_of(change.source))
        return found

    def ids_of(self, *quotes: Quote) -> list[str]:
        return list(dict.fromkeys(key for quote in quotes if (key := self._ids.get(quote))))

    def quotes(self, ids: list[str]) -> tuple[Quote, ...]:
        return tuple(dict.fromkeys(self.lines[key].quote() for key in ids))

    def conflict_rows(self) -> list[str]:
        rows = []
        for conflict, ids in self.conflicts:
            prevailing = self.ids_of(conflict.prevails) if conflict.prevails else []
            status = f"The amendment in {prevailing[0]} prevails" if prevailing else "Unresolved"
            rows.append(f"{conflict.subject}: {', '.join(ids)}. {status}.")
        return rows

    def date_rows(self) -> list[str]:
        return [
            f"{date.date} ({date.kind}{', superseded by an amendment' * date.is_superseded}): {key}"
            for date, key in self.dates
        ]

    @cached_property
    def _ids(self) -> dict[Quote, str]:
        return {line.quote(): key for key, line in reversed(self.lines.items())}
