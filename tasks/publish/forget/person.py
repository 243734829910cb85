"""Find a person in the record by name or path, with all that is theirs alone."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from vouched.schemas.base import FrozenModel
from vouched.schemas.errors import CannotRun
from vouched.schemas.summaries import slim
from vouched.tasks.ingest.discover.names import CV_WORDS
from vouched.tasks.match.identify.people import People, id_from_path
from vouched.tasks.match.identify.signatures import are_different_names
from vouched.tasks.match.screen.shortlist import is_picked
from vouched.tasks.store.database import limit_memory, open_record
from vouched.tasks.store.record import latest_applications

UNFINISHED = ".forgetting"
NOT_A_NAME = {*CV_WORDS, "cvs"}
MOST_LISTED = 20


class Person(FrozenModel):
    """An applicant who is to be forgotten."""

    path: str
    """Where their CV was last."""
    ids: frozenset[str] = frozenset()
    is_in_folder: bool = False
    paths: frozenset[str]
    """As the record has them. A workspace that adds evidence to the CV adds its own path, after a #."""
    names: frozenset[str]
    application_ids: frozenset[str]
    taken_over: frozenset[str] = frozenset()
    """Those of `application_ids` whose folder is now another person's, as could happen up to 0.3.0."""
    others_names: frozenset[str] = frozenset()
    """Of the people with whom they share an application's history in that way."""
    own_files: frozenset[str] = frozenset()
    """Hashes of their notes and sources."""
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

    def is_in_name_of(self, path: str) -> bool:
        """A note may be named by a first name alone."""
        own = {word for name in self.names for word in _words(name.lower()).split()}
        return self.is_named_in(path) or not own.isdisjoint(_words(PurePosixPath(path).stem).split())

    @cached_property
    def _digests(self) -> set[str]:
        return {application_id.rpartition("--")[2] for application_id in self.application_ids}


class _Pairing(NamedTuple):
    """An application under one of the paths and names that it has had."""

    application_id: str
    applicant: str
    brief: str
    name: str | None
    applicant_id: str | None
    own_files: str | None
    is_latest: bool
    is_in_folder: bool

    @property
    def cv(self) -> str:
        return self.applicant.removesuffix(f"#{self.brief}")


HISTORY = """
    SELECT application_id, applicant, brief, applicant_name, applicant_id, arg_max(own_files, entry),
        max(entry) = max(last), bool_or(is_current)
    FROM (
        SELECT *, max(entry) OVER (PARTITION BY application_id) AS last, entry = last AND in_folder AS is_current
        FROM record.applications
    )
    GROUP BY application_id, applicant, brief, applicant_name, applicant_id ORDER BY max(entry)
"""


def find_people(results: Path, who: str, *, several: bool = False) -> list[Person]:
    """Among all who ever applied, and those whom a command that was cut short has only partly forgotten.

    `who` is an applicant's id, a path, or a glob for a name or a path.
    """
    everyone = _pairings_by_person(results)
    notes = [Person.model_validate_json(file.read_bytes()) for file in (results / UNFINISHED).glob("*.json")]
    unfinished = {_id_of(person, everyone): person for person in notes}
    called = {key: ([person.path], {*person.names}, False) for key, person in unfinished.items()}
    for key, own in everyone.items():
        paths = [item.cv for item in sorted(own, key=lambda item: item.is_in_folder)]
        called[key] = paths, {item.name for item in own if item.name}, any(item.is_in_folder for item in own)
    people = []
    for key in _matches(who, called, several):
        found = [_person(key, everyone)] if key in everyone else []
        people.append(_joined(*found, *([unfinished[key]] if key in unfinished else [])))
    return people


def _pairings_by_person(results: Path) -> dict[str, list[_Pairing]]:
    with open_record(results) as record:
        limit_memory(record)
        pairings = [_Pairing(*row) for row in record.execute(HISTORY).fetchall()]
    people = People(map(slim, latest_applications(results)))
    people.join_look_alikes()
    # An old row of a CV that could not be read has no name. It goes with the last person who had that path.
    last_name = {item.cv: item.name for item in pairings if item.name and not item.applicant_id}
    ids = [item.applicant_id or id_from_path(item.cv, item.name or last_name.get(item.cv)) for item in pairings]
    latest = {item.application_id: (key, item) for key, item in zip(ids, pairings, strict=True) if item.is_latest}
    for key, item in zip(ids, pairings, strict=True):
        owner, now = latest[item.application_id]
        if item.applicant_id or not are_different_names(item.name, now.name):
            people.join([key, owner])
    by_person: dict[str, list[_Pairing]] = {}
    for key, item in zip(ids, pairings, strict=True):
        own = by_person.setdefault(people.main_id(key), [])
        own.append(item._replace(applicant_id=key))
    return by_person


def _id_of(unfinished: Person, everyone: dict[str, list[_Pairing]]) -> str:
    theirs = (key for key, own in everyone.items() if any(item.applicant_id in unfinished.ids for item in own))
    return next(theirs, min(unfinished.ids, default=unfinished.path))


def _joined(person: Person, earlier: Person | None = None) -> Person:
    sets = [(field, known) for field, known in earlier or () if isinstance(known, frozenset)]
    return person.having(**{field: known | getattr(person, field) for field, known in sets})


def _matches(who: str, called: dict[str, tuple[list[str], set[str], bool]], several: bool) -> list[str]:
    """`called` has each person's paths, their names, and whether they are in the folder.

    A whole path means whoever has it now, though as a glob `cv.md` would match every folder's.
    """
    wanted = unicodedata.normalize("NFC", who)
    known_as = {
        key: tuple(unicodedata.normalize("NFC", name) for name in (*paths, *names))
        for key, (paths, names, _) in sorted(called.items(), key=lambda item: item[1][0][-1])
    }
    had_it = [key for key in known_as if wanted in (key, *known_as[key][: len(called[key][0])])]
    has_it = [key for key in had_it if called[key][2] and called[key][0][-1] == wanted]
    picked = has_it or had_it or [key for key in known_as if is_picked(known_as[key], wanted)]
    if len(picked) == 1 or (picked and several):
        return picked
    if not called:
        raise CannotRun("These results hold no applicant.")
    choices = [
        " ".join([called[key][0][-1], *map("({})".format, sorted(called[key][1]))]) for key in picked or known_as
    ]
    if len(set(choices)) < len(choices):
        choices = [f"{key} {choice}" for key, choice in zip(picked or known_as, choices, strict=True)]
    listed = ", ".join(choices[:MOST_LISTED]) + (" and more" if choices[MOST_LISTED:] else "")
    hint = " If they are all the same person, add --all." if picked else ""
    raise CannotRun(f"{who!r} matches {len(picked)} applicants, and must match one of: {listed}.{hint}")


def _person(key: str, everyone: dict[str, list[_Pairing]]) -> Person:
    own, others = everyone[key], [item for other, items in everyone.items() if other != key for item in items]
    names, ids = frozenset(item.name for item in own if item.name), frozenset(item.application_id for item in own)
    path = max(reversed(own), key=lambda item: item.is_in_folder).cv
    other_cvs, other_briefs = {item.cv for item in others}, {item.brief for item in others}
    briefs = frozenset(item.brief for item in own) - other_briefs

    cvs = {PurePosixPath(item.cv) for item in own}
    shared = {place for other in other_cvs | other_briefs for place in _with_parents(other)}
    beside = (str(cv.parent / folder) for cv in cvs for folder in ("sources", "notes"))
    places = {*beside, *(place for cv in cvs for place in _with_parents(str(cv))), *briefs} - shared

    # A phrase that also describes someone else, or their posting, would take what is not this person's.
    parts = (_words(part).split() for cv in cvs for part in (*cv.parent.parts, cv.stem))
    labels = {_words(" ".join(word for word in part if word not in NOT_A_NAME)) for part in parts} - {_words("")}
    spellings = {_words(spelling) for name in names for spelling in (name, name.lower(), name.replace(" ", "").lower())}
    phrases = {*spellings, *(_words(str(cv)) for cv in cvs if labels), *_absent_from(other_briefs, labels)}
    return Person(
        path=path,
        ids=frozenset(filter(None, [key, *(item.applicant_id for item in own)])),
        is_in_folder=any(item.is_in_folder for item in own),
        paths=frozenset(path for item in own for path in (item.cv, item.applicant)),
        names=names,
        application_ids=ids,
        taken_over=ids - {item.application_id for item in own if item.is_latest},
        others_names=frozenset(item.name for item in others if item.name and item.application_id in ids) - names,
        own_files=frozenset(mark for item in own for mark in (item.own_files or "").split() if mark.isalnum()),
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
