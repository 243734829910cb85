"""Describe a Word CV's design: its font and colour, and what in it may confuse a tracking system."""

import re
from collections import Counter
from collections.abc import Iterator

from vouched.schemas.sheets import Branding
from vouched.tasks.ingest.read.word.document import stories_read
from vouched.tasks.ingest.read.word.visibility import WordStyles, find
from vouched.tasks.publish.own_design.archive import WordFile
from vouched.tasks.publish.own_design.markup import PARAGRAPH, Element, runs_of

BLACK = "1A1A1A"
LIGHTEST, LEAST_TINT = 170, 30
"""Of 255. A lighter colour was meant for a dark background, and one with less tint is a grey."""
RISKS = {
    "text boxes": ".//w:txbxContent//w:t",
    "columns": ".//w:cols[@w:num > 1] | .//w:tr[count(w:tc[count(.//w:p[.//w:t]) > 2]) > 1]",
    "tables": ".//w:tr[count(w:tc[.//w:t]) > 1]",
}


def branding_of(original: bytes) -> Branding:
    """The font of most of the text, and the colour of the largest coloured words."""
    file = WordFile(original)
    styles = WordStyles(file.roots("styles"), file.stories)
    fonts: Counter[str | None] = Counter()
    colours = [(0.0, BLACK)]
    for paragraph in (it for story in file.stories for it in story.iter(PARAGRAPH)):
        for run in (run for run in runs_of(paragraph) if run.text.strip()):
            fonts[next(_fonts(file, styles, run, paragraph), None)] += len(run.text)
            look = styles.of_run(run, paragraph)
            if _is_accent(colour := look.get("color", "")) and run.getparent() is paragraph:
                colours.append((float(look.get("sz", "22").removesuffix("pt")), colour))
    return Branding(font=max(fonts, key=fonts.__getitem__, default=None), accent=max(colours)[1])


def risks_of(original: bytes) -> list[str]:
    """What the file has that some tracking systems read out of order, or not at all."""
    file = WordFile(original)
    risks = [name for name, path in RISKS.items() if find(file.main.root, path)]
    margins = (part.root for part in stories_read(file.main) if part.name != file.main.name)
    has_contact = any("@" in "".join(find(root, ".//w:t/text()")) for root in margins)
    return [*risks, *["contact details in the page's margin"] * has_contact]


def _fonts(file: WordFile, styles: WordStyles, run: Element, paragraph: Element) -> Iterator[str]:
    """The one that counts comes first."""
    defaults = "w:style[@w:type='paragraph' and @w:default='1'] | w:docDefaults/w:rPrDefault"
    owners = [run, *styles.styles_of(run, "w:rPr/w:rStyle"), *styles.styles_of(paragraph, "w:pPr/w:pStyle")]
    for owner in (*owners, *(it for root in file.roots("styles") for it in reversed(find(root, defaults)))):
        for name in find(owner, "w:rPr/w:rFonts/@w:asciiTheme"):
            path = f".//a:{'major' if name.startswith('major') else 'minor'}Font/a:latin/@typeface"
            yield from (str(font) for theme in file.roots("theme") for font in find(theme, path) if font)
        yield from map(str, find(owner, "w:rPr/w:rFonts/@w:ascii"))


def _is_accent(colour: str) -> bool:
    if not re.fullmatch("[0-9A-Fa-f]{6}", colour):
        return False
    channels = bytes.fromhex(colour)
    return sum(channels) / 3 < LIGHTEST and max(channels) - min(channels) > LEAST_TINT
