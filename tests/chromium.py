"""Real Chromium, for the tests of the reports and of the local page."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

from vouched.tasks.ingest.fetch.browser import find_browser


@contextmanager
def chromium(args):
    """Keep it for one module only: Playwright keeps an event loop running, beside which `asyncio.run` cannot start."""
    if not (program := find_browser()):
        pytest.skip("no Chromium or Chrome was found")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=args) as browser:
        yield browser
