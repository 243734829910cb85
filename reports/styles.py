"""The three styles of document. Sizes and spaces are in points."""

from typing import NamedTuple

from vouched.schemas.sheets import Sheet, Style


class Design(NamedTuple):
    """The fonts, sizes and colour of one style."""

    font: str
    word_font: str
    """A DOCX embeds no font, so it names one that comes with Word."""
    size: float
    name_size: float
    margin: float
    gap: float
    """Between paragraphs. Every other space is a multiple of it."""
    accent: str
    is_centred: bool
    has_capitals: bool
    """Whether section headings are in spaced capitals."""


DESIGNS: dict[Style, Design] = {
    "modern": Design("Source Sans 3", "Calibri", 10.5, 26, 52, 3.5, "174A7C", is_centred=False, has_capitals=False),
    "classic": Design("XCharter", "Cambria", 10.5, 22, 58, 3.5, "1A1A1A", is_centred=True, has_capitals=True),
    "compact": Design("Lato", "Arial", 9.5, 19, 40, 2, "1F5C56", is_centred=False, has_capitals=True),
}
SOFT = "555B63"


class Step(NamedTuple):
    """What a tighter setting takes from a style."""

    size: float
    margin: float
    share_of_gap: float


STEPS = (Step(0, 0, 1), Step(0, 8, 0.75), Step(0.5, 12, 0.6), Step(1, 18, 0.45), Step(1.5, 24, 0.2))
TIGHT, LAST_RESORT = len(STEPS) - 2, len(STEPS) - 1
"""The last step is only for a page limit that leaving out bullets cannot meet."""
SMALLEST_SIZE, NARROWEST_MARGIN = 9, 36


def design_for(sheet: Sheet) -> Design:
    """All but a CV is read from start to end, so its lines are shorter and its paragraphs further apart."""
    design, step = DESIGNS[sheet.style], STEPS[sheet.tightness]
    if sheet.branding:
        design = design._replace(word_font=sheet.branding.font or design.word_font, accent=sheet.branding.accent)
    if sheet.document != "cv":
        title_size = design.name_size if sheet.document == "letter" else 18
        design = design._replace(size=design.size + 0.5, name_size=title_size, margin=design.margin + 16, gap=9)
    return design._replace(
        size=max(SMALLEST_SIZE, design.size - step.size),
        name_size=design.name_size - 4 * step.size,
        margin=max(NARROWEST_MARGIN, design.margin - step.margin),
        gap=design.gap * step.share_of_gap,
    )
