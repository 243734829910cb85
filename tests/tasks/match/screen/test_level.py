from pathlib import Path

import pytest

from tests.tasks.match.screen.documents import cv_with, posting
from vouched.tasks.match.screen.level import title_step

CVS = Path(__file__).parents[4] / "data" / "cases" / "cvs"
WORK = ("Lead five staff in payables and payroll.", "Prepared financial statements and the budget in Excel.")
MANAGER = cv_with(*WORK, title="Accounting Manager", since=2014)
DUTIES = """\
# Corporate Controller

## Responsibilities

- Oversee the daily work of the accounting department
- Prepare financial statements for the board
- Build the budget and the cash forecast
"""


def job(title, years, more=""):
    return posting([f"{years} years of accounting experience", "Excel", "Financial statements"], title, more)


def part(application, name):
    return next((part for part in application.working if part.name == name), None)


@pytest.mark.parametrize(
    "ladder",
    [
        ("Finance Intern", "Accounting Clerk", "Senior Accountant", "Accounting Manager", "Controller", "CFO"),
        ("Junior Developer", "Senior Developer", "Staff Software Engineer", "Head of Engineering", "VP, Engineering"),
        ("Assistant to the Director", "Account Manager", "Assistant Store Manager", "Store Manager", "Director"),
    ],
)
def test_titles_are_in_order_of_rank(ladder):
    steps = list(map(title_step, ladder))

    assert steps == sorted(set(steps))


def test_a_job_far_below_ranks_lower_and_the_working_says_why(screened):
    jobs = [("Controller", 8), ("Director of Finance", 10), ("Accounting Clerk", 2), ("Accountant", "0-2")]
    controller, director, clerk, beginner = (screened(job(*asked), MANAGER) for asked in jobs)

    assert min(controller.score, director.score) > max(clerk.score, beginner.score)
    assert part(controller, "Level") is None
    assert part(clerk, "Level").working == (
        "This job looks well below your level: its title is Accounting Clerk, and it asks for 2 years. "
        "You have worked for 13 years, most recently as Accounting Manager, and have led people."
    )
    assert part(clerk, "Level").weight < 0
    assert clerk.score == round(sum(item.value * item.weight for item in clerk.working), 1)


def test_a_job_far_above_ranks_lower(screened):
    junior = cv_with(WORK[1], title="Junior Accountant", since=2025)
    near, far = screened(job("Accountant", 1), junior), screened(job("Controller", 10), junior)

    assert (far.verdict, near.verdict) == ("weak", "strong")
    assert "well above your level" in part(far, "Level").working


def test_pay_tells_of_the_level(screened):
    low, high = (screened(job("Accountant", 3, f"Salary: ${pay},000 a year"), MANAGER) for pay in (35, 120))

    assert low.score < high.score
    assert "it pays $35,000" in part(low, "Level").working


def test_long_service_is_not_too_senior_for_the_same_title(screened):
    nurse = cv_with("Triaged patients.", title="Registered Nurse", since=2001)

    assert part(screened(posting(["Two years of nursing"], "Registered Nurse"), nurse), "Level") is None


def test_a_posting_that_lists_only_duties_is_ranked_on_them(screened):
    fitting, other = screened(DUTIES, MANAGER), screened(DUTIES)

    assert (fitting.requirements, fitting.verdict, other.verdict) == ((), "partial", "weak")
    assert part(fitting, "Duties").value > part(other, "Duties").value


def test_an_easy_job_in_another_trade_does_not_beat_a_demanding_one_in_the_applicants(screened):
    easy = ["Maintenance and repair experience", "Attention to detail", "Good communication", "High school diploma"]
    dealer = posting(easy, "Service Technician", "## Duties\n\n- Service the cars of our dealership's customers")
    plant = posting(["Three years of work on glass tempering lines", "Servo drives"], "Electrician Mechanic")
    electrician, engineer = ((CVS / name).read_text() for name in ("electrician.md", "software-engineer.md"))

    assert screened(plant, electrician).score > screened(dealer, electrician).score
    assert screened(dealer, engineer).verdict == "weak"
