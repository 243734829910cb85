"""Fetch the page behind each link: from a job board's JSON, else by plain HTTP, else in a browser."""

import asyncio
import json
from collections.abc import Callable, Iterable
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta
from pathlib import Path

from vouched.schemas.documents import Document, Page, PageKind
from vouched.schemas.errors import NotAPosting, UnreadableDocument, message_of
from vouched.schemas.settings import Settings
from vouched.tasks.ingest.fetch.boards import BoardLink, board_link
from vouched.tasks.ingest.fetch.browser import Renderer
from vouched.tasks.ingest.fetch.client import Client, Reply, page_kind
from vouched.tasks.ingest.fetch.kept import keep_page, kept_page
from vouched.tasks.ingest.read.common.walls import CAUSES, asks_something
from vouched.tasks.ingest.read.files import PACKAGE_SUFFIXES, read_page
from vouched.tasks.ingest.read.packages import as_one, read_package_bytes

GONE = (404, 410)
NEXT_RUN = " The next run tries again."


class PageGone(UnreadableDocument):
    """The site says that there is no such posting."""


async def fetch_all(
    urls: Iterable[str], settings: Settings, kept_in: Path | None, on_done: Callable[[], None] = lambda: None
) -> dict[str, Page | str]:
    """For each address, its page or why there is none. Pages are kept in `kept_in`, if it is given."""
    async with AsyncExitStack() as cleanup:
        fetcher = Fetcher(settings, kept_in, cleanup)

        async def fetch(url: str) -> tuple[str, Page | str]:
            try:
                return url, await fetcher.page(url)
            except Exception as error:
                return url, message_of(error)
            finally:
                on_done()

        return dict(await asyncio.gather(*map(fetch, urls)))


async def fetch_one(url: str, settings: Settings, *, is_posting: bool) -> Page:
    """Nothing is kept, and no run follows to try again."""
    async with AsyncExitStack() as cleanup:
        fetcher = Fetcher(settings, None, cleanup)
        try:
            return await (fetcher.page if is_posting else fetcher.any_page)(url)
        except UnreadableDocument as error:
            raise UnreadableDocument(f"The address was not added: {error.message.removesuffix(NEXT_RUN)}") from None


class Fetcher:
    """Fetches pages, and falls back on the copy from an earlier run."""

    def __init__(self, settings: Settings, kept_in: Path | None, cleanup: AsyncExitStack) -> None:
        self.kept_in, self.max_age = kept_in, timedelta(hours=settings.refresh_hours)
        self.client = Client.for_settings(settings)
        cleanup.push_async_callback(self.client.transport.aclose)
        self.renderer = Renderer(self.client, settings.browser, cleanup)
        self._boards: dict[str, asyncio.Task[Reply]] = {}

    async def page(self, url: str) -> Page:
        """A posting that was read once is never lost: if it cannot be had again, the kept copy stands."""
        kept = kept_page(self.kept_in, url) if self.kept_in else None
        if kept and timedelta(0) <= datetime.now(UTC) - kept.fetched_at < self.max_age:
            return kept
        try:
            page, document = await self._fetch(url)
        except UnreadableDocument as error:
            if not kept:
                raise
            if not isinstance(error, PageGone):
                return kept.having(warning=kept.warning or "not_refreshed")
            page, document = kept, None
        if kept and (document is None or any(warning.code == "closed" for warning in document.warnings)):
            page = kept.having(warning="closed", fetched_at=datetime.now(UTC))
        elif kept and document and not asks_something(document.lines) and asks_something((await _read(kept)).lines):
            return kept.having(warning=kept.warning or "not_refreshed")  # Such as a notice of maintenance.
        if self.kept_in:
            keep_page(self.kept_in, url, page)
        return page

    async def any_page(self, url: str) -> Page:
        """For what need not be a posting: a short page or a list of roles is taken as it is."""
        reply = _checked(await self.client.get_page(url))
        page = _page(page_kind(reply), reply.body)
        try:
            await _read(page)
        except NotAPosting as error:
            if _has_scripts(page) and error.message != CAUSES["job_list"]:
                return await self._rendered(reply)
        return page

    async def _fetch(self, url: str) -> tuple[Page, Document]:
        """One that holds no posting raises."""
        if (link := board_link(url)) and (page := await self._from_board(link)):
            return page, await _read(page)
        reply = _checked(await self.client.get_page(url))
        page = _page(page_kind(reply), reply.body)
        try:
            return page, await _read(page)
        except NotAPosting:
            if not _has_scripts(page):
                raise
        page = await self._rendered(reply)
        return page, await _read(page)

    async def _rendered(self, reply: Reply) -> Page:
        return _page(".html", (await self.renderer.render(reply)).encode("utf-8-sig"))

    async def _from_board(self, link: BoardLink) -> Page | None:
        """None if the reply is not in the form that is known here. The posting's own page is read instead."""
        if link.api not in self._boards:
            self._boards[link.api] = asyncio.create_task(self.client.get_page(link.api))
        reply = await self._boards[link.api]
        if reply.status in GONE:
            raise PageGone("the job board no longer has this posting. It is closed, or the address is wrong.")
        try:
            posting = link.posting_in(json.loads(_checked(reply).body))
        except (ValueError, LookupError, TypeError, AttributeError):
            return None
        if posting is None:
            raise PageGone("the job board no longer lists this posting. It is closed, or the address is wrong.")
        return _page("posting", posting.model_dump_json().encode())


async def _read(page: Page) -> Document:
    try:
        if page.kind in PACKAGE_SUFFIXES:
            return as_one(await asyncio.to_thread(read_package_bytes, page.body, "", page.kind))
        return await asyncio.to_thread(read_page, page, "")
    except UnreadableDocument as error:
        raise type(error)(error.message.removeprefix(": ")) from None


def _has_scripts(page: Page) -> bool:
    return page.kind == ".html" and b"<script" in page.body.lower()


def _page(kind: PageKind, body: bytes) -> Page:
    return Page(kind=kind, body=body, fetched_at=datetime.now(UTC))


def _checked(reply: Reply) -> Reply:
    answered = f"{reply.url.host} answered HTTP {reply.status}"
    if reply.status in GONE:
        raise PageGone(f"{answered}: the posting is closed, or the address is wrong.")
    if reply.status in (401, 403, 429, 999):
        raise UnreadableDocument(f"{answered}: it wants a login, or refuses programs. Save the page from your browser.")
    if reply.status != 200:
        raise UnreadableDocument(f"{answered}.{NEXT_RUN}")
    return reply
