"""Bids through the writing loop, with a fact-checker that approves everything unless a test says otherwise."""

import asyncio

import pytest

from tests import scripted_agents
from tests.samples import TODAY
from tests.scripted_agents import refusing_fact_checker, sentence
from tests.scripted_bids import PLAN, ROLE_MARKS, VISITS, example, grant_writer, line, section, survey_of, tender_writer
from vouched.schemas.analyses import Analysis
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.loop import RevisionLoop
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway

OUTLINE = ["Service delivery", "Relevant experience", "Staffing", "Mobilisation timetable", "Price"]


@pytest.fixture
def write(model, monkeypatch):
    for role, mark in ROLE_MARKS.items():
        monkeypatch.setitem(scripted_agents.ROLE_MARKS, role, mark)

    async def run(writer, setting, terms):
        model.agents |= {"bid_writer": writer, "bid_reviewer": lambda _: {"score": 90, "criticism": []}}
        applicant, brief = example("grant" if setting == "other" else setting)
        names = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
        analysis = Analysis(survey=survey_of(brief, *terms)) if terms else None
        application = Application(**names, setting=setting, status="screened", analysis=analysis)
        settings = Settings(model="openai-chat:small")
        caller = Gateway(settings)
        async with caller.connected():
            return await RevisionLoop(
                application, applicant, brief.having(setting=setting), caller, CallOwner("one"), TODAY
            ).run()

    return lambda writer, setting="procurement", terms=(): asyncio.run(run(writer, setting, terms))


def headings(draft):
    return [block.text for block in draft.blocks if block.kind == "heading"]


def test_a_response_follows_the_buyers_outline_and_leaves_placeholders(write, model):
    (response,) = write(tender_writer).shipped

    assert [request.role for request in model.requests] == ["bid_writer", "fact_checker", "bid_reviewer"]
    assert (response.document, response.review_score, response.rejected) == ("response", 90, ())
    assert headings(response) == OUTLINE
    assert response.placeholders == (
        "[To supply: text for “Service delivery”]",
        "[To supply: text for “Mobilisation timetable”]",
        "[To supply: total price]",
    )
    (plan,) = (claim for block in response.blocks for claim in block.claims if claim.kind == "commitment")
    assert (plan.text, plan.evidence[0].document.endswith("notes/ideas.md")) == (PLAN, True)


def test_notes_are_for_the_writer_and_guidance_for_the_reviewer(write, model):
    write(tender_writer)

    assert (model.who_saw("Quillfeather"), model.who_saw("text message")) == (set(), {"bid_writer"})
    assert model.who_saw("boilerplate") == {"bid_reviewer"}


@pytest.mark.parametrize(
    ("setting", "documents"), [("grant", ["executive_summary", "case_for_support"]), ("other", ["document"])]
)
def test_each_setting_gets_its_documents(write, setting, documents):
    drafts = write(grant_writer, setting).shipped

    assert [draft.document for draft in drafts] == documents
    assert all("We will train 20 village volunteers." in draft.text and not draft.is_outline for draft in drafts)


def test_inventions_do_not_ship(write):
    def inventing(prompt):
        answer, manager = tender_writer(prompt), line(prompt, "contract manager")
        price = sentence("commitment", "We will appoint a contract manager for £31,000.", manager)
        answer["sections"][2] = section(line(prompt, "- Price"), price)
        answer["sections"] += [
            section("Our ISO 9001 service", sentence("fact", "We made 9,000 visits.", line(prompt, "1,240"))),
            section(
                line(prompt, "must hold a Cyber"),
                sentence("commitment", "We will appoint the contract manager who won us an award.", manager),
            ),
        ]
        return answer

    (response,) = write(inventing).shipped

    assert not [word for word in ("31,000", "ISO", "9,000", "Cyber", "award") if word in response.text]
    assert len(response.rejected) == 5
    assert VISITS in response.text
    assert "Price\n[To supply: price]" in response.text


def test_with_nothing_supported_an_outline_ships_and_the_reviewer_sees_no_notes(write, model):
    model.agents["fact_checker"] = refusing_fact_checker

    result = write(tender_writer)

    assert result.shipped[0].is_outline
    assert any("is an outline" in finding.summary for finding in result.findings)
    assert model.who_saw("text message") == {"bid_writer"}


def test_limits_and_criteria_reach_the_agents_and_excess_is_a_warning(write, model):
    result = write(tender_writer, terms=[("limit", "20 words", "not exceed"), ("criterion", "40%", "40%")])

    assert model.who_saw("<limits>") == model.who_saw("<criteria>") == {"bid_writer", "bid_reviewer"}
    assert [finding.source for finding in result.findings if "limit of 20 words" in finding.summary] == ["warning"]
