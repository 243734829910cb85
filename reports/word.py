"""Render a laid-out document as a DOCX, in Word's own styles, so that it is easy to edit and to parse."""

from datetime import UTC, datetime
from io import BytesIO
from itertools import groupby
from typing import Any

import docx
from docx.document import Document
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_COLOR_INDEX, WD_TAB_ALIGNMENT
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Pt, RGBColor
from docx.text.paragraph import Paragraph

from vouched.reports.letter_spacing import spaces_below
from vouched.reports.styles import SOFT, Design, design_for
from vouched.schemas.sheets import Row, RowKind, Sheet, Span

PAPERS = {"a4": (595.3, 841.9), "letter": (612, 792)}
WORD_2013_AND_LATER = "15"
BULLETS = ("List Bullet", "List Bullet 2", "List Bullet 3")
HEADINGS = ("Heading 1", "Heading 2", "Heading 3")
STYLES: dict[RowKind, str] = {
    "name": "Title",
    "contact": "Contact",
    "headline": "Subtitle",
    "section": "Heading 1",
    "entry": "Heading 2",
    "role": "Heading 3",
    "detail": "Detail",
    "text": "Normal",
    "note": "Quote",
}


def render_docx(sheet: Sheet) -> bytes:
    document, design = docx.Document(), design_for(sheet)
    page = document.sections[0]
    width, height = PAPERS[sheet.paper]
    page.page_width, page.page_height = Pt(width), Pt(height)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Pt(design.margin)
    text_width = width - 2 * design.margin
    styles = _define_styles(document, design, text_width, sheet.language)
    spaced = zip(sheet.rows, [*sheet.rows[1:], None], spaces_below(sheet), strict=True)
    for columns, run in groupby(spaced, lambda it: len(it[0].cells)):
        if columns:
            _add_table(document, [row for row, _, _ in run], text_width)
            continue
        for row, below, space in run:
            spacing = _add_paragraph(document, row, styles, text_width).paragraph_format
            spacing.page_break_before = row.starts_page or None
            if space is not None:
                spacing.space_after, spacing.keep_with_next = Pt(space * design.gap), below is not None
            elif row.kind == "contact" and below and below.kind == "text":
                spacing.space_after = Pt(2.5 * design.gap)

    # The template is from Word 2010, and later versions would open it in Compatibility Mode.
    for mode in document.settings.element.xpath("w:compat/w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), WORD_2013_AND_LATER)
    about = document.core_properties
    about.title, about.author, about.last_modified_by, about.comments = sheet.title[:255], sheet.author[:255], "", ""
    about.created = about.modified = datetime.now(UTC)
    file = BytesIO()
    document.save(file)
    return file.getvalue()


def _add_paragraph(document: Document, row: Row, styles: dict[str, Any], text_width: float) -> Paragraph:
    paragraph = document.add_paragraph()
    name = BULLETS[min(row.level, len(BULLETS)) - 1] if row.kind == "bullet" else STYLES[row.kind]
    paragraph._p.style = styles[name].style_id  # By id, since python-docx searches all styles for each name.
    for span in row.spans:
        _add(paragraph, span)
    if row.is_right_to_left:
        paragraph._p.get_or_add_pPr().append(OxmlElement("w:bidi"))
    if row.aside:
        _add(paragraph, Span(text=f"\t{row.aside}", is_soft=True))
        if row.kind == "text":
            paragraph.paragraph_format.tab_stops.add_tab_stop(Pt(text_width), WD_TAB_ALIGNMENT.RIGHT)
    return paragraph


def _add_table(document: Document, rows: list[Row], text_width: float) -> None:
    """Each column's width goes by its longest cell, within bounds, so that a year is not given a third of the page."""
    table = document.add_table(len(rows), len(rows[0].cells))
    columns = list(zip(*(row.cells for row in rows), strict=True))
    lengths = [min(60, 6 + max(sum(len(span.text) for span in cell) for cell in column)) for column in columns]
    for column, cells, length in zip(table.columns, columns, lengths, strict=True):
        column.width = Pt(text_width * length / sum(lengths))
        for cell, spans in zip(column.cells, cells, strict=True):
            cell.width = column.width
            for span in spans:
                _add(cell.paragraphs[0], span)


def _add(paragraph: Paragraph, span: Span) -> None:
    run = paragraph.add_run(span.text)
    run.bold = span.bold or None
    if span.is_soft:
        run.bold, run.italic, run.font.color.rgb = False, False, RGBColor.from_string(SOFT)
    if span.is_placeholder:
        run.font.highlight_color = WD_COLOR_INDEX.YELLOW
    if span.url:
        run._r.style = "Hyperlink"
        target = paragraph.part.relate_to(span.url, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
        link = OxmlElement("w:hyperlink", {qn("r:id"): target})
        link.append(run._r)
        paragraph._p.append(link)


def _define_styles(document: Document, design: Design, text_width: float, language: str) -> dict[str, Any]:
    for name in ("Contact", "Detail"):
        document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Normal"]
    document.styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER, builtin=True).font.underline = True
    styles: dict[str, Any] = {name: document.styles[name] for name in (*STYLES.values(), *BULLETS)}
    unit = min(design.gap, 3.5)
    section_size = design.size if design.has_capitals else round(design.size * 1.24)
    for name, size, colour, before, after in (
        ("Normal", design.size, "191919", 0, design.gap),
        ("Title", design.name_size, design.accent, 0, 2),
        ("Contact", design.size - 0.5, SOFT, 0, 0),
        ("Subtitle", round(design.size * 1.15), design.accent, 2 * unit, unit),
        ("Heading 1", section_size, design.accent, 3 * unit + 2, unit),
        ("Heading 2", design.size, "191919", 2 * unit, 1),
        ("Heading 3", design.size, "191919", unit, 1),
        ("Detail", design.size, SOFT, 0, unit),
        *((bullet, design.size, "191919", 0, unit * 0.6) for bullet in BULLETS),
    ):
        style = styles[name]
        # The template's theme fonts would win over a font's name, and its borders and spacing are not ours.
        for inherited in style.element.xpath(".//w:rFonts | .//w:pBdr | .//w:contextualSpacing | w:rPr/w:spacing"):
            inherited.getparent().remove(inherited)
        style.font.name, style.font.size, style.font.color.rgb = (
            design.word_font,
            Pt(size),
            RGBColor.from_string(colour),
        )
        style.font.bold, style.font.italic = name in ("Title", "Subtitle", *HEADINGS), name == "Heading 3" or None
        spacing = style.paragraph_format
        spacing.space_before, spacing.space_after = Pt(before), Pt(after)
        spacing.line_spacing = 1.15 if name == "Normal" and design.gap > unit else 1
        spacing.widow_control, spacing.keep_with_next = True, name in (*HEADINGS, "Detail")
        if name in ("Heading 2", "Heading 3", "Detail"):
            spacing.tab_stops.add_tab_stop(Pt(text_width), WD_TAB_ALIGNMENT.RIGHT)
        if name in ("Title", "Contact", "Subtitle") and design.is_centred:
            spacing.alignment = WD_ALIGN_PARAGRAPH.CENTER
    styles["Heading 1"].font.all_caps = design.has_capitals
    _underline(styles["Heading 1"], design.accent)
    for default in document.styles.element.xpath("w:docDefaults//w:lang"):
        default.set(qn("w:val"), language)
    return styles


def _underline(style: Any, colour: str) -> None:
    rule = {"w:val": "single", "w:sz": "4", "w:space": "1", "w:color": colour}
    border = OxmlElement("w:pBdr")
    border.append(OxmlElement("w:bottom", {qn(name): value for name, value in rule.items()}))
    style.element.pPr.insert_element_before(border, "w:spacing")
