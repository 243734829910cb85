"""What a bid team has typed into the compliance matrix."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Entry(NamedTuple):
    """One cell. A date or an amount stays a number, with its format."""

    text: str
    number: float | None = None
    number_format: str = ""


@dataclass
class TeamRow:
    """A row that the team has written in."""

    table: str
    own: dict[str, str]
    """What it has in Vouched's columns, by their names."""
    entries: dict[str, Entry]
    """What it has in the team's columns."""

    @property
    def key(self) -> tuple[str, ...]:
        """An obligation is known by its id, and any other row by all that describes it."""
        if self.table == "obligations" and not self.is_the_teams_own:
            return self.table, self.own["Id"]
        described = [self.own.get(name, "") for name in ("Id", "Obligation", "Date", "Value", "Text")]
        return self.table, *(described if any(described) else [repr(self.own), repr(self.entries)])

    @property
    def is_the_teams_own(self) -> bool:
        """The team has added it."""
        return not (
            self.own.get("Id", "").startswith("OBL-") if self.table == "obligations" else "Document" in self.own
        )


@dataclass
class TeamEntries:
    """All that the team has added to one or more versions of the matrix."""

    columns: dict[str, list[str]] = field(default_factory=dict)
    """The names of the team's columns, by table."""
    rows: list[TeamRow] = field(default_factory=list)
    sheets: dict[str, dict[tuple[int, int], Entry]] = field(default_factory=dict)
    """The team's own sheets, by name, with their cells by row and column."""
    carried_from: list[str] = field(default_factory=list)
    """Hashes of the files that these come from."""

    def add_columns(self, table: str, names: list[str]) -> None:
        self.columns[table] = list(dict.fromkeys([*self.columns.get(table, []), *names]))

    def take_up(self, later: "TeamEntries") -> None:
        """Where both have an entry, the later one stands. A row that one file has twice stays two."""
        for table, names in later.columns.items():
            self.add_columns(table, names)
        for name, cells in later.sheets.items():
            self.sheets[name] = self.sheets.get(name, {}) | cells
        earlier = {row.key: row for row in reversed(self.rows)}
        for row in later.rows:
            if same := earlier.pop(row.key, None):
                same.own, same.entries = row.own, same.entries | row.entries
            else:
                self.rows.append(row)
