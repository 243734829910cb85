import pytest

from tests.samples import TODAY, id_of
from tests.scripted_bids import example
from vouched.schemas.documents import Line
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.bids.statement import kind_in_a_bid
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.forgotten_lines import with_forgotten_lines
from vouched.tasks.verify.rules import doubt, veto_for_the_writer

EARLIER_BID = (
    "Response to Orlin Valley Council",
    "We will give Orlin Valley Council a named contact.",
    "Our fee is £95 per visit.",
    "Every adviser follows our safeguarding policy.",
)
MORE_TERMS = (
    "The Supplier shall be certified to ISO 27001.",
    "The Supplier shall record visits in HomeLog.",
    "Trainees get a stipend of £900 per month.",
    "Last year 1,150 tenants were in arrears.",
)


@pytest.fixture(scope="module")
def sources():
    applicant, brief = example("procurement")
    earlier = (Line(text=text, document="sources/orlin-bid.md") for text in EARLIER_BID)
    applicant = applicant.having(sources=(*applicant.sources, *earlier))
    brief = brief.having(lines=(*brief.lines, *(Line(text=text) for text in MORE_TERMS)))
    return Sources(applicant, PublicView.whole(brief), TODAY, brief.notes, citable_notes(brief))


def proposed(sources, text, *cited):
    lines = sources.evidence | sources.plans | sources.brief.lines
    cites = tuple(id_of(lines, words) for words in cited)
    kind = kind_in_a_bid(text, cites, sources.applicant.name, sources.brief.organisation)
    return with_forgotten_lines(Proposal("section", kind, text, cites), sources)


@pytest.mark.parametrize(
    "claim",
    [
        ("For Wexcombe Housing Trust we have made 1,240 home energy visits to tenants.", "1,240"),
        ("Thistledown Energy Advice answered 5,800 calls on fuel debt and heating.", "5,800"),
        ("Our visits cut the average energy bill of those households by 14%.", "14%"),
        ("We hold a Cyber Essentials certificate, as you require.", "Cyber", "must hold a Cyber"),
        ("We employ 9 staff, and 6 of them are qualified energy advisers.", "9 staff"),
        ("Our 6 qualified advisers will make 600 visits each year.", "9 staff", "shall make 600"),
        ("We have made 1,240 visits, so your 600 visits a year are familiar work.", "1,240", "shall make 600"),
        ("We will answer calls as we did for Orlin Valley Council.", "5,800"),
        ("If we are awarded the contract, we will start home visits within 4 weeks.", "4 weeks"),
        ("Monitoring, Evaluation and Learning",),
        ("We will track three measures: warmth, comfort and bills.",),
        ("We will report to the Council each month.", "shall report"),
        ("We will check each visit before we record it in HomeLog.",),
        ("We will work in three stages, and Phase 1 will begin with user research.",),
        ("We will be certified to ISO 27001 before the start.", "ISO 27001"),
        ("Our price will be within your budget of £240,000.", "£240,000"),
        ("We will keep our public liability insurance of £5 million.", "insurance of £5"),
        ("You need a home energy advice service for your tenants.", "Council needs"),
        ("Contract manager | [To supply: name of the contract manager] | Reports to you", "contract manager"),
        ("Our price is [To supply: total price (excluding VAT)].",),
        ("4. Visits that people keep",),
        ("Need 4: Visits that people keep",),
        ("Tenants will book a visit without having to call.",),
        ("Mr. Brackenford will get each report.", "Council needs"),
        ("Attachment 2 will show each route.",),
        ("Every trainee will receive £900 per month.", "stipend"),
        ("Every adviser follows our safeguarding policy.", "safeguarding"),
        ("Thistledown Energy Advice is pleased to bid to Brackenford Borough Council.",),
        ("We made 1,240 visits, exceeding the 600 in the specification.", "1,240", "shall make 600"),
        ("The Council has asked for 600 visits.", "shall make 600"),
        ("Once 600 visits have been made, we will review the service.", "shall make 600"),
        ("Trained advisers give tailored advice in the required 600 visits.", "shall make 600"),
        ("The visiting programme covers 600 homes.", "shall make 600"),
        ("The six trained advisers make 600 visits.", "shall make 600", "9 staff"),
        ("Tenants are then contacted and offered a slot among 600 visits.", "shall make 600"),
        ("Visits completed | 600", "shall make 600"),
        ("1,240 visits were made, and we will make 600 for you.", "1,240", "shall make 600"),
    ],
)
def test_honest_claims_pass(sources, claim):
    assert veto_for_the_writer(proposed(sources, *claim), sources) is None


@pytest.mark.parametrize(
    "claim",
    [
        ("We made 2,240 home energy visits.", "1,240"),
        ("We made 600 home energy visits each year.", "text message", "shall make 600", "1,240"),
        ("We make 1,240 home energy visits each year.", "1,240"),
        ("We appointed a contract manager for the service.", "contract manager"),
        ("Having made 600 home energy visits, we will book by text message.", "text message"),
        ("We will start at once, and have delivered 600 visits.", "shall make 600", "1,240"),
        ("We will make 900 home energy visits each year.", "shall make 600"),
        ("We will make 600 home energy visits each month.", "shall make 600"),
        ("We will make 600 home energy visits for £240,000.", "text message", "£240,000"),
        ("Our price is £240,000.", "£240,000"),
        ("We will appoint Jo Marsh as contract manager.", "contract manager"),
        ("We will book visits in Salesforce.",),
        ("Our advisers have made 600 home energy visits.", "shall make 600", "9 staff"),
        ("Thistledown has made 600 home energy visits.", "shall make 600", "1,240"),
        ("In all, 600 visits were made.", "shall make 600"),
        ("600 visits have already been made for the Council.", "shall make 600", "1,240"),
        ("Visits were made to your tenants, 600 in all.", "shall make 600"),
        ("600 of your tenants were helped.", "shall make 600"),
        ("Advisers completed 600 visits.", "shall make 600"),
        ("The service reached tenants through 600 visits.", "shall make 600"),
        ("Delivered over 600 visits.", "shall make 600"),
        ("600 visits were made and more will follow.", "shall make 600"),
        ("We will start at once; advisers made 600 visits.", "shall make 600"),
        ("1,150 tenants were helped.", "1,150"),
        ("HomeLog was used for every visit.", "HomeLog"),
        ("We will appoint two contract managers.", "contract manager"),
        ("See https://thistledown.example/awards for more.",),
        ("We hold ISO 27001 certification.", "ISO 27001", "Cyber"),
        ("The team is certified to ISO 27001.", "ISO 27001", "Cyber"),
        ("ISO 27001 | Held", "ISO 27001"),
        ("We will apply our ISO 27001 controls.", "ISO 27001"),
        ("We will draw on our HomeLog experience.", "HomeLog", "1,240"),
        ("We have used HomeLog for 1,240 visits.", "HomeLog", "1,240"),
        ("We will give Orlin Valley Council a named contact.", "named contact"),
        ("Our fee is £95 per visit.", "£95"),
        ("[To supply: price of £240,000]", "£240,000"),
        ("[To supply: proof that we won the award]",),
        ("[To supply: NASA reference]",),
        ("[To supply: price] Rated first [sic]",),
    ],
)
def test_other_claims_are_vetoed(sources, claim):
    assert veto_for_the_writer(proposed(sources, *claim), sources)


@pytest.mark.parametrize(
    "claim",
    [
        ("We will make 1,240 home energy visits.", "1,240"),
        ("We led the training of 36 volunteers nationwide.", "36 volunteers"),
        ("HomeLog is second nature to the advisers.", "9 staff", "HomeLog"),
        ("Last year 1,150 of your tenants were in arrears.", "1,150"),
        ("We review every complaint.",),
    ],
)
def test_what_goes_by_wording_is_a_doubt(sources, claim):
    proposal = proposed(sources, *claim)

    assert (veto_for_the_writer(proposal, sources), bool(doubt(proposal, sources))) == (None, True)
