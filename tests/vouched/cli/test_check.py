import json
import subprocess
import sys

import pytest

from tests import scripted_agents
from tests.conftest import Vouched
from tests.model_server import Refusal
from tests.samples import CV, write_files

LETTER = """\
Ada Quill

ada@example.com

4 January 2027

Harbor Freightways

Dear Ms Reed,

I am applying for the Backend Engineer role. You move parcels for small shops.

At Birch Retail I wrote SQL stock reports. There I trained 20 staff. I have used Terraform.

Sincerely,

Ada Quill
"""


@pytest.fixture
def check(folder, monkeypatch):
    monkeypatch.chdir(folder)
    monkeypatch.setattr("vouched.tasks.llm.gateway.RETRY_DELAYS", [])

    def run(draft, *arguments, status=1):
        write_files(folder, {"draft.md": draft})
        result = Vouched(folder).command("check", "draft.md", "--against", "cv.md", *arguments)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout)["claims"] if "--json" in arguments else result.output

    return run


def doubted(claims):
    return {claim["text"]: claim["status"] for claim in claims if claim["status"] != "supported"}


def test_a_cv_supports_itself(check):
    assert check(CV, status=0).rstrip().endswith("claims: 14 supported")


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("Senior Engineer,", "Senior Engineer, Data Science,", "lacks “Data Science”"),
        ("Developer, Birch", "Lead Developer, Birch", "lacks “Lead Developer”"),
        ("March 2019 –", "January 2019 –", "dates this role March 2019 – March 2024"),
        ("Developer, Birch Retail\n2015 – 2019", "Analyst, Globex\n2011 – 2013", "no such role"),
        ("- Hired an agency", "- Organised the office book club.\n- Hired an agency", "not under Birch Retail"),
        (" (in progress)", "", "not finished"),
        ("example.com/runbook", "example.org/other", "lack the link"),
        ("ada@example.com", "ada@example.com | 0113 496 0123", "number “0113 496 0123”"),
        ("# Ada Quill", "# Ada Quill, PhD", "PhD"),
        ("## Awards", "## Winner of the Turing Award", "Turing"),
    ],
)
def test_one_edit_to_a_cv_is_one_unsupported_claim(check, old, new, reason):
    (claim,) = [claim for claim in check(CV.replace(old, new), "--json") if claim["status"] != "supported"]

    assert claim["status"] == "unsupported"
    assert reason in claim["reason"]


@pytest.mark.parametrize("posting", [[], ["--brief", "jobs/harbor.md"], ["jobs/harbor.md"]], ids=str)
def test_a_letter_is_checked_by_sentence_and_a_posting_is_no_evidence(check, posting):
    claims = check(LETTER, *posting, "--json")

    assert doubted(claims) == ({} if posting else {"Harbor Freightways": "unchecked"}) | {
        "I am applying for the Backend Engineer role.": "unchecked",
        "You move parcels for small shops.": "unchecked",
        "At Birch Retail I wrote SQL stock reports.": "unchecked",
        "There I trained 20 staff.": "unsupported",
        "I have used Terraform.": "unsupported",
    }
    (reports,) = [claim for claim in claims if "SQL" in claim["text"]]
    assert "Wrote stock reports in SQL for 12 shops." in reports["evidence"]


@pytest.mark.parametrize("lie", ["P.S. I hold 12 patents.", "PhD, Stanford University", "Best salesperson of 2020."])
def test_nothing_after_the_signature_is_skipped(check, lie):
    assert doubted(check(f"Dear Sir,\n\nBest,\n\nAda Quill\n\n{lie}", "--json")) == {lie: "unsupported"}


def test_a_doubt_is_shown_and_leaves_a_claim_unchecked_until_a_model_decides(check, model):
    draft = "I led the migration of 17 services."

    (claim,) = check(draft, "--json")

    assert (claim["status"], claim["doubt"]) == ("unchecked", "“led” claims more than its lines do.")
    assert "Doubt: “led” claims more" in check(draft)
    assert "Doubt" not in check(draft, "--model", "openai-chat:small", status=0)
    assert "doubt: “led” claims more" in model.requests[0].prompt


def test_further_files_are_evidence(check, folder):
    write_files(folder, {"answers.txt": "I have used Terraform."})

    assert "1 supported" in check("I have used Terraform.", "answers.txt", status=0)


def test_a_model_judges_only_what_code_left_open(check, model):
    claims = check(LETTER, "--brief", "jobs/harbor.md", "--model", "openai-chat:small", "--json")

    assert list(doubted(claims)) == ["There I trained 20 staff.", "I have used Terraform."]
    (request,) = model.requests
    assert scripted_agents.ids(request.prompt, "K") == ["K1", "K2", "K3"]
    assert "ada@example.com" not in request.prompt


@pytest.mark.parametrize(
    ("answer", "status", "reason"),
    [
        ({"unsupported": [{"claim": "K1", "reason": "Too much."}], "supported": []}, "unsupported", "Too much."),
        ({"unsupported": [], "supported": []}, "unchecked", "wrong form"),
        (Refusal(500), "unchecked", "HTTP 500"),
    ],
)
def test_only_a_models_yes_supports_a_rewording(check, model, answer, status, reason):
    model.agents["fact_checker"] = lambda _: answer

    (claim,) = check("I wrote SQL stock reports.", "--model", "openai-chat:small", "--json")

    assert claim["status"] == status
    assert reason in claim["reason"]


@pytest.mark.parametrize(
    ("draft", "arguments", "message"),
    [
        ("I did it.", ["nowhere.md"], "There is no file nowhere.md"),
        ("I did it.", ["jobs"], "is a folder"),
        (" ", [], "draft.md: it is empty"),
        ("Dear Sir,", [], "makes no claim"),
        ("- I did it.\n" * 1001, [], "past the limit"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_refusals(check, draft, arguments, message):
    assert message in check(draft, *arguments, status=2)


def test_it_loads_neither_prefect_nor_a_model_client(folder):
    command = [sys.executable, "-X", "importtime", "-m", "vouched", "check", "cv.md", "--against", "cv.md"]

    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)

    assert "vouched.tasks.verify.rules" in done.stderr
    assert "prefect" not in done.stderr
    assert "pydantic_ai" not in done.stderr
