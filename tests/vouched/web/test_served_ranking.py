"""The served ranking is kept between requests, and must still follow the record. The people are fictional."""

from tests.conftest import Vouched
from tests.edited import Written
from vouched.schemas.settings import Settings
from vouched.tasks.store.record import Record, latest_applications
from vouched.web.pages import Pages
from vouched.web.site import Site


def test_a_person_who_is_forgotten_while_the_server_runs_leaves_the_ranking(tmp_path):
    written = Written(tmp_path / "folder").write(applicant_id="ada")
    (hers,) = latest_applications(written.results)
    bo = {"application_id": "b", "applicant": "bo.md", "applicant_id": "bo", "applicant_name": "Bo Marsh"}
    Record(written.results).add_applications([hers.having(drafts=(), **bo)])
    (written.files / ".report.json").write_text("{}")
    pages = Pages(Site(written.folder, Settings(), 0), None)
    assert b"Ada Quill" in pages.ranking(None).body

    said = Vouched(tmp_path).command("forget", "Ada Quill", "--out", written.results, "--yes").output

    assert b"Ada Quill" not in pages.ranking(None).body
    assert ".report.json" not in said
