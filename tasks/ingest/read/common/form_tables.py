"""Find the questions and their empty answer cells in a table, whether it is a sheet or is in a Word file.

A header that names an answer column decides. With none, an empty box beside or under a label is its answer.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from vouched.schemas.answer_cells import AnswerCell, EmptyField

LONGEST_HEADER, SHORTEST_GUIDANCE = 8, 6
"""In words."""
ANSWER = re.compile(
    r"(?:\S+ ){0,2}(?:(?P<text>response|answer|reply|to complete)|(?P<remark>comment|explanation|detail|evidence))s?"
    r"(?: ?[/&:–-].*| and .*)?",
    re.IGNORECASE,
)
CHOICE = re.compile(r"\by(?:es)? ?(?:/|or) ?no?\b|^(?:\w+ )?(?:comply|compliant|compliance|yes)\W*$", re.IGNORECASE)
PRICE = re.compile(r"\b(?:price|cost|fee|charge|(?:day|daily|hourly|unit) rate|^rate)s?\b|[$£€]", re.IGNORECASE)
THE_BUYERS = re.compile(r"\b(?:evaluat|assessor|scor|weight|mandatory|required\W*$|office use|buyer|authority)", re.I)
QUESTION = re.compile(r"question(?! ?(?:no|num|id|ref|#|type))|requirement(?! ?(?:no|num|id|ref|#|type))", re.I)
UNIT = re.compile(r"\b(?:word|character)s?\b", re.IGNORECASE)
PROMPT = re.compile(r"[\W_]*|[\[<].{0,80}[\]>]|(?:click|type|enter|insert)\b.{0,40}\bhere\b.{0,25}", re.IGNORECASE)
TICK_BOX = re.compile("[☐□❑]")
YES_OR_NO = re.compile(r"y(?:es)? ?/ ?no?(?: ?/ ?n/?a)?", re.IGNORECASE)


@dataclass(frozen=True)
class TableCell:
    """A visible cell. Merged cells count as one, in their first column."""

    address: str
    column: int
    text: str
    is_bold: bool = False
    is_boxed: bool = True
    is_formula: bool = False
    is_money: bool = False
    may_be_summed: bool = False
    refuses_text: bool = False
    options: tuple[str, ...] = ()
    most_characters: int | None = None

    @property
    def choices(self) -> tuple[str, ...]:
        if TICK_BOX.match(self.text):
            return tuple(filter(None, (part.strip(" /") for part in TICK_BOX.split(self.text)))) or ("a tick", "none")
        return self.options or ("Yes", "No") * bool(YES_OR_NO.fullmatch(self.text))

    @property
    def is_empty(self) -> bool:
        """It may hold a prompt such as "[Insert answer]", or boxes that nobody has ticked."""
        is_unticked = TICK_BOX.match(self.text) and not re.search("[☒☑]", self.text)
        return not self.is_formula and bool(
            PROMPT.fullmatch(self.text) or YES_OR_NO.fullmatch(self.text) or is_unticked
        )

    @property
    def has_words(self) -> bool:
        return not self.is_empty and bool(re.search(r"[^\W\d_]{3}", self.text))


Row = list[TableCell]


def fields_in_table(rows: list[Row]) -> list[EmptyField]:
    rows, found = [row for row in rows if row], []
    header: dict[int, str] = {}
    # With no known header, a column that has any header is not for answers: it may be for the buyer's scores.
    first = next((row for row in rows if len(row) > 1 and any(cell.has_words for cell in row)), [])
    headed = {cell.column for cell in first if not cell.is_empty}
    for row, below in zip(rows, [*rows[1:], []], strict=False):
        if _is_header(row, header):
            header = {cell.column: cell.text for cell in row if cell.text}
        elif header and (under := list(_under_header(row, header))):
            found += under
        elif not header or len(row) == 1:
            found += _beside_labels(row, headed) or _above_a_box(row, below)
    return found


def field_at(cell: TableCell, asks: tuple[str, ...], header: str = "") -> EmptyField:
    options = cell.choices or ("Yes", "No") * (_role(header) == "choice")
    is_price = cell.is_money or _role(header) == "price"
    wants = "choice" if options else "price" if is_price else "value" if cell.refuses_text else "text"
    stays_empty = cell.refuses_text or bool(cell.choices) or (is_price and cell.may_be_summed)
    return EmptyField(
        cell=AnswerCell.model_validate({"address": cell.address, "wants": wants, "stays_empty": stays_empty}),
        asks=asks,
        options=options,
        limits=(cell.text, header),
        most_characters=cell.most_characters,
    )


def _role(header: str) -> str | None:
    """What a column with this header is for, if it is for the bidder."""
    name = re.sub(r" ?\(.*\)", "", header).strip(" *:")
    if THE_BUYERS.search(name) or len(name.split()) > LONGEST_HEADER:
        return None
    if found := ANSWER.fullmatch(name):
        return "choice" if CHOICE.search(header.removeprefix(name)) else found.lastgroup
    return "choice" if CHOICE.search(header) else "price" if PRICE.search(name) else None


def _is_header(row: Row, header: dict[int, str]) -> bool:
    filled = [cell for cell in row if cell.text]
    is_waiting = any(not cell.text and _role(header.get(cell.column, "")) for cell in row)
    has_data = any(cell.is_formula or re.fullmatch(r"\W*[A-Z]{0,3}\W?\d[\d.,]*", cell.text) for cell in filled)
    # A lone "Yes" or "Yes / No" is a row's answer more often than a column's name.
    named = [cell for cell in filled[1:] if _role(cell.text) and not cell.is_empty and cell.text.lower() != "yes"]
    return bool(named) and not has_data and (not is_waiting or all(cell.is_bold for cell in filled))


def _under_header(row: Row, header: dict[int, str]) -> Iterator[EmptyField]:
    roles = {cell: _role(header.get(cell.column, "")) for cell in row}
    # A column of details that is filled in, left of the answer's, is the buyer's.
    last = max((cell.column for cell in row if roles[cell] and cell.is_empty), default=0)
    texts = [cell for cell in row if cell.has_words and roles[cell] in (None, "remark") and cell.column < last]
    if not texts:
        return
    asked = max(texts, key=lambda cell: (bool(QUESTION.search(header.get(cell.column, ""))), len(cell.text)))
    if all(cell.is_bold for cell in texts) and not asked.text.endswith(("?", ".")):  # It heads a section.
        return
    guidance = (cell.text for cell in texts if cell != asked and len(cell.text.split()) >= SHORTEST_GUIDANCE)
    asks, prose = (asked.text, *guidance), []
    right = [cell for cell in row if cell.column > asked.column and roles[cell]]
    for role in ("text", "remark"):
        prose += [cell for cell in right if roles[cell] == role and not (cell.choices or cell.refuses_text)]
    has_a_price = any(roles[cell] == "price" for cell in right)
    skipped = [cell for cell in prose if cell != prose[0] or (has_a_price and roles[cell] == "remark")]
    cells = [cell for cell in right if cell.is_empty and cell not in skipped]
    limits = [
        f"{cell.text} {unit[0]}" if cell.text.isdigit() else cell.text
        for cell in row
        if (unit := UNIT.search(header.get(cell.column, ""))) and not roles[cell]
    ]
    for cell in cells:
        field = field_at(cell, asks, header[cell.column])
        is_named = len(cells) > 1 or field.cell.wants == "price"
        yield field.having(column=header[cell.column] * is_named, limits=(*limits, *field.limits))


def _beside_labels(row: Row, headed: set[int]) -> list[EmptyField]:
    return [
        field_at(cell, (label.text,))
        for label, cell in pairwise(row)
        if label.has_words and cell.is_empty and cell.is_boxed and cell.column not in headed
    ]


def _above_a_box(row: Row, below: Row) -> list[EmptyField]:
    """A question whose answer has the next row to itself."""
    labels, boxes = [cell for cell in row if cell.has_words], [cell for cell in below if cell.is_boxed]
    if len(labels) != 1 or len(boxes) != 1 or not all(cell.is_empty for cell in below):
        return []
    return [field_at(boxes[0], (labels[0].text,))] * labels[0].text.endswith(("?", ".", ":", ")"))
