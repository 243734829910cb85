import pytest

from tests.samples import brief_from
from vouched.tasks.understand.posting.degrees import degree_in

HEAD = "# Depot Manager\n\nCompany: Quillon Logistics\n\n## Requirements\n\n"


def texts(brief):
    return [item.text for item in brief.requirements]


@pytest.mark.parametrize("mark", ["- ", "\n"], ids=["bullets", "paragraphs"])
@pytest.mark.parametrize(
    "item",
    [
        "Passed the Uniform CPA Examination",
        "Able to terminate and test fibre and Cat6 cable",
        "F#",
        "Personable",
        "Knowledge of health insurance billing",
        "Knowledge of employee benefits",
        "Salary benchmarking for a large workforce",
        "Life insurance sales",
        "Paid search campaigns",
        "Competitive swimming background",
    ],
)
def test_an_item_under_the_heading_is_a_requirement_whatever_its_words(tmp_path, item, mark):
    items = ["Excel", item, "Java"]
    assert texts(brief_from(tmp_path, HEAD + "".join(f"{mark}{text}\n" for text in items))) == items


def test_bullets_that_read_like_duties_are_still_requirements(tmp_path):
    items = ["Operate a forklift", "Work nights", "Write clear reports"]
    assert texts(brief_from(tmp_path, HEAD + "".join(f"- {item}\n" for item in items))) == items


@pytest.mark.parametrize(
    "other",
    [
        "- Dental insurance",
        "- Free parking",
        "- $20 an hour",
        "- No degree required",
        "- Work authorization is not required; sponsorship provided",
        "\nThis website stores cookies on your computer. You must consent to tracking to proceed.",
        "- We train you on our own software.",
        "- Send your CV to jobs@example.com",
        "\nQuillon is an equal opportunity employer, and welcomes everyone.",
        "\nYou do not need existing work authorization: we sponsor visas.",
        "\nBenefits Offered401(k)401(k) matchingDental insuranceHealth insurancePaid time offVision insuranceSTD",
    ],
)
def test_what_is_plainly_something_else_is_no_requirement(tmp_path, other):
    assert texts(brief_from(tmp_path, f"{HEAD}- Excel\n{other}\n", "job.txt")) == ["Excel"]


@pytest.mark.parametrize("content", ["main", "div"])
def test_a_cookie_banner_is_no_requirement(tmp_path, content):
    page = f"""<html><head><title>Embedded Developer</title></head><body><div class="banner"><p>We and our 214 partners
    store cookies. You must accept analytics cookies to continue. Manage preferences or accept all.</p></div>
    <{content}><h1>Embedded Developer</h1><p>Heron Motors builds quiet drives for lifts, and is hiring in Austin.</p>
    <h2>Requirements</h2><ul><li>Three years of C++</li><li>Experience with RTOS</li></ul></{content}></body></html>"""
    assert texts(brief_from(tmp_path, page, "job.html")) == ["Three years of C++", "Experience with RTOS"]


def test_the_science_of_a_master_of_science_is_no_subject():
    assert degree_in("Master of Science in Accounting").subjects == degree_in("MSc in Accounting").subjects != ()
