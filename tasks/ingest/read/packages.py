"""Read the files of a tender or a call: a zip as the documents in it, and a form with its empty answer cells."""

import re
from collections.abc import Container, Iterator
from pathlib import Path
from pkgutil import resolve_name

from vouched.schemas.answer_cells import EmptyField
from vouched.schemas.documents import Document, DocumentWarning
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.folder import NOTES_WORDS, OWN_WORDS, is_outline_file
from vouched.tasks.ingest.read.archives import PackedFile, packed_files
from vouched.tasks.ingest.read.files import (
    MAX_CHARACTERS,
    MAX_MEGABYTES,
    TEXT_SUFFIXES,
    lines_of,
    naming,
    read_bytes,
    read_part_of_package,
)
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.sentences import sentences

FORM_READERS = {".xlsx": "excel.form:fields_in_xlsx", ".docx": "word.form:fields_in_docx"}
PACKED_SUFFIXES = {*TEXT_SUFFIXES, ".xlsx"}
NOT_PUBLIC = {"notes", "reviewer", "sources"}
"""Folders that are not the buyer's, should the user have zipped a whole brief."""


def read_package_file(folder: Path, path: str) -> list[Document]:
    """One document, or those of a zip with its main one first. Their lines name files such as `pack.zip/rfp.pdf`."""
    with naming(path):
        data = read_bytes(folder / path)
    return read_package_bytes(data, path, Path(path).suffix.lower())


def read_package_bytes(data: bytes, path: str, suffix: str) -> list[Document]:
    with naming(path):
        return _read_zip(data, path) if suffix == ".zip" else [_with_fields(data, path, suffix)]


def without_copies(documents: list[Document], paths: Container[str]) -> list[Document]:
    """A zip's document is not read twice when it has been unpacked beside the zip. `paths` are the files on disk."""
    loose = {item.file_hash for item in documents if item.lines and item.lines[0].document in paths}
    return [
        Document(lines=(), warnings=tuple(warning for warning in item.warnings if warning.code == "left_out"))
        if item.file_hash in loose and item.lines[0].document not in paths
        else item
        for item in documents
    ]


def as_one(documents: list[Document]) -> Document:
    """A zip's documents, for what shows it as one."""
    return Document(lines=lines_of(documents), warnings=tuple(it for part in documents for it in part.warnings))


def files_in_zip(data: bytes) -> list[PackedFile]:
    return sorted(packed_files(data, PACKED_SUFFIXES), key=lambda file: main_first(Path(file.name)))


def bytes_of(folder: Path, path: str) -> bytes:
    """Of a file that lines name, which may be in a zip."""
    with naming(path):
        for archive in reversed(Path(path).parents):
            if archive.suffix.lower() == ".zip" and (folder / archive).is_file():
                files = files_in_zip(read_bytes(folder / archive))
                return next(file.data for file in files if f"{archive.as_posix()}/{file.name}" == path)
        return read_bytes(folder / path)


def main_first(file: Path) -> tuple[bool, bool, str]:
    """Sorts the solicitation itself before its attachments, amendments and answers, and spreadsheets last."""
    name, wording = re.sub(r"[\W\d_]+", " ", file.stem), labelled_patterns("tender_wording")
    is_beside = not wording["main_document"].search(name) or bool(wording["side_document"].search(name))
    return file.suffix.lower() == ".xlsx", is_beside, file.name


def _read_zip(data: bytes, path: str) -> list[Document]:
    """A file that cannot be read is left out with a warning, since the user cannot mend it within the zip."""
    documents, left_out, length = [], {}, 0
    for file in files_in_zip(data):
        try:
            documents.append(_read_packed(file, f"{path}/{file.name}"))
        except UnreadableDocument as error:
            left_out[file.name] = error.message.removeprefix(": ").removesuffix(".")
            continue
        if (length := length + sum(len(line.text) for line in documents[-1].lines)) > MAX_CHARACTERS:
            raise UnreadableDocument(f"its text is longer than the limit of {MAX_CHARACTERS:,} characters.")
    if not documents:
        causes = [f" {name}: {cause}." for name, cause in left_out.items()]
        raise UnreadableDocument(f"it holds no document that can be read.{''.join(causes[:5])}")
    warnings = (DocumentWarning(code="left_out", document=f"{path}/{name}", cause=it) for name, it in left_out.items())
    return [documents[0].having(warnings=(*documents[0].warnings, *warnings)), *documents[1:]]


def _read_packed(file: PackedFile, path: str) -> Document:
    with naming(""):
        if file.problem or not file.data.strip():
            raise UnreadableDocument(file.problem or "it is empty")
        if not NOT_PUBLIC.isdisjoint(file.name.lower().split("/")[:-1]):
            raise UnreadableDocument("all of a zip counts as the buyer's. Put this folder beside it")
        if _is_named_as_the_users(file.name):
            raise UnreadableDocument("it may be yours, and all of a zip counts as the buyer's. Put it beside the zip")
        if len(file.data) > MAX_MEGABYTES * 1_000_000:
            raise UnreadableDocument(f"it is larger than the limit of {MAX_MEGABYTES} MB")
        return _with_fields(file.data, path, Path(path).suffix.lower())


def _is_named_as_the_users(name: str) -> bool:
    """True for "notes.md" and "Our bid notes.docx", and not for "Guidance notes.pdf"."""
    words = set(re.findall(r"[^\W\d_]+", Path(name).stem.lower()))
    is_own_notes = bool(words & NOTES_WORDS) and (words <= NOTES_WORDS or bool(words & OWN_WORDS))
    return is_own_notes or is_outline_file(name)


def _with_fields(data: bytes, path: str, suffix: str) -> Document:
    document = read_part_of_package(data, path, suffix)
    if suffix not in FORM_READERS:
        return document
    fields = resolve_name(f"{__package__}.{FORM_READERS[suffix]}")(data)
    return document.having(fields=tuple(_in_trusted_lines(fields, document, path)))


def _in_trusted_lines(fields: list[EmptyField], document: Document, path: str) -> Iterator[EmptyField]:
    """Each field with its line. One whose words are private, or hold a planted instruction, is dropped."""
    lines = [(line.text, _letters(line.text)) for line in document.lines if not line.is_flagged]
    trusted, at, last = "".join(letters for _, letters in lines), -1, None
    for field in fields:
        if not all(_letters(text) in trusted for text in (*field.asks, field.column)):
            continue
        parts = sentences(field.asks[0])
        wanted = _letters(next((part for part in parts if "?" in part), parts[0]))
        # The fields are in the lines' order, so a question that is asked twice gets each of its lines in turn.
        start = at if field.column and field.asks == last else at + 1
        order = (index % len(lines) for index in range(start, start + len(lines)))
        holding = [index for index in order if wanted in lines[index][1]]
        whole_cells = (index for index in holding if wanted in map(_letters, lines[index][0].split(" | ")))
        at = next(whole_cells, next(iter(holding), at))
        last = field.asks
        line = lines[at][0] if wanted in lines[at][1] else ""
        yield field.having(cell=field.cell.having(document=path, file_hash=document.file_hash, line=line))


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text)
