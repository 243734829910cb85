"""What a run does not do again, and what must make it do so."""

import json
import shutil
from collections import Counter
from datetime import date
from pkgutil import resolve_name

import pytest

from tests.samples import CV, POSTING, write_files

WORK = {
    "read": "vouched.tasks.match.screen.reading_cache.read_input",
    "screen": "vouched.tasks.match.screen.pairs.match_all",
    "render": "vouched.tasks.publish.pages.publish_application",
}


@pytest.fixture
def work_of(vouched, monkeypatch):
    """Runs the command, and counts what it did."""
    done = Counter()

    def counted(name, function):
        return lambda *given: done.update([name]) or function(*given)

    for name, target in WORK.items():
        monkeypatch.setattr(target, counted(name, resolve_name(target)))

    def run(*flags, on=None):
        if on:
            monkeypatch.setattr("vouched.flows.run.date", type("Day", (date,), {"today": lambda: on}))
        done.clear()
        vouched.run(*flags)
        return dict(done)

    return run


def test_only_what_has_changed_is_done_again(vouched, work_of):
    write_files(vouched.folder, {"jobs/other.md": POSTING.replace("Python and PostgreSQL", "Rust")})
    assert work_of("--top", "1") == {"read": 3, "screen": 2, "render": 1}
    assert work_of("--top", "1") == {}
    assert "The CV does not name Rust." in (vouched.results / "index.html").read_text(encoding="utf-8")

    write_files(vouched.folder, {"jobs/other.md": POSTING.replace("Python and PostgreSQL", "Ruby")})
    vouched.file("cv.pdf").unlink()
    assert work_of("--top", "1") == {"read": 1, "screen": 1, "render": 1}

    assert vouched.file("cv.pdf").is_file()
    kept = list((vouched.results / "cache").rglob("*.json"))
    assert not any("Rust" in file.read_text(encoding="utf-8") for file in kept)


def test_a_deadline_passes_and_years_grow_with_no_change_to_a_file(vouched, work_of):
    wanted = POSTING.replace("- Terraform", "- 30 years of Python") + "\nApplications close on 10 March 2040.\n"
    write_files(
        vouched.folder,
        {"cv.md": CV.replace("March 2024", "present"), "jobs/harbor.md": wanted, "jobs/open.md": POSTING},
    )
    years = "select reason from requirements where years = 30"
    work_of("--top", "0", on=date(2040, 3, 1))
    before = vouched.sql(years)

    assert work_of("--top", "0", on=date(2040, 3, 11)) == {"screen": 1}
    assert vouched.sql("select brief from applications where status = 'closed'") == [("jobs/harbor.md",)]
    assert vouched.sql(years) == before
    assert "read" not in work_of("--top", "0", on=date(2041, 3, 11))
    assert vouched.sql(years) != before


def test_pairs_known_only_by_their_summaries_are_recorded_and_written_for_whole(vouched, work_of, monkeypatch):
    monkeypatch.setattr("vouched.flows.screening.PAIRS_PER_GROUP", 1)
    write_files(vouched.folder, {"cvs/bo.md": CV.replace("Python", "Rust"), "jobs/twin.md": POSTING})
    tables = [
        "select * exclude (run_id) from applications order by all",
        *(f"from {table} order by all" for table in ("requirements", "findings")),
    ]
    work_of("--top", "0")
    first = list(map(vouched.sql, tables))

    shutil.rmtree(vouched.results / "record")
    torn = next(vouched.results.glob("cache/readings/*"))
    torn.write_bytes(torn.read_bytes()[:100])
    assert work_of("--top", "0")["read"] == 1
    assert list(map(vouched.sql, tables)) == first
    assert json.loads(torn.read_bytes())["document"]["fingerprint"]

    (vouched.folder / "cvs/bo.md").unlink()
    work_of()
    assert "Missing: Terraform" in vouched.sql("select list(summary) from findings")[0][0]
    assert vouched.sql("select brief from applications where status = 'tailored'") == [("jobs/harbor.md",)]
    assert vouched.sql("select len(requirements) > 2 from record.latest_results where not in_folder") == [(True,)] * 2
    assert not any("cvs/bo.md" in file.read_text(encoding="utf-8") for file in vouched.results.glob("cache/*/*.json"))
