import asyncio
import csv
import json

import pytest

from tests.job_boards import JobBoards
from tests.samples import CV, write_files
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.ingest.watch.watcher import check_all
from vouched.tasks.match.arrivals import Arrivals
from vouched.tasks.match.preferences.pairs import preferences_of
from vouched.tasks.understand.folder.pairing import discover

ADA, BEN = "cvs/ada", "cvs/ben"


class Nights:
    """Runs up to the pairing, with a row for each pair in place of the record."""

    def __init__(self, folder, boards):
        self.folder, self.results, self.boards, self.rows = folder, folder.parent / "results", boards, []

    def wish(self, applicant, *boards, more=""):
        search = f"watch = {json.dumps([board.url for board in boards])}\n{more}"
        write_files(self.folder, {f"{applicant}/cv.md": CV, f"{applicant}/search.toml": search})

    def run(self):
        """Each applicant's postings, by their titles as the paths have them."""
        inventory = discover(self.folder, self.results)
        arrivals = Arrivals(inventory, preferences_of(self.folder, inventory.watchers), self.results, self.rows)
        checked = asyncio.run(check_all(arrivals.addresses, Settings(allow_private=self.boards.host), arrivals.stored))
        self.inventory = arrivals.finish(arrivals.pair(checked), {})
        row = {"application_id": "", "run_id": "", "arrived_in": "", "setting": "job", "status": "screened"}
        self.rows = [
            Application(**row, applicant=pair.applicant.path, brief=pair.brief.path) for pair in self.inventory.pairs
        ]
        found = {}
        for pair in self.inventory.pairs:
            title = pair.brief.path.partition("#")[2].rpartition("-")[0]
            found.setdefault(pair.applicant.path, []).append(f"{title} {pair.brief.watched.warning or ''}".strip())
        return found

    def left_out(self):
        rows = csv.DictReader((self.results / "left-out.csv").read_text(encoding="utf-8-sig").splitlines())
        return [(row["applicant"], row["title"], row["reason"].partition(":")[0]) for row in rows]


@pytest.fixture
def nights(tmp_path, monkeypatch):
    monkeypatch.setattr("vouched.tasks.ingest.fetch.client.SECONDS_BETWEEN_PAGES", 0)
    with JobBoards() as boards:
        yield Nights(tmp_path / "applications", boards)


def test_each_applicant_gets_what_they_watch_and_want_and_keeps_what_they_have_had(nights):
    harbor, birch = nights.boards.add("lever", "harbor"), nights.boards.add("greenhouse", "birch")
    baker = harbor.post("Baker", "Bake.", place="Leeds, UK")
    cook = harbor.post("=Cook", "Cook.", place="Lisbon, Portugal")
    harbor.post("Porter", "This role is fully remote.", place="London, UK")
    harbor.post("Driver", "Pay is <b>commission</b> only.", place="Leeds, UK")
    birch.post("Clerk", "File.")
    nights.wish(ADA, harbor, more='places = ["Leeds, UK"]\navoid = ["commission only"]')
    nights.wish(BEN, harbor, birch)

    everything = {ADA: ["baker", "porter"], BEN: ["baker", "cook", "porter", "driver", "clerk"]}
    assert nights.run() == everything
    assert len(nights.boards.requests) == 2
    assert nights.run() == everything
    assert nights.left_out() == [(ADA, "'=Cook", "places"), (ADA, "Driver", "avoid")]
    (count,) = nights.inventory.passed_over
    assert count.reason.startswith("2 watched postings left out (places: 1, avoid: 1)")

    harbor.close(baker)
    harbor.close(cook)
    nights.wish(ADA, harbor, more='places = ["Leeds, UK"]\nremote = "no"')
    nights.wish(BEN, harbor)
    assert nights.run() == {
        ADA: ["baker closed", "porter", "driver"],
        BEN: ["baker closed", "cook closed", "porter", "driver"],
    }
    assert not (nights.results / "left-out.csv").exists()
    assert len(list(nights.results.glob("boards/*"))) == 1


def test_closed_postings_outlast_a_rename_a_failing_board_and_a_mistake_in_the_preferences(nights):
    harbor = nights.boards.add("ashby", "harbor")
    baker = harbor.post("Baker", "Bake.")
    nights.wish(ADA, harbor)
    nights.run()

    harbor.close(baker)
    (nights.folder / ADA).rename(nights.folder / BEN)
    assert nights.run() == {BEN: ["baker closed"]}

    harbor.failure = (502, b"", {})
    assert nights.run() == {BEN: ["baker closed"]}
    (failure,) = nights.inventory.passed_over
    assert (failure.path, failure.is_error) == (f"{BEN}/search.toml#{harbor.url}", True)
    assert "HTTP 502" in failure.reason

    nights.wish(BEN, harbor, more="remote = perhaps")
    assert nights.run() == {BEN: ["baker closed"]}

    nights.rows = []
    assert nights.run() == {}
    (mistake,) = nights.inventory.passed_over
    assert (mistake.is_error, "line 2" in mistake.reason) == (True, True)
