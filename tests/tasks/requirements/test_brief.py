from datetime import date

from tests.samples import POSTING, brief_from


def asked(brief):
    return [(requirement.priority, requirement.text) for requirement in brief.requirements]


def test_requirements_stand_apart_from_duties_and_benefits(tmp_path):
    text = """PAYROLL CLERK
Fen Mills
Akron, OH

Duties:
- Run the weekly payroll

What you'll need:
1. A degree in accounting; or
2. Four years of payroll work.
3. A valid driver's license
4. We train you on our own software.

Nice to have
* Spanish

Benefits
- Paid parking
Salary: $50,000 - $60,000 a year
Apply by 5 May 2031.
"""
    brief = brief_from(tmp_path, text, "job.txt")

    assert asked(brief) == [
        ("must", "A degree in accounting; or Four years of payroll work."),
        ("knockout", "A valid driver's license"),
        ("nice", "Spanish"),
    ]
    assert (brief.title, brief.organisation, brief.place) == ("Payroll Clerk", "Fen Mills", "Akron, OH")
    assert (brief.pay, brief.deadline) == ("$50,000 - $60,000 a year", date(2031, 5, 5))


def test_lost_line_breaks_are_restored_and_names_are_kept_whole(tmp_path):
    text = (
        "Clerk\n\nQualificationsA CPA will be preferredFinance experience in retailKnowledge of QuickBooks and "
        "FreshBooks Strong writing skillsBenefits:Dental insurance"
    )
    assert asked(brief_from(tmp_path, text.replace("FreshBooks", "FreshBooks software"), "job.txt")) == [
        ("nice", "A CPA will be preferred"),
        ("must", "Finance experience in retail"),
        ("must", "Knowledge of QuickBooks and FreshBooks software"),
        ("must", "Strong writing skills"),
    ]


def test_requirements_are_found_in_prose(tmp_path):
    text = "Welder\n\nOur shop builds gates. You must have three years of welding experience. Lunch is free."
    assert asked(brief_from(tmp_path, text)) == [("must", "You must have three years of welding experience.")]


def test_an_ambiguous_deadline_takes_the_later_reading_and_says_so(tmp_path):
    brief = brief_from(tmp_path, f"{POSTING}\nDeadline: 01/02/2031\n")
    assert brief.deadline == date(2031, 2, 1)
    assert [warning.code for warning in brief.warnings] == ["ambiguous_deadline"]
