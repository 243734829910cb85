"""Hold everything that a run has read, so that each applicant and brief is read once for all its pairs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, Self

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Note
from vouched.schemas.folder import Pair
from vouched.tasks.ingest.read.notes import fingerprint_with, with_notes
from vouched.tasks.match.screen.meaning import Embedder, Vector
from vouched.tasks.match.screen.profile import Profile, build_profile, titles_and_work
from vouched.tasks.text.lists import label_of
from vouched.tasks.understand.inputs import InputReading, UnreadableInput


@dataclass
class DocumentLibrary:
    """A run's applicants and briefs, with what matching needs of each, by path."""

    applicants: dict[str, Applicant] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    briefs: dict[str, Brief] = field(default_factory=dict)
    meanings: dict[str, Vector] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)
    keys: dict[str, str] = field(default_factory=dict)
    """A hash of all that a reading was made from, where that is known."""
    notes: dict[tuple[str, str], tuple[Note, ...]] = field(default_factory=dict)
    """Those of a brief's notes that an applicant may use, by the applicant and the brief."""
    copy_groups: dict[str, str] = field(default_factory=dict)
    """A key that a brief shares with its copies. It is filled once all the briefs have been read."""

    @classmethod
    def of(cls, readings: Iterable[InputReading], embedder: Embedder, today: date) -> Self:
        library = cls()
        for read in readings:
            if isinstance(read, UnreadableInput):
                library.errors[read.path] = read.error
            else:
                library.add(read, meaning_of(read, embedder), today)
        return library

    def add(self, read: Applicant | Brief, meaning: Vector, today: date, key: str | None = None) -> None:
        if isinstance(read, Applicant):
            self.applicants[read.path] = read
            # Screenings are kept for the month, so the day must not show in a profile.
            self.profiles[read.path] = build_profile(read, today.replace(day=1))
        else:
            self.briefs[read.path] = read
        self.meanings[read.path] = meaning
        if key:
            self.keys[read.path] = key

    def part_for(self, pairs: Iterable[Pair]) -> Self:
        both = {(pair.applicant.path, pair.brief.path) for pair in pairs}
        paths: set[Any] = both.union(*both)
        return type(self)(
            **{name: {path: known[path] for path in paths if path in known} for name, known in vars(self).items()}
        )

    def notes_for(self, applicant: str, brief: str) -> tuple[Note, ...]:
        return (*self.applicants[applicant].note_files, *self.notes.get((applicant, brief), ()))

    def documents_of(self, applicant: str, brief: str) -> tuple[Applicant, Brief]:
        """The brief comes with the notes that this applicant's writer may see."""
        return self.applicants[applicant], with_notes(self.briefs[brief], self.notes_for(applicant, brief))

    def inputs_of(self, applicant: str, brief: str) -> str:
        """A fingerprint of all that a pair's result is made from."""
        of_brief = fingerprint_with(self.briefs[brief], self.notes_for(applicant, brief))
        return f"{self.applicants[applicant].fingerprint}-{of_brief}"

    def likeness(self, applicant: str, brief: str) -> float:
        """The cosine of their meanings, rounded so that a processor's last digits cannot show in a score."""
        return round(float(self.meanings[applicant] @ self.meanings[brief]), 3)


def meaning_of(read: Applicant | Brief, embedder: Embedder) -> Vector:
    if isinstance(read, Applicant):
        titles, work = titles_and_work(read)
        return embedder.meaning(list(map(_with_field, titles)), work)
    return embedder.meaning([_with_field(read.title)], [line.text for line in read.relevant.values()])


def _with_field(title: str) -> str:
    """A title with its field, for the embedding model, to which a controller is a device."""
    return " ".join(filter(None, [title, label_of("field_words", title)]))
