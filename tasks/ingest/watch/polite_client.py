"""Ask a site only as it wants to be asked: conditionally, at its pace, and within its robots.txt."""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial

import httpx
from protego import Protego

from vouched.schemas.boards import Board, KnownReply
from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.fetch.client import Client, Reply
from vouched.tasks.ingest.watch.addresses import INSTEAD, board_at, refuse_unwatchable

AGENT = "vouched"
SECONDS_BETWEEN_REQUESTS = {"apply.workable.com": 6.0}  # It refuses more than about eight in 40 s.
LONGEST_WAIT = timedelta(seconds=60)
LONGEST_PAUSE = timedelta(days=7)
BUSY = (429, 503)
UNCHANGED = 304


class AskedToWait(UnreadableDocument):
    """A site wants no requests for longer than a run waits."""

    def __init__(self, until: datetime) -> None:
        super().__init__(f"the site has asked for no requests until {until:%Y-%m-%d %H:%M} UTC")
        self.until = until


class LeadsToBoard(UnreadableDocument):
    """A page's address redirects to a job board, whose API is asked instead."""

    def __init__(self, board: Board) -> None:
        super().__init__("it leads to a job board")
        self.board = board


class PoliteClient:
    """A run's requests to watched sites. They all go through `Client`, so its limits and address rules hold."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._robots: dict[httpx.URL, asyncio.Task[Protego]] = {}
        self._paused_until: dict[bytes, datetime] = {}

    async def get_api(self, address: str, known: KnownReply | None = None) -> Reply:
        """For an API that its vendor publishes for programs. The status is 200, or 304 if `known` still holds."""
        return _checked(await self._get(address, known, is_page=False), known)

    async def get_page(self, address: str, known: KnownReply | None = None) -> Reply:
        """The same for a page or a feed, which robots.txt may forbid."""
        return _checked(await self._get(address, known, is_page=True), known)

    async def _get(self, address: str, known: KnownReply | None, *, is_page: bool) -> Reply:
        conditions = {"if-none-match": known.etag, "if-modified-since": known.last_modified} if known else {}
        headers = {name: value for name, value in conditions.items() if value}
        take_turn = partial(self._take_turn, is_page=is_page)
        for _ in range(2):
            reply = await self._client.request("GET", address, headers, before_each=take_turn)
            if reply.status not in BUSY or not (until := _retry_time(reply)):
                break
            self._paused_until[reply.url.netloc] = until
        return reply

    async def _take_turn(self, url: httpx.URL, *, is_page: bool) -> None:
        pause = SECONDS_BETWEEN_REQUESTS.get(url.host, 0.0)
        if is_page:
            refuse_unwatchable(str(url))
            if board := board_at(str(url)):
                raise LeadsToBoard(board)
            pause = await self._crawl_delay(url)
        while True:  # Another request may be told to wait while this one is waiting for its turn.
            until = self._paused_until.get(url.netloc)
            if until and (wait := until - datetime.now(UTC)) > timedelta(0):
                if wait > LONGEST_WAIT:
                    raise AskedToWait(until)
                await asyncio.sleep(wait.total_seconds())
            await self._client.wait_for_turn(url.host, pause)
            if self._paused_until.get(url.netloc) == until:
                return

    async def _crawl_delay(self, url: httpx.URL) -> float:
        """The seconds that robots.txt asks for between requests. Raises if it forbids this address."""
        address = url.join("/robots.txt")
        if address not in self._robots:
            self._robots[address] = asyncio.create_task(self._read_robots(address))
        robots = await self._robots[address]
        if not robots.can_fetch(str(url), AGENT):
            raise UnreadableDocument(f"the robots.txt of {url.host} forbids programs to read it. {INSTEAD}")
        return min(robots.crawl_delay(AGENT) or 0.0, LONGEST_WAIT.total_seconds())

    async def _read_robots(self, address: httpx.URL) -> Protego:
        """By RFC 9309, a site that has none allows everything, and one that fails to give it allows nothing."""
        reply = await self._get(str(address), None, is_page=False)
        if reply.status >= 500 or reply.status in BUSY:
            raise UnreadableDocument(f"{address.host} answered HTTP {reply.status} when asked for its robots.txt")
        return Protego.parse(reply.body.decode("utf-8-sig", errors="replace") if reply.status == 200 else "")


def known_reply(reply: Reply, job_ids: tuple[str, ...] = ()) -> KnownReply:
    """A header that is not ASCII could not be sent back."""
    etag, last_modified = (reply.headers.get(name, "") for name in ("etag", "last-modified"))
    usable = {"etag": etag, "last_modified": last_modified}
    return KnownReply(job_ids=job_ids, **{name: value for name, value in usable.items() if value and value.isascii()})


def _retry_time(reply: Reply) -> datetime | None:
    """Retry-After is a number of seconds or a date."""
    value, now = reply.headers.get("retry-after", "").strip(), datetime.now(UTC)
    with suppress(ValueError, OverflowError):
        until = now + timedelta(seconds=int(value)) if value.isdigit() else parsedate_to_datetime(value)
        return min(until.astimezone(UTC) if until.tzinfo else until.replace(tzinfo=UTC), now + LONGEST_PAUSE)
    return None


def _checked(reply: Reply, known: KnownReply | None) -> Reply:
    if reply.status == 200 or (reply.status == UNCHANGED and known):
        return reply
    if reply.status in BUSY and (until := _retry_time(reply)) and until > datetime.now(UTC):
        raise AskedToWait(until)
    meanings = {
        **dict.fromkeys([404, 410], ": the address is wrong, or the employer has moved its jobs or keeps them private"),
        **dict.fromkeys([401, 403, 999], ": it wants a login, or refuses programs"),
        429: ": it has had too many requests",
    }
    raise UnreadableDocument(f"{reply.url.host} answered HTTP {reply.status}{meanings.get(reply.status, '')}")
