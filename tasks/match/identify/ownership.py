"""Decide whose each note and source is, so that nobody's reaches another person's application."""

from collections.abc import Iterable, Mapping
from pathlib import Path, PurePosixPath

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Note
from vouched.schemas.folder import PassedOver
from vouched.schemas.workspaces import STORED
from vouched.tasks.ingest.discover.names import CV_WORDS
from vouched.tasks.match.identify.forgotten_files import ForgottenFiles
from vouched.tasks.match.identify.signatures import plain_words
from vouched.tasks.text.lists import word_set

Known = tuple[str, Applicant]
"""A person's id, and their documents."""
NOT_THEIRS = "-"
"""In a row's `own_files`, marks the hash of a file that lay in this person's way and was another's."""
LEFT_BEHIND = (
    "it was written for another applicant, who had a CV in this place, so it is not used. "
    "If it is the new applicant's too, make any change to it"
)
WHOSE_IS_UNCLEAR = (
    "it is unclear which applicant this note is for, so nobody's writer sees it. "
    "Name it for one of them, or call it everyone.md"
)


class FileOwners:
    """Remembers, by a file's content, whose it was in earlier runs. A new CV in the same place inherits none of it."""

    def __init__(self, recorded: Iterable[tuple[str, str | None]], present: Iterable[Known], results: Path) -> None:
        """`recorded` has each row's person and `own_files`. `present` are the applicants in the folder."""
        self.withheld: set[tuple[str, str]] = set()
        """Each person and file hash for which `withholds` has been true."""
        self._forgotten = ForgottenFiles(results)
        self._people: dict[str, set[str]] = {}
        for person, own_files in set(recorded):
            for mark in (own_files or "").split():
                self._people.setdefault(mark, set()).add(person)
        self._names: dict[str, str | None] = {}
        self._copies: dict[tuple[str, str], set[str]] = {}
        for person, applicant in present:
            self._names[person] = applicant.name
            for path, content in applicant.file_hashes.items():
                self._copies.setdefault((person, content), set()).add(path)

    def is_theirs(self, person: str, content: str) -> bool:
        return person in self._people.get(content, ())

    def withholds(self, person: str, path: str, content: str) -> bool:
        """Whether it is another person's. Not if its owner still has a copy elsewhere, as with a template."""
        if self.is_theirs(person, content):
            return False
        owners = self._people.get(content, ())
        if (
            any(not self._copies.get((owner, content), set()) - {path} for owner in owners)
            or person in self._people.get(NOT_THEIRS + content, ())
            or self._forgotten.is_anothers(content, self._names[person])
        ):
            self.withheld.add((person, content))
        return (person, content) in self.withheld


def share_out_notes(
    brief: Brief, applicants: Mapping[str, Known], is_group: bool, owners: FileOwners
) -> tuple[dict[str, tuple[Note, ...]], list[PassedOver]]:
    """The brief's notes that each applicant's writer may see, by the applicant's path, and those that none may.

    `applicants` are all who apply. `is_group` says that they are from `cvs/`.
    """
    people = {person for person, _ in applicants.values()}
    given: dict[str, tuple[Note, ...]] = dict.fromkeys(applicants, ())
    passed_over, is_group = [], is_group or len(people) > 1
    for note in brief.note_files:
        readers = people
        if is_group and (words := _telling_words(note, brief)):
            readers = _named_by(words, applicants.values())
        elif is_group and not any(owners.is_theirs(person, note.file_hash) for person in people):
            note = note.having(is_for_everyone=True, is_shared=len(people) > 1)
        allowed = {person for person in readers if not owners.withholds(person, note.path, note.file_hash)}
        if not allowed:
            passed_over.append(PassedOver(path=note.path, reason=LEFT_BEHIND if readers else WHOSE_IS_UNCLEAR))
        for path, (person, _) in applicants.items():
            given[path] += (note,) if person in allowed else ()
    return given, passed_over


def _telling_words(note: Note, brief: Brief) -> set[str]:
    """The words of a note's name that may be a person's. Someone who has left may be meant, so any unknown one is."""
    within = PurePosixPath(note.path.removeprefix(f"{brief.path}/")).with_suffix("")
    if within.parts[0] == STORED:  # A workspace's file is named by its id, which says nothing of whose it is.
        return {within.name}
    about_the_brief = plain_words(f"{brief.path} {brief.title} {brief.organisation or ''}")
    return {word for word in plain_words(str(within)) if word.isalpha()} - word_set("note_names") - {*about_the_brief}


def _named_by(words: set[str], applicants: Iterable[Known]) -> set[str]:
    """The one person whom these words name, or nobody. "Ada Quill" names her even if there is another Ada."""
    matched: dict[str, set[str]] = {}
    for person, applicant in applicants:
        called = plain_words(f"{applicant.name or ''} {PurePosixPath(applicant.path).stem}")
        matched.setdefault(person, set()).update(words.intersection(called) - CV_WORDS)
    naming = set().union(*matched.values())
    named = {person for person, own in matched.items() if own and own == naming}
    return named if len(named) == 1 else set()
