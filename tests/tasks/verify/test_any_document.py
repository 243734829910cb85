"""Whole documents, whose lines code has to find. The people and employers are fictional."""

import pytest

from tests.samples import TODAY, applicant_from
from tests.tasks.verify.pair import CV as ELECTRICIAN
from vouched.schemas.documents import Line
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.claims.sources import Sources

CV = """\
# Imke Tarrant
Facilities supervisor, Marlow Bend, Ohio | imke@example.org

## Experience
### Facilities Supervisor, Quillon Logistics, Feb '20 to now
- Team leadership: lead five staff in cleaning and post.
- Run the weekly rota in Deputy for 27 cleaners and have never missed a shift handover.
- Service 110V and 240V lighting, door and pump circuits with a clamp meter.
- Co-chaired four safety reviews under the site director; two led to new guards.
- Act as the data protection officer's contact for camera footage.
- Worked with an outside firm, which rebuilt the visitor database.

### Caretaker, Lowe CPAs, 01/2016 - 12/2019
- Kept the asset register in ServiceNow and Google Sheets.

## Certifications
CPA candidate (3 of 4 sections passed)

## Skills
ServiceNow, Google Sheets, Deputy, Spanish (basic)
"""


@pytest.fixture
def checked(tmp_path):
    def check(draft, sources=None):
        (tmp_path / "draft.md").write_text(draft, encoding="utf-8")
        document = DocumentCheck(sources or Sources(applicant_from(tmp_path, CV), PublicView("", None, {}), TODAY))
        document.add(read_document(tmp_path, "draft.md").lines)
        return document.claims

    return check


def objections(claims):
    return {claim.text: claim.doubt or claim.reason for claim in claims if claim.doubt or claim.status == "unsupported"}


def test_an_unfinished_licence_is_vetoed_in_any_wording(checked):
    claims = checked("I am a licensed CPA. I am a CPA. I hold a CPA license. I am a Certified Public Accountant.")

    assert [(claim.status, "is not finished" in claim.reason) for claim in claims] == [("unsupported", True)] * 4


@pytest.mark.parametrize(
    ("draft", "doubt"), [("I am fluent in Spanish.", "“basic”"), ("- Rebuilt the visitor database", "somebody else")]
)
def test_an_overstatement_is_unchecked_with_a_doubt(checked, draft, doubt):
    (claim,) = checked(draft)

    assert claim.status == "unchecked"
    assert doubt in claim.doubt


def test_true_claims_raise_nothing(checked):
    claims = [
        "I lead five staff.",
        "I run the rota for 27 cleaners.",
        "I service 110V and 240V systems.",
        "I served as co-chair of four safety reviews.",
        "I am the DPO's contact for camera footage.",
        "I live in Marlow Bend.",
        "I spent four years at Lowe CPAs.",
        "I have been at Quillon Logistics since 2020.",
        "**Workplace Systems:** ServiceNow, Google Sheets, Deputy",
        "Upkeep of lighting and pump circuits is still part of my week.",
    ]

    assert objections(checked("\n\n".join(claims))) == {}


def test_headings_are_no_claims_and_dates_may_be_spelled_anew(checked):
    draft = """\
# Imke Tarrant
## Key Qualifications
## Experience
### Facilities Supervisor | Quillon Logistics | February 2020 – Present
### Caretaker | Lowe CPAs | Jan '16 – Dec '19
## Field Readiness
"""

    assert [claim.status for claim in checked(draft)] == ["supported"] * 3
    assert list(objections(checked(draft.replace("'16", "'14")))) == ["Caretaker | Lowe CPAs | Jan '14 – Dec '19"]


def test_a_chatbots_true_letter_mixes_cv_and_posting_and_raises_no_veto(checked, sources):
    letter = """\
Dear Ms. Ortiz,

I am applying for the Plant Engineer position at Harbor Freightways. I have wired 40 motor control panels, and would
bring that care to your 400-door hub. While I have not used Kubernetes, I am eager to learn it. I have used Maximo.

Thank you for your time.
"""

    claims = checked(letter, sources)

    assert len(claims) == 4
    assert [claim.text for claim in claims if claim.status == "unsupported"] == ["I have used Maximo."]


def test_a_promise_passes_if_the_notes_make_it(checked, tmp_path):
    plans = {"N1": Line(text="We will run 20 workshops.")}
    sources = Sources(applicant_from(tmp_path, ELECTRICIAN), PublicView("", None, {}), TODAY, plans=plans)

    kept, raised = checked("We will run 20 workshops. We will run 30 workshops.", sources)

    assert (kept.status, kept.doubt, kept.evidence[0].text) == ("unchecked", None, "We will run 20 workshops.")
    assert raised.status == "unsupported"
