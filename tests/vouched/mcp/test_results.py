"""Workspaces under a plain `vouched run`."""

from pathlib import Path

from tests.assistant import MODEL, serving
from tests.samples import CV, POSTING
from vouched.tasks.workspace.outcomes import outcome_of
from vouched.tasks.workspace.sessions import find_session

TERRAFORM = "I wrote the Terraform modules for the quokka platform."


def statuses(assistant, session):
    return {one["text"]: one["status"] for one in assistant.session_result(session_id=session)["requirements"]}


def test_the_next_run_picks_workspaces_up_and_keeps_them_apart(assistant, vouched):
    graces = assistant.filled("grace", CV.replace("Ada Quill", "Grace Wombat"))
    with_evidence, bare, _empty = assistant.start(), assistant.start(), assistant.start()
    for session in (with_evidence, bare):
        assistant.add(session, "public", "job_description", f"{POSTING}- Free lunch in {session}\n")
    assistant.add(with_evidence, "applicant", "report", TERRAFORM)
    assistant.add(bare, "applicant", "report", TERRAFORM, source="llm")
    vouched.run()

    plain = assistant.session_list(user="nobody")[0]["id"]
    sessions = (graces, with_evidence, bare, plain)
    assert [statuses(assistant, one)["Terraform"] for one in sessions] == ["missing", "met", "missing", "missing"]
    names = [assistant.session_result(session_id=one)["applicant_name"] for one in sessions]
    assert names == ["Grace Wombat", *["Ada Quill"] * 3]
    assert [one["is_outline"] for one in assistant.draft_best(session_id=plain)["documents"]] == [False, True]

    before = assistant.session_result(session_id=graces)
    assistant.session_rename(session_id=graces, name="Renamed")
    assert assistant.session_result(session_id=graces) == before

    for session, user in ((graces, "grace"), (with_evidence, "ada"), (bare, "ada")):
        assistant.session_delete(session_id=session, user=user)
    (vouched.folder / "jobs/harbor.md").unlink()
    vouched.run()
    assert vouched.sql("from applications") == []


def test_a_draft_that_is_moved_to_the_applicant_reaches_the_writer_alone(assistant, vouched, model):
    session = assistant.filled()
    flags = ("--model", "openai-chat:unpriced", "--only", session)
    vouched.run(*flags)
    cv, letter = assistant.draft_document_list(session_id=session)
    assert [one["id"] for one in assistant.draft_best(session_id=session)["documents"]] == [cv["id"], letter["id"]]
    assert "part of its record" in assistant.refusal("document_delete", document_id=cv["id"])
    cost = assistant.cost_summary(session_id=session)
    assert (cost["cost_usd"], cost["by_provider"][0]["cost_usd"], cost["shared"]["calls"]) == (None, None, 2)

    text = assistant.document_get(document_id=cv["id"])["content"]
    moved = assistant.document_update(document_id=cv["id"], visibility="applicant", content_source="user")
    assert (moved["id"], moved["used_as"]) == (cv["id"], "notes")
    assert assistant.draft_document_list(session_id=session) == [letter]
    assert assistant.draft_best(session_id=session)["stale"]

    model.requests.clear()
    vouched.run(*flags)
    (prompt,) = (request.prompt for request in model.requests if request.role == "writer")
    assert "Trained twenty staff" in prompt.partition("<notes>")[2]
    assert "Trained twenty staff" not in prompt.partition("<applicant>")[2].partition("</applicant>")[0]
    assert assistant.document_get(document_id=cv["id"])["content"] == text
    assert not assistant.session_result(session_id=session)["stale"]


def test_a_draft_is_checked_against_the_evidence_alone(assistant, folder, model):
    session = assistant.filled()
    draft = f"I built the invoicing service in Python. I trained 45 staff. {TERRAFORM}"
    document = assistant.add(session, "applicant", "report", draft, source="llm")["id"]

    def checked(server, **draft):
        return [claim["status"] for claim in server.draft_check(session_id=session, **draft)["claims"]]

    assert checked(assistant, content=draft) == ["unchecked", "unsupported", "unsupported"]
    assert "either" in assistant.refusal("draft_check", session_id=session)
    with serving(folder, model=MODEL) as with_model:
        assert checked(with_model, document_id=document) == ["supported", "unsupported", "unsupported"]
    assert (model.roles(), model.who_saw("zeppelins")) == (["fact_checker"], set())


def test_checks_and_runs_share_the_monthly_budget_and_an_outcome_is_the_workspaces_own(vouched, model):
    price = "1000,0"  # A dollar a call, and a request needs some to spare.
    with serving(vouched.folder, model=MODEL, price=price, monthly_budget=2.5) as assistant:
        session, unreadable = assistant.filled(), assistant.filled()
        drafts = [f"I {did} the invoicing service in Python." for did in ("built", "wrote", "made")]
        checks = [assistant.draft_check(session_id=session, content=draft) for draft in drafts]
        assert (checks[0]["supported"], checks[0]["cost"]["cost_usd"]) == (1, 1)
        assert (checks[-1]["claims"][0]["reason"], checks[-1]["cost"]["calls"]) == ("The budget is used up.", 0)
        spent = assistant.cost_summary(session_id=session)
        assert spent["cost_usd"] == len(model.requests) == 2

        Path(assistant.document_list(session_id=unreadable, doctype="cv")[0]["path"]).write_text("<!-- Gone. -->")
        vouched.run_with_model("--price", price, "--monthly-budget", 2.5, status=1)
        assert assistant.cost_summary(session_id=session) == spent
        assert vouched.sql("select run_id like 'check-%' from calls") == [(True,), (True,)]
        assert "It is deferred" in assistant.refusal("draft_best", session_id=session)

    remarks = (f"jobs/{session}: a remark.", "jobs/harbor.md: a remark.")
    waiting, failed = (
        outcome_of(find_session(vouched.folder, one), vouched.results, "run", remarks) for one in (session, unreadable)
    )
    assert (waiting.status, waiting.notices) == ("deferred", remarks[:1])
    assert (failed.status, "no visible text" in failed.message) == ("failed", True)
