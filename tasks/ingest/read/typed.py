"""Read text that was laid out with tabs or runs of spaces, as a CV often is."""

import re

from vouched.schemas.documents import Line
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.plain import bullet_mark, decode, unwrap
from vouched.tasks.text.cleaning import SPACED_WORDS, clean

# Not beside a mark that parts the two sides already, or that joins them, as in "Name:" and "2019 -".
WIDE_GAP = re.compile(r"(?<=[^\s:,;|·•–—-])(?:[ \xa0]*\t|[ \xa0]{3})\s*+(?=[^\s:|·•–—-])")


def read_typed(data: bytes) -> Extracted:
    text = decode(data)
    return Extracted(typed_lines(text), raw=text)


def typed_lines(text: str) -> list[Line]:
    return unwrap([_row(row) for row in text.splitlines()])


def _with_cells_parted(row: str) -> str:
    """A wide gap becomes " | ", as between the cells of a table. Sentences and bullets have no cells."""
    words = row.strip()
    is_prose = bullet_mark(words) or re.search(r"[a-z]{4}[.!?](?:\s|$)", words)
    return row if is_prose or len(words) > 300 or SPACED_WORDS.fullmatch(words) else WIDE_GAP.sub(" | ", row)


def _row(row: str) -> Line:
    parted, spaced = _with_cells_parted(row), row.expandtabs(4)
    return Line(text=clean(parted), kind="text" if parted == row else "row", level=len(spaced) - len(spaced.lstrip()))
