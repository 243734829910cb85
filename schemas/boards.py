"""What is known of the job boards, careers pages and feeds that are watched. It is stored in `results/boards/`."""

from datetime import date, datetime
from typing import Literal, NamedTuple

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Page, Posting

BOARDS_FORMAT = 1
WATCHED = "watch/"
"""How the path of every watched posting begins."""

Vendor = Literal["greenhouse", "lever", "ashby", "workable", "personio"]


class Board(FrozenModel):
    """One company's list of jobs at a vendor."""

    vendor: Vendor
    name: str
    api: str
    """The address of the list, which is the same however the user named the board."""


class ListedJob(FrozenModel):
    """A job as a board or a feed lists it."""

    id: str
    url: str = ""
    published: datetime | None = None
    posting: Posting


class WatchedJob(ListedJob):
    """A job that a board lists, or once listed."""

    path: str
    """Its name as a brief. It is given once, and outlasts a new title or a repost."""
    changed_at: datetime
    """When its present text was first seen."""
    own_page: Page | None = None
    """The page that a feed's item links to, if the item itself has only a few words."""
    unlisted_on: date | None = None
    closed_on: date | None = None
    """These two differ for a feed, whose older items make way for new ones without being closed."""

    def as_page(self) -> Page:
        body = self.posting.model_dump_json().encode()
        page = self.own_page or Page(kind="posting", body=body, fetched_at=self.changed_at)
        return page.having(warning="closed") if self.closed_on else page


class LeftOut(NamedTuple):
    """A watched job that is not among an applicant's pairs, and why."""

    applicant: str
    job: WatchedJob
    reason: str


class KnownReply(FrozenModel):
    """What it takes to ask whether a reply has changed, and to do without it if it has not."""

    etag: str | None = None
    last_modified: str | None = None
    job_ids: tuple[str, ...] = ()


class Source(FrozenModel):
    """All that is known of one address: a board's list, a feed, or a careers page."""

    format: int = BOARDS_FORMAT
    address: str
    jobs: tuple[WatchedJob, ...] = ()
    boards: tuple[Board, ...] = ()
    """Those that a careers page leads to."""
    replies: dict[str, KnownReply] = {}  # noqa: RUF012  (pydantic copies it.)
    """By address. A long list comes in several."""
    not_before: datetime | None = None
    """Until when the site has asked to be left alone."""


class Checked(NamedTuple):
    """What is known of an address after this run's look at it, and why that look failed, if it did."""

    source: Source
    problem: str | None = None
