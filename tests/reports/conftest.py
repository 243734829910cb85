"""Real Chromium for the reports, which must work with no error and no network."""

import pytest

from tests.chromium import chromium
from vouched.tasks.ingest.fetch.browser import NO_NETWORK


@pytest.fixture(scope="module")
def browser():
    with chromium(NO_NETWORK) as started:
        yield started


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
