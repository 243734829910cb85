import shutil

import duckdb
import pytest
from typer.testing import CliRunner

from tests.conftest import Vouched
from tests.samples import CV, POSTING, write_files
from tests.stored import held_by_a_client, latest_of, released, states_after_a_kill, whole_record
from tests.traces import files_with
from vouched.cli import app
from vouched.schemas.folder import PassedOver
from vouched.tasks.match.identify.people import applicant_id_of
from vouched.tasks.publish.forget import redaction
from vouched.tasks.store.answers import answers_folder
from vouched.tasks.store.compaction import compact
from vouched.tasks.store.database import open_record, update_database
from vouched.tasks.store.in_flight import announce
from vouched.tasks.store.record import Record

pytestmark = pytest.mark.database

TOTALS = "select count(*), sum(input_tokens), round(sum(cost_usd), 6) from calls"
MARKERS = ("Namemarker", "filemarker", "textmarker", "notemarker", "placemarker")


@pytest.fixture
def stored(tmp_path):
    """Ada Quill's job in cvs/ada-quill.md, and Thistledown's tender in organisation/cv.md."""
    results = released("0.2.0", tmp_path)
    compact(results)
    return Vouched(tmp_path)


def forget(vouched, who, status=0):
    result = vouched.command("forget", who, "--out", vouched.results, "--yes")
    assert result.exit_code == status, result.output
    return result.output


def in_database(vouched, query):
    with duckdb.connect(vouched.results / "results.duckdb") as database:
        return database.execute(query).fetchall()


def test_no_trace_is_left_and_others_and_the_totals_are_untouched(vouched, model):
    theirs = CV.replace("Ada Quill", "Zoe Namemarker").replace("Tallow Systems", "Tallow Systems, Textmarker")
    files = {
        "filemarker/cv.md": theirs,
        "filemarker/placemarker/job.md": POSTING + "\nApply by post.\n",
        "filemarker/placemarker/notes/why.md": "I like notemarker parcels.",
        "filemarker/sources/textmarker.png": "",
        "ZoeNamemarker photo.png": "",
        "other.png": "",
    }
    write_files(vouched.folder, files)
    vouched.run_with_model("--rounds", 1)
    vouched.file("cv.md", brief="placemarker").write_text("My textmarker edit")
    left_by_crashes = [".a1b2c3d4.tmp", "record/calls/.a1b2c3d4.tmp", "cache/no-owner", "cache/briefs/readings/one"]
    write_files(vouched.results, dict.fromkeys(left_by_crashes, "notemarker"))
    in_database(
        vouched, "create table mine as select 1 as id; create view ours as select id, title from mine, applications"
    )
    totals, others = vouched.sql(TOTALS), vouched.sql("from applications where applicant = 'cv.md'")
    kinds = {name.rpartition(".")[2] for name in files_with(vouched.results, "Namemarker")}
    assert kinds >= {"parquet", "duckdb", "docx", "pdf", "html", "md"}

    output = forget(vouched, "zoe*")

    assert "with 1 file that you edited" in output
    assert "filemarker/cv.md is still in" in output
    assert "Only they applied for filemarker/placemarker." in output
    assert {marker: files_with(vouched.results, marker) for marker in MARKERS} == {marker: set() for marker in MARKERS}
    assert vouched.sql(TOTALS) == in_database(vouched, TOTALS) == totals
    assert (vouched.sql("from applications"), vouched.sql("select path from passed_over")) == (others, [("other.png",)])
    assert in_database(vouched, "from ours") == [(1, "Backend Engineer")]
    assert "Ada Quill" in vouched.read("cv.md")
    assert "index.html" in files_with(vouched.results, "Ada Quill")
    assert (vouched.folder / "filemarker/cv.md").read_text(encoding="utf-8") == theirs

    shutil.rmtree(vouched.folder / "filemarker")
    model.requests.clear()
    vouched.run_with_model("--rounds", 1)
    assert model.requests == []


def test_messages_workspaces_and_the_cache_of_someone_who_has_left(stored):
    record = Record(stored.results)
    job, tender = sorted(latest_of(record).values(), key=lambda item: item.setting)
    workspace = job.having(application_id="w--w--1234abcd", applicant=f"{job.applicant}#jobs/w", brief="jobs/w")
    record.add_applications([job.having(in_folder=False), workspace, tender.having(error="It said: ADA QUILL, chess")])
    near = PassedOver(path="jobs/b.md", reason="cvs/ada-quill.md and b.md are equally near")
    kept = PassedOver(path="Adam Quills.png", reason="not read")
    record.add_run(
        record.last_run().having(error="w--w--1234abcd: chess", passed_over=(near, kept), folder="../AdaQuill")
    )
    in_flight = record.calls()[0].having(applicant=workspace.applicant, brief="jobs/w", outcome="interrupted")
    announce(stored.results, in_flight)
    paid, others = (
        answers_folder(stored.results, None) / "paid",
        answers_folder(stored.results, applicant_id_of(tender)) / "paid",
    )
    cached = {paid: "Harbor", others: "Thistledown", paid.with_name("named"): r"Dear\\nAda Qu\\u0069ll, chess"}
    write_files(
        stored.results, cached | {answers_folder(stored.results, applicant_id_of(workspace)) / "answer": "chess"}
    )

    assert "is still in" not in forget(stored, "Ada Quill")

    assert files_with(stored.results, "chess") == files_with(stored.results, "jobs/w") == set()
    assert stored.sql("select applicant, brief from calls where outcome = 'interrupted'") == [(None, None)]
    assert (record.last_run().passed_over, record.last_run().folder) == ((kept,), None)
    assert stored.sql("select applicant, error from applications") == [(tender.applicant, redaction.WITHHELD)]
    assert {file for file in stored.results.glob("cache/**/*") if file.is_file()} == {paid, others}


def test_what_is_not_theirs_stays_and_is_pointed_out(stored):
    record = Record(stored.results)
    (job,) = (item for item in latest_of(record).values() if item.setting == "job")
    record.add_applications(
        [job.having(application_id="again", applicant="ada-quill.md", drafts=(), inputs="a-namesake")]
    )
    update_database(stored.results)
    in_database(stored, """create schema my; create table my."to ""do\"\"" as select 'Ring ada quill' as task""")

    assert "must match one of: ada-quill.md (Ada Quill), cvs/ada-quill.md (Ada Quill)." in forget(stored, "ada*", 2)
    output = forget(stored, "ada-quill.md")

    assert 'Your own table my.to "do" in results.duckdb names them' in output
    assert "The results of cvs/ada-quill.md have this name in them too" in output
    assert stored.sql("select count(*) from application_history where application_id = 'again'") == [(0,)]


def test_one_person_with_two_cvs_is_handed_over_and_forgotten_as_one(stored):
    record = Record(stored.results)
    (job,) = (item for item in latest_of(record).values() if item.setting == "job")
    record.add_applications([job.having(application_id="again", applicant="jobs/job-1/cv", brief="jobs/job-1")])
    record.add_run(record.last_run().having(folder=".."))
    write_files(stored.folder, {".trash/old/cv.md": "Ada Quill"})
    flags, hers = ("--out", stored.results, "--all"), stored.folder / "hers"

    stored.command("report", "--for", "Ada Quill", "--to", hers, *flags)
    output = stored.command("forget", "Ada Quill", "--yes", *flags).output

    assert {folder.name for folder in hers.glob("applications/*")} == {job.application_id, "again"}
    assert files_with(stored.results, "Quill") == set()
    assert "have this name" not in output
    assert ".trash. Remove any of theirs." in output


def test_nothing_goes_without_a_match_a_yes_and_the_database(stored):
    update_database(stored.results)
    before = whole_record(stored.results)

    assert "matches 0 applicants" in forget(stored, "nobody", 2)
    declined = CliRunner().invoke(app, ["forget", "ada*", "--out", str(stored.folder)], input="n\n")
    assert (declined.exit_code, "your edits too?" in declined.output) == (1, True)
    with held_by_a_client(stored.results, read_only=True):
        refused = forget(stored, "ada*", 2)

    assert ("is not forgotten yet. results.duckdb is open" in refused, "Forgot" in refused) == (True, False)
    assert whole_record(stored.results) == before


def test_it_does_not_rewrite_files_under_a_reader(stored, monkeypatch):
    monkeypatch.setattr(redaction, "SECONDS_FOR_READERS", 0)
    monkeypatch.setattr("vouched.tasks.store.compaction.SECONDS_FOR_READERS", 0)
    with open_record(stored.results) as reader:
        assert "A query is still reading" in forget(stored, "ada*", 2)
        assert reader.sql("select count(*) from applications").fetchall() == [(2,)]


def test_it_can_be_run_again_after_a_kill(stored, monkeypatch):
    update_database(stored.results)
    in_database(stored, "create table mine as select 1")
    totals = stored.sql(TOTALS)

    states = states_after_a_kill(monkeypatch, stored.results, lambda: forget(stored, "Ada Quill"))

    begun = [state for state in states if any(state.glob(".forgetting/*.json"))]
    assert len(begun) > 4
    for state in begun[::-3]:
        killed = Vouched(state.parent)
        forget(killed, "Ada Quill")
        assert files_with(state, "quill@") == files_with(state, "ada-quill") == files_with(state, "Tallow") == set()
        assert (in_database(killed, TOTALS), in_database(killed, "from mine")) == (totals, [(1,)])
