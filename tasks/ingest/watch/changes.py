"""Work out what a list of jobs means for those that were known: which are new, edited, reposted or closed."""

import html
import re
from collections.abc import Collection, Iterable, Sequence
from datetime import date, datetime, timedelta

from vouched.schemas.boards import ListedJob, WatchedJob
from vouched.schemas.documents import Posting
from vouched.schemas.folder import slug
from vouched.tasks.ingest.read.files import fingerprint

OPEN_AFTER_LEAVING_A_FEED = timedelta(days=30)
KEPT_AFTER_CLOSING = timedelta(days=30)
TAG = re.compile(r"</?[a-zA-Z][^<>]*>")
LONGEST_READABLE_ID = 12


def with_changes(
    known: Sequence[WatchedJob],
    listed: Iterable[ListedJob],
    unchanged_ids: Collection[str],
    board_path: str,
    now: datetime,
    *,
    is_feed: bool = False,
) -> tuple[WatchedJob, ...]:
    """`listed` and `unchanged_ids` together are all that the board lists now."""
    fresh = {job.id: job for job in listed}
    jobs = {job.id: job for job in known}
    gone = [job for job in known if job.id not in fresh and job.id not in unchanged_ids]
    new_titles = {_words(job.posting.title) for job in fresh.values() if job.id not in jobs}
    may_be_reposted = {_wording(job.posting): job for job in gone if _words(job.posting.title) in new_titles}
    paths = {job.path for job in known}

    for job in fresh.values():
        before = jobs.get(job.id)
        if not before and may_be_reposted and (before := may_be_reposted.pop(_wording(job.posting), None)):
            del jobs[before.id]
        if before:
            jobs[job.id] = _updated(before, job, now)
        else:
            path = _new_path(board_path, job, paths)
            paths.add(path)
            jobs[job.id] = WatchedJob(**vars(job), path=path, changed_at=now)

    dates = [jobs[key].published for key in (*fresh, *unchanged_ids) if key in jobs]
    oldest = min(filter(None, dates), default=None)
    for job in gone:
        if job.id in jobs and not job.closed_on:
            jobs[job.id] = _left_feed(job, oldest, now.date()) if is_feed else job.having(closed_on=now.date())
    return tuple(jobs.values())


def without_long_closed(jobs: Iterable[WatchedJob], needed: Collection[str], today: date) -> tuple[WatchedJob, ...]:
    """Those whose paths are `needed` stay for good."""
    return tuple(job for job in jobs if job.path in needed or today - (job.closed_on or today) <= KEPT_AFTER_CLOSING)


def plain_text(markup: str) -> str:
    """Quick and rough: it keeps hidden text. Some boards escape their tags."""
    return html.unescape(TAG.sub(" ", html.unescape(markup)))


def _updated(before: WatchedJob, job: ListedJob, now: datetime) -> WatchedJob:
    """If the words are the same, or missing, the earlier text stays, so that nothing is read or written again."""
    listed = before.having(id=job.id, url=job.url, published=job.published, unlisted_on=None, closed_on=None)
    if job.posting == before.posting or (before.posting.description and not job.posting.description):
        return listed
    if _wording(job.posting) == _wording(before.posting):
        return listed.having(posting=before.posting.having(deadline=job.posting.deadline))
    return listed.having(posting=job.posting, changed_at=now, own_page=None)


def _left_feed(job: WatchedJob, oldest_listed: datetime | None, today: date) -> WatchedJob:
    """A feed shows only its newest items. One that goes while an older one stays was taken down."""
    was_taken_down = not job.unlisted_on and job.published and oldest_listed and oldest_listed < job.published
    unlisted_on = job.unlisted_on or today
    is_closed = was_taken_down or today - unlisted_on >= OPEN_AFTER_LEAVING_A_FEED
    return job.having(unlisted_on=unlisted_on, closed_on=today if is_closed else None)


def _wording(posting: Posting) -> tuple[object, ...]:
    """What is left of a posting without its markup, letter case, punctuation and deadline."""
    texts = (posting.title, posting.organisation, posting.pay, posting.description)
    return *map(_words, texts), frozenset(map(_words, posting.place.split(";")))


def _words(markup: str) -> str:
    return " ".join(re.findall(r"[^\W_]+[+#]*|[$€£¥₹%]", plain_text(markup).casefold()))


def _new_path(board_path: str, job: ListedJob, taken: Collection[str]) -> str:
    """Such as watch/greenhouse/acme#staff-accountant-4012345."""
    is_readable = len(job.id) <= LONGEST_READABLE_ID and job.id.isalnum()
    short_id = job.id if is_readable else fingerprint([job.id])[:8]
    path = f"{board_path}#{slug(html.unescape(job.posting.title))}-{short_id}"
    while path in taken:
        path += "-2"
    return path
