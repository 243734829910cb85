"""Read the start of a document quickly, to learn what it is before it is read in full."""

from contextlib import closing, suppress
from pathlib import Path
from pkgutil import resolve_name

from vouched.schemas.documents import Lines
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.read.common.plain import plain_lines
from vouched.tasks.ingest.read.files import BRIEF_READERS, naming, read_bytes
from vouched.tasks.ingest.read.packages import files_in_zip
from vouched.tasks.text.sentences import split_paragraphs

MOST_PAGES, MOST_LINES = 6, 300


def opening_lines(file: Path) -> Lines:
    """Empty for a scan, and for a file that cannot be read. Of a zip, the start of its main document."""
    suffix = file.suffix.lower()
    with suppress(UnreadableDocument), naming(file.name):
        data = read_bytes(file)
        if suffix == ".zip":
            main = next(file for file in files_in_zip(data) if file.data)
            data, suffix = main.data, Path(main.name).suffix.lower()
        if suffix == ".pdf":
            return tuple(plain_lines(_pdf_text(data))[:MOST_LINES])
        # No model sees these lines, so they need no scan for planted instructions, which is most of reading's time.
        found = resolve_name(f"vouched.tasks.ingest.read.{BRIEF_READERS[suffix]}")(data)
        return tuple(split_paragraphs(found.lines[:MOST_LINES]))
    return ()


def _pdf_text(data: bytes) -> str:
    """Without layout or OCR, which take far longer."""
    import pypdfium2 as pdfium

    from vouched.tasks.ingest.read.pdf.document import PDFIUM

    with PDFIUM, closing(pdfium.PdfDocument(data)) as document:
        pages = (document[number] for number in range(min(len(document), MOST_PAGES)))
        return "\n".join(page.get_textpage().get_text_bounded() for page in pages)
