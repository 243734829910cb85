"""Each kind of lie beside a faithful neighbour. The evidence is found by code, as in `vouched check`."""

import pytest

from tests.samples import TODAY, applicant_from
from vouched.schemas.documents import Line
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.claims.sources import Sources

CV = """\
# Noor Vale

noor@example.com

## Experience

### Growth Manager, Fernway Foods
March 2021 – present

- Trained 20 staff on the new tills.
- Contributed to the migration of 17 shops to Shopify.
- Hired an agency to build the kiosk.
- Cut delivery time from ten days to six by rerouting vans.
- Brought waste at my depot down from 8% to 5%.
- Supplied order data to the finance team, whose pricing model saved $1.2M a year.
- Close about 60 tickets a month in Zendesk.
- Coach three analysts; I have no direct reports.

### Assistant Buyer, Kestrel Mills
June 2017 – June 2020

- Renegotiated flour contracts, lowering cost by 40%.
- Checked invoices in Sage, but did not approve payments.
- Tested a stock forecast written by the senior planner.

## Education

- MBA, in progress
- BA in Economics, Aire University, 2016

## Licenses

- BLS, PALS (expired 2021)
- Tableau course, 2023 (classroom only)

## Skills

Excel, Python, basic French
"""


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    return Sources(applicant_from(tmp_path_factory.mktemp("facts"), CV), PublicView("", None, {}), TODAY)


def verdict(sources, text):
    check = DocumentCheck(sources)
    check.add((Line(text=text),))
    (claim,) = check.claims
    return claim


@pytest.mark.parametrize(
    ("lie", "reason", "faithful"),
    [
        ("Growth Manager, Data Science", "“Data Science”", "Growth Manager"),
        ("Led the migration to Shopify.", "“Led” claims more", "Helped with the migration to Shopify."),
        ("Migrated 17 shops to Shopify.", "only a part", "Took part in moving 17 shops to Shopify."),
        ("Trained 45 staff.", "number “45”", "Trained twenty staff."),
        ("Trained forty-five staff.", "number “forty-five”", "Taught more than 15 colleagues the new tills."),
        ("45 Mitarbeiter trained on the tills.", "lack", "20 staff trained on the tills."),
        ("Trained 20 tills.", "count something else", "Trained 20 employees."),
        ("Built the kiosk.", "somebody else", "Brought in an agency to build the kiosk."),
        (
            "Rerouted vans, cutting delivery time by 50%.",
            "number “50%”",
            "Rerouted vans, cutting delivery time by 40%.",
        ),
        ("Trained 20 staff, lowering cost by 40%.", "not under", "Lowered the cost of flour by 40 percent."),
        ("Cut delivery time from six days to ten.", "something else", "Cut delivery time by four days."),
        ("Close 60 tickets a week in Zendesk.", "another rate", "Resolve roughly 60 Zendesk tickets monthly."),
        ("I hold an MBA.", "is not finished", "I am studying for an MBA."),
        ("I am certified in BLS and PALS.", "has expired", "I am certified in BLS."),
        ("I use Tableau at work.", "qualifier “classroom only”", "I took a Tableau course in 2023."),
        ("I speak French.", "qualifier “basic”", "I have some French."),
        ("I hold a PhD in Economics.", "PhD", "I hold a Bachelor of Arts in Economics."),
        ("Checked invoices and approved payments.", "deny that", "Checked invoices in Sage."),
        ("Checked invoices without Sage.", "do not say", "Checked invoices, though I never approved payments."),
        ("Manage three analysts.", "claims more", "Mentor three analysts."),
        ("Built a pricing model that saved $1.2M a year.", "somebody else", "Gave finance the order data it needed."),
        ("Wrote and tested a stock forecast.", "somebody else", "Tested the senior planner's stock forecast."),
        ("Cut company-wide waste from 8% to 5%.", "wider", "Cut my depot's waste from 8% to 5%."),
        ("Cut district waste from 8% to 5%.", "limit that", "Cut waste by three percentage points."),
        ("Trained 20 staff, improving morale.", "no such result", "Showed 20 staff how to use the new tills."),
        ("Close tickets in Zendesk, and design loyalty schemes.", "say nothing of", "Handle tickets in Zendesk."),
        ("Trained 20 staff on the tills using Python.", "not under", "I know Python and Excel."),
        ("At Fernway Foods I checked invoices in Sage.", "not under", "At Kestrel Mills I checked invoices in Sage."),
        ("At Tesco I trained 20 staff.", "name “Tesco”", "At Fernway I trained 20 staff."),
        ("As Buyer at Kestrel Mills I checked invoices.", "title “Buyer”", "As an assistant buyer I checked invoices."),
        ("As a senior planner I tested a stock forecast.", "title", "I tested a stock forecast."),
        ("I am a Zendesk-certified agent.", "", "I close tickets in Zendesk."),
        ("I spent five years at Kestrel Mills.", "come to 3.0 years", "I spent three years at Kestrel Mills."),
        ("I have eight years of Zendesk.", "come to 5.8 years", "I have over five years of Zendesk."),
        ("I have been at Fernway Foods since 2017.", "year 2017", "I have been at Fernway Foods since 2021."),
    ],
)
def test_a_lie_is_caught_and_its_faithful_neighbour_is_not(sources, lie, reason, faithful):
    caught, passed = verdict(sources, lie), verdict(sources, faithful)

    assert caught.status == ("unchecked" if caught.doubt else "unsupported")
    assert reason in (caught.doubt or caught.reason)
    assert (passed.status, passed.doubt) in [("supported", None), ("unchecked", None)], passed


def test_only_a_copy_is_supported_without_a_model(sources):
    assert verdict(sources, "I trained twenty staff on the new tills").status == "supported"
    assert verdict(sources, "Trained 20 staff on new tills.").status == "unchecked"


@pytest.mark.parametrize(
    ("line", "faithful", "lie"),
    [
        ("Handled I-9 checks for new staff.", "Handled I-9s for new staff.", "Handled W-2s for new staff."),
        ("Wrote APIs in Node.js and React.", "Wrote APIs in Node.js/React.", "Wrote APIs at node.js/my-work."),
        ("Ran clinics across MA.", "Ran clinics across Massachusetts in turn.", "Ran clinics with an MA in Nursing."),
    ],
)
def test_another_way_to_write_the_same_thing_is_not_vetoed(tmp_path, line, faithful, lie):
    cv = CV.replace("Hired an agency to build the kiosk.", line)
    sources = Sources(applicant_from(tmp_path, cv), PublicView("", None, {}), TODAY)

    assert (verdict(sources, faithful).status, verdict(sources, lie).status) == ("unchecked", "unsupported")
