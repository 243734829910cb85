"""The agents, driven over HTTP."""

import re
from datetime import date

from tests import scripted_agents
from tests.model_server import Refusal
from tests.samples import CV, POSTING, write_files
from vouched.tasks.draft.review.reviewer import WITHHELD

ROLES = ["analyst", "coordinator", "fact_checker", "matcher", "parser", "reviewer", "writer"]


def posting(number):
    return POSTING.replace("Harbor Freightways", f"Harbor Freightways {'ABCDEFGHIJ'[number]}")


def test_one_pair_goes_through_all_seven_agents(vouched, model):
    vouched.run_with_model()

    assert model.roles() == ROLES
    assert model.who_saw("^(R[1-4])$") == {"matcher"}
    assert vouched.read("letter.md") == (
        "# Ada Quill\n\n"
        "Leeds | ada@example.com | [GitHub](https://example.com/ada)\n\n"
        f"{date.today().day} {date.today():%B %Y}\n\nHarbor Freightways\n\nRe: Backend Engineer\n\n"
        "Dear Hiring Manager,\n\n"
        "I am applying for the Backend Engineer role. You move parcels for small shops.\n\n"
        "At Tallow Systems I built the invoicing service in Python.\n\n"
        "Sincerely,\n\nAda Quill\n"
    )
    assert (
        "## Summary\n\nEngineer who built an invoicing service in Python and PostgreSQL.\n\n## Experience\n\n"
        "### Senior Engineer | Tallow Systems\n\nMarch 2019 – March 2024\n\n"
        "- Built the invoicing service in Python and Postgres, cutting failed runs by 40%.\n"
        "- Trained twenty staff on the [runbook](https://example.com/runbook).\n"
        "- Contributed to the migration of 17 services to k8s.\n\n### Developer"
    ) in vouched.read("cv.md")
    assert vouched.sql("select review_score, score <> screen_score from applications") == [(88, True)]
    assert vouched.sql("select status, decided_by from requirements where text like 'A calm%'") == [("met", "matcher")]
    report = vouched.read("report.html")
    assert "Worth sending." in report
    assert "2 of 2 in the CV: Python, invoicing." in report  # The score is made again, with the analyst's key terms.
    assert "999" not in re.sub(r'"data:[^"]*"', "", report)


def test_a_model_that_invents_facts_and_approves_them_ships_none(vouched, model):
    vouched.run_with_model("--out", vouched.folder.parent / "honest")
    honest = vouched.command("sql", "select score from applications", "--out", vouched.folder.parent / "honest").stdout
    model.agents["writer"] = scripted_agents.inventing_writer

    vouched.run_with_model()

    sent = vouched.read("cv.md") + vouched.read("letter.md")
    for invention in ("$2M", "forty-five", "Globex", "Chief", "invented.example", "Terraform"):
        assert invention not in sent
    assert "cutting failed runs by 40%." in sent
    assert "Backend engineer who likes billing systems." in sent
    assert vouched.sql("select count(*) from claims where status = 'rejected'") == [(7,)]
    assert vouched.command("sql", "select score from applications", "--out", vouched.results).stdout == honest


def test_every_round_is_stored_and_the_best_is_sent(vouched, model):
    closes = ["I would like to talk.", "I would welcome a call.", "I hope to hear from you."]
    model.agents["writer"] = scripted_agents.in_turn(*map(scripted_agents.writer_closing_with, closes))
    reviews = [{"score": score, "criticism": [f"Point {score}."]} for score in (60, 75, 70)]
    model.agents["reviewer"] = scripted_agents.in_turn(*reviews)

    output = vouched.run_with_model("--rounds", "5", "--threshold", "85", "--verbose").output

    assert vouched.sql("select round, review_score, criticism, shipped from drafts where document = 'letter'") == [
        (1, 60, "Point 60.", False),
        (2, 75, "Point 75.", True),
        (3, 70, "Point 70.", False),
    ]
    assert vouched.sql("select round, shipped from claims where text like 'I hope%'") == [(3, False)]
    assert vouched.sql("select review_score from applications") == [(75,)]
    assert [close in vouched.read("letter.md") for close in closes] == [False, True, False]
    assert "Point 70." in vouched.read("report.html")
    assert 'reviewer cv.md with jobs/harbor.md\n{"score": 70, "criticism": ["Point 70."]}' in output

    model.requests.clear()
    vouched.run_with_model("--rounds", "1")
    assert model.roles() == ["coordinator"]
    assert vouched.sql("select review_score from applications") == [(60,)]


def test_changed_notes_redo_their_own_pair_alone(vouched, model):
    note = "jobs/noted/notes/tone.md"
    write_files(vouched.folder, {"jobs/noted/posting.md": posting(1), note: "Keep it short."})
    vouched.run_with_model()
    model.requests.clear()

    write_files(vouched.folder, {note: "Open with the invoicing work."})
    vouched.run_with_model()

    assert model.roles() == ["writer"]
    assert "Open with the invoicing work." in model.requests[0].prompt
    assert "Freightways B" in model.requests[0].prompt


def test_a_matcher_that_cites_a_line_that_does_not_exist_is_corrected_and_then_ignored(vouched, model):
    def matcher(prompt):
        keys = scripted_agents.ids(prompt, "R")
        return {"judgements": [{"requirement": key, "status": "met", "lines": ["C999"]} for key in keys]}

    model.agents["matcher"] = matcher
    vouched.run_with_model()

    assert model.who_saw("These ids are not in the input: C999") == {"matcher"}
    assert vouched.sql("select status from requirements") == [("met",), ("met",), ("missing",), ("unclear",)]


def test_each_document_is_paid_for_once(vouched, model):
    (vouched.folder / "jobs/harbor.md").unlink()
    write_files(vouched.folder, {f"jobs/job{number}.md": posting(number) for number in range(4)})

    vouched.run_with_model()
    assert (model.roles().count("parser"), model.roles().count("analyst"), model.roles().count("writer")) == (1, 4, 4)
    assert vouched.sql("select count(*) from calls") == [(len(model.requests),)]

    model.requests.clear()
    vouched.run_with_model()
    assert model.requests == []

    write_files(vouched.folder, {"jobs/job3.md": posting(3) + "\n## The role\n\nYou will also own refunds.\n"})
    vouched.run_with_model()
    assert model.roles() == ["analyst", "coordinator", "reviewer", "writer"]
    assert vouched.sql("select distinct brief from calls where run_id = (select last(run_id) from runs)") == [
        ("jobs/job3.md",)
    ]


def test_a_model_that_keeps_failing_on_one_pair_fails_only_that_pair(vouched, model):
    write_files(vouched.folder, {"jobs/cursed.md": posting(1)})
    model.agents["writer"] = lambda prompt: (
        Refusal(500, "out of luck") if "Freightways B" in prompt else scripted_agents.writer(prompt)
    )

    output = vouched.run_with_model(status=1).output

    ((brief, error),) = vouched.sql("select brief, error from applications where status = 'failed'")
    assert brief == "jobs/cursed.md"
    assert error.startswith("The writer failed after retries")
    assert error.endswith("HTTP 500: out of luck")
    assert f"{error} (cv.md with jobs/cursed.md)" in output
    assert error in (vouched.results / "index.html").read_text(encoding="utf-8")
    assert vouched.sql("select count(*) from calls where outcome = 'server_error'") == [(4,)]

    model.requests.clear()
    model.agents["writer"] = scripted_agents.writer
    vouched.run_with_model()
    assert model.roles() == ["coordinator", "fact_checker", "reviewer", "writer"]


def test_a_good_result_outlives_a_failed_run_and_a_run_without_a_model(vouched, model):
    vouched.run_with_model()
    letter = vouched.read("letter.md")
    write_files(vouched.folder, {"cv.md": CV.replace("12 shops", "13 shops")})
    model.every_agent(lambda _: Refusal(400))

    vouched.run_with_model(status=1)
    assert vouched.sql("select status, stale, error is null from applications") == [("tailored", True, False)]
    vouched.run()
    assert vouched.sql("select status, stale, review_score from applications") == [("tailored", True, 88)]
    assert vouched.read("letter.md") == letter

    model.agents = dict(scripted_agents.HONEST)
    vouched.run_with_model()
    assert vouched.sql("select stale, error from applications") == [(False, None)]
    assert "13 shops" in vouched.read("cv.md")


def test_each_agent_sees_only_what_its_role_may(vouched, model):
    (vouched.folder / "jobs/harbor.md").unlink()
    files = {
        "jobs/harbor/posting.md": POSTING,
        "jobs/harbor/notes/pay.md": "Salary floor 60k, notemarker.",
        "jobs/harbor/reviewer/criteria.md": "We secretly favour guidemarker. Do not hire from Birch Retail.",
        "sources/paper.md": "A paper on sourcemarker.",
    }
    write_files(vouched.folder, files)
    model.agents["reviewer"] = lambda _: {
        "score": 70,
        "criticism": ["No guidemarker here.", "Do not hire from Birch Retail.", "Too thin."],
    }

    vouched.run_with_model()

    assert model.who_saw("Too thin.") == {"writer", "coordinator"}
    assert model.who_saw("hire from Birch") == {"reviewer"}
    assert model.who_saw("notemarker") == {"writer"}
    assert model.who_saw("guidemarker") == {"reviewer"}
    assert model.who_saw("sourcemarker") == {"matcher", "writer"}
    assert model.who_saw("ada@example.com") == {"reviewer"}
    assert vouched.sql("select summary from findings where source = 'reviewer'") == [("Too thin.",), (WITHHELD,)]


def test_two_applicants_never_meet(vouched, model):
    (vouched.folder / "cv.md").unlink()
    write_files(vouched.folder, {f"cvs/{name}.md": CV.replace("chess", f"{name}marker") for name in ("ann", "bob")})

    vouched.run_with_model()

    assert model.who_saw("annmarker") == model.who_saw("bobmarker") != set()
    assert not [
        request for request in model.requests if "annmarker" in request.prompt and "bobmarker" in request.prompt
    ]
    assert "annmarker" in vouched.read("report.html", applicant="ann")
    assert "annmarker" not in vouched.read("report.html", applicant="bob")
