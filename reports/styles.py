"""The three styles of document. Sizes and spaces are in points."""

from typing import NamedTuple

from vouched.schemas.sheets import Branding, Style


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

    def branded(self, branding: Branding | None) -> "Design":
        """With the font and colour of the applicant's own CV, if they are given."""
        return self._replace(word_font=branding.font or self.word_font, accent=branding.accent) if branding else self


DESIGNS: dict[Style, Design] = {
    "modern": Design("Source Sans 3", "Calibri", 10.5, 26, 52, 3.5, "174A7C", is_centred=False, has_capitals=False),
    "classic": Design("XCharter", "Cambria", 10.5, 22, 58, 3.5, "1A1A1A", is_centred=True, has_capitals=True),
    "compact": Design("Lato", "Arial", 9.5, 19, 40, 2, "1F5C56", is_centred=False, has_capitals=True),
}
SOFT = "555B63"


def design_for(style: Style, document: str) -> Design:
    """All but a CV is read from start to end, so its lines are shorter and its paragraphs further apart."""
    design = DESIGNS[style]
    if document == "cv":
        return design
    title_size = design.name_size if document == "letter" else 18
    return design._replace(size=design.size + 0.5, name_size=title_size, margin=design.margin + 16, gap=9)
