import pytest

from tests.tasks.match.screen.documents import cv_with, posting
from vouched.tasks.match.screen.eligibility import sponsors_visas
from vouched.tasks.match.screen.professions import professions_of

NEEDS_A_VISA = "Not authorized to work in the US; requires visa sponsorship."
NURSE = cv_with("Triaged patients in primary care.", title="Registered Nurse")


def knockouts(application):
    return [match.status for match in application.requirements if match.priority == "knockout"]


@pytest.mark.parametrize(
    ("says", "top", "expected"),
    [
        ("Must be authorized to work in the US without sponsorship.", NEEDS_A_VISA, ["missing"]),
        ("Visa sponsorship is not available.", NEEDS_A_VISA, ["missing"]),
        (
            "## Benefits\n\nWe are unable to sponsor visas.",
            "I need an employer to sponsor a visa.",
            ["missing"],
        ),
        ("Visa sponsorship is not available.", "", ["unclear"]),
        ("Location: Austin, TX\n\nVisa sponsorship is not available.", "US citizen", ["met"]),
        ("Location: Austin, TX\n\nVisa sponsorship is not available.", "Canadian citizen", ["unclear"]),
        (
            "Must be eligible to work in the US without sponsorship.",
            "Eligible to work in the US on OPT",
            ["unclear"],
        ),
        ("Must be authorized to work in the US.\n\nVisa sponsorship is available.", NEEDS_A_VISA, ["unclear"]),
        ("We are happy to sponsor visas.", NEEDS_A_VISA, []),
        ("## About us\n\nWe do not take sponsorship from tobacco firms for our events.", NEEDS_A_VISA, []),
        ("## Legal\n\nU.S. citizenship is required by our contract.", "Green card holder", ["missing"]),
        ("## Legal\n\nU.S. citizenship is required by our contract.", "U.S. citizen", ["met"]),
        ("## Legal\n\nWe must hire without regard to citizenship.", NEEDS_A_VISA, []),
        ("## About us\n\nThis work requires an active Secret clearance.", "", ["unclear"]),
        ("## About us\n\nThis work requires an active Secret clearance.", "Active Top Secret clearance", ["met"]),
    ],
)
def test_the_right_to_work_is_read_wherever_either_side_says_it(screened, says, top, expected):
    result = screened(posting(["C++"], more=says), cv_with("Wrote drivers in C++", top=top))

    assert knockouts(result) == expected
    assert (result.verdict == "ineligible") == (expected == ["missing"])


def test_only_the_clause_of_a_contact_line_is_quoted(screened):
    cv = cv_with("Wrote drivers in C++", top="12 Elm Road | 555 0100 | Requires visa sponsorship")
    result = screened(posting(["C++"], more="No visa sponsorship."), cv)

    assert [quote.text for quote in result.requirements[-1].evidence] == ["Requires visa sponsorship"]


@pytest.mark.parametrize("title", ["Physician Assistant", "Family Physician", "Licensed Acupuncturist"])
def test_a_profession_that_the_cv_does_not_show_rules_it_out(screened, title):
    result = screened(posting(["One year of experience in primary care"], title), NURSE)

    assert (result.verdict, result.score < 50, knockouts(result)) == ("ineligible", True, ["missing"])


def test_a_profession_that_the_cv_shows_adds_nothing_unless_its_licence_has_lapsed(screened):
    job = posting(["Experience in primary care"], "Registered Nurse")

    assert knockouts(screened(job, NURSE)) == []
    assert knockouts(screened(job, f"{NURSE}\n## Licenses\n\n- RN license (revoked)")) == ["missing"]


def test_a_licence_of_which_the_cv_has_no_trace_makes_the_fit_weak(screened):
    cv = cv_with("Closed the general ledger each month.", title="Accountant", since=2022)
    wanted = ["Experience with the general ledger"]

    assert screened(posting([*wanted, "Active CPA license"], "Accountant"), cv).verdict == "weak"
    assert screened(posting([*wanted, "Valid driver's license"], "Accountant"), cv).verdict == "partial"


@pytest.mark.parametrize(
    ("title", "expected"),
    [
        ("Nurse Practitioner / Physician Assistant", ("nurse practitioner", "physician assistant")),
        ("Clinical Manager - RN", ("nurse",)),
        ("Nurse Manager", ("nurse",)),
        ("Associate Attorney, Litigation", ("attorney",)),
        ("Nurse Recruiter", ()),
        ("Recruiter - Physician", ()),
        ("Paralegal or Attorney", ()),
        ("Legal Assistant to Attorney", ()),
        ("Apprentice Electrician", ()),
        ("Physical Therapist Aide", ()),
    ],
)
def test_a_title_asks_for_a_profession_only_if_it_is_of_it(title, expected):
    assert professions_of(title) == expected


def test_a_refusal_to_sponsor_need_not_use_the_word():
    assert sponsors_visas("We are not in a position to support work visas.") is False
    assert sponsors_visas("We do not offer Visa gift cards.") is None
