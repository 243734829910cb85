"""Tell the text of a DOCX that a person can see from the hidden text."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from docx.oxml.ns import nsmap
from lxml import etree

from vouched.tasks.ingest.read.common.contrast import SMALLEST_POINTS, WHITE, Colour, is_faint

NAMESPACES = nsmap | {
    "v": "urn:schemas-microsoft-com:vml",
    "wps": "http://schemas.microsoft.com/office/word/2010/wordprocessingShape",
}
HIGHLIGHTS = {"black": "000000", "white": "FFFFFF"}
LIGHT_FILLS = ("bg1", "lt1", "FFFFFF", "ffffff")
SHAPE_FILLS = (
    ".//wp:anchor//wps:spPr/a:solidFill/*/@val"
    " | .//wp:anchor//wps:spPr[not(a:noFill or a:solidFill)]/../wps:style/a:fillRef/*/@val"
)
OTHER_BACKDROPS = (
    ".//wp:anchor[@behindDoc='1']//a:blip | .//wp:anchor//a:gradFill"
    " | .//v:*[@fillcolor][not(@filled='f')][not(starts-with(@fillcolor, 'white'))]"
)


def find(element: Any, path: str) -> list[Any]:
    """python-docx's own `xpath` exists only on the elements that it knows."""
    return list(etree._Element.xpath(element, path, namespaces=NAMESPACES))  # type: ignore[arg-type]


class WordStyles:
    """Works out a run's formatting: from its own properties, then its character style, then its paragraph's."""

    def __init__(self, style_sheets: list[Any], stories: list[Any]) -> None:
        self.stories = stories
        self.styles = {style.styleId: style for sheet in style_sheets for style in sheet.style_lst}

    def styles_of(self, element: Any, path: str) -> Iterator[Any]:
        """The style that an element names, and those that it is based on."""
        ids = find(element, f"{path}/@w:val")
        for style_id in ids:
            if (style := self.styles.get(style_id)) is not None:
                yield style
                ids += [base for base in find(style, "w:basedOn/@w:val") if base not in ids]

    def of_run(self, run: Any, paragraph: Any) -> dict[str, str]:
        owners = [run, *self.styles_of(run, "w:rPr/w:rStyle"), *self.styles_of(paragraph, "w:pPr/w:pStyle")]
        return {
            etree.QName(setting).localname: setting.get(f"{{{nsmap['w']}}}{name}", "1")
            for owner in reversed(owners)
            for setting in find(owner, "w:rPr/*")
            for name in ["fill" if etree.QName(setting).localname == "shd" else "val"]
        }

    def is_hidden(self, formatting: dict[str, str], paragraph: Any) -> bool:
        if is_on(formatting, "vanish") or float(formatting.get("sz", "22").removesuffix("pt")) / 2 < SMALLEST_POINTS:
            return True
        if (ink := _colour(formatting.get("color", ""))) is None:  # Word makes automatic text stand out by itself.
            return False
        paper = self._paper(formatting, paragraph)
        return paper is not None and is_faint(ink, paper)

    def _paper(self, formatting: dict[str, str], paragraph: Any) -> Colour | None:
        """None where it cannot be known: on a filled shape or a picture, or in a table that its style shades."""
        if (highlight := formatting.get("highlight", "none")) != "none":
            return _colour(HIGHLIGHTS.get(highlight, ""))
        styles = [paragraph, *self.styles_of(paragraph, "w:pPr/w:pStyle")]
        fills = [
            formatting.get("shd", ""),
            *(fill for owner in styles for fill in find(owner, "w:pPr/w:shd/@w:fill")),
            *reversed(find(paragraph, "ancestor::w:tc/w:tcPr/w:shd/@w:fill | ancestor::w:tbl/w:tblPr/w:shd/@w:fill")),
        ]
        if fill := next(filter(None, map(_colour, fills)), None):
            return fill
        table_styles = self.styles_of(paragraph, "ancestor::w:tbl/w:tblPr/w:tblStyle")
        shades = [_colour(fill) for style in table_styles for fill in find(style, ".//w:shd/@w:fill")]
        if self._has_backdrop or any(shade and not is_faint(shade, WHITE) for shade in shades):
            return None
        pages = (colour for story in self.stories for colour in find(story, "w:background/@w:color"))
        return next(filter(None, map(_colour, pages)), WHITE)

    @cached_property
    def _has_backdrop(self) -> bool:
        """Whether a filled shape or a picture floats anywhere. Only laying the page out would show what is on it."""
        return any(
            find(story, OTHER_BACKDROPS) or any(fill not in LIGHT_FILLS for fill in find(story, SHAPE_FILLS))
            for story in self.stories
        )


def is_on(formatting: dict[str, str], name: str) -> bool:
    return formatting.get(name, "0") not in ("0", "false", "off")


def _colour(code: str) -> Colour | None:
    try:
        red, green, blue = bytes.fromhex(code)
    except ValueError:
        return None
    return red, green, blue
