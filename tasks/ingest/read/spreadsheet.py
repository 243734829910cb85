"""Read a CSV file with a row for each posting, as job scrapers and spreadsheets save it."""

import csv
import hashlib
import re
from datetime import date, timedelta
from io import StringIO
from typing import NamedTuple

from vouched.schemas.documents import Posting
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.web.postings import pay_range
from vouched.tasks.text.date_order import NUMERIC_DATE, day_comes_first
from vouched.tasks.text.dates import calendar_dates
from vouched.tasks.text.lists import label_of

DELIMITERS = ",;\t|"
MOST_ROWS_ABOVE_HEADER = 20
LONGEST_DATE = 25
MAX_ROWS = 20_000
NO_VALUE = ("", "nan", "none", "null", "n/a", "#n/a")


class PostingRow(NamedTuple):
    """The posting in one row."""

    key: str
    """Its id or address, which stay the same when the rows are sorted."""
    posting: Posting
    url: str
    problem: str | None = None


def read_rows(text: str) -> list[PostingRow]:
    csv.field_size_limit(max(csv.field_size_limit(), len(text)))
    delimiter, header_line, columns = _find_header(text)
    reader = csv.reader(
        StringIO(_without_escapes(text), newline=""), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    found: dict[str, PostingRow] = {}
    dates: list[str] = []
    try:
        for cells in reader:
            if reader.line_num <= header_line or _columns(cells) == columns:
                continue
            if listed := _listed(columns, cells):
                if any(cell.strip() for cell in cells[len(columns) :]):
                    cause = f"has more cells than the header. A text with {delimiter!r} in it needs quotes"
                    listed = listed._replace(problem=f"line {reader.line_num} {cause}.")
                _add(listed, found)
                dates += [cell for cell in cells if len(cell) < LONGEST_DATE and NUMERIC_DATE.match(cell)]
            if len(found) > MAX_ROWS:
                raise UnreadableDocument(f"it has more than the limit of {MAX_ROWS:,} rows.")
    except csv.Error as error:
        raise UnreadableDocument(f"line {reader.line_num} is not valid CSV: {error}.") from None
    if not found:
        raise UnreadableDocument("it has a header, but no postings.")
    is_day_first = day_comes_first(dates)
    return [_with_plain_deadline(row, is_day_first) for row in found.values()]


def _find_header(text: str) -> tuple[str, int, list[str | None]]:
    """The header names a description or a link. Of the rows and delimiters that do, it names the most columns."""
    readings = [
        (mark, number, _columns(next(csv.reader([line], delimiter=mark, skipinitialspace=True), [])))
        for number, line in enumerate(text.splitlines()[:MOST_ROWS_ABOVE_HEADER], start=1)
        for mark in DELIMITERS
    ]
    if not (headers := [reading for reading in readings if {"description", "url"} & set(reading[2])]):
        raise UnreadableDocument("no header row names a `description` or a `url` column.")
    return max(headers, key=lambda reading: len(set(reading[2]) - {None}))


def _without_escapes(text: str) -> str:
    """A writer with an escape character, as JobSpy advises, doubles every backslash, Markdown's own too."""
    runs = re.findall(r"\\+", text)
    is_doubled = re.search(r"\\\\[-+*.#&_(]", text) and not any(len(run) % 2 for run in runs)
    return text.replace("\\\\", "\\") if is_doubled else text


def _with_plain_deadline(row: PostingRow, is_day_first: bool | None) -> PostingRow:
    """The order of day and month in 03.02.2027 is that of the sheet's other dates."""
    found = NUMERIC_DATE.search(row.posting.deadline)
    if not found or is_day_first is None:
        return row
    day = int(found[1 if is_day_first else 2])
    meant = [
        reading for readings in calendar_dates(found[0]) if readings[1:] for reading in readings if reading.day == day
    ]
    return row._replace(posting=row.posting.having(deadline=str(meant[0]))) if meant else row


def _columns(cells: list[str]) -> list[str | None]:
    return [label_of("field_names", " ".join(re.findall(r"[^\W_]+", cell)), whole=True) for cell in cells]


def _listed(columns: list[str | None], cells: list[str]) -> PostingRow | None:
    pairs = zip(columns, cells, strict=False)
    filled = [(name, cell.strip()) for name, cell in pairs if name and cell.strip().lower() not in NO_VALUE]
    row = dict(reversed(filled))
    if re.fullmatch(r"[45]\d{4}", row.get("deadline", "")):  # A date whose cell lost its format is a count of days.
        row["deadline"] = str(date(1899, 12, 30) + timedelta(days=int(row["deadline"])))
    url = row.get("url", "") if re.match("https?://", row.get("url", ""), re.IGNORECASE) else ""
    if not ("description" in row or url or ("title" in row and len(row) > 1)):
        return None
    sections = (f"\n\n## {name.title()}\n\n{row[name]}" for name in ("responsibilities", "requirements") if name in row)
    posting = Posting(
        **{name: row.get(name, "") for name in ("title", "organisation", "place", "deadline")},
        pay=row.get("pay") or pay_range(*map(row.get, ("least_pay", "most_pay", "currency", "period"))),
        description=row.get("description", "") + "".join(sections),
    )
    # A spreadsheet turns a long id into 4.1E+09, which no longer tells rows apart.
    row_id = "" if re.fullmatch(r"\d[.,]\d+E\+\d+", row.get("id", "")) else row.get("id", "")
    names = " ".join(filter(None, [posting.organisation, posting.title, posting.place]))
    return PostingRow(row_id or url or names or _digest(posting), posting, url)


def _add(listed: PostingRow, found: dict[str, PostingRow]) -> None:
    """A repeated row is one posting. A different one under the same key is told apart by its text."""
    if found.setdefault(listed.key, listed) != listed:
        key = f"{listed.key} {_digest(listed.posting)}"
        found[key] = listed._replace(key=key)


def _digest(posting: Posting) -> str:
    return hashlib.sha256(" ".join(posting.model_dump_json().split()).encode()).hexdigest()[:8]
