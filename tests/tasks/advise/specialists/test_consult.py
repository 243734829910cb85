import asyncio
import re
import threading

import pytest

from tests.model_server import Refusal
from tests.samples import brief_from, id_of
from tests.scripted_agents import line
from tests.scripted_specialists import SPECIALISTS, finding
from vouched.schemas.analyses import Analysis, Conflict, Survey
from vouched.schemas.documents import Line
from vouched.schemas.errors import CannotRun, ModelFailure
from vouched.schemas.matches import Match
from vouched.schemas.settings import Settings
from vouched.tasks.advise.specialists.consult import analyse
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway

DOMAINS = ["technical", "risk", "cost", "timeline"]
TENDER = """# Permit system for Alder Quay

## 1. Scope

- The supplier must migrate all records.
- Bidders must give three references.

## 2. Terms

- Damages are $500 for each day of delay.
- Bids must list five references.
- The bond is $20,000.

## Amendment 1

- The bond is now $5,000.
"""
LONG_TENDER = TENDER + "".join(
    f"\n## {name}\n\n" + "".join(f"- The supplier must inspect {name} unit {n} and log its state.\n" for n in range(20))
    for name in ("Pumps", "Valves", "Meters")
)


@pytest.fixture
def brief(tmp_path):
    return brief_from(tmp_path, TENDER)


def analysed(brief, found=None, gates=(), applicants=("a",), calls=None, **settings):
    async def run():
        chosen = Settings(model="openai-chat:gpt-6.1-terra", **settings)
        caller = Gateway(chosen)
        caller.log.calls = [] if calls is None else calls
        async with caller.connected():
            return [
                await analyse(brief, Analysis(survey=found or Survey()), caller, CallOwner(name), gates)
                for name in applicants
            ]

    return asyncio.run(run())[0]


def quote(brief, words):
    return brief.numbered[id_of(brief.numbered, words)].quote()


def with_conflicts(brief):
    references = (quote(brief, "three references"), quote(brief, "five references"))
    bonds = (quote(brief, "$20,000"), quote(brief, "$5,000"))
    return Survey(
        conflicts=(
            Conflict(subject="references", statements=references),
            Conflict(subject="bond", statements=bonds, prevails=bonds[1]),
        )
    )


def of(analysis, domain):
    return [found for found in analysis.findings if found.source == domain]


def deciding(*concerns, recommendation="bid", assessment="Worth a bid."):
    raised = [{"text": text, "findings": ids} for text, *ids in concerns]
    return lambda _: {"concerns": raised, "recommendation": recommendation, "assessment": assessment, "next_steps": []}


def test_a_short_tender_takes_five_calls_of_which_four_overlap_and_are_shared(model, brief):
    barrier, calls = threading.Barrier(4, timeout=20), []

    def once_all_have_arrived(script):
        return lambda prompt: (barrier.wait(), script(prompt))[1]

    model.agents |= {domain: once_all_have_arrived(SPECIALISTS[domain]) for domain in DOMAINS}
    analysis = analysed(brief, applicants=("a", "b"), calls=calls)
    assert model.roles() == sorted([*DOMAINS, "bid_coordinator"])
    assert {call.role: call.application_id for call in calls} == dict.fromkeys(DOMAINS) | {"coordinator": "a"}
    assert [found.finding_id for found in analysis.findings] == ["TECH-001", "RISK-001", "COST-001", "TIME-001"]
    assert analysis.findings[1].details == "Likelihood: medium\nImpact: Losses.\nMitigation: Ask for a cap."
    assert (analysis.recommendation, analysis.not_analysed) == ("clarify", ())
    assert len({request.prompt.partition("</document>")[0] for request in model.requests[:4]}) == 1


def test_a_long_tender_is_split_at_sections_and_its_duplicates_are_merged(model, tmp_path):
    brief = brief_from(tmp_path, LONG_TENDER)
    analysis = analysed(brief, with_conflicts(brief), chunk_tokens=500)
    prompts = [request.prompt for request in model.requests if request.role == "technical"]
    assert sorted(re.search(r"This is part (\d) of 3", prompt)[1] for prompt in prompts) == ["1", "2", "3"]
    for prompt in prompts:
        assert re.search(r"<outline>.*Pumps.*Valves.*Meters.*</outline>", prompt, re.DOTALL)
        assert prompt.count("and log its state") == 20
        assert "five references" in prompt
        assert "$20,000. [overridden by an amendment]" in prompt
    (merged,) = of(analysis, "technical")
    assert len(merged.evidence) == 3


def test_a_failed_part_is_named_and_no_part_is_called_cut_off(model, tmp_path):
    model.agents["cost"] = lambda prompt: Refusal(400) if "Valves unit" in prompt else SPECIALISTS["cost"](prompt)
    model.agents["risk"] = lambda prompt: {"findings": [finding("The document is cut off.", line(prompt, "unit 19"))]}
    analysis = analysed(brief_from(tmp_path, LONG_TENDER), chunk_tokens=500)
    (unread,) = analysis.not_analysed
    assert unread.startswith("The cost specialist did not analyse part 2 of 3 (“Valves”).")
    assert of(analysis, "cost")
    assert not of(analysis, "risk")


def test_a_failed_coordinator_leaves_the_findings(model, brief):
    model.agents["bid_coordinator"] = lambda _: Refusal(400)
    analysis = analysed(brief)
    assert (len(analysis.findings), analysis.advice, analysis.recommendation) == (4, None, None)
    assert "The coordinator failed" in analysis.not_analysed[0]


@pytest.mark.parametrize(("status", "roles", "error"), [(400, DOMAINS, ModelFailure), (401, ["cost"], CannotRun)])
def test_a_total_or_fatal_failure_is_raised(model, brief, status, roles, error):
    model.agents |= dict.fromkeys(roles, lambda _: Refusal(status))
    with pytest.raises(error):
        analysed(brief)


def test_invalid_ids_and_invented_figures_are_rejected(model, brief):
    damages = id_of(brief.numbered, "Damages")
    findings = [
        finding("Damages of $500 a day are uncapped.", damages, "B999", impact="About $90,000.", mitigation="Cap it."),
        finding("Nothing supports this.", "B999"),
        finding("The bond is $20,000.", damages),
    ]
    model.agents["risk"] = lambda _: {"findings": findings}
    model.agents["bid_coordinator"] = deciding(
        ("Delay costs $500 a day. Expect $70,000.", "RISK-001"),
        ("Unfounded.", "RISK-009"),
        ("Open scope is unpriced.", "TECH-001", "COST-001"),
        assessment="Worth a bid. The margin is 35%. The terms are worse than the industry standard.",
    )
    analysis = analysed(brief)
    (risk,) = of(analysis, "risk")
    assert (risk.evidence, risk.aspects) == ((quote(brief, "Damages"),), {"Mitigation": "Cap it."})
    assert [concern.text for concern in analysis.advice.concerns] == [
        "Open scope is unpriced.",
        "Delay costs $500 a day.",
    ]
    assert analysis.advice.assessment == "Worth a bid."


def test_conflicts_become_findings_and_amendments_override(model, brief):
    model.agents["cost"] = lambda prompt: {"findings": [finding("The bond is onerous.", line(prompt, "$20,000"))]}
    found = with_conflicts(brief)
    analysis = analysed(brief, found)
    assert [each.evidence for each in analysis.findings if each.category == "conflict"] == [
        found.conflicts[0].statements
    ]
    (bond,) = of(analysis, "cost")
    assert (bond.category, bond.severity, bond.evidence) == ("overridden", "low", found.conflicts[1].statements)
    assert not model.who_saw("onerous")


@pytest.mark.parametrize(("status", "expected"), [("missing", "no-bid"), ("unclear", "clarify"), ("met", "bid")])
def test_a_knockout_gate_bounds_the_recommendation(model, brief, status, expected):
    gate = Match(text="A quayside permit", priority="knockout", source=quote(brief, "three"), status=status, credit=0)
    model.agents["bid_coordinator"] = deciding()
    assert analysed(brief, gates=(gate,)).recommendation == expected
    assert model.who_saw("quayside") == {"bid_coordinator"}


def test_only_public_lines_reach_the_agents(model, tmp_path):
    brief = brief_from(tmp_path, LONG_TENDER)
    flagged = Line(text="Zebrawood", kind="heading", level=2, is_flagged=True)
    brief = brief.having(
        lines=(*brief.lines[:3], flagged, *brief.lines[3:]),
        reviewer_lines=(Line(text="Zebrafinch"),),
        notes=(Line(text="Zebrafish"),),
    )
    found = Survey(conflicts=(Conflict(subject="Zebrawood", statements=(flagged.quote(), quote(brief, "Damages"))),))
    analysed(brief, found, chunk_tokens=500)
    assert not model.who_saw("Zebra")
