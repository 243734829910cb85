"""Mark second copies of a posting, such as a repost or an agency's, so that it is tailored only once."""

import re
import zlib
from collections.abc import Mapping
from typing import NamedTuple

from vouched.schemas.boards import WATCHED
from vouched.schemas.briefs import Brief
from vouched.schemas.results import Application
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.match.screen.library import DocumentLibrary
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

    job: object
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


def copy_groups(briefs: Mapping[str, Brief]) -> dict[str, str]:
    """For each brief's path, a key that it shares with its copies and near copies."""
    groups: dict[str, str] = {}
    firsts: dict[tuple[object, int], list[tuple[Posting, str]]] = {}
    for path, brief in sorted(briefs.items()):
        if brief.wording in groups:
            groups[path] = groups[brief.wording]
            continue
        posting, group = _posting(brief), brief.wording
        if brief.setting == "job" and len(posting.phrases) >= FEWEST_PHRASES:
            asked = word_runs(" ".join(item.text for item in brief.requirements))
            hashes = (sorted(zlib.crc32(run.encode()) for run in runs) for runs in (posting.phrases, asked))
            keys = [(posting.job, found) for smallest in hashes for found in smallest[:KEYS_PER_POSTING]]
            near = (its for key in keys for first, its in firsts.get(key, ()) if posting.is_near_copy_of(first))
            if (group := next(near, group)) == brief.wording:
                for key in keys:
                    firsts.setdefault(key, []).append((posting, group))
        groups[path] = groups[brief.wording] = group
    return {path: groups[path] for path in briefs}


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
