"""A folder of labelled cases."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from pydantic import ValidationError

from vouched.schemas.applicants import Applicant
from vouched.schemas.base import FrozenModel
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import CannotRun
from vouched.schemas.evaluation import ReadingCase
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.files import CV_SUFFIXES, TEXT_SUFFIXES
from vouched.tasks.understand.inputs import InputReading, UnreadableInput, read_input

V = TypeVar("V", bound=FrozenModel)
T = TypeVar("T")
TRUTH = ".truth.json"


@dataclass
class Cases:
    folder: Path
    sample: int | None = None
    _read: dict[str, InputReading] = field(default_factory=dict)

    def rows(self, name: str, kind: type[V]) -> list[V]:
        """Of a JSON Lines file. Empty if there is no such file."""
        file = self.folder / name
        rows = decode(file.read_bytes()).split("\n") if file.is_file() and file.stat().st_size else []
        return self._sampled(
            [_parsed(row, kind, f"{file}, line {at}") for at, row in enumerate(rows, 1) if row.strip()]
        )

    def readings(self) -> list[tuple[InputReading, ReadingCase]]:
        """Each CV that has a file of what is true of it."""
        found = []
        for truth in self._sampled(sorted(self.folder.rglob(f"*{TRUTH}"))):
            beside = (truth.with_name(truth.name.removesuffix(TRUTH) + suffix) for suffix in sorted(CV_SUFFIXES))
            if not (cv := next(filter(Path.is_file, beside), None)):
                raise CannotRun(f"{truth} has no CV of the same name beside it.")
            path = cv.relative_to(self.folder).as_posix()
            found.append(
                (
                    self._input(ApplicantFiles(path=path, cv=path)),
                    _parsed(decode(truth.read_bytes()), ReadingCase, str(truth)),
                )
            )
        return found

    def applicant(self, name: str) -> Applicant:
        read = self._input(ApplicantFiles(path=f"cvs/{name}", cv=f"cvs/{name}"))
        return _needed(read, Applicant)

    def brief(self, name: str) -> Brief:
        return _needed(self._posting(name), Brief)

    def rfp(self, path: str) -> Brief:
        return _needed(self._input(BriefFiles(path=path, setting="procurement", public=(path,))), Brief)

    def postings(self) -> list[InputReading]:
        files = sorted((self.folder / "postings").glob("*"))
        return [self._posting(file.name) for file in files if file.suffix.lower() in TEXT_SUFFIXES]

    def _posting(self, name: str) -> InputReading:
        return self._input(BriefFiles(path=f"postings/{name}", public=(f"postings/{name}",)))

    def _input(self, files: ApplicantFiles | BriefFiles) -> InputReading:
        if files.path not in self._read:
            self._read[files.path] = read_input(self.folder, files, {}, None)
        return self._read[files.path]

    def _sampled(self, rows: list[T]) -> list[T]:
        """Evenly spaced, so that a sample is the same each time and spans the file."""
        count = min(self.sample or len(rows), len(rows))
        return [rows[index * len(rows) // count] for index in range(count)]


def _needed(read: InputReading, kind: type[V]) -> V:
    if isinstance(read, UnreadableInput):
        raise CannotRun(f"A case names {read.error}")
    assert isinstance(read, kind), "it was read as one"
    return read


def _parsed(text: str, kind: type[V], place: str) -> V:
    try:
        return kind.model_validate_json(text)
    except ValidationError as error:
        problem = error.errors()[0]
        raise CannotRun(f"{place}: {': '.join([*map(str, problem['loc']), problem['msg']])}.") from None
