"""Who is to be forgotten: their names, and what in the record is theirs alone."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vouched.schemas.base import Value
from vouched.schemas.errors import CannotRun
from vouched.tasks.discover.names import CV_WORDS
from vouched.tasks.record.database import limit_memory, open_record
from vouched.tasks.screen.shortlist import is_picked

UNFINISHED = ".forgetting"
NOT_A_NAME = {*CV_WORDS, "cvs"}
MOST_LISTED = 20


class Person(Value):
    path: str
    paths: frozenset[str]
    """As the record has them. A workspace that adds evidence to the CV adds its own path, after a #."""
    names: frozenset[str]
    application_ids: frozenset[str]
    briefs: frozenset[str]
    """Those that nobody else was ever paired with. Their paths may name the person."""
    places: frozenset[str]
    """Paths in the folder of inputs, under which everything is theirs."""
    phrases: frozenset[str]
    """What a message or another file's name may call them, as `_words` gives it."""

    def is_named_in(self, text: str) -> bool:
        words = _words(text)
        return any(phrase in words for phrase in self.phrases) or not self._digests.isdisjoint(words.split())

    def owns(self, path: str) -> bool:
        return not self.places.isdisjoint(_with_parents(path))

    @cached_property
    def _digests(self) -> set[str]:
        return {application_id.rpartition("--")[2] for application_id in self.application_ids}


class _Pairing(NamedTuple):
    application_id: str
    applicant: str
    brief: str
    name: str | None

    @property
    def cv(self) -> str:
        return self.applicant.removesuffix(f"#{self.brief}")


def find_people(results: Path, who: str, *, several: bool = False) -> list[Person]:
    """Among all who ever applied, and those whom a command that was cut short has only partly forgotten."""
    with open_record(results) as record:
        limit_memory(record)
        query = "SELECT DISTINCT application_id, applicant, brief, applicant_name FROM record.applications"
        pairings = [_Pairing(*row) for row in record.execute(query).fetchall()]
    notes = (Person.model_validate_json(file.read_bytes()) for file in (results / UNFINISHED).glob("*.json"))
    unfinished = {person.path: person for person in notes}
    names = {path: set(person.names) for path, person in unfinished.items()}
    for pairing in pairings:
        names.setdefault(pairing.cv, set()).update(filter(None, [pairing.name]))

    people = (_person(path, pairings) for path in _matches(who, names, several))
    return [_joined(person, unfinished[person.path]) if person.path in unfinished else person for person in people]


def _joined(person: Person, earlier: Person) -> Person:
    return person.having(**{field: known | getattr(person, field) for field, known in earlier if field != "path"})


def _matches(who: str, names: dict[str, set[str]], several: bool) -> list[str]:
    """A whole path is that applicant, though as a glob `cv.md` would match every folder's."""
    wanted = unicodedata.normalize("NFC", who)
    called = {
        path: tuple(unicodedata.normalize("NFC", name) for name in (path, *names[path])) for path in sorted(names)
    }
    picked = [path for path in called if called[path][0] == wanted]
    picked = picked or [path for path in called if is_picked(called[path], wanted)]
    if len(picked) == 1 or (picked and several):
        return picked
    if not names:
        raise CannotRun("These results hold no applicant.")
    choices = [path + "".join(f" ({name})" for name in sorted(names[path])) for path in picked or called]
    listed = ", ".join(choices[:MOST_LISTED]) + (" and more" if choices[MOST_LISTED:] else "")
    hint = " If they are all the same person, add --all." if picked else ""
    raise CannotRun(f"{who!r} matches {len(picked)} applicants, and must match one of: {listed}.{hint}")


def _person(path: str, pairings: list[_Pairing]) -> Person:
    own, others = [item for item in pairings if item.cv == path], [item for item in pairings if item.cv != path]
    names = frozenset(item.name for item in own if item.name)
    other_cvs, other_briefs = {item.cv for item in others}, {item.brief for item in others}
    briefs = frozenset(item.brief for item in own) - other_briefs

    cv = PurePosixPath(path)
    shared = {place for other in other_cvs | other_briefs for place in _with_parents(other)}
    places = {path, str(cv.parent / "sources"), *_with_parents(path), *briefs} - shared

    # A phrase that also describes someone else, or their posting, would take what is not this person's.
    parts = (_words(part).split() for part in (*cv.parent.parts, cv.stem))
    labels = {_words(" ".join(word for word in part if word not in NOT_A_NAME)) for part in parts} - {_words("")}
    spellings = {_words(spelling) for name in names for spelling in (name, name.lower(), name.replace(" ", "").lower())}
    phrases = {*spellings, *([_words(path)] if labels else []), *_absent_from(other_briefs, labels)}
    return Person(
        path=path,
        paths=frozenset({path, *(item.applicant for item in own)}),
        names=names,
        application_ids=frozenset(item.application_id for item in own),
        briefs=briefs,
        places=frozenset(places),
        phrases=_absent_from(other_cvs | {item.name for item in others if item.name}, phrases - {_words("")}),
    )


def _absent_from(texts: Iterable[str], phrases: set[str]) -> frozenset[str]:
    together = "|".join(map(_words, texts))
    return frozenset(phrase for phrase in phrases if phrase not in together)


def _with_parents(path: str) -> list[str]:
    return [path, *map(str, PurePosixPath(path).parents)]


def _words(text: str) -> str:
    """Each between spaces, so that `JaneDoe.pdf`, `jane_doe` and `JANE DOE` hold one phrase, and no other does."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFC", text))
    return " " + " ".join(re.findall(r"[^\W_]+", spaced.casefold())) + " "
