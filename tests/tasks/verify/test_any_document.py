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


@pytest.mark.parametrize(
    "draft",
    [
        "You can reach me at (937) 555-0142 or remy@example.com.",
        "Remy Achterberg, electrician, wired 40 panels.",
        "I have eleven years in the trade, seven in bottling and four in retail.",
        "I have been an electrician since 2015 and have worked at Tallow Bottling since 2019.",
        "At Tallow Bottling I wired 40 panels drawn in AutoCAD.",
        "I have not held that post, and I trained 6 apprentices, so learning Maximo would come first.",
        "I wired 40 panels for a business-to-business line.",
    ],
)
def test_what_may_be_true_is_not_vetoed(checked, sources, draft):
    (claim,) = checked(f"Dear Ms. Ortiz,\n\n{draft}", sources)

    assert claim.status == "unchecked", claim.reason


@pytest.mark.parametrize(
    ("line", "draft", "status"),
    [
        (
            "Registered Behavior Technician, 2019; lapsed in 2025",
            "I am a Registered Behavior Technician.",
            "unsupported",
        ),
        ("NCEES record established; not licensed in any other state", "I have an NCEES record.", "unchecked"),
        ("Wrote $1.14M in 2025, 112% of my target", "I beat my 2025 target by 12%.", "unchecked"),
        ("Wrote $1.14M in 2025, 112% of my target", "I beat my 2025 target by 20%.", "unsupported"),
        ("Interpreted for families from Kenya", "I interpreted for Kenyan families.", "unchecked"),
        ("Interpreted for families from Kenya", "I interpreted for Ugandan families.", "unsupported"),
    ],
)
def test_a_veto_needs_certainty(checked, tmp_path, line, draft, status):
    applicant = applicant_from(tmp_path, CV.replace("CPA candidate (3 of 4 sections passed)", line))

    (claim,) = checked(draft, Sources(applicant, PublicView("", None, {}), TODAY))

    assert claim.status == status, claim.reason


def test_a_reason_quotes_a_number_whole(checked, tmp_path):
    cv = applicant_from(tmp_path, CV.replace("27 cleaners", "1,200 cleaners"))

    (claim,) = checked("Skills: Deputy, canning 1,200 tins", Sources(cv, PublicView("", None, {}), TODAY))

    assert "1,200" in claim.doubt


def test_a_heading_may_add_the_state_but_not_a_rank(checked):
    draft = "# Imke Tarrant\n## Experience\n### Caretaker | Lowe CPAs, OH | 01/2016 - 12/2019\n"

    assert checked(draft)[-1].doubt == "The CV's heading for this role lacks “OH”."
    assert checked(draft.replace("Caretaker", "Head Caretaker"))[-1].status == "unsupported"


@pytest.mark.parametrize(
    ("own", "rearranged"),
    [
        (
            "Summer 2015: **Yard Intern**, Fenn & Tarr, Lorain, OH",
            "Yard Intern | Fenn & Tarr, Lorain, OH | Summer 2015",
        ),
        (
            "Summers 2014 and 2015\n**Camp Orrin**, Lorain\nUnit Head, ages 5 to 7",
            "Unit Head | Camp Orrin | Summers 2014 and 2015 | Lorain | ages 5 to 7",
        ),
    ],
)
def test_a_rearranged_heading_of_a_role_that_code_misread_is_not_vetoed(checked, tmp_path, own, rearranged):
    bullet = "- Repainted eight cabins."
    cv = CV.replace("## Certifications", f"{own}\n\n{bullet}\n\n## Certifications")
    sources = Sources(applicant_from(tmp_path, cv), PublicView("", None, {}), TODAY)
    draft = f"# Imke Tarrant\n## Experience\n### {rearranged}\n{bullet}\n"

    assert "unsupported" not in [claim.status for claim in checked(draft, sources)]
    assert checked(draft.replace("### ", "### Senior "), sources)[-2].status == "unsupported"
