"""Find the applications that the user means to mark, and refuse a choice that is likely to be a slip."""

from collections.abc import Callable
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.marks import SETTLED_STAGES
from vouched.schemas.tracking import Tracked
from vouched.tasks.match.identify.signatures import plain_words
from vouched.tasks.match.screen.shortlist import is_picked
from vouched.tasks.store.tracked import tracked_applications

MOST_AT_ONCE = 5
MOST_LISTED = 10


def choose(results: Path, wanted: str, *, several: bool = False) -> list[Tracked]:
    """`wanted` is a glob, as for `--only`. If that matches nothing, it is words of a title, employer, place or name.

    Postings that have left the folder are searched last, unless they have a mark that the user may want to update.
    """
    everything, words = tracked_applications(results), set(plain_words(wanted.lower()))

    def by_glob(item: Tracked) -> bool:
        return _is_picked(item, wanted)

    def by_words(item: Tracked) -> bool:
        seen = " ".join(filter(None, [item.title, item.organisation, item.place, item.applicant_name]))
        return bool(words) and words <= set(plain_words(seen.lower()))

    live = [item for item in everything if item.in_folder or (item.has_own_mark and item.stage != "dismissed")]
    ways: list[Callable[[Tracked], bool]] = [by_glob, by_words]
    for among, matches in ((among, way) for among in (live, everything) for way in ways):
        if found := _without_copies(list(filter(matches, among))):
            if not several:
                _refuse_if_unsure(found, wanted, is_glob=matches is by_glob)
            return found
    examples = _listed([item for item in everything if item.in_folder][:3])
    raise CannotRun(
        f"{wanted!r} matches no application. Give a posting's file name, with * for any part of it, or whole words of "
        f"its title and employer, or an id.{' For example:' * bool(examples)}{examples}"
    )


def choose_one(results: Path, wanted: str) -> Tracked:
    found = choose(results, wanted, several=True)
    if found[1:]:
        raise CannotRun(f"{wanted!r} matches {len(found):,} applications. Give the id of one.{_listed(found)}")
    return found[0]


def picked_but_settled(results: Path, only: str | None) -> tuple[str, ...]:
    """A notice for a run whose `--only` picks applications that it must leave as they are."""
    marked = tracked_applications(results, "in_folder AND stage IS NOT NULL") if only else []
    left = [item for item in marked if only and item.stage in SETTLED_STAGES and _is_picked(item, only)]
    if not left:
        return ()
    more = f", nor were {len(left) - 1:,} more that are sent or dismissed" if left[1:] else ""
    return (
        f"{left[0].label} is marked as {left[0].stage}, so it was not written{more}. To have it written, first run "
        f"`vouched mark {left[0].application_id} none`.",
    )


def _is_picked(item: Tracked, glob: str) -> bool:
    return is_picked((item.application_id, item.applicant, item.brief), glob)


def _without_copies(found: list[Tracked]) -> list[Tracked]:
    """One mark holds for a job's copies and reposts, apart from those with a mark of their own."""
    jobs: dict[str, list[Tracked]] = {}
    for item in found:
        jobs.setdefault(item.job_id, []).append(item)
    chosen = []
    for same in jobs.values():
        marked = [item for item in same if item.has_own_mark]
        best = min(same, key=lambda item: (item.is_closed, item.is_copy, not item.has_documents))
        chosen += [item for item in marked if item.stage != "dismissed"] or marked or [best]
    return chosen


def _refuse_if_unsure(found: list[Tracked], wanted: str, *, is_glob: bool) -> None:
    people, jobs = {item.applicant_id or item.applicant for item in found}, {item.job_id for item in found}
    # A file's name may have been another posting's before.
    most = MOST_AT_ONCE if is_glob and all(item.in_folder for item in found) else 1
    if len(people) > 1 or len(jobs) > most:
        whose = f" of {len(people)} people" if len(people) > 1 else ""
        raise CannotRun(
            f"{wanted!r} matches {len(found):,} applications{whose}, so nothing was marked. Give an id or more words, "
            f"or add --all to mark them all.{_listed(found)}"
        )


def _listed(items: list[Tracked]) -> str:
    lines = [
        f"{item.application_id}  {item.label} ({', '.join(filter(None, [item.applicant_name, item.stage]))})"
        for item in items[:MOST_LISTED]
    ]
    lines += [f"and {len(items) - MOST_LISTED:,} more"] if items[MOST_LISTED:] else []
    return "".join(f"\n  {''.join(filter(str.isprintable, line.removesuffix(' ()')))}" for line in lines)
