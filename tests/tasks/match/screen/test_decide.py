import pytest

from tests.samples import CV
from tests.tasks.match.screen.documents import posting, statuses, with_licences

EMPLOYED = CV.replace("March 2019 – March 2024", "March 2019 – present")
GERMAN_CV = """\
# Jana Roth

## Berufserfahrung

### Entwicklerin, Eichhorn GmbH
seit 03.2020

- Entwicklung der Abrechnung mit Python und Postgres für die Kunden im Handel.
"""


DECISIONS = {
    "Python or Java": "met",
    "Python and Java": "partial",
    "Java": "missing",
    "A relational database, such as MySQL or Oracle": "met",
    "Accounting software": "unclear",
    "3+ years of Python": "met",
    "Three or more years of Python": "met",
    "Eight years of Python": "unclear",
    "Two years of Java": "missing",
    "Two years as a manager of engineers": "unclear",
    "Bachelor's degree in computer science": "met",
    "Bachelor's degree in nursing": "unclear",
    "A degree in nursing, or four years of SQL": "met",
    "Bachelor's degree and twelve years of SQL": "unclear",
    "High school diploma": "met",
    "MBA": "partial",
    "Bachelor's degree or equivalent in Business": "unclear",
    "High school diploma and completion of a course in drafting": "unclear",
    "PhD": "missing",
    "Good communication": "met",
    "Strong leadership skills": "unclear",
    "Able to travel to our shops": "unclear",
}


def test_code_decides_only_what_it_can_prove(screened):
    assert {match.text: match.status for match in screened(DECISIONS).requirements} == DECISIONS


def test_a_substitute_is_an_alternative(screened):
    assert statuses(screened(["PhD required. Four years of SQL may be substituted for it."])) == ["met"]


def test_lookalikes_are_not_skills(screened):
    result = screened(["C++", "C#", ".NET", "Go", "R", "Kubernetes"], "Al Bo\n\nC#, k8s, R&D, go-to-market")
    assert statuses(result) == ["missing", "met", "missing", "missing", "missing", "met"]


@pytest.mark.parametrize(
    ("wanted", "line", "status"),
    [
        ("Active CPA license", "First aid", "unclear"),
        ("Active CPA license", "CPA candidate, not yet licensed", "missing"),
        ("Active CPA license, or ability to obtain one", "CPA candidate, not yet licensed", "partial"),
        ("Active CPA license", "CPA, active", "met"),
        ("Current Texas nursing license", "TX RN license, active", "met"),
        ("Current Texas nursing license", "Ohio RN license, active", "unclear"),
        ("Current RN license", "RN license, expires March 2024", "unclear"),
        ("Current RN license", "RN license, expires March 2031", "met"),
        ("Current RN license", "RN license, active, renewal pending", "met"),
        ("RN license", "RN license (revoked)", "missing"),
        ("Class A CDL", "Class B CDL", "unclear"),
        ("Valid driver's license", "Full driver's license, never suspended", "met"),
        ("Authorized to work in the US", "US citizen, no need for visa sponsorship", "met"),
        ("Authorized to work in the US", "Canadian citizen who loves the US", "unclear"),
        ("A valid driver's license", "RN license, active", "unclear"),
        ("Active Top Secret clearance", "Secret clearance, active", "unclear"),
        ("Active Secret clearance", "Top Secret clearance, active", "met"),
        ("Active Secret clearance", "Secret clearance (expired 2020)", "missing"),
        ("Authorized to work in the US", "US citizen", "met"),
        ("Authorized to work in the US", "Canadian citizen", "unclear"),
        ("Authorized to work in the US", "I will need visa sponsorship", "missing"),
        ("Authorized to work in the US", "I do not need visa sponsorship", "unclear"),
    ],
)
def test_a_knockout_fails_only_when_the_cv_speaks_against_it(screened, wanted, line, status):
    result = screened([wanted], with_licences(line))

    assert [(match.priority, match.status) for match in result.requirements] == [("knockout", status)]
    assert (result.verdict == "ineligible") == (status == "missing")


@pytest.mark.parametrize(
    ("cv", "status", "findings"),
    [
        (EMPLOYED, "missing", [("gap", "critical")]),
        (EMPLOYED.replace("Tallow Systems", "City of Aire"), "met", []),
        (EMPLOYED.replace("Tallow Systems", "City Water Board"), "unclear", [("question", "high")]),
        (CV, "unclear", [("question", "high")]),
    ],
    ids=["elsewhere", "there", "perhaps there", "silent"],
)
def test_a_posting_for_internal_candidates(screened, cv, status, findings):
    result = screened(["Open only to current City employees"], cv)

    assert statuses(result) == [status]
    assert [(finding.source, finding.severity) for finding in result.findings] == findings


def test_work_in_a_sentence_about_a_colleague_is_not_met(screened):
    cv = CV.replace(
        "- Hired", "- Our data engineer wrote and runs the Airflow schedule; I have only read its logs.\n- Hired"
    )

    assert "met" not in statuses(screened(["Airflow or Dagster"], cv))


def test_a_sum_of_money_is_met_only_by_as_much_of_the_same_thing(screened):
    wanted = [
        "Public liability insurance of at least £5 million",
        "Public liability insurance of at least £10 million",
        "Employer's liability insurance of at least £2 million",
    ]
    result = screened(wanted, with_licences("Public liability insurance of £5 million"))

    assert statuses(result) == ["met", "unclear", "unclear"]


def test_reserved_denied_and_others_work_is_never_met(screened):
    cv = with_licences("RN license (active), BLS, PALS (expired 2021)", "ACLS, Heart Association (expired)", "OSHA 10")
    cv = cv.replace("- Hired", "- Read Rust code; the platform team wrote the Terraform.\n- Did not use Java.\n- Hired")

    result = screened(["Current RN license", "BLS", "Rust", "PALS", "ACLS", "Terraform", "Java", "OSHA 30"], cv)

    assert [status == "met" for status in statuses(result)] == [True] * 3 + [False] * 5


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("I hold a valid driver's license.\n\nI have six years of Terraform.", ["met", "met"]),
        ("Can you show this? A valid driver's license\n\nYes, since 2010.", ["met", "missing"]),
        ("- ASK-001 Can you show this? A valid driver's license: no", ["missing", "missing"]),
        ("Can you show this? A valid driver's license", ["unclear", "missing"]),
        ("Can you show this? A valid driver's license\n\nYes, but it is suspended.", ["unclear", "missing"]),
        ("I plan to get a driver's license.", ["missing", "missing"]),
        ("Do you have five years of Terraform?", ["unclear", "missing"]),
    ],
)
def test_an_answer_under_sources_is_evidence_and_a_question_is_not(screened, answers, expected):
    wanted = ["A valid driver's license", "Five years of Terraform"]
    assert "Do you meet this requirement: “A valid driver's license”?" in [
        item.summary for item in screened(wanted).findings
    ]

    assert statuses(screened(wanted, answers=answers)) == expected


def test_the_same_pair_has_the_same_score_which_is_the_sum_of_its_working(screened):
    result = screened(["Python", "Java"])

    assert result == screened(["Python", "Java"])
    assert result.score == round(sum(part.value * part.weight for part in result.working), 1)


def test_name_gender_age_and_address_have_no_effect(screened):
    def cv(name, pronoun, title, age, town):
        summary = f"{name} is a {age}-year-old engineer based in {town}. {pronoun.title()} likes billing systems."
        text = CV.replace("Ada Quill", name).replace("Leeds", town).replace("Developer,", f"{title},")
        text = text.replace("Backend engineer who likes billing systems.", summary)
        text = text.replace("Wrote stock", f"{pronoun.title()} wrote stock")
        return f"{text}\n## Also\n\n- Age: {age}\n- Address: 1 High Street, {town}\n"

    wanted = ["Python", "Java", "Ruby", "Knowledge of the Houston market"]
    one = screened(wanted, cv("Ada Quill", "she", "Waitress", 24, "Leeds"))
    other = screened(wanted, cv("Ruby Java", "he", "Waiter", 61, "Houston"))

    assert (one.score, one.working) == (other.score, other.working)


def test_a_posting_that_asks_for_little_does_not_beat_one_in_the_field(screened):
    vague = screened(posting(["Good communication"], "Team Member"))
    demanding = screened(["Python", "Java", "Terraform", "Eight years of billing systems"])

    assert statuses(vague) == ["met"]
    assert (vague.verdict, vague.score < demanding.score) == ("weak", True)


def test_strong_needs_three_quarters_of_the_musts(screened):
    work = "\n## Duties\n\n- Build the invoicing service in Python and Postgres.\n- Migrate services to Kubernetes.\n"
    shown = ["Python", "PostgreSQL", "Kubernetes", "SQL"]

    assert screened(posting([*shown, "Java"], "Senior Engineer") + work).verdict == "strong"
    lacking = screened(posting([*shown, "Python and Go", "SQL and Go"], "Senior Engineer") + work)
    assert (lacking.score >= 75, lacking.verdict) == (True, "partial")


def test_a_brief_without_requirements_is_not_scored(screened):
    result = screened([])

    assert (result.score, result.verdict) == (None, None)
    assert "No requirement was found" in result.findings[0].summary


@pytest.mark.parametrize(
    ("job", "cv", "expected"),
    [
        (["Python", "Five years of negotiating with suppliers"], GERMAN_CV, ["met", "unclear"]),
        (posting(["Wound care", "Triage of adults and children"], "Nurse"), GERMAN_CV, ["unclear", "unclear"]),
        ("# 后端工程师\n\n我们是一家物流公司。\n\n熟悉Python和Java", CV.replace("in SQL", "in Java"), ["met"]),
    ],
    ids=["German CV", "German CV, other field", "Chinese posting"],
)
def test_another_language_is_matched_by_names_flagged_and_never_called_weak(screened, job, cv, expected):
    result = screened(job, cv)

    assert statuses(result) == expected
    assert "other_language" in [finding.details for finding in result.findings]
    assert result.score > 0
    assert result.verdict != "weak"


def test_one_expired_item_of_a_list_leaves_the_others_standing(screened):
    cv = with_licences("Class A CDL, current • ASE T6 (expired 12/2022) • Welding test: practicing, not yet certified")

    assert statuses(screened(["Must have a current CDL", "ASE certification"], cv)) == ["met", "missing"]
