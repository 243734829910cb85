"""Rule out a watched posting from what its board lists, before the costly reading."""

import html
import re
from pathlib import Path

from vouched.schemas.base import FrozenModel
from vouched.schemas.boards import WatchedJob
from vouched.schemas.documents import Line, Posting
from vouched.schemas.preferences import JobFacts, Preferences
from vouched.tasks.ingest.read.web.postings import BLOCK_TAG, with_heading
from vouched.tasks.ingest.watch.changes import TAG
from vouched.tasks.match.preferences.check import check_preferences
from vouched.tasks.store.content_cache import ContentCache, key_of
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.towns import towns_in
from vouched.tasks.understand.posting.pay import country_of_pay, find_pay, pay_range_of
from vouched.tasks.understand.posting.place import work_mode

LINE_BREAK = re.compile(rf"</?(?:{BLOCK_TAG}|tr|td)\b[^<>]*>", re.IGNORECASE)


class Reasons(FrozenModel):
    """The cached reasons for which one set of preferences rules postings out."""

    by_job: dict[str, str]


class UnwantedJobs:
    """Finds the unwanted among a board's jobs. They are most of them, and the same every night, so they are cached."""

    def __init__(self, results: Path) -> None:
        self._cache = ContentCache(results, "unwanted", Reasons)

    def among(self, jobs: list[WatchedJob], wanted: Preferences) -> dict[str, str]:
        """The reason for each that is unwanted, by its path. One whose text is on a page of its own is read first."""
        if wanted == Preferences(watch=wanted.watch, titles=wanted.titles):
            return {}
        key = key_of(wanted.model_dump_json())
        known = (self._cache.get(key) or Reasons(by_job={})).by_job
        versions = {f"{job.path} {job.changed_at.isoformat()}": job for job in jobs if not job.own_page}
        found = {
            version: reason
            for version, job in versions.items()
            if (reason := known.get(version) or check_preferences(wanted, listed_facts(job.posting)).unwanted)
        }
        if found != known:
            self._cache.put(key, Reasons(by_job=found))
        return {versions[version].path: reason for version, reason in found.items()}

    def clear_unused(self) -> None:
        self._cache.clear_unused()


def listed_facts(posting: Posting) -> JobFacts:
    """The text counts too, since it may offer remote work or more pay than the board's own fields say."""
    text = html.unescape(TAG.sub("", LINE_BREAK.sub("\n", html.unescape(posting.description))))
    lines = with_heading(posting, [Line(text=row) for row in map(clean, text.splitlines()) if row])
    pay = find_pay(lines)
    towns = towns_in(posting.place, country_of_pay(pay or ""))
    return JobFacts(
        title=html.unescape(posting.title),
        employer=posting.organisation,
        place=posting.place,
        towns=towns,
        work_mode=work_mode(posting.place, lines),
        pay=pay_range_of(pay, lines, towns[0].country if towns else None),
        text="\n".join(line.text for line in lines),
    )
