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


def test_a_list_under_an_unknown_heading_is_known_by_its_items(tmp_path):
    text = """# Baker

## Your mornings

- Prepare the dough
- Clean the ovens

## The basics

- Two years in a bakery
- Lamination by hand

## Cherries on top

- Sugar work

## And from us

- Paid breaks
- A loaf a day
"""
    assert asked(brief_from(tmp_path, text)) == [
        ("must", "Two years in a bakery"),
        ("must", "Lamination by hand"),
        ("nice", "Sugar work"),
    ]


def test_a_sentence_is_split_into_its_requirements_but_not_between_alternatives(tmp_path):
    text = """Clerk

Requirements
- Experience with accounting software, Sage preferred
- A bachelor's degree in accounting, or at least four years of bookkeeping

About the role
Applicants must have at least 2 years of payroll work in a company of some size, knowledge of state tax rules, \
and strong attention to detail.
"""
    brief = brief_from(tmp_path, text, "job.txt")

    assert [(item.priority, item.text[-22:], item.years, item.degree) for item in brief.requirements] == [
        ("must", "th accounting software", None, None),
        ("nice", "Sage preferred", None, None),
        ("must", "r years of bookkeeping", 4, "bachelor"),
        ("must", "a company of some size", 2, None),
        ("must", "dge of state tax rules", None, None),
        ("must", "g attention to detail.", None, None),
    ]
    assert {"accounting software", "Sage", "state tax rules", "attention to detail"} <= set(brief.key_terms)


def test_each_particular_has_its_line(tmp_path):
    lines = {
        "deadline": "Apply by 5 May 2031.",
        "pay": "The pay is $30 an hour.",
        "place": "Location: Akron",
        "how_to_apply": "Send your CV to jobs@example.com.",
    }
    brief = brief_from(tmp_path, "\n\n".join(["# Clerk", *lines.values()]))

    assert {item.name: item.source.text for item in brief.particulars} == lines


def test_choices_end_with_their_indent_and_labels_keep_their_priority(tmp_path):
    text = """# Engineer

## Requirements

- At least one of these languages:
  - Java
  - Python
- Terraform
- Preferred: Rust
- Go (optional)
- No security clearance required
- Must have a driver's license
"""
    assert asked(brief_from(tmp_path, text)) == [
        ("must", "At least one of these languages: Java; Python"),
        ("must", "Terraform"),
        ("nice", "Rust"),
        ("nice", "Go (optional)"),
        ("knockout", "Must have a driver's license"),
    ]


def test_a_deadline_among_the_duties_does_not_close_the_posting(tmp_path):
    assert brief_from(tmp_path, f"{POSTING}\nMeet each filing deadline, from January 10, 2020.\n").deadline is None
