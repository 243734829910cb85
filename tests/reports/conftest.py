"""Real Chromium for the reports, which must work with no error and no network."""

import pytest
from playwright.sync_api import sync_playwright

from vouched.tasks.ingest.fetch.browser import NO_NETWORK, find_browser


@pytest.fixture(scope="module")
def browser():
    """For one module only: Playwright keeps an event loop running, beside which `asyncio.run` cannot start."""
    program = find_browser()
    if not program:
        pytest.skip("no Chromium or Chrome was found")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=NO_NETWORK) as chromium,
    ):
        yield chromium


@pytest.fixture
def page(browser):
    """Fails the test on a console error, an error in a script, or a request for anything but a local file."""
    problems = []

    def note_message(message):
        if message.type == "error":
            problems.append(f"console: {message.text}")

    def note_request(request):
        if not request.url.startswith(("file:", "data:")):
            problems.append(f"request: {request.url}")

    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(10_000)
        context.on("console", note_message)
        context.on("weberror", lambda failure: problems.append(f"script: {failure.error}"))
        context.on("request", note_request)
        yield context.new_page()
    assert problems == []
