import json
import shutil
import zipfile

from typer.testing import CliRunner

from tests import scripted_agents, scripted_bids
from tests.samples import EXAMPLE, write_files
from vouched.cli import app

RFP = """\
# Request for Proposals: Library Catalogue

Issued by the Town of Aire

## 1. Instructions

Proposals are due by March 14, 2031.

Proposals shall not exceed 12 pages.

Bidders must hold ISO 27001 certification to be eligible.

## 2. Scope

The Contractor shall migrate all catalogue records to PostgreSQL.

{=SUM(A1)} The Contractor must keep <script>alert(1)</script> logs.

## 3. Terms

The Town may terminate this agreement for convenience on 30 days' notice.
"""
AMENDMENT = "# Amendment 1\n\nThe due date for proposals is extended to March 28, 2031.\n"
PROFILE = """\
# Quill Systems Ltd

## Experience

- Migrated 40,000 catalogue records to PostgreSQL for Birch County Library.

## Certifications

- ISO 27001 certification, current
"""


def analyse(*words):
    return CliRunner().invoke(app, ["analyse", *map(str, words)])


def test_json_has_the_fixed_keys_and_writes_no_file(tmp_path, monkeypatch):
    monkeypatch.chdir(write_files(tmp_path, {"rfp.md": RFP, "amendment-1.md": AMENDMENT}))
    data = json.loads(analyse("rfp.md", "amendment-1.md", "--json").output)

    [migrate] = [item for item in data["requirements"] if "migrate" in item["text"]]
    assert (migrate["page"], migrate["section"], migrate["document"]) == (None, "2. Scope", "rfp.md")
    assert {item["date"]: item["is_superseded"] for item in data["dates"]} == {"2031-03-14": True, "2031-03-28": False}
    assert (data["deadline"], data["findings"]) == ("2031-03-28", [])
    assert [item["text"] for item in data["requirements"] if item["is_superseded"]] == [RFP.split("\n\n")[3]]
    assert (data["criteria"], data["outline"], data["checklist"][0]["text"]) == ([], [], AMENDMENT.splitlines()[2])
    assert len(list(tmp_path.iterdir())) == 2


def test_the_page_and_the_spreadsheet_keep_text_as_text_and_show_the_gates(tmp_path):
    write_files(tmp_path, {"tender/rfp.md": RFP, "tender/photo.heic": "x", "profile.md": PROFILE})
    result = analyse(tmp_path / "tender", "--against", tmp_path / "profile.md", "--out", tmp_path / "out")

    assert result.exit_code == 0
    assert "photo.heic is left out" in result.output
    page = (tmp_path / "out" / "analysis.html").read_text()
    assert "<script" not in page
    assert "ISO 27001 certification, current" in page
    with zipfile.ZipFile(tmp_path / "out" / "matrix.xlsx") as book:
        assert b"{=SUM(A1)} The Contractor" in book.read("xl/sharedStrings.xml")
        assert b"<f" not in book.read("xl/worksheets/sheet1.xml")


def test_a_file_that_is_absent_or_empty_is_named(tmp_path):
    write_files(tmp_path, {"empty.pdf": ""})
    for name in ("absent.pdf", "empty.pdf"):
        result = analyse(tmp_path / name, "--json")
        assert (result.exit_code, name in result.output) == (2, True)


def test_a_model_adds_findings_with_their_evidence(tmp_path, model):
    write_files(tmp_path, {"rfp.md": RFP})
    data = json.loads(analyse(tmp_path / "rfp.md", "--json", "--model", "openai-chat:gpt-4o-mini").output)

    assert data["recommendation"] in ("bid", "no-bid", "clarify")
    assert data["findings"]
    assert all(item["id"] and item["evidence"][0] in RFP for item in data["findings"])


def test_a_run_analyses_a_tender_drafts_its_response_and_pays_once(vouched, folder, model, monkeypatch):
    shutil.rmtree(folder)
    shutil.copytree(EXAMPLE / "organisation", folder, ignore=shutil.ignore_patterns("grants", "results"))
    vouched.run()
    assert vouched.sql("select document, is_outline from drafts") == [("response", True)]
    assert vouched.sql("select count(*) > 5 from obligations where section <> ''") == [(True,)]
    assert vouched.sql("select date from key_dates where kind = 'deadline'") == vouched.sql(
        "select deadline from applications"
    )
    assert "Compliance matrix" in vouched.read("analysis.html", brief="home-energy-advice")
    assert list(vouched.results.glob("applications/*/response.pdf"))

    for role, mark in scripted_bids.ROLE_MARKS.items():
        monkeypatch.setitem(scripted_agents.ROLE_MARKS, role, mark)
    model.agents |= {
        "bid_writer": scripted_bids.tender_writer,
        "bid_reviewer": lambda _: {"score": 90, "criticism": []},
        "matcher": lambda prompt: {
            "judgements": [
                {"requirement": key, "status": "missing", "lines": []} for key in scripted_agents.ids(prompt, "R")
            ]
        },
    }
    vouched.run_with_model()
    assert {"technical", "risk", "cost", "timeline"} <= set(model.roles())
    assert vouched.sql("select count(*) > 0 from findings where finding_id like 'TECH-%'") == [(True,)]
    assert vouched.sql("select recommendation is not null from applications") == [(True,)]
    assert "[To supply: total price]" in vouched.read("response.md", brief="home-energy-advice")
    response = vouched.file("response.md", brief="home-energy-advice")
    response.write_text(response.read_text().replace("for the service.", "for the service. [To supply: a name]"))
    assert "No claim has changed" in vouched.command("render", response).output
    sent = vouched.sql("select count(*) from calls")
    vouched.run_with_model()
    assert vouched.sql("select count(*) from calls") == sent


def test_a_job_is_analysed_only_when_asked(vouched, model):
    vouched.run_with_model()
    assert "risk" not in model.roles()
    vouched.run_with_model("--specialists")
    assert "risk" in model.roles()
    assert 'href="analysis.html"' in vouched.read("report.html")
    assert "Dear Hiring Manager" in vouched.read("letter.md")


def test_the_surveyors_gates_and_buyer_decide_the_one_recommendation(tmp_path, model):
    rfp = RFP + "\nThe work is for Aire Libraries. Fire insurance is the price of entry.\n"
    write_files(tmp_path, {"rfp.md": rfp, "profile.md": PROFILE})
    model.agents["surveyor"] = lambda prompt: {
        "buyer": "Aire Libraries",
        "marks": [{"mark": "gate", "lines": [scripted_agents.line(prompt, "price of entry")]}],
    }
    model.agents["matcher"] = lambda prompt: {
        "judgements": [
            {"requirement": key, "status": "missing", "lines": []} for key in scripted_agents.ids(prompt, "R")
        ]
    }
    model.agents["bid_coordinator"] = lambda _: {
        **{"concerns": [], "next_steps": []},
        **{"recommendation": "bid", "assessment": "Go for it."},
    }
    words = ("--against", tmp_path / "profile.md", "--json", "--model", "openai-chat:gpt-4o-mini")
    data = json.loads(analyse(tmp_path / "rfp.md", *words).output)

    assert data["organisation"] == "Aire Libraries"
    assert "Fire insurance is the price of entry." in [gate["text"] for gate in data["gates"]]
    assert data["recommendation"] != "bid"
    assert "Go for it" not in data["advice"]["assessment"]


def test_a_part_that_the_surveyor_fails_on_keeps_what_code_found_and_is_named(tmp_path, model):
    write_files(tmp_path, {"rfp.md": RFP})
    model.agents["surveyor"] = lambda _: {"marks": "none"}
    result = analyse(tmp_path / "rfp.md", "--json", "--model", "openai-chat:gpt-4o-mini")
    data = json.loads(result.stdout)

    assert (result.exit_code, data["deadline"]) == (1, "2031-03-14")
    assert data["not_analysed"][0].startswith("Only code surveyed")
