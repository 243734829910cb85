"""Everything that a run reads. Each applicant and brief is read once, however many pairs use it."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Self

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.tasks.read.inputs import Reading, Unread
from vouched.tasks.screen.meaning import Embedder, Vector
from vouched.tasks.screen.profile import Profile, build_profile


@dataclass
class Library:
    """All by path."""

    applicants: dict[str, Applicant] = field(default_factory=dict)
    profiles: dict[str, Profile] = field(default_factory=dict)
    briefs: dict[str, Brief] = field(default_factory=dict)
    meanings: dict[str, Vector] = field(default_factory=dict)
    errors: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, readings: Iterable[Reading], embedder: Embedder, today: date, kept_in: Path | None = None) -> Self:
        library = cls()
        for read in readings:
            if isinstance(read, Unread):
                library.errors[read.path] = read.error
            elif isinstance(read, Applicant):
                library.applicants[read.path] = read
                profile = library.profiles[read.path] = build_profile(read, today)
                library.meanings[read.path] = embedder.meaning(profile.titles, profile.work, kept_in)
            else:
                library.briefs[read.path] = read
                work = [line.text for line in read.relevant.values()]
                library.meanings[read.path] = embedder.meaning([read.title], work, kept_in)
        return library

    @classmethod
    def joined(cls, parts: Iterable[Self]) -> Self:
        library = cls()
        for part in parts:
            for name, shelf in vars(part).items():
                getattr(library, name).update(shelf)
        return library

    def likeness(self, applicant: str, brief: str) -> float:
        """The cosine of their meanings, rounded so that a processor's last digits cannot show in a score."""
        return round(float(self.meanings[applicant] @ self.meanings[brief]), 3)
