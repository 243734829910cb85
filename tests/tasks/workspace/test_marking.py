"""Marks on the results of a released version, without a run."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import duckdb
import pytest
from icalendar import Calendar

from tests.assistant import serving
from tests.conftest import Vouched
from tests.stored import cut_short, latest_of, released, states_after_a_kill
from tests.traces import files_with
from vouched.schemas.errors import CannotRun, DamagedRecord
from vouched.schemas.marks import Mark
from vouched.tasks.store.database import update_database
from vouched.tasks.store.marks import mark_files, read_marks, write_mark
from vouched.tasks.store.outputs import note_run
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import locked
from vouched.tasks.store.sent import last_sent
from vouched.tasks.store.stages import current_stages
from vouched.tasks.workspace.choosing import choose
from vouched.tasks.workspace.marking import mark, show_marks
from vouched.tasks.workspace.status import status_of

pytestmark = pytest.mark.database

HARBOR = "cv--harbor--64bae2ce"
TODAY = date.today()


@pytest.fixture
def results(tmp_path):
    return released("0.3.0/results", tmp_path)


def add_pairs(results, **pairs):
    """Unwritten strong fits of the same applicant, by id. Each is titled with its id."""
    record = Record(results)
    record.add_run(record.last_run().having(run_id="now", started_at=datetime.now(UTC)))
    like = latest_of(record)[HARBOR].having(drafts=(), status="screened", verdict="strong", arrived_in="now")
    record.add_applications(
        [
            like.having(**{"application_id": key, "title": key, "brief": f"jobs/{key}.md"} | changes)
            for key, changes in pairs.items()
        ]
    )


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.startswith(".")}


def in_database(results, query):
    with duckdb.connect(results / "results.duckdb") as database:
        return database.execute(query).fetchall()


def test_what_was_sent_is_kept_with_its_edits_and_never_changes(results):
    folder = results / "applications" / HARBOR
    (folder / "letter.md").write_text("My own words.\n")
    as_sent = contents(folder)

    marked = mark(results, HARBOR, "interview")
    assert (marked.is_newly_kept, marked.not_rendered) == (True, ("letter.md",))
    assert last_sent(folder).drafts == latest_of(Record(results))[HARBOR].shipped
    assert not mark(results, HARBOR, "applied").is_newly_kept

    mark(results, HARBOR, "none")
    (folder / "letter.md").write_text("Second thoughts.\n")
    assert not mark(results, HARBOR, "offer").is_newly_kept
    assert mark(results, HARBOR, "applied").sent_folder == str(folder / "sent-2")
    assert contents(folder / "sent") == as_sent
    assert contents(folder / "sent-2") == as_sent | {"letter.md": b"Second thoughts.\n"}


def test_the_drafts_that_are_kept_are_those_of_the_files_and_not_a_later_runs(results):
    record, folder = Record(results), results / "applications" / HARBOR
    published = latest_of(record)[HARBOR]
    note_run(folder, published.run_id)
    record.add_applications([published.having(run_id="later", drafts=published.shipped[:1])])
    mark(results, HARBOR, "applied")
    assert (last_sent(folder).run_id, last_sent(folder).drafts) == (published.run_id, published.shipped)


def test_a_copy_keeps_the_originals_files_and_a_pair_without_documents_keeps_none(results):
    add_pairs(results, copy={"same_job_as": HARBOR}, bare={})
    assert mark(results, "copy", "applied").sent_folder == str(results / "applications" / HARBOR / "sent")
    assert mark(results, "bare", "applied").sent_folder is None
    assert current_stages(results) == dict.fromkeys([HARBOR, "copy", "bare"], "applied")
    with pytest.raises(CannotRun):
        mark(results, "../it's", "applied")


def test_a_kill_leaves_no_mark_without_its_files(results, monkeypatch):
    as_sent = contents(results / "applications" / HARBOR)
    states = states_after_a_kill(monkeypatch, results, lambda: mark(results, HARBOR, "applied"))
    for state in (states[0], states[len(states) // 2], states[-1]):
        assert read_marks(state) == []
        assert mark(state, HARBOR, "applied").sent_folder.endswith("/sent")
        assert contents(state / "applications" / HARBOR / "sent") == as_sent


def test_several_markers_during_a_run_lose_nothing_and_a_wrong_clock_changes_no_order(results):
    write_mark(results, Mark(application_id=HARBOR, stage="offer", marked_at=datetime(2099, 1, 1, tzinfo=UTC)))
    with locked(results), ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda note: mark(results, HARBOR, "saved", note), "abcd"))
    assert sorted(item.note for item in read_marks(results)[1:]) == list("abcd")
    assert current_stages(results) == {HARBOR: "saved"}


def test_the_database_follows_the_marks_and_repair_brings_one_back_from_it(results):
    in_database(results, "CREATE TABLE marks AS SELECT 'mine' AS whose")
    update_database(results)
    mark(results, HARBOR, "applied", "It's “sent”\0")
    show_marks(results)
    assert in_database(results, "FROM my_marks") == [("mine",)]
    query = "SELECT applications.stage, note FROM applications JOIN marks USING (application_id)"
    assert in_database(results, query) == [("applied", "It's “sent”\0")]

    before = read_marks(results)
    mark(results, HARBOR, "offer")
    for file in mark_files(results):
        cut_short(file)
    with pytest.raises(DamagedRecord):
        current_stages(results)
    assert Vouched(results.parent).command("repair", "--out", results).output.count("Lost the mark") == 1
    assert read_marks(results) == before


def test_choosing_by_a_glob_or_by_words_and_refusing_a_likely_slip(results):
    bo = {"applicant": "bo.md", "applicant_id": "bo", "applicant_name": "Bo Marsh", "brief": "jobs/harbor.md"}
    many = {f"many{number}": {} for number in range(6)}
    add_pairs(
        results, Cook={"organisation": "Café Été"}, again={"title": "Cook", "same_job_as": "Cook"}, bos=bo, **many
    )

    def chosen(wanted, **options):
        return [item.application_id for item in choose(results, wanted, **options)]

    assert chosen("cafe cook") == chosen("cook") == chosen("*/COOK.*") == ["Cook"]
    assert chosen("many[01].md") == ["many0", "many1"]
    assert len(chosen("many*", several=True)) == 6
    refusals = {
        "harbor.md": "of 2 people",
        "many*": "6 applications",
        "backend": "3 applications",
        "?": "no application",
    }
    for wanted, why in refusals.items():
        with pytest.raises(CannotRun) as refusal:
            chosen(wanted)
        assert why in refusal.value.message


def test_status_and_the_calendar(results):
    soon = {"deadline": TODAY + timedelta(days=3)}
    add_pairs(
        results,
        due=soon | {"organisation": "A, B; C\r\nEND:VEVENT"},
        later={"deadline": TODAY + timedelta(days=8)},
        unwanted=soon | {"unwanted": "Too far"},
        weak=soon | {"verdict": "weak"},
        saved=soon | {"verdict": "weak"},
        dismissed=soon,
        applied=soon,
        gone={"in_folder": False},
    )
    for key in ("saved", "dismissed", "applied"):
        mark(results, key, key)
    long_ago = datetime.now(UTC) - timedelta(days=15)
    write_mark(results, Mark(application_id="gone", stage="applied", marked_at=long_ago))
    show_marks(results)

    own = status_of(results, TODAY).applicants[0]
    lists = {name: {item.title for item in getattr(own, name)} for name in ("due", "saved", "no_word", "in_progress")}
    assert lists == {"due": {"due", "saved"}, "saved": {"saved"}, "no_word": {"gone"}, "in_progress": {"applied"}}
    assert {item.title for item in own.new} - {"Backend Engineer"} == {"due", "later"}
    assert own.stages == {"saved": 1, "applied": 2, "dismissed": 1}
    vouched = Vouched(results.parent)
    assert "gone · Harbor Freightways (applied, 15 days ago)" in vouched.command("status", "--out", results).output
    assert json.loads(vouched.command("status", "--out", results, "--json").output)["applicants"][0]["stages"]
    assert vouched.sql("select status, stage from applications where title = 'gone'") == [("closed", "applied")]

    def events():
        found = Calendar.from_ical((results / "deadlines.ics").read_bytes()).walk("VEVENT")
        return {str(event["summary"]).split()[1]: (event["uid"], event["dtstart"].dt) for event in found}

    before = events()
    assert (set(before), before["due"][1]) == ({"due", "later", "saved"}, soon["deadline"])
    mark(results, "due", "applied")
    show_marks(results)
    assert events() == {key: before[key] for key in ("later", "saved")}


def test_marks_are_handed_over_to_their_own_person_and_go_with_them(results, tmp_path):
    bo = {"applicant": "bo.md", "applicant_id": "bo", "applicant_name": "Bo Marsh", "organisation": "bomarker"}
    add_pairs(results, bos=bo | {"deadline": TODAY, "inputs": "bo-harbor"}, adas={"deadline": TODAY})
    vouched, pack = Vouched(tmp_path), tmp_path / "pack"
    mark(results, "bos", "saved", "bomarker's note")
    mark(results, HARBOR, "applied", "The coach's remark")

    vouched.command("report", "--out", results, "--for", "Ada*", "--to", pack, "--all")
    assert contents(pack / "applications" / HARBOR / "sent") == contents(results / "applications" / HARBOR / "sent")
    assert f'id="stages">{{"{HARBOR}": "applied"}}' in (pack / "index.html").read_text()
    assert "adas" in (pack / "deadlines.ics").read_text()
    assert files_with(pack, "bomarker") | files_with(pack, "coach's remark") | files_with(pack, ".sent.json") == set()

    show_marks(results)
    assert {"deadlines.ics", "results.duckdb"} < files_with(results, "bomarker")
    vouched.command("forget", "Bo Marsh", "--out", results, "--yes")
    assert files_with(results, "bomarker") == set()
    assert current_stages(results) == {HARBOR: "applied"}


def test_an_assistant_can_mark_and_ask_for_the_status_and_a_role_cannot(results, tmp_path):
    with serving(tmp_path) as assistant:
        assert "matches 3 applications" in assistant.refusal("mark", application="backend", stage="applied")
        assert assistant.mark(application="harbor.md", stage="applied", note="By post")["is_newly_kept"]
        (sent,) = assistant.status()["applicants"][0]["in_progress"]
        assert (sent["application_id"], sent["note"]) == (HARBOR, "By post")
    with serving(tmp_path, "reviewer") as reviewer:
        assert {"mark", "status"}.isdisjoint(reviewer.tools())
