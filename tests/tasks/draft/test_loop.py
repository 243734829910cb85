"""The loop, driven over HTTP without Prefect."""

import asyncio
import re

import pytest

from tests import scripted_agents as scripts
from tests.model_server import Refusal
from tests.samples import CV, POSTING, TODAY, brief_with_notes, write_files
from tests.scripted_agents import in_turn, mender_writing, writer_closing_with
from vouched.schemas.errors import ModelFailure
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.loop import RevisionLoop
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.understand.cv.applicant import read_applicant

LIE = writer_closing_with("I trained 45 staff.", "20 staff")
CLOSES = [writer_closing_with(f"I would like to {verb}.") for verb in ("join", "learn", "visit", "start")]


@pytest.fixture
def write(tmp_path, model, monkeypatch):
    monkeypatch.setattr("vouched.tasks.llm.gateway.RETRY_DELAYS", [])

    async def run(files, settings):
        folder = write_files(tmp_path, {"cv.md": CV, "job.md": POSTING, **files})
        sources, notes = (tuple(name for name in files if name.startswith(kind)) for kind in ("sources", "notes"))
        applicant = read_applicant(folder, ApplicantFiles(path="cv.md", cv="cv.md", sources=sources))
        brief = brief_with_notes(folder, BriefFiles(path="job.md", public=("job.md",), notes=notes))
        names = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
        application = Application(**names, setting="job", status="screened")
        caller = Gateway(settings)
        async with caller.connected():
            return await RevisionLoop(application, applicant, brief, caller, CallOwner("one"), TODAY).run()

    return lambda files=None, **flags: asyncio.run(run(files or {}, Settings(model="openai-chat:small", **flags)))


def reviews(*scores):
    return in_turn(*({"score": score, "criticism": [f"Point {score} " + "is long " * 20]} for score in scores))


def order(model):
    return [request.role for request in model.requests]


def prompts(model, role):
    return [request.prompt for request in model.requests if request.role == role]


def letter(application):
    return application.shipped[1]


def test_a_veto_goes_back_with_its_reason_before_the_fact_checker_is_asked(write, model):
    model.agents |= {"writer": LIE, "mender": mender_writing("I trained 20 staff.", "20 staff")}

    result = write()

    assert order(model) == ["writer", "mender", "fact_checker", "reviewer"]
    assert re.search(r"I trained 45 staff\. \[C\d+]\n  Why: .*“45”", prompts(model, "mender")[0])
    assert "You move parcels" not in prompts(model, "mender")[0]
    assert model.who_saw("45 staff") == {"mender"}
    assert "I trained 20 staff." in letter(result).text
    assert [claim.text for claim in letter(result).rejected] == ["I trained 45 staff."]


@pytest.mark.parametrize("attempts", [1, 3])
def test_attempts_are_bounded(write, model, attempts):
    lies = (mender_writing(f"I trained {count} staff.", "20 staff") for count in range(46, 50))
    model.agents |= {"writer": LIE, "mender": in_turn(*lies)}

    assert "I trained" not in letter(write(write_attempts=attempts)).text
    assert order(model).count("mender") == attempts - 1


@pytest.mark.parametrize(
    ("scores", "flags", "rounds", "shipped"),
    [
        ((75,), {}, 1, 1),
        ((60, 90), {}, 2, 2),
        ((60, 70, 72, 74), {}, 3, 3),
        ((60, 60), {}, 2, 1),
        ((70, 50), {}, 2, 1),
        ((60, 70), {"threshold": 60}, 1, 1),
    ],
)
def test_revising_stops_and_the_best_round_ships(write, model, scores, flags, rounds, shipped):
    model.agents |= {"writer": in_turn(*CLOSES), "reviewer": reviews(*scores)}

    result = write(**flags)

    assert (len(result.drafts), letter(result).round, result.review_score) == (2 * rounds, shipped, scores[shipped - 1])


@pytest.mark.parametrize(
    "keys", [["K1"], ["K1", "K1", "K2", "K3", "K4", "K5"], ["K1", "K2", "K3", "K4", "K5", "K6"]], ids=str
)
def test_an_answer_without_exactly_one_verdict_a_claim_counts_for_nothing(write, model, keys):
    model.agents["fact_checker"] = lambda _: {"unsupported": [], "supported": keys}

    result = write(rounds=1, retries="fact_checker=3")

    assert order(model) == ["writer", *["fact_checker"] * 4, "reviewer"]
    assert letter(result).is_outline
    assert {claim.status for draft in result.shipped for block in draft.blocks for claim in block.claims} == {
        "verbatim"
    }
    assert "one verdict for each claim" in result.findings[0].summary


def test_the_fact_checkers_no_is_final_and_reaches_the_writer(write, model):
    def doubting(prompt):
        answer = scripts.approving_fact_checker(prompt)
        answer["unsupported"] = [{"claim": answer["supported"].pop(0), "reason": "Overstated."}]
        return answer

    model.agents["fact_checker"] = doubting

    assert "Backend engineer who likes billing systems." in write().shipped[0].text
    assert order(model) == ["writer", "fact_checker", "mender", "reviewer"]
    assert "Fact-checker: Overstated." in prompts(model, "mender")[0]


def test_a_revision_is_a_patch_and_is_told_only_the_latest_criticism(write, model):
    model.agents |= {"writer": in_turn(*CLOSES), "reviewer": reviews(60, 70, 80)}

    result = write()

    assert ["Point 60" in prompt for prompt in prompts(model, "writer")] == [False, True, False]
    assert [len(scripts.ids(prompt, "K")) for prompt in prompts(model, "fact_checker")[1:]] == [1, 1]
    assert letter(result).text == result.drafts[1].text.replace("like to join", "like to visit")


def test_the_compressor_condenses_feedback_and_nothing_else(write, model):
    model.agents |= {"writer": in_turn(*CLOSES), "reviewer": reviews(60, 90)}

    write({"notes/a.md": "Sound notemarker.", "sources/a.md": "On sourcemarker."}, feedback_tokens=30)

    (asked,), last = prompts(model, "compressor"), prompts(model, "writer")[1]
    assert [word in asked for word in ("Point 60", "notemarker", "sourcemarker")] == [True, False, False]
    assert all(words in last for words in ("Be brief.", "Sound notemarker.", "On sourcemarker."))
    assert "Point 60" not in last


def test_the_writer_is_told_the_page_limit_and_the_town_and_no_contact_detail_or_benefit(write, model):
    write({"cv.md": CV.replace("Leeds", "Katy, TX")}, pages=1)

    (prompt,) = prompts(model, "writer")
    assert all(words in prompt for words in ("must fit 1 page", "Lives in: Katy, TX"))
    assert not any(words in prompt for words in ("Ada", "ada@", "Health insurance"))


def test_long_sources_are_narrowed_to_the_lines_that_matter(write, model):
    filler = "".join(f"Beetle number {number} lives under damp bark.\n\n" for number in range(300))

    write({"sources/paper.md": f"{filler}I ran Terraform for the beetle lab.\n\n{filler}"}, source_tokens=100)

    (prompt,) = prompts(model, "writer")
    assert "I ran Terraform for the beetle lab." in prompt
    assert "Regional chess champion" in prompt
    assert "damp bark" not in prompt


def test_a_low_rating_asks_again_and_the_last_answer_goes_on_to_the_checks(write, model):
    model.agents["writer"] = in_turn(CLOSES[0], CLOSES[1], LIE)
    model.agents["quality_gate"] = lambda _: {"score": 5, "improvements": ["Say more."]}

    result = write(quality_gate=True, write_attempts=1, retries="fact_checker=1")

    assert order(model) == [
        *["writer", "quality_gate"] * 2,
        "writer",
        "fact_checker",
        "quality_gate",
        "fact_checker",
        "reviewer",
    ]
    assert "Say more." in prompts(model, "writer")[1]
    assert [claim.text for claim in letter(result).rejected] == ["I trained 45 staff."]


@pytest.mark.parametrize("rating", [{"score": 6, "improvements": []}, Refusal(400), Refusal(500), "no JSON"], ids=str)
def test_a_gate_that_is_content_or_broken_changes_nothing(write, model, rating):
    model.agents["quality_gate"] = lambda _: rating

    result = write(quality_gate=True)

    assert "quality_gate" in order(model)
    assert order(model).count("writer") == 1
    assert result == write()


def test_the_gate_cannot_talk_the_fact_checker_round(write, model):
    model.agents["fact_checker"] = in_turn(scripts.refusing_fact_checker, scripts.approving_fact_checker)
    model.agents["quality_gate"] = lambda _: {"score": 2, "improvements": ["Be kinder."]}

    assert letter(write(quality_gate=True, rounds=1)).is_outline


def test_the_gate_does_not_use_up_the_request_limit(write, model):
    model.agents["quality_gate"] = lambda _: {"score": 0, "improvements": []}

    assert write(quality_gate=True, request_limit=3).review_score == 88


def test_the_request_limit_ends_the_revising_or_fails_the_application(write, model):
    model.agents |= {"writer": in_turn(*CLOSES), "reviewer": reviews(60, 70)}

    result = write(request_limit=4)

    assert (len(model.requests), result.review_score) == (4, 60)
    assert "Round 2 was not finished" in result.findings[-1].summary
    with pytest.raises(ModelFailure) as failure:
        write(request_limit=2)
    assert "--request-limit" in failure.value.message


def test_a_private_note_is_in_no_document(write, model):
    model.agents["writer"] = writer_closing_with("I would need a salary of 60k.")

    result = write({"notes/pay.md": "salary floor 60k"})

    assert model.who_saw("60k") == {"writer", "mender"}
    assert not any("60k" in draft.text for draft in result.drafts)
