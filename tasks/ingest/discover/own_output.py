"""Recognise the files that Vouched writes by how they are made, whatever they are called and wherever they lie.

None of them carries a mark for this, since they go to employers. The signs below are those of every release so far, and
must stay when the renderers change. Markdown and JSON have few such signs: see `copied_drafts.py`.
"""

import re
from collections.abc import Callable
from contextlib import closing
from ctypes import byref, c_uint
from pathlib import Path
from zipfile import ZipFile

from vouched.schemas.answer_cells import SOURCES_HEADER
from vouched.tasks.ingest.discover.file_cache import until_file_changes
from vouched.tasks.ingest.discover.names import name_words

ADOPTED = "adopted"
HOW_TO_ADOPT = f'To use it as your own, check that every line is true and add the word "{ADOPTED}" to its name'

PDF_TITLE = re.compile(
    r"(?:.+ – )?(?:CV|Letter|Executive summary|Case for support|Response|Document"
    r"|Form answers|Interview)(?: outline)?"
)
OWN_DESIGN_TITLE = "\u00a0–\u00a0CV"
"""How the title of a CV in the applicant's own design ends. Nobody types these spaces, and a PDF takes them over."""
PDF_DATE = "D:19700101"
CONTACT_COLOUR, TEXT_COLOUR = bytes.fromhex("555b63"), bytes.fromhex("191919")
WORD_STYLES = (b'"contact"', b'"detail"', CONTACT_COLOUR.hex().encode())
MATRIX_SHEETS = (b'"obligations"', b'"amounts, limits, criteria"')
FILLED_PARTS = re.compile(r"word/(?:document|comments)\.xml|xl/(?:sharedStrings|worksheets/\w+)\.xml")
FILLED_SIGNS = (b"[to supply: ", SOURCES_HEADER.lower().encode())
MOST_PARTS = 30
REPORT_HEAD = ("default-src 'none'; style-src 'unsafe-inline'", " · Vouched</title>")
OUTLINE_LABEL = re.compile(r"^> (?:Letter outline|Outline), not a finished \w+\. It lists your own lines", re.MULTILINE)
MOST_UNPACKED_BYTES, HEAD_BYTES = 2_000_000, 2_000


def is_own_output(file: Path) -> bool:
    return file.suffix.lower() in _TESTS and _has_the_signs(file) and not is_adopted(file)


def is_adopted(file: Path) -> bool:
    """Whether the user has said by the file's name that it counts as theirs, whoever wrote it."""
    return ADOPTED in name_words(file.stem)


def own_output_reason(file: Path) -> str:
    """What the user is told of a file that is passed over because Vouched wrote it."""
    reason = "Vouched wrote it, so it is not read as a CV, a source or a posting"
    return reason if file.suffix.lower() in (".html", ".htm", ".xlsx") else f"{reason}. {HOW_TO_ADOPT}"


@until_file_changes
def _has_the_signs(file: Path) -> bool:
    try:
        return _TESTS[file.suffix.lower()](file)
    except Exception:  # The parsers raise all kinds for a damaged file. Reading it later says what is wrong.
        return False


def _is_own_pdf(file: Path) -> bool:
    """Either Vouched's own PDF, which is undated, or one that a word processor made from Vouched's DOCX."""
    import pypdfium2 as pdfium

    from vouched.tasks.ingest.read.pdf.document import PDFIUM

    with PDFIUM, closing(pdfium.PdfDocument(file)) as document:
        about = document.get_metadata_value
        if about("Title").endswith(OWN_DESIGN_TITLE):
            return True
        if not PDF_TITLE.fullmatch(about("Title")):
            return False
        if about("Creator").startswith("Typst") and about("CreationDate").startswith(PDF_DATE):
            return True
        colour = CONTACT_COLOUR if " – " in about("Title") else TEXT_COLOUR  # A bid has no author or contact line.
        channels = [c_uint() for _ in "rgba"]
        with closing(document[0]) as page:
            return any(
                pdfium.raw.FPDFPageObj_GetFillColor(text, *map(byref, channels))
                and bytes(channel.value for channel in channels[:3]) == colour
                for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT])
            )


def _packs(file: Path, part: str, signs: tuple[bytes, ...]) -> bool:
    """Whether a part of an office file has all the signs. Styles and sheets outlive editing and saving again."""
    with ZipFile(file) as archive, archive.open(part) as packed:
        content = packed.read(MOST_UNPACKED_BYTES).lower()
    return all(sign in content for sign in signs)


def _is_filled(file: Path) -> bool:
    """Whether it is a buyer's form that still has Vouched's blanks or sources. A finished one is the bidder's own."""
    with ZipFile(file) as archive:
        parts = [name for name in archive.namelist() if FILLED_PARTS.fullmatch(name)][:MOST_PARTS]
    return any(_packs(file, part, (sign,)) for part in parts for sign in FILLED_SIGNS)


def _head(file: Path) -> str:
    with file.open("rb") as opened:
        return opened.read(HEAD_BYTES).decode("utf-8-sig", errors="replace")


def _is_report(file: Path) -> bool:
    head = _head(file)
    return all(sign in head for sign in REPORT_HEAD)


_TESTS: dict[str, Callable[[Path], bool]] = {
    ".pdf": _is_own_pdf,
    **dict.fromkeys([".docx", ".dotx"], lambda file: _packs(file, "word/styles.xml", WORD_STYLES) or _is_filled(file)),
    ".odt": lambda file: _packs(file, "styles.xml", WORD_STYLES),
    ".xlsx": lambda file: _packs(file, "xl/workbook.xml", MATRIX_SHEETS) or _is_filled(file),
    **dict.fromkeys([".html", ".htm"], _is_report),
    **dict.fromkeys([".md", ".markdown", ".txt"], lambda file: bool(OUTLINE_LABEL.search(_head(file)))),
}
