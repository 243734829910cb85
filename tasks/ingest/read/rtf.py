"""Read Rich Text Format. The striprtf library gives its words, and knows nothing of how they look."""

import re
from typing import NamedTuple

from striprtf.striprtf import PATTERN, remove_pict_groups, rtf_to_text

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.extracted import Extracted
from vouched.tasks.ingest.read.common.contrast import SMALLEST_POINTS, WHITE, is_faint
from vouched.tasks.ingest.read.typed import typed_lines

# The library drops these groups. A page's header often holds the name, and `pntext` is WordPad's bullet.
FIRST_HEADER, TYPED_BULLET = re.compile(r"\\header[fr]?\b"), re.compile(r"\\pntext\b")
SHADING = re.compile(r"\\(?:clcbpat|cbpat|chcbpat|highlight|cb)[1-9]|\\shp\b")
COLOUR = re.compile(r"\\red(\d+)\\green(\d+)\\blue(\d+)")


class _Look(NamedTuple):
    """The ways in which text can be hidden, by their control words."""

    v: bool = False
    fs: bool = False
    cf: bool = False


def read_rtf(data: bytes) -> Extracted:
    source = remove_pict_groups(data.decode("latin-1"))
    if not source.removeprefix("\xef\xbb\xbf").lstrip().startswith("{\\rtf"):
        raise UnreadableDocument("it is not an RTF file, whatever its name says. Save it again.")
    if re.search(r"\\(?:shptxt|dptxbxtext)\b", source):
        raise UnreadableDocument("it has text boxes, which are not read in RTF. Save it as DOCX or PDF.")
    shown, hidden = _split_by_visibility(FIRST_HEADER.sub("", TYPED_BULLET.sub("", source), count=1))
    text = rtf_to_text(shown.replace("\\cell ", "\\tab ").replace("\\cell\\", "\\tab\\"), errors="replace")
    text = re.sub(r"\|+$", "", text, flags=re.MULTILINE).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return Extracted(typed_lines(text), invisible=[hidden], raw=text + hidden)


def _split_by_visibility(source: str) -> tuple[str, str]:
    """The source without its hidden characters, and those. Where anything is shaded, light text may lie on it."""
    table = re.search(r"\\colortbl([^}]*)", source)
    colours = [COLOUR.search(entry) for entry in table[1].split(";")] if table and not SHADING.search(source) else []
    faint = {at for at, found in enumerate(colours) if found and is_faint([*map(int, found.groups())], WHITE)}
    looks, shown, hidden = [_Look()], [], []
    for token in PATTERN.finditer(source):
        word, number, code, _, brace, character = token.groups()
        if brace:
            looks = [*looks, looks[-1]] if brace == "{" else looks[:-1] or looks
        elif word == "plain":
            looks[-1] = _Look()
        elif word in _Look._fields:
            value = int(number or 1)
            hides = {"v": value != 0, "fs": value / 2 < SMALLEST_POINTS, "cf": value in faint}
            looks[-1] = looks[-1]._replace(**{word: hides[word]})
        if any(looks[-1]) and (character or code or word == "u"):
            hidden.append(character or "")
        else:
            shown.append(token[0])
    return "".join(shown), "".join(hidden).strip(" ;")
