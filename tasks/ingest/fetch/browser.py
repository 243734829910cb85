"""Render a page that needs scripts, in a Chromium that has no network of its own.

Chromium can resolve no name and no address. Each request that it makes is answered through
`Client`, so the same rules hold for it, and what cannot be intercepted goes nowhere.
"""

import asyncio
import os
import shutil
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from importlib.resources import files
from pathlib import Path

from playwright.async_api import Browser, Error, Page, Request, Route, async_playwright

from vouched.schemas.errors import UnreadableDocument
from vouched.tasks.ingest.fetch.client import Client, Reply

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge")
# macOS and Windows install browsers outside PATH: in these folders, under these names.
INSTALLED_IN = ("/Applications", "~/Applications", "${ProgramFiles}", "${ProgramFiles(x86)}", "${LOCALAPPDATA}")
INSTALLED_AS = (
    *(f"{name}.app/Contents/MacOS/{name}" for name in ("Google Chrome", "Chromium", "Microsoft Edge")),
    *(
        "Google/Chrome/Application/chrome.exe",
        "Chromium/Application/chrome.exe",
        "Microsoft/Edge/Application/msedge.exe",
    ),
)
NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
]
NEEDED = ("document", "script", "stylesheet", "xhr", "fetch")
HOP_HEADERS = ("host", "accept-encoding", "content-length", "content-encoding", "transfer-encoding", "connection")
SECONDS_PER_PAGE = 60
SECONDS_TO_SETTLE = 10
REQUESTS_PER_PAGE = 200
PAGES_AT_ONCE = 2

FREEZE_STYLES = files(__package__).joinpath("freeze_styles.js").read_text(encoding="utf-8")


def find_browser() -> str | None:
    """Chromium, Chrome or Edge, on PATH or where its installer put it."""
    folders = [Path(os.path.expandvars(folder)).expanduser() for folder in INSTALLED_IN]
    installed = (str(folder / name) for name in INSTALLED_AS for folder in folders if folder.is_absolute())
    return next(filter(None, map(shutil.which, (*NAMES, *installed))), None)


class Renderer:
    """Runs a page's scripts in a browser, which starts when the first page needs it."""

    def __init__(self, client: Client, program: Path | None, cleanup: AsyncExitStack) -> None:
        self.client, self.program, self.cleanup = client, program, cleanup
        self._browser: asyncio.Task[Browser] | None = None
        self._at_once = asyncio.Semaphore(PAGES_AT_ONCE)

    async def render(self, first: Reply) -> str:
        """`first` is the page as it was fetched, which the browser gets without another request."""
        self._browser = self._browser or asyncio.create_task(self._launch())
        browser = await self._browser
        try:
            async with (
                self._at_once,
                await browser.new_context(service_workers="block", accept_downloads=False) as context,
            ):
                async with asyncio.timeout(SECONDS_PER_PAGE):
                    await context.route("**/*", _Requests(self.client, first).answer)
                    return await _settled_markup(await context.new_page(), str(first.url))
        except TimeoutError:
            raise UnreadableDocument(f"its scripts did not finish within {SECONDS_PER_PAGE} s.") from None
        except Error as error:
            raise UnreadableDocument(f"the browser could not show it ({error.message.splitlines()[0]}).") from None

    async def _launch(self) -> Browser:
        program = self.program or find_browser()
        if not program:
            raise UnreadableDocument(
                "its text is loaded by scripts, and no Chromium or Chrome was found. Install one, name it "
                "with --browser, or save the page from your own browser."
            )
        playwright = await self.cleanup.enter_async_context(async_playwright())
        is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses to start as root.
        try:
            browser = await playwright.chromium.launch(
                executable_path=program, args=NO_NETWORK, chromium_sandbox=not is_root
            )
        except Error as error:
            raise UnreadableDocument(
                f"the browser {program} did not start ({error.message.splitlines()[0]})."
            ) from None
        return await self.cleanup.enter_async_context(browser)


async def _settled_markup(page: Page, url: str) -> str:
    """Of the frame with the most text, since many career sites embed their job board."""
    await page.goto(url, wait_until="commit")
    with suppress(Error):  # A page that never stops polling is read as it is.
        await page.wait_for_load_state("networkidle", timeout=SECONDS_TO_SETTLE * 1000)
    frames = [frame for frame in page.frames if frame.url.startswith("http")]
    if not frames:
        raise UnreadableDocument("its scripts lead to an address that is not fetched.")
    lengths = [await frame.evaluate(FREEZE_STYLES) for frame in frames]
    return await frames[lengths.index(max(lengths))].content()


class _Requests:
    """Answers one page's requests through `Client`."""

    def __init__(self, client: Client, first: Reply) -> None:
        self.client, self.first, self.count = client, first, 0

    async def answer(self, route: Route) -> None:
        reply = await self._reply(route.request)
        with suppress(Error):  # The page may have closed meanwhile.
            if reply:
                await route.fulfill(status=reply.status, headers=_end_to_end(reply.headers), body=reply.body)
            else:
                await route.abort()

    async def _reply(self, request: Request) -> Reply | None:
        if request.resource_type not in NEEDED or request.method not in ("GET", "POST"):
            return None
        self.count += 1
        if self.count == 1:
            return self.first
        with suppress(UnreadableDocument):
            if self.count <= REQUESTS_PER_PAGE:
                headers = _end_to_end(request.headers)
                return await self.client.request(request.method, request.url, headers, request.post_data_buffer)
        return None


def _end_to_end(headers: Mapping[str, str]) -> dict[str, str]:
    return {name: value for name, value in headers.items() if name not in HOP_HEADERS}
