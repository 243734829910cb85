import json
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.assistant import CRITERIA, serving
from tests.pdfs import Pdf
from tests.samples import CV, PAGE, PAGE_BODY, POSTING, brief_from, write_files
from vouched.schemas.documents import Page, Posting
from vouched.tasks.understand.folder.pairing import discover
from vouched.tasks.workspace import changes
from vouched.tasks.workspace.texts import MOST_CHARACTERS, as_file

LABELS = "visibility document_type content_source title"
PARAMETERS = {
    "session_create": "user name setting",
    "session_list": "user limit",
    "session_get": "session_id",
    "session_rename": "session_id name",
    "session_delete": "session_id user",
    "document_create": f"session_id {LABELS} content",
    "document_create_from_url": "session_id visibility document_type url plain_text",
    "document_get": "document_id",
    "document_delete": "document_id",
    "document_update": f"document_id {LABELS} summary",
    "document_list": "session_id doctype visibility",
    **{f"{whose}_document_list": "session_id" for whose in ("applicant", "reviewer", "draft", "feedback")},
    "cost_summary": "session_id",
    "mark": "application stage note",
    "sentence_edit": "application file sentence text",
    "status": "limit",
    "session_run": "session_id wait_seconds",
    "session_result": "session_id applicant matrix_from",
    "draft_best": "session_id applicant",
    "draft_check": "session_id content document_id applicant",
}


def test_the_tools_and_their_parameters_are_those_in_the_docs(assistant):
    tools = assistant.tools()
    docs = (Path(__file__).parents[3] / "docs/mcp.md").read_text(encoding="utf-8")

    assert {name: " ".join(tool.input_schema["properties"]) for name, tool in tools.items()} == PARAMETERS
    assert all(tool.description and tool.output_schema and f"`{name}`" in docs for name, tool in tools.items())
    destructive = {name for name, tool in tools.items() if tool.annotations.destructive_hint}
    assert destructive == {"session_rename", "session_delete", "document_update", "document_delete", "sentence_edit"}


def test_a_workspace_says_what_it_lacks(tmp_path):
    with serving(tmp_path) as assistant:
        session = assistant.start(setting="procurement")
        assert "no posting yet" in assistant.refusal("session_run", session_id=session)
        assistant.add(session, "public", "call_for_proposals", POSTING)
        assert "no CV yet" in assistant.refusal("session_result", session_id=session)
        assistant.add(session, "applicant", "skill_summary", CV)

        info = assistant.session_get(session_id=session)
        assert (info["path"], info["problem"]) == (f"tenders/{session}", None)
        assert assistant.cost_summary(session_id=session)["calls"] == 0


def test_a_document_that_will_not_be_used_as_meant_says_so(assistant):
    session = assistant.start()
    assistant.add(session, "applicant", "job_description", POSTING)
    assistant.add(session, "applicant", "cv", CV)
    assistant.add(session, "applicant", "cv", CV)

    posting, cv, _ = (" ".join(item["warnings"]) for item in assistant.document_list(session_id=session))

    assert "make it public" in posting
    assert "several CVs" in cv


def test_each_user_lists_and_deletes_their_own(assistant, folder):
    first, second, theirs = assistant.start(name="First"), assistant.start(name="Second"), assistant.start("grace")
    assistant.session_rename(session_id=first, name="Renamed")

    assert [one["name"] for one in assistant.session_list(user="ada")] == ["Renamed", "Second", "jobs/harbor.md"]
    assert [one["id"] for one in assistant.session_list(user="ADA", limit=1)] == [first]
    unknown = assistant.refusal("session_delete", session_id="job-000000000000", user="ada")
    assert assistant.refusal("session_delete", session_id=theirs, user="ada") == unknown

    kept = Path(assistant.session_delete(session_id=second, user="ada")["moved_to"])
    assert (kept.parent, json.loads((kept / "workspace.json").read_text())["name"]) == (folder / ".trash", "Second")
    assert assistant.refusal("session_get", session_id=second) == unknown


def test_a_document_from_its_creation_to_the_trash(assistant, folder):
    session, text = assistant.start(), "Grüße aus Köln.\r\n\r\n张伟 led it.  "
    made = assistant.add(session, "applicant", "report", text)
    assistant.add(session, "public", "job_description", POSTING)
    assert (made["summary"], made["length"], made["used_as"]) == (
        "Grüße aus Köln. | 张伟 led it.",
        len(text),
        "evidence",
    )
    assert assistant.document_get(document_id=made["id"]) == made | {"content": text, "is_truncated": False}

    labels = {"visibility": "reviewer", "title": "New", "summary": "Mine."}
    changed = assistant.document_update(document_id=made["id"], **labels)
    assert changed == made | labels | {"used_as": "reviewer"}
    assert assistant.document_list(session_id=session, visibility="reviewer") == [changed]
    assert assistant.document_list(session_id=session, doctype="report", visibility="public") == []

    kept = Path(assistant.document_delete(document_id=made["id"])["moved_to"])
    assert (kept.is_relative_to(folder / ".trash"), kept.read_bytes()) == (True, text.encode())
    assert "no document" in assistant.refusal("document_get", document_id=made["id"])


@pytest.mark.parametrize(("visibility", "source"), [("applicant", "llm"), ("draft", "user")])
def test_no_label_makes_evidence_of_a_models_text_or_a_draft(assistant, visibility, source):
    document = assistant.add(assistant.start(), visibility, "cv", CV, source)["id"]
    assistant.document_update(document_id=document, visibility="applicant", content_source="user")
    changed = assistant.document_update(document_id=document, document_type="report")

    assert (changed["used_as"], "never evidence" in changed["warnings"][0]) == ("notes", True)


def test_no_name_title_or_id_becomes_a_path(assistant, folder, tmp_path):
    names = ["../../outside", str(tmp_path / "outside"), "..\\..\\CON", "a\0b\nc", "[*]?", "results", "张" * 300]
    for name in names:
        session = assistant.start(name, name)
        assert assistant.add(session, "public", "other", "Text.", title=name)["title"] == name
        assert assistant.session_list(user=name)[0]["name"] == name
        assert "no session" in assistant.refusal("session_get", session_id=name)
        assert "no document" in assistant.refusal("document_get", document_id=f"{session}.{name}")

    assert list(tmp_path.iterdir()) == [folder]
    assert len(list(folder.glob("jobs/job-*/documents/*.txt"))) == len(names)


def test_no_write_follows_a_link_out_of_the_folder(assistant, folder, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    session = assistant.start()
    for link in ("grants", ".trash", f"jobs/{session}/documents"):
        (folder / link).symlink_to(outside)
    labels = {"visibility": "public", "document_type": "other", "content_source": "user", "title": "A"}

    assert "is a link" in assistant.refusal("session_create", user="ada", name="A", setting="grant")
    assert "is a link" in assistant.refusal("session_delete", session_id=session, user="ada")
    assert "is a link" in assistant.refusal("document_create", session_id=session, content="Text.", **labels)
    assert list(outside.iterdir()) == []


def test_what_is_too_much_or_unreadable_is_refused(assistant, monkeypatch):
    session = assistant.start()
    labels = {"session_id": session, "visibility": "public", "document_type": "other", "content_source": "user"}

    def refusal(content):
        return assistant.refusal("document_create", **labels, title="A", content=content)

    assert "the limit is 400,000" in refusal("a" * (MOST_CHARACTERS + 1))
    assert "empty" in refusal(" \n")
    for content in ("/home/ada/my cv.md", r"C:\Users\ada\cv", "Ada CV.pdf", "https://a.example/x", "JVBERi0x" * 50):
        assert "must be the document's text" in refusal(content)
    assert "no visible text" in refusal("<!-- Only a comment. -->")
    monkeypatch.setattr(changes, "MOST_DOCUMENTS", 0)
    assert "at most 0 documents" in refusal("Text.")
    assert assistant.document_list(session_id=session) == []


def test_servers_that_share_a_folder_lose_no_write(assistant, folder):
    session = assistant.start()
    with serving(folder) as second, ThreadPoolExecutor(6) as pool:
        made = list(pool.map(lambda one: one.add(session, "public", "other", "Text.")["id"], [assistant, second] * 8))

    assert sorted(made) == sorted(one["id"] for one in assistant.document_list(session_id=session))


def test_a_run_that_starts_between_any_two_writes_finds_nothing_private_in_public(assistant, folder, monkeypatch):
    session = assistant.filled()
    write_files(folder, {f"jobs/{session}/extra.md": CRITERIA})
    dropped = assistant.document_list(session_id=session)[-1]["id"]
    assistant.document_update(document_id=dropped, visibility="reviewer")
    seen = []

    def watched(step):
        def step_and_look(*arguments):
            result = step(*arguments)
            seen.append([(folder / path).read_text() for brief in discover(folder).briefs for path in brief.public])
            return result

        return step_and_look

    monkeypatch.setattr(changes, "write_whole", watched(changes.write_whole))
    monkeypatch.setattr(Path, "rename", watched(Path.rename))
    assistant.document_delete(document_id=assistant.add(session, "feedback", "criticism", CRITERIA)["id"])
    assistant.document_delete(document_id=dropped)

    assert len(seen) >= 8
    assert {text for public in seen for text in public} == {POSTING}


def test_a_broken_manifest_is_explained_and_left_alone(assistant, folder):
    session = assistant.filled()
    manifest = folder / "jobs" / session / "workspace.json"
    manifest.write_text(broken := manifest.read_text().replace('"reviewer"', '"panel"'))

    assert "documents.2.visibility" in assistant.session_get(session_id=session)["problem"]
    assert "documents.2.visibility" in assistant.refusal("session_rename", session_id=session, name="New")
    assert "documents.2.visibility" in assistant.refusal("document_list", session_id=session)
    assert manifest.read_text() == broken


def test_the_entry_of_a_file_that_has_gone_can_be_deleted(assistant):
    session = assistant.filled()
    criteria = assistant.document_list(session_id=session, visibility="reviewer")[0]
    Path(criteria["path"]).unlink()

    assert "not there" in assistant.session_get(session_id=session)["problem"]
    assert assistant.document_delete(document_id=criteria["id"])["moved_to"] is None
    assert assistant.session_get(session_id=session)["problem"] is None


def test_briefs_that_were_put_there_by_hand_are_read_and_not_changed(assistant, folder):
    files = {"initech/job.md": POSTING, "initech/cv.md": CV, "initech/reviewer/a.md": CRITERIA}
    write_files(folder, files | {"jobs/saved.csv": "id,title,description\n7,Baker,You will bake bread."})
    sessions = {one["path"]: one["id"] for one in assistant.session_list(user="anyone")}

    def contents(path):
        listed = assistant.document_list(session_id=sessions[path])
        return {one["used_as"]: assistant.document_get(document_id=one["id"])["content"] for one in listed}

    assert contents("initech") == {"brief": POSTING, "reviewer": CRITERIA, "cv": CV}
    assert contents("jobs/harbor.md") == {"brief": POSTING}
    assert contents("jobs/saved.csv#7") == {"brief": "# Baker\n\nYou will bake bread."}
    assert "only read" in assistant.refusal("session_delete", session_id=sessions["initech"], user="anyone")


def test_an_address_is_fetched_within_the_fetchers_limits(assistant, folder, site):
    posting = {"session_id": assistant.start(), "visibility": "public", "document_type": "job_description"}
    url = site.serve("/job", PAGE)
    assert "--allow-private" in assistant.refusal("document_create_from_url", **posting, url=url)
    assert site.connections == 0

    with serving(folder, allow_private=site.host) as allowed:

        def content(**arguments):
            made = allowed.document_create_from_url(**posting | arguments)
            assert (made["content_source"], made["url"]) == ("url", arguments["url"])
            return allowed.document_get(document_id=made["id"])["content"]

        assert "\n- Terraform\n" in content(url=url)
        assert content(url=url, plain_text=False) == PAGE
        paper = site.serve("/paper", Pdf().text(72, 72, "On parcels.").bytes(), "application/pdf")
        assert content(url=paper, document_type="publication") == "On parcels."
        short = site.serve("/about", "<p>We are six people.</p>")
        assert content(url=short, document_type="organisation_info") == "We are six people."
        assert "empty shell" in allowed.refusal("document_create_from_url", **posting, url=short)
        assert "HTTP 404" in allowed.refusal("document_create_from_url", **posting, url=f"{site.url}/gone")


def test_a_posting_that_is_only_in_a_pages_data_is_read(folder, site):
    data = {"@type": "JobPosting", "title": "Backend Engineer", "description": PAGE_BODY}
    url = site.serve("/job", f'<script type="application/ld+json">{json.dumps(data)}</script>')
    with serving(folder, allow_private=site.host) as assistant:
        labels = {"visibility": "public", "document_type": "job_description"}
        made = assistant.document_create_from_url(session_id=assistant.start(), url=url, **labels)

        assert made["title"] == "Backend Engineer"
        assert "Terraform" in assistant.document_get(document_id=made["id"])["content"]


def test_a_job_boards_reply_is_stored_as_a_posting_that_reads_the_same(tmp_path):
    posting = Posting(title="Backend Engineer", organisation="Harbor", deadline="2027-03-01", description=PAGE_BODY)
    page = Page(kind="posting", body=posting.model_dump_json().encode(), fetched_at=datetime.now(UTC))
    content, suffix = as_file(page)
    brief = brief_from(tmp_path, content, f"job{suffix}")

    assert (brief.title, brief.organisation, str(brief.deadline)) == ("Backend Engineer", "Harbor", "2027-03-01")
    assert "Terraform" in [requirement.text for requirement in brief.requirements]
