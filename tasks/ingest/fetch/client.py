"""Fetch over HTTP, with limits on time, size and rate. The browser's requests come through here too."""

import asyncio
import time
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from importlib.metadata import version

import httpx

from vouched.schemas.documents import PageKind
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.settings import Settings
from vouched.tasks.ingest.fetch.addresses import permitted_addresses
from vouched.tasks.ingest.read.files import MAX_MEGABYTES

SECONDS_PER_REQUEST = 30.0
MOST_REDIRECTS = 8
AT_ONCE_PER_HOST = 4
PAGES_PER_HOST = 300
SECONDS_BETWEEN_PAGES = 0.5
HEADERS = {"user-agent": f"Mozilla/5.0 (compatible; vouched/{version('vouched')})", "accept-encoding": "gzip"}


@dataclass(frozen=True)
class Reply:
    """A complete HTTP response."""

    url: httpx.URL
    status: int
    headers: httpx.Headers
    body: bytes


class Client:
    """Sends requests to permitted addresses, with no cookies and no proxy, which would look the name up again."""

    def __init__(self, allowed: frozenset[str]) -> None:
        self.allowed = allowed
        # Connections are made to addresses, so one that was kept could serve another name on the same address.
        self.transport = httpx.AsyncHTTPTransport(limits=httpx.Limits(max_keepalive_connections=0))
        self._at_once: defaultdict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE_PER_HOST))
        self._pages: Counter[str] = Counter()
        self._next_turn: defaultdict[str, float] = defaultdict(float)

    @classmethod
    def for_settings(cls, settings: Settings) -> "Client":
        return cls(frozenset(settings.allow_private.lower().replace(",", " ").split()))

    async def get_page(self, address: str) -> Reply:
        """Like `request`, for an address that the user gave: these are counted and spaced out."""
        await self.wait_for_turn(_parsed(address).host)
        return await self.request("GET", address)

    async def wait_for_turn(self, host: str, seconds_after: float = 0) -> None:
        """Counts a page of this host. `seconds_after` is for a host that needs a longer pause than the usual one."""
        self._pages[host] += 1
        if self._pages[host] > PAGES_PER_HOST:
            raise UnreadableDocument(f"a run fetches at most {PAGES_PER_HOST} pages from {host}. The next one goes on.")
        turn = max(self._next_turn[host], time.monotonic())
        self._next_turn[host] = turn + max(seconds_after, SECONDS_BETWEEN_PAGES)
        await asyncio.sleep(turn - time.monotonic())

    async def request(
        self,
        method: str,
        address: str,
        headers: Mapping[str, str] | None = None,
        body: bytes | None = None,
        before_each: Callable[[httpx.URL], Awaitable[None]] | None = None,
    ) -> Reply:
        """`before_each` sees the address and every one that it redirects to. It may wait, or raise to stop there."""
        url = _parsed(address)
        for _ in range(MOST_REDIRECTS + 1):
            if before_each:
                await before_each(url)
            reply = await self._one_hop(method, url, headers or {}, body)
            if reply.status not in (301, 302, 303, 307, 308) or "location" not in reply.headers:
                return reply
            url = _parsed(reply.headers["location"], base=url)
            if reply.status < 307:
                method, body = "GET", None
        raise UnreadableDocument(f"it redirects more than {MOST_REDIRECTS} times.")

    async def _one_hop(self, method: str, url: httpx.URL, headers: Mapping[str, str], body: bytes | None) -> Reply:
        try:
            async with self._at_once[url.host], asyncio.timeout(SECONDS_PER_REQUEST):
                *others, last = await permitted_addresses(url, self.allowed)
                for address in others:
                    with suppress(httpx.ConnectError, httpx.ConnectTimeout):
                        return await self._send(method, url, address, headers, body)
                return await self._send(method, url, last, headers, body)
        except (TimeoutError, httpx.TimeoutException):
            raise UnreadableDocument(f"{url.host} did not answer within {SECONDS_PER_REQUEST:g} s.") from None
        except httpx.HTTPError as error:
            raise UnreadableDocument(f"it could not be fetched from {url.host} ({error}).") from None

    async def _send(
        self, method: str, url: httpx.URL, address: str, headers: Mapping[str, str], body: bytes | None
    ) -> Reply:
        request = httpx.Request(
            method,
            url.copy_with(host=address),
            headers={**HEADERS, **headers, "host": url.netloc.decode()},
            content=body,
            extensions={"sni_hostname": url.raw_host.decode(), "timeout": {"connect": SECONDS_PER_REQUEST / 3}},
        )
        content = bytearray()
        async with aclosing(await self.transport.handle_async_request(request)) as response:
            if "," in response.headers.get("content-encoding", ""):
                raise UnreadableDocument("it is compressed more than once, which hides its size.")
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > MAX_MEGABYTES * 1_000_000:
                    raise UnreadableDocument(f"it is larger than the limit of {MAX_MEGABYTES} MB.")
        return Reply(url, response.status_code, response.headers, bytes(content))


def page_kind(reply: Reply) -> PageKind:
    """The format to read a reply as."""
    content_type = reply.headers.get("content-type", "text/html").partition(";")[0].strip().lower()
    if reply.body.startswith(b"%PDF-"):
        return ".pdf"
    if reply.body.startswith(b"PK") and ("word" in content_type or reply.url.path.lower().endswith(".docx")):
        return ".docx"
    if reply.body.startswith(b"PK"):
        return ".xlsx" if "spreadsheetml" in content_type or reply.url.path.lower().endswith(".xlsx") else ".zip"
    if "html" in content_type or content_type.startswith("text/"):
        return ".html" if "html" in content_type else ".txt"
    raise UnreadableDocument("it is not a web page, a PDF, a DOCX or text.")


def _parsed(address: str, base: httpx.URL | None = None) -> httpx.URL:
    try:
        url = base.join(address) if base else httpx.URL(address)
        return url.copy_with(host=url.host) if url.host else url  # Reading the host is what checks its encoding.
    except (httpx.InvalidURL, ValueError):
        raise UnreadableDocument("it is not a valid address.") from None
