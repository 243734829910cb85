"""Time the local page among 10,000 pairs, in Chromium: `uv run python benchmarks/local_page.py RESULTS`.

The pairs are those of marks.py. A mark's time runs from the key until the page shows that it is on disk, and
an edit's from Save until the check has answered. RESULTS must still lie where its run left it, beside its CV.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from marks import build
from playwright.sync_api import Page, sync_playwright

from vouched.tasks.ingest.fetch.browser import find_browser
from vouched.tasks.publish.edits.origin import inputs_of
from vouched.tasks.store.record import Record

MARKS, EDITS = 50, 7
TIMED_MARK = """(key) => new Promise((resolve) => {
    const start = performance.now();
    const shown = () => requestAnimationFrame(() => resolve((performance.now() - start) / 1000));
    new MutationObserver(shown).observe(document.getElementById("said"), { childList: true });
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
})"""


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """Gives the address that the command prints."""
    command = [sys.executable, "-m", "vouched", "open", str(folder), "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        assert server.stdout
        try:
            yield server.stdout.readline().split()[1]
        finally:
            server.terminate()


def time_loading(page: Page, address: str, what: str) -> None:
    start = time.perf_counter()
    page.goto(address)
    page.wait_for_selector("[data-mark]")
    print(f"{what}: {time.perf_counter() - start:.1f} s")


def time_marks(page: Page) -> None:
    seconds = []
    for at in range(MARKS):
        seconds.append(page.evaluate(TIMED_MARK, "sd"[at % 2]))
        assert page.locator("#said").inner_text().startswith(("Saved", "Dismissed"))
        page.wait_for_timeout(300)  # A quick reader.
    print(f"a mark shows: median {statistics.median(seconds):.3f} s, slowest {max(seconds):.3f} s, of {MARKS}")


def time_edits(page: Page) -> None:
    """Each changes another bullet, so that the file has one more edit to check every time."""
    seconds, followed = [], []
    for at in range(EDITS):
        page.locator("#cv .bullet:not(.gone) .words").nth(-1 - at).click()
        page.get_by_role("button", name="Edit", exact=True).click()
        words = page.get_by_label("Your sentence")
        words.fill(f"{words.input_value().rstrip('.')}, in 987 places.")
        start = time.perf_counter()
        with page.expect_response("**/actions/render"):
            with page.expect_response("**/actions/edit-sentence") as answer:
                words.press("Enter")
            assert answer.value.json()["checks"][0]["status"] == "unsupported"
            seconds.append(time.perf_counter() - start)
        followed.append(time.perf_counter() - start)
        page.wait_for_selector(".unrendered", state="detached")
    print(f"a checked edit: median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s, of {EDITS}")
    print(f"its PDF and DOCX: median {statistics.median(followed):.2f} s")


def point_at_inputs(source: Path, results: Path) -> None:
    """So that an edit is checked against the real CV."""
    record = Record(results)
    run = record.last_run()
    record.add_run(run.having(folder=str(inputs_of(source, run))))


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        build(Path(sys.argv[1]), Path(scratch) / "results")
        point_at_inputs(Path(sys.argv[1]), Path(scratch) / "results")
        with served(Path(scratch)) as address, playwright.chromium.launch(executable_path=find_browser()) as browser:
            page = browser.new_page()
            page.set_default_timeout(300_000)
            time_loading(page, address, "the ranking, the first time")
            time_loading(page, address, "the ranking, again")
            time_marks(page)
            time_loading(page, address.replace("?", "board?"), "the board")
            time_loading(page, address.replace("?", "applications/p0/report.html?"), "a report")
            time_edits(page)


if __name__ == "__main__":
    main()
