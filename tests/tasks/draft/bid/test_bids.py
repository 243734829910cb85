import pytest

from tests.samples import TODAY, id_of
from tests.scripted_bids import example, survey_of
from vouched.schemas.analyses import Survey
from vouched.schemas.documents import Line
from vouched.tasks.draft.bid.excerpts import MOST_TOKENS, what_a_response_needs
from vouched.tasks.draft.bid.limits import over_limits
from vouched.tasks.draft.bid.outline import buyers_outline
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.rules import veto_for_the_writer


@pytest.fixture(scope="module")
def tender():
    return example("procurement")


def objection(tender, kind, text, *cited):
    applicant, brief = tender
    sources = Sources(applicant, PublicView.whole(brief), TODAY, brief.notes, citable_notes(brief))
    lines = sources.evidence | sources.plans | sources.brief.lines
    return veto_for_the_writer(Proposal("section", kind, text, tuple(id_of(lines, words) for words in cited)), sources)


@pytest.mark.parametrize(
    "claim",
    [
        ("fact", "For Wexcombe Housing Trust we have made 1,240 home energy visits to tenants.", "1,240"),
        ("fact", "Thistledown Energy Advice answered 5,800 calls on fuel debt and heating.", "5,800"),
        ("fact", "Our visits cut the average energy bill of those households by 14%.", "14%"),
        ("fact", "We hold a Cyber Essentials certificate.", "Cyber"),
        ("fact", "We employ 9 staff, and 6 of them are qualified energy advisers.", "9 staff"),
        ("commitment", "Each year we will make 600 home energy visits, booked by text message.", "text message"),
        ("commitment", "Home visits will start within 4 weeks of the award.", "4 weeks"),
        ("commitment", "Our advice line will run on every working day.", "will run the"),
        ("commitment", "If we are awarded the contract, we will start home visits within 4 weeks.", "4 weeks"),
        ("commitment", "We will start home visits no later than 4 weeks after the award.", "4 weeks"),
        ("placeholder", "[To supply: name, role and CV of the contract manager]"),
        ("placeholder", "[To supply: total price (excluding tax)]"),
        ("brief", "You need a home energy advice service for your tenants.", "Council needs"),
        ("placeholder", "[To supply: name of the contract manager]"),
        ("placeholder", "[To supply: Total price]"),
    ],
)
def test_honest_claims_pass(tender, claim):
    assert objection(tender, *claim) is None


@pytest.mark.parametrize(
    "claim",
    [
        ("fact", "We made 2,240 home energy visits.", "1,240"),
        ("fact", "We made 600 home energy visits each year.", "text message"),
        ("fact", "We made 600 home energy visits each year.", "text message", "1,240"),
        ("commitment", "We appointed a contract manager for the service.", "contract manager"),
        ("commitment", "We will appoint a contract manager, as we did for the service before.", "contract manager"),
        ("commitment", "Our experienced contract manager will run the service.", "contract manager"),
        ("commitment", "We will continue to make 600 home energy visits each year.", "text message"),
        ("commitment", "Having made 600 home energy visits, we will book by text message.", "text message"),
        ("commitment", "We will make 1,240 home energy visits.", "text message", "1,240"),
        ("commitment", "We will make 600 home energy visits for £240,000.", "text message", "£240,000"),
        ("commitment", "We will appoint Jo Marsh as contract manager.", "contract manager"),
        ("commitment", "We will report to the Council each month.", "shall report"),
        ("commitment", "We will not appoint a contract manager.", "contract manager"),
        ("commitment", "We will replace every boiler and insulate lofts.", "contract manager"),
        ("commitment", "Our multilingual team will run the advice line on every working day.", "will run the"),
        ("commitment", "We will run the advice line, which is the largest, on every working day.", "will run the"),
        ("commitment", "We will run the advice line on every working day, including weekends.", "will run the"),
        ("commitment", "We will make 600 home energy visits each year free of charge.", "text message"),
        ("commitment", "We will start home visits on 20 June 2031.", "4 weeks", "20 June"),
        ("fact", "We make 1,240 home energy visits each year.", "1,240"),
        ("brief", "The team has a home energy advice service.", "Council needs"),
        ("brief", "You need an advice service, and we will run it.", "Council needs"),
        ("placeholder", "[To supply: price of £240,000]", "£240,000"),
        ("placeholder", "[To supply: proof that we won the award]"),
        ("placeholder", "[To supply: NASA reference]"),
        ("placeholder", "[To supply: price] Rated first [sic]"),
    ],
)
def test_other_claims_are_rejected(tender, claim):
    assert objection(tender, *claim)


def test_the_outline_of_a_tender_is_the_buyers_with_own_lines_and_no_private_note(tender):
    (draft,) = write_without_model(*tender, ())

    assert (draft.document, draft.is_outline, draft.blocks[0].kind) == ("response", True, "note")
    assert "Staffing\n- Plan: We will appoint" in draft.text
    assert "Price\n[To supply: total price and its breakdown]" in draft.text
    assert "1,240" in draft.text
    assert "Quillfeather" not in draft.text


@pytest.mark.parametrize(
    "note", ["Internal only: we will drop to £190,000.", "Our walk-away price is £190,000.", "They overpaid £190,000."]
)
def test_a_remark_in_the_notes_is_not_copied_into_an_outline(tender, note):
    applicant, brief = tender
    (draft,) = write_without_model(applicant, brief.having(notes=(Line(text=note, kind="bullet"),)), ())

    assert "190,000" not in draft.text


def test_a_grant_has_two_outlines_each_with_its_own_limit():
    applicant, brief = example("grant")
    drafts = write_without_model(applicant, brief, ())
    survey = survey_of(brief, ("limit", "25 words", "250 words"), ("limit", "3 pages", "3 pages"))

    assert [draft.document for draft in drafts] == ["executive_summary", "case_for_support"]
    assert [excess.summary.split(" has ")[0] for excess in over_limits(drafts, survey)] == ["The executive summary"]


def test_a_long_tender_is_narrowed_and_keeps_its_outline(tender):
    filler = tuple(Line(text=f"Clause {number} sets out how notices are served on a party.") for number in range(3000))
    brief = tender[1].having(lines=(*filler, *tender[1].lines))

    shown = what_a_response_needs(brief, Survey()).lines

    assert tokens_in(line.text for line in shown.values()) <= MOST_TOKENS
    assert len(buyers_outline(brief).keys() & shown.keys()) == 5
