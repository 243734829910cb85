"""Bring each watched address up to date. One that fails stays as it was last seen."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Collection, Iterable
from contextlib import aclosing, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from urllib.parse import urlsplit

from vouched.schemas.boards import WATCHED, Board, Checked, KnownReply, ListedJob, Source, WatchedJob
from vouched.schemas.documents import Page
from vouched.schemas.errors import UnreadableDocument, message_of
from vouched.schemas.folder import slug
from vouched.schemas.settings import Settings
from vouched.tasks.ingest.fetch.boards import board_link
from vouched.tasks.ingest.fetch.client import Client, Reply, page_kind
from vouched.tasks.ingest.read.files import fingerprint, read_page
from vouched.tasks.ingest.watch.addresses import board_at, boards_in_page
from vouched.tasks.ingest.watch.changes import plain_text, with_changes, without_long_closed
from vouched.tasks.ingest.watch.feeds import jobs_in_feed
from vouched.tasks.ingest.watch.polite_client import UNCHANGED, AskedToWait, LeadsToBoard, PoliteClient, known_reply
from vouched.tasks.ingest.watch.stored import StoredSources
from vouched.tasks.ingest.watch.vendors import PERSONIO_ROOT, jobs_in

LEVER_PAGE = 100
LEVER_OVERLAP = 10
"""A job that closes between two requests moves the later ones up. Pages overlap, so that none of those is missed."""
MOST_BOARDS_IN_A_PAGE = 5
FEWEST_WORDS_IN_A_POSTING = 80
PAGE_IS_TRIED_FOR = timedelta(days=3)


async def check_all(
    addresses: Iterable[str],
    settings: Settings,
    stored: StoredSources,
    needed: Collection[str] = (),
    on_done: Callable[[], None] = lambda: None,
) -> dict[str, list[Checked]]:
    """For each address, itself and the boards that it leads to. The closed jobs whose paths are `needed` are kept."""
    client = Client.for_settings(settings)
    async with aclosing(client.transport):
        watcher = Watcher(PoliteClient(client), stored, needed)

        async def check(address: str) -> tuple[str, list[Checked]]:
            found = await watcher.check(address)
            on_done()
            return address, found

        return dict(await asyncio.gather(*map(check, addresses)))


class Watcher:
    """Asks each board once in a run, however many addresses and people lead to it."""

    def __init__(self, client: PoliteClient, stored: StoredSources, needed: Collection[str]) -> None:
        self.client, self.stored, self.needed, self.now = client, stored, needed, datetime.now(UTC)
        self._checks: dict[str, asyncio.Task[Checked]] = {}
        self._api_replies: dict[str, asyncio.Task[Reply]] = {}

    async def check(self, address: str) -> list[Checked]:
        if board := board_at(address):
            return [await self._board(board)]
        page = await self._once(address, self._page_or_feed)
        return [page, *await asyncio.gather(*map(self._board, page.source.boards))]

    def _board(self, board: Board) -> Awaitable[Checked]:
        return self._once(board.api, partial(self._list_of, board))

    def _once(self, address: str, update: Callable[[Source], Awaitable[Source]]) -> Awaitable[Checked]:
        if address not in self._checks:
            self._checks[address] = asyncio.create_task(self._updated(self.stored.load(address), update))
        return self._checks[address]

    async def _updated(self, before: Source, update: Callable[[Source], Awaitable[Source]]) -> Checked:
        try:
            if before.not_before and before.not_before > self.now:
                raise AskedToWait(before.not_before)
            after = await update(before)
            jobs = without_long_closed(after.jobs, self.needed, self.now.date())
            checked = Checked(after.having(jobs=jobs, not_before=None))
        except AskedToWait as error:
            checked = Checked(before.having(not_before=error.until), error.message)
        except Exception as error:  # Whatever one site sends must not stop the others.
            checked = Checked(before, message_of(error).removesuffix("."))
        if checked.source != before:
            self.stored.save(checked.source)
        return checked

    async def _list_of(self, board: Board, source: Source) -> Source:
        listed: list[ListedJob] = []
        replies: dict[str, KnownReply] = {}
        ids: set[str] = set()
        while True:
            paging = f"&limit={LEVER_PAGE}&skip={len(replies) * (LEVER_PAGE - LEVER_OVERLAP)}"
            address = board.api + (paging if board.vendor == "lever" else "")
            jobs, replies[address] = await self._part_of_list(board, address, source.replies.get(address))
            listed += jobs
            on_page = replies[address].job_ids
            is_repeated, ids = ids.issuperset(on_page), ids.union(on_page)
            if board.vendor != "lever" or len(on_page) != LEVER_PAGE:
                break
            if is_repeated:
                raise UnreadableDocument("it gives the same page of its list again and again")
        jobs_now = with_changes(source.jobs, listed, ids, f"{WATCHED}{board.vendor}/{slug(board.name)}", self.now)
        return source.having(jobs=jobs_now, replies=replies)

    async def _part_of_list(
        self, board: Board, address: str, known: KnownReply | None
    ) -> tuple[list[ListedJob], KnownReply]:
        """No jobs, if the reply is the known one."""
        reply = await self.client.get_api(address, known)
        if known and reply.status == UNCHANGED:
            return [], known
        jobs = jobs_in(board, reply.body)
        ids = tuple(job.id for job in jobs)
        if board.vendor == "personio" and not all(job.posting.description for job in jobs):
            # A job that has no English text is taken in the employer's own language.
            untranslated = await self.client.get_api(address.partition("?")[0])
            others = {job.id: job for job in jobs_in(board, untranslated.body)}
            return [job if job.posting.description else others.get(job.id, job) for job in jobs], KnownReply(
                job_ids=ids
            )
        return jobs, known_reply(reply, ids)

    async def _page_or_feed(self, source: Source) -> Source:
        """Only the reply tells which of the two an address is."""
        address, known = source.address, source.replies.get(source.address)
        try:
            reply = await self.client.get_page(address, known)
        except LeadsToBoard as redirect:
            return source.having(boards=(redirect.board,), replies={})
        if known and reply.status == UNCHANGED:
            return await self._with_items(source, [], known)
        if f"<{PERSONIO_ROOT}".encode() in reply.body[:500]:  # Personio's list, under the employer's own domain.
            host = reply.url.host
            board = Board(vendor="personio", name=host, api=str(reply.url.join("/xml?language=en")))
            if board.api == address:
                return await self._list_of(board, source)
            return source.having(boards=(board,), replies={address: known_reply(reply)})
        if (items := jobs_in_feed(reply)) is not None:
            return await self._with_items(source, items, known_reply(reply, tuple(item.id for item in items)))
        if source.jobs:
            raise UnreadableDocument("its reply is no longer a feed")
        boards = boards_in_page(reply.body.decode(errors="replace"))
        if len(boards) > MOST_BOARDS_IN_A_PAGE:
            raise UnreadableDocument(f"it names {len(boards)} job boards. Watch those that you want by their addresses")
        return source.having(boards=boards, replies={address: known_reply(reply)})

    async def _with_items(self, source: Source, items: list[ListedJob], reply: KnownReply) -> Source:
        # The rest of a feed's address may hold a private key, so only a hash of it is shown.
        path = f"{WATCHED}feed/{urlsplit(source.address).hostname}-{fingerprint([source.address])[:6]}"
        jobs = with_changes(source.jobs, items, set(reply.job_ids), path, self.now, is_feed=True)
        completed = [await self._with_own_page(job) for job in jobs]
        return source.having(jobs=tuple(completed), replies={source.address: reply})

    async def _with_own_page(self, job: WatchedJob) -> WatchedJob:
        """Many feeds give only a posting's first words. If its page cannot be had, those have to do."""
        if job.own_page or job.unlisted_on or self.now - job.changed_at > PAGE_IS_TRIED_FOR:
            return job
        if len(plain_text(job.posting.description).split()) >= FEWEST_WORDS_IN_A_POSTING:
            return job
        with suppress(UnreadableDocument):
            page = await self._page_at(job.url)
            await asyncio.to_thread(read_page, page, job.path)  # It raises for a page that holds no posting.
            return job.having(own_page=page)
        return job

    async def _page_at(self, url: str) -> Page:
        if not (link := board_link(url)):
            reply = await self.client.get_page(url)
            return Page(kind=page_kind(reply), body=reply.body, fetched_at=self.now)
        if link.api not in self._api_replies:  # Ashby gives a whole board for each of its jobs.
            self._api_replies[link.api] = asyncio.create_task(self.client.get_api(link.api))
        with suppress(ValueError, LookupError, TypeError, AttributeError):
            if posting := link.posting_in(json.loads((await self._api_replies[link.api]).body)):
                return Page(kind="posting", body=posting.model_dump_json().encode(), fetched_at=self.now)
        raise UnreadableDocument("the job board does not list this posting")
