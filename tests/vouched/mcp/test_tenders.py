"""A tender's package in a run, and its result over MCP."""

from pathlib import Path

from tests.assistant import serving
from tests.buyers_forms import BREACH, LIBRARY, PROFILE, RFP, cells, package, zipped
from tests.samples import write_files


def test_a_zipped_tender_is_run_for_a_profile_and_its_matrix_is_returned(vouched):
    for file in (vouched.folder / "cv.md", vouched.folder / "jobs/harbor.md"):
        file.unlink()
    (vouched.folder / "jobs").rmdir()
    write_files(vouched.folder, {"Company profile.md": PROFILE, "sources/answers-2036.md": LIBRARY})
    (vouched.folder / "tenders").mkdir()
    (vouched.folder / "tenders/marlow.zip").write_bytes(zipped(package()))
    vouched.run()

    with serving(vouched.folder) as assistant:
        (session,) = (one["id"] for one in assistant.session_list(user="ada"))
        assistant.mark(application="*marlow*", stage="saved")
        result = assistant.session_result(session_id=session)
        rest = assistant.session_result(session_id=session, matrix_from=2)["matrix"]
        forms = assistant.draft_best(session_id=session)["filled_forms"]

    assert (result["applicant"], result["stage"], result["unwanted"]) == ("Company profile.md", "saved", None)
    assert [(one["status"], one["evidence"]) for one in result["requirements"]] == [
        ("met", ["Cyber Essentials certificate"])
    ]
    assert [(one["name"], one["weight"]) for one in result["criteria"]] == [("Quality", 60), ("Price", 40)]
    assert [(one["date"], one["kind"]) for one in result["dates"]] == [
        ("2037-03-04", "deadline"),
        ("2037-06-01", "other"),
    ]
    assert "tenders/marlow.zip/questionnaire.xlsx" in {row["document"] for row in result["matrix"]}
    assert (rest, result["matrix_rows"]) == (result["matrix"][2:], len(result["matrix"]))
    cited = {key for concern in result["concerns"] for key in concern["findings"]}
    assert set() < cited <= {finding["id"] for finding in result["findings"]}
    assert cells(Path(forms[2]).read_bytes())[5]["D"] == BREACH
    assert 'href="./form-b-filled.docx"' in Path(result["report"]).read_text(encoding="utf-8")


def test_an_organisations_own_profile_is_its_cv_and_a_dropped_zip_is_a_document(tmp_path):
    with serving(tmp_path) as assistant:
        job, tender = assistant.start(), assistant.start(setting="procurement")
        assistant.add(tender, "public", "call_for_proposals", RFP)
        uses = [assistant.add(one, "applicant", "organisation_info", PROFILE)["used_as"] for one in (job, tender)]
        (tmp_path / "tenders" / tender / "forms.zip").write_bytes(zipped(package()))

        assert (uses, assistant.session_get(session_id=tender)["problem"]) == (["notes", "cv"], None)
        packed = assistant.document_list(session_id=tender)[-1]
        assert "Do you encrypt data at rest?" in assistant.document_get(document_id=packed["id"])["content"]


def test_a_zip_or_a_spreadsheet_is_added_by_its_address_to_a_tender_alone(tmp_path, site):
    pack = site.serve("/download", zipped(package()), "application/zip")
    sheet = site.serve("/q.xlsx", package()["questionnaire.xlsx"], "application/octet-stream")
    with serving(tmp_path, allow_private=site.host) as assistant:
        call = {"visibility": "public", "document_type": "call_for_proposals"}
        tender = assistant.start(setting="procurement")
        added = [assistant.document_create_from_url(session_id=tender, **call, url=url) for url in (pack, sheet)]

        assert [Path(one["path"]).suffix for one in added] == [".zip", ".xlsx"]
        assert added[0]["title"] == "Request for Proposals: Help Desk Services"
        refusal = assistant.refusal("document_create_from_url", session_id=assistant.start(), **call, url=pack)
        assert "only as a public document of a tender" in refusal
