"""A pack for every client, from the results of a released version and without a run."""

import pytest

from tests.conftest import Vouched
from tests.stored import latest_of, released
from tests.traces import files_with
from vouched.schemas.documents import Line
from vouched.schemas.posting_texts import PostingText
from vouched.tasks.publish.packs import distinct_names
from vouched.tasks.store.posting_texts import write_posting_text
from vouched.tasks.store.record import Record
from vouched.tasks.workspace.marking import mark

HARBOR = "cv--harbor--64bae2ce"


@pytest.fixture
def results(tmp_path):
    """Ada has applied to a posting that has gone since. She and Bo each have one more, with nothing written."""
    results = released("0.3.0/results", tmp_path)
    record = Record(results)
    earlier = latest_of(record)
    sent = earlier[HARBOR].having(applicant_id="ada", brief_id="harbor", in_folder=False)
    hers = sent.having(application_id="hers", brief="jobs/pier.md", brief_id="pier", in_folder=True, drafts=())
    bo = {"applicant": "bo.md", "applicant_id": "bo", "applicant_name": "Bo Marsh", "requirements": (), "findings": ()}
    his = hers.having(application_id="his", brief="jobs/mill.md", brief_id="mill", title="Miller", advice=None, **bo)
    record.add_applications([row.having(in_folder=False) for row in earlier.values()])
    record.add_applications([sent, hers, his])
    for posting in ("harbor", "pier", "mill"):
        write_posting_text(results, posting, PostingText.of((Line(text=f"{posting}marker"),)))
    mark(results, HARBOR, "applied", "The coach's remark")
    return results


def test_each_client_gets_a_pack_with_readable_names_and_nothing_of_another(results, tmp_path):
    vouched, packs = Vouched(tmp_path), tmp_path / "packs"

    assert vouched.command("report", "--out", results, "--each", "--to", packs).exit_code == 0

    ada, bo = sorted(packs.iterdir())
    assert (ada.name, bo.name) == ("Ada Quill", "Bo Marsh")
    [folder] = ada.glob("applications/*")
    assert folder.name.startswith("Harbor Freightways - ")
    assert {"report.html", "sent", "Ada Quill - CV - Harbor Freightways.pdf"} <= {it.name for it in folder.iterdir()}
    assert f'id="stages">{{"{folder.name}": "applied"}}' in (ada / "index.html").read_text(encoding="utf-8")
    words = ("Quill", "harbormarker", "piermarker", "Bo Marsh", "millmarker", "coach's remark")
    assert [[word for word in words if files_with(pack, word)] for pack in (ada, bo)] == [
        ["Quill", "harbormarker", "piermarker"],
        ["Bo Marsh", "millmarker"],
    ]
    for advice in ("<code>vouched open", "and run again", "<code>vouched report"):  # A client has nothing to run.
        assert not files_with(packs, advice)
    assert "not an empty folder" in vouched.command("report", "--out", results, "--each", "--to", packs).output


def test_names_are_safe_and_distinct_on_any_disk():
    wanted = ["Jane Doe", "jane doe", "../..", 'A/B: "C"', "Jane Doe (2)"]
    assert list(distinct_names({name: name for name in wanted}).values()) == [
        "Jane Doe",
        "jane doe (2)",
        "Unnamed",
        "A B C",
        "Jane Doe (2) (2)",
    ]
