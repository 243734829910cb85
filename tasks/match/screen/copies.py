"""Mark second copies of a posting, such as a repost or an agency's, so that it is tailored only once."""

import re
import zlib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from vouched.schemas.base import FrozenModel
from vouched.schemas.boards import WATCHED
from vouched.schemas.briefs import Brief
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.store.content_cache import cached_together
from vouched.tasks.text.skills import skill_names
from vouched.tasks.text.words import word_runs, words

NEARLY_ALL = 0.8
FEWEST_PHRASES = 40
"""Two shorter postings may be alike by chance, so they are copies only if all their words are the same."""
KEYS_PER_POSTING = 4
"""Postings are compared only if they share one of their smallest phrase hashes, as near copies almost surely do."""
ADVERTISING = re.compile(r"\b(?:urgent(?:ly)?|now|hiring|immediate|start|new|re-?post(?:ed)?|needed|wanted)\b", re.I)


class Posting(NamedTuple):
    """What two postings are compared by."""

    job: tuple[frozenset[object], ...]
    """The title, and the years, degrees and named skills asked for. Sibling roles differ here, if not in their text."""
    places: frozenset[object]
    asked: frozenset[str]
    phrases: frozenset[str]
    """Of the lines about the work."""

    def is_near_copy_of(self, other: "Posting") -> bool:
        """An agency puts its own words around the employer's, so one text need only be within the other."""
        is_elsewhere = self.places and other.places and self.places.isdisjoint(other.places)
        if self.job != other.job or is_elsewhere:
            return False
        shared = len(self.phrases & other.phrases) / min(len(self.phrases), len(other.phrases))
        return shared >= NEARLY_ALL and len(self.asked & other.asked) >= NEARLY_ALL * len(self.asked | other.asked)


def with_copies_marked(
    screened: list[Application], library: DocumentLibrary, earlier: Mapping[str, Application]
) -> list[Application]:
    """The original is the open one that has been written for, else the one that came first.

    A watched posting whose documents are up to date stays the original when it closes, so that a repost costs nothing.
    """

    def precedence(application: Application) -> tuple[bool, bool, str, str]:
        before = earlier.get(application.application_id, application)
        is_done = application.brief.startswith(WATCHED) and before.drafts and before.inputs == application.inputs
        return application.status == "closed" and not is_done, not before.drafts, before.arrived_in, application.brief

    library.copy_groups = library.copy_groups or copy_groups(library.briefs)
    originals: dict[tuple[str, ...], str] = {}
    marked = []
    for application in sorted(screened, key=precedence):
        if application.status != "failed":
            notes = library.notes.get((application.applicant, application.brief), ())
            key = (
                application.applicant,
                library.copy_groups[application.brief],
                *(note.file_hash for note in notes),
            )
            if (original := originals.setdefault(key, application.brief)) != application.brief:
                summary = f"This is the same posting as {original}, so it takes no place on the shortlist."
                findings = with_finding(application.findings, "warning", "low", summary)
                application = application.having(copy_of=original, findings=findings)
        marked.append(application)
    return marked


class SearchKeys(FrozenModel):
    """A posting is compared with those that share one of these. One that is too short to be a near copy has none."""

    keys: tuple[str, ...]


def cached_copy_groups(library: DocumentLibrary, results: Path) -> dict[str, str]:
    """As `copy_groups`, without going through the text of every posting that an earlier run has read."""
    briefs = library.briefs
    readings = {path: library.keys.get(path) for path in briefs}
    return copy_groups(
        briefs, cached_together(results, "copies", SearchKeys, readings, lambda path: _search_keys(briefs[path]))
    )


def copy_groups(briefs: Mapping[str, Brief], known: Mapping[str, SearchKeys] | None = None) -> dict[str, str]:
    """For each brief's path, a key that it shares with its copies and near copies."""
    groups: dict[str, str] = {}
    firsts: dict[str, list[str]] = {}
    posting_at = cache(lambda path: _posting(briefs[path]))
    for path, brief in sorted(briefs.items()):
        if brief.wording not in groups:
            keys = (known[path] if known else _search_keys(brief)).keys
            alike = dict.fromkeys(first for key in keys for first in firsts.get(key, ()))
            near = (groups[first] for first in alike if posting_at(path).is_near_copy_of(posting_at(first)))
            groups[brief.wording] = next(near, brief.wording)
            for key in keys if groups[brief.wording] == brief.wording else ():
                firsts.setdefault(key, []).append(path)
        groups[path] = groups[brief.wording]
    return {path: groups[path] for path in briefs}


def _search_keys(brief: Brief) -> SearchKeys:
    if brief.setting != "job" or len((posting := _posting(brief)).phrases) < FEWEST_PHRASES:
        return SearchKeys(keys=())
    job = fingerprint(*(sorted(map(str, part)) for part in posting.job))
    asked = word_runs(" ".join(item.text for item in brief.requirements))
    hashes = (sorted(zlib.crc32(run.encode()) for run in runs) for runs in (posting.phrases, asked))
    return SearchKeys(keys=tuple(f"{job} {found}" for smallest in hashes for found in smallest[:KEYS_PER_POSTING]))


def _posting(brief: Brief) -> Posting:
    title = frozenset(re.findall(r"[\w+#]+", ADVERTISING.sub(" ", brief.title.lower())))
    title -= {*words(f"{brief.organisation or ''} {brief.place or ''}"), "at", "in"}
    exact = frozenset((item.years, item.degree) for item in brief.requirements if item.years or item.degree)
    names = frozenset(name for item in brief.requirements for name in skill_names(item.text))
    return Posting(
        job=(title, exact, names),
        places=frozenset(brief.towns or filter(None, [(brief.place or "").lower()])),
        asked=frozenset(word for item in brief.requirements for word in words(item.text)),
        phrases=word_runs(" ".join(brief.lines[index].text for index in brief.about_the_work)),
    )
