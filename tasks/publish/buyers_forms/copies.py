"""Write two filled copies of each of a buyer's forms: one to submit, and one with the sources beside the answers."""

import hashlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import slug
from vouched.schemas.outputs import FilledForm
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.packages import bytes_of
from vouched.tasks.publish.buyers_forms.excel import filled_xlsx
from vouched.tasks.publish.buyers_forms.filling import Filling
from vouched.tasks.publish.buyers_forms.word import filled_docx
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.store.results_folder import write_whole

KEPT_FORM = ".form-"
"""How the name of a kept original begins. Its hash follows."""
FILLERS = {".xlsx": filled_xlsx, ".docx": filled_docx}


def keep_forms(application: Application, inputs: Path, folder: Path) -> None:
    """Copies the buyer's files to the application's folder, since they may change or go before it is rendered again."""
    for document, file_hash in _fillings(application):
        with suppress(UnreadableDocument):
            kept = folder / f"{KEPT_FORM}{file_hash}"
            if not kept.is_file() and hashlib.sha256(data := bytes_of(inputs, document)).hexdigest()[:16] == file_hash:
                write_whole(kept, data)


def write_filled_forms(application: Application, formats: FormatWriter) -> Iterator[FilledForm]:
    stems: list[str] = []
    for (document, file_hash), fillings in _fillings(application).items():
        name, kept = PurePosixPath(document), formats.folder / f"{KEPT_FORM}{file_hash}"
        stems.append(stem := slug(name.stem))
        if not kept.is_file() or (suffix := name.suffix.lower()) not in FILLERS:
            formats.notices.append(f"{document} is not filled in, since it is not in the folder as it was answered.")
            continue
        stem += f"-{stems.count(stem)}" * (stems.count(stem) > 1)
        fill, source = partial(FILLERS[suffix], kept.read_bytes(), fillings), repr(fillings)
        answers = repr([(item.cell.file_hash, item.cell.address, item.answer) for item in fillings])
        yield FilledForm(
            document=document,
            filled=formats.write(f"{stem}-filled{suffix}", answers, partial(fill, with_sources=False)).name,
            with_sources=formats.write(f"{stem}-with-sources{suffix}", source, partial(fill, with_sources=True)).name,
            cells=len(fillings),
            blanks=sum(any("[To supply: " in text for text in (*item.answer, *item.sources)) for item in fillings),
        )


def _fillings(application: Application) -> dict[tuple[str, str], list[Filling]]:
    """By the form's path and hash."""
    found: dict[tuple[str, str], list[Filling]] = {}
    for draft in (draft for draft in application.shipped if draft.answer_cells):
        for cell, blocks in zip(draft.answer_cells, draft.answers, strict=True):
            found.setdefault((cell.document, cell.file_hash), []).append(Filling.of(cell, blocks))
    return found
