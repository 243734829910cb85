import pytest

from tests.samples import TODAY, applicant_from
from tests.tasks.verify.pair import approved, proposed
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.claim_checker import ClaimChecker
from vouched.tasks.verify.claims.proposals import kind_for
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import NO_VERDICT, Unsupported, Verdicts, fact_checker_question


@pytest.mark.parametrize(
    ("claim", "status"),
    [
        (("bullet", "wired 40 motor control panels for a bottling line", "Wired 40"), "verbatim"),
        (("line", "Ohio journeyman license, current.", "Ohio journeyman"), "verbatim"),
        (("summary", "Electrician who likes tracing faults.", "likes"), "verbatim"),
        (("heading", "Key Qualifications", "Wired 40"), "checked"),
        (("heading", "Professional Experience", "Wired 40", "Serviced"), "checked"),
        (("heading", "Licenses and Certifications", "Ohio journeyman", "OSHA"), "checked"),
        (("letter", "Thank you for your time."), "checked"),
        (("line", "Soldering, conduit bending", "Conduit"), "checked"),
        (("line", "Software: AutoCAD, Python (basic)", "Software"), "checked"),
    ],
)
def test_code_settles_what_claims_nothing_new(sources, claim, status):
    checker, proposal = ClaimChecker(sources), proposed(sources, *claim)

    assert checker.in_code([proposal]) == []
    assert checker.claims([proposal])[proposal].status == status


@pytest.mark.parametrize(
    "claim",
    [
        ("line", "Serviced lighting in 12 shops.", "Serviced"),
        ("bullet", "Electrician who likes tracing faults.", "likes"),
        ("heading", "Licenses and Certifications", "OSHA", "Two-day"),
        ("heading", "Leadership Experience", "Wired 40"),
        ("heading", "Experience", "Wired 40", "Two-day"),
        ("letter", "Thank you for your time, and for the award."),
        ("line", "Software: AutoCAD, Python", "Software"),
        ("line", "Expert: AutoCAD, Excel", "Software"),
    ],
)
def test_all_else_waits_and_does_not_ship_without_a_verdict(sources, claim):
    checker, proposal = ClaimChecker(sources), proposed(sources, *claim)

    assert checker.in_code([proposal]) == [proposal]
    assert checker.claims([proposal])[proposal].reason == NO_VERDICT


def test_the_question_shows_doubts_and_cited_notes_and_no_contact_details(sources):
    claims = [
        proposed(sources, "bullet", "Led the move of 17 lines.", "Helped"),
        proposed(sources, "letter", "Priya Raman referred me, and I live in Dayton.", "Priya"),
    ]

    question = fact_checker_question(claims, sources)

    assert "Led the move of 17 lines.\n doubt: “Led” claims more" in question.prompt
    assert "N1 Priya Raman, who works there" in question.prompt
    assert "C2 Dayton, OH\n" in question.prompt
    assert [word for word in ("Larch", "Remy", "remy@", "555", "Perrysburg") if word in question.prompt] == []
    no = Unsupported(claim="K1", reason="You helped.")
    assert question.problems(Verdicts(unsupported=[no], supported=["K2"])) == []
    assert question.problems(Verdicts(unsupported=[no], supported=["K1", "K2"]))
    assert question.problems(Verdicts(unsupported=[no], supported=[]))


def test_evidence_has_every_line_that_a_claim_rests_on(sources):
    text = "I hold an Ohio journeyman license, and I would move to Perrysburg to work at your Toledo hub."
    mixed = approved(sources, "letter", text, "Ohio journeyman", "Perrysburg", "400-door")
    forgetful = approved(sources, "line", "Tools: Excel, Fluke meter", "Software")

    assert [quote.text[:12] for quote in mixed.evidence] == ["Ohio journey", "I can start ", "We sort parc"]
    assert "Traced faults with a Fluke meter, cutting downtime by 30%." in [quote.text for quote in forgetful.evidence]


def test_a_bullet_keeps_a_link_with_its_words(sources):
    assert approved(sources, "bullet", "Taught the lockout guide.", "Trained 6").links
    assert not approved(sources, "bullet", "Trained 6 apprentices.", "Trained 6").links


def test_a_sentences_kind_follows_its_lines():
    cites = [("B1", "N1", "C2"), ("B1", "N1"), ("B1",), ()]

    assert [kind_for("You sort parcels.", lines) for lines in cites] == ["fact", "note", "brief", "intent"]


@pytest.mark.parametrize(
    ("contact", "town"),
    [
        ("Ferndale, MI 48220 | jo@example.com", "Ferndale, MI"),
        ("Facilities supervisor, Marlow Bend, Ohio | jo@example.com", "Marlow Bend, Ohio"),
        ("Address: Toledo, Ohio • 419-555-0174", "Toledo, Ohio"),
        ("Hauptstraße 4, 34117 Kassel, Germany · jo@example.com", "Kassel, Germany"),
        ("12 Oak Street Dayton, OH | jo@example.com", None),
        ("Oak Lane, Washington | jo@example.com", None),
        ("Jo Marsh, MD | jo@example.com", None),
        ("Registered Nurse, Texas | jo@example.com", None),
        ("Austin, TX | Denver, CO | jo@example.com", None),
        ("Leeds | jo@example.com", None),
    ],
)
def test_the_town_is_all_that_is_taken_from_the_contact_details(tmp_path, contact, town):
    applicant = applicant_from(tmp_path, f"# Jo Marsh\n\n{contact}\n\n## Skills\n\nExcel\n")

    found = Sources(applicant, PublicView("", None, {}), TODAY).town

    assert [line.text for line in found.values()] == ([town] if town else [])
