import json

import pytest

from tests.conftest import Vouched
from tests.samples import CV, POSTING, write_files


def rows(*items):
    return "".join(f"{json.dumps(item)}\n" for item in items)


def claim(text, faithful):
    return {"cv": "ada.md", "claim": text, "faithful": faithful, "kind": "some"}


LABELS = {"Python and PostgreSQL": "met", "Kubernetes": "missing", "calm manner": "met", "Health insurance": "met"}
CASES = {
    "cvs/ada.md": CV,
    "cvs/ada.truth.json": json.dumps(
        {"contact": {"full_name": "Ada Quill"}, "experience": [{"title": "Senior Engineer"}, {"title": "Tester"}]}
    ),
    "postings/harbor.md": POSTING,
    "postings/ward.md": "# Nurse\n\n## Requirements\n\n- Wound care\n",
    "matches.jsonl": rows(
        {
            "cv": "ada.md",
            "posting": "harbor.md",
            "requirements": [{"quote": quote, "status": status} for quote, status in LABELS.items()],
        }
    ),
    "ranking.jsonl": rows({"cv": "ada.md", "grades": {"ward.md": 2}}),
    "skillspan.jsonl": rows(
        {"tokens": ["Python", "or", "knitting"], "tags_skill": ["O", "O", "B"], "tags_knowledge": ["B", "O", "O"]}
    ),
    "claims.jsonl": rows(
        claim("I trained 45 staff.", False), claim("I wrote stock reports.", False), claim("I trained staff.", True)
    ),
}


@pytest.fixture
def evaluate(tmp_path):
    def run(*flags, files=None, status=0):
        folder = write_files(tmp_path / "cases", CASES | (files or {}))
        result = Vouched(folder).command("eval", "--cases", folder, *flags)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in flags else result.output

    return run


def figures(evaluation):
    return {item["name"]: item["value"] for item in evaluation["measures"] if not item["is_detail"]}


def test_figures_are_those_worked_out_by_hand(evaluate):
    assert figures(evaluate("--json")) == {
        "names right": 1,
        "titles right": 0.5,
        "labelled found": 0.75,
        "found that are labelled": 0.75,
        "key terms that are labelled": 1,
        "labelled key terms found": 0.5,
        "met that are labelled met": 0.5,
        "labelled met that are found met": 0.3333,
        "same status as the label": 0.25,
        "mean nDCG@10": 0.6309,
        "unfaithful caught": 0.5,
        "unfaithful called supported": 0,
        "faithful rejected": 0,
        "faithful doubted": 0.0,
    }


def test_a_model_is_compared_with_a_saved_run(evaluate, model, tmp_path):
    evaluate("--save", tmp_path / "before.json", "--part", "matching", "--part", "claims")

    flags = ("--compare", tmp_path / "before.json", "--model", "openai-chat:gpt-6.1-terra")
    shown = " ".join(evaluate(*flags, "--part", "matching", "--part", "claims").split())

    assert model.roles() == ["analyst", "fact_checker", "matcher", "parser"]
    assert "labelled met that are found met 3 66.7% 33.3% +33.3" in shown
    assert "unfaithful called supported 2 50.0% 0.0% +50.0" in shown
    assert "4 calls, 4,000 tokens in, 400 out" in shown


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"claims.jsonl": '\n{"cv": "ada.md", "claim": "x"}'}, "claims.jsonl, line 2: faithful: Field required"),
        ({"ranking.jsonl": rows({"cv": "ada.md", "grades": {"gone.md": 1}})}, "postings/gone.md"),
        ({"baseline.json": "{}"}, "is not a run that"),
    ],
)
def test_faulty_cases_are_refused_with_their_place(evaluate, files, message):
    assert message in evaluate(files=files, status=2)


def test_no_figure_on_the_own_cases_is_worse_than_its_baseline(tmp_path):
    """After a change that improves a figure, run `vouched eval --save data/cases/baseline.json`."""
    measured = json.loads(Vouched(tmp_path).command("eval", "--json").stdout)
    now = {(item["part"], item["name"]): item["value"] for item in measured["measures"]}
    saved = [item for item in measured["saved"]["measures"] if not item["is_detail"]]

    def is_worse(item):
        change = now[item["part"], item["name"]] - item["value"]
        return (change if item["lower_is_better"] else -change) > 0.002  # Embeddings round by the processor.

    assert {item["part"] for item in saved} >= {"reading", "requirements", "matching", "ranking", "claims"}
    assert [item["name"] for item in saved if is_worse(item)] == []


def test_a_cv_can_be_ranked_against_its_graded_postings_alone(evaluate):
    files = {"ranking.jsonl": rows({"cv": "ada.md", "grades": {"ward.md": 2}, "only_graded": True})}

    assert figures(evaluate("--json", "--part", "ranking", files=files)) == {"mean nDCG@10 within a field": 1}
