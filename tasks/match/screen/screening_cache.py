"""Cache each pair's screening, so that a pair whose documents have not changed is not screened again."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from pathlib import Path

from vouched.schemas.base import FrozenModel
from vouched.schemas.folder import Pair
from vouched.schemas.results import FROM_PREFERENCES, IDENTITY, Application
from vouched.schemas.summaries import Summary
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.pairs import screen
from vouched.tasks.store.content_cache import ContentCache, key_of

ADDED_BY_RANKING = {
    *("status", "error", "arrived_in", "deferred_in", "position", "ranked_inputs", "copy_of"),
    *IDENTITY,
    *FROM_PREFERENCES,
}


class ApplicantScreenings(FrozenModel):
    """One applicant's cached screenings."""

    by_key: dict[str, Summary]


class ScreeningCache:
    """A run's cached screenings. They are summaries, so a pair that is recorded or written for is screened afresh."""

    def __init__(self, results: Path, library: DocumentLibrary, run_id: str, today: date) -> None:
        self.library, self.run_id, self.today = library, run_id, today
        self._cache = ContentCache(results, "screenings", ApplicantScreenings)
        self._kept: dict[str, set[str]] = {}

    def known(self, pairs: Sequence[Pair]) -> dict[str, Application]:
        """By application id."""
        kept: dict[str, Summary] = {}
        for applicant in dict.fromkeys(pair.applicant.path for pair in pairs):
            if entry := self._cache.get(self._entry_key(applicant)):
                kept |= entry.by_key
                self._kept[applicant] = set(entry.by_key)
        return {
            pair.application_id: item.having(
                application_id=pair.application_id, run_id=self.run_id, arrived_in=self.run_id
            )
            for pair in pairs
            if (item := kept.get(self._key(pair.applicant.path, pair.brief.path) or ""))
        }

    def keep(self, screened: Iterable[Application]) -> None:
        """`screened` has all pairs of each of its applicants, as they were before ranking."""
        by_applicant: dict[str, dict[str, Summary]] = {}
        for item in screened:
            if not item.error and (key := self._key(item.applicant, item.brief)):
                by_applicant.setdefault(item.applicant, {})[key] = Summary.of(item)
        for applicant, by_key in by_applicant.items():
            if self._kept.pop(applicant, None) != set(by_key):
                self._cache.put(self._entry_key(applicant), ApplicantScreenings(by_key=by_key))

    def whole(self, pairs: Mapping[str, Pair], ranked: Application) -> Application:
        if not isinstance(ranked, Summary):
            return ranked
        screened = screen(pairs[ranked.application_id], self.library, self.run_id, self.today)
        # Ranking may have added a warning after the last.
        added = ranked.findings[sum(finding.source == "warning" for finding in screened.findings) :]
        return screened.having(**ranked.model_dump(include=ADDED_BY_RANKING), findings=(*screened.findings, *added))

    def clear_unused(self) -> None:
        self._cache.clear_unused()

    def _entry_key(self, applicant: str) -> str:
        return key_of(self.library.keys.get(applicant))

    def _key(self, applicant: str, brief: str) -> str | None:
        """The date counts in two ways: a profile is of a month, and a deadline passes."""
        keys = self.library.keys
        if applicant not in keys or brief not in keys:
            return None
        is_closed = self.library.briefs[brief].is_closed(self.today)
        notes = "".join(note.file_hash for note in self.library.notes.get((applicant, brief), ()))
        return f"{keys[applicant][:24]} {keys[brief][:24]} {self.today.year}-{self.today.month} {is_closed} {notes}"
