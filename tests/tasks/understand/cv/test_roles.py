import pytest

from tests.samples import applicant_from
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.cv.skills import find_cv_skills


def roles(folder, text):
    applicant = applicant_from(folder, f"Bo Lind\nbo@example.com\n\n{text}", "cv.txt")
    return [(role.title, role.organisation, role.dates, len(role.body)) for role in find_roles(applicant)]


@pytest.mark.parametrize("section", ["EXPERIENCE\n", ""])
@pytest.mark.parametrize(
    "heading",
    [
        "{title}, {employer}, Akron, OH ({dates})",
        "{title} at {employer} | {dates}",
        "{employer} — {title}\n{dates} · Remote",
        "{title}\n{employer}, Akron, OH\n{dates}",
        "{dates}\n{employer}\n{title}",
        "{employer} | Akron, OH\n{title} | {dates}",
    ],
)
def test_the_usual_ways_to_head_a_role(tmp_path, heading, section):
    expected = [("Head Baker", "Crumb, Inc.", "May 2020 – Present", 1), ("Pastry Cook", "Loaf", "2016-2020", 1)]
    entries = [heading.format(title=title, employer=name, dates=dates) for title, name, dates, _ in expected]
    assert roles(tmp_path, section + "".join(f"{entry}\n- Baked bread.\n\n" for entry in entries)) == expected


def test_one_employer_over_several_roles_and_roles_without_dates(tmp_path):
    text = "Experience\n\nCrumb Ltd\nHead Baker, 2020 - 2024\n- Baked.\n\n"
    text += "Baker, 2016 - 2020\n- Iced.\n\nCook, Pan\n- Fried."
    assert roles(tmp_path, text) == [
        ("Head Baker", "Crumb Ltd", "2020 - 2024", 1),
        ("Baker", "Crumb Ltd", "2016 - 2020", 1),
        ("Cook", "Pan", None, 1),
    ]


def test_skills_are_found_in_any_section_but_not_with_a_reservation(tmp_path):
    text = (
        "Bo Lind\n\nExperience\n- Costed recipes in Excel.\n- SAP course, in progress\n\nSkills\nBread: rye, sourdough"
    )
    assert find_cv_skills(applicant_from(tmp_path, text, "cv.txt")) == ["Excel", "rye", "sourdough"]


def test_a_few_words_about_an_employer_may_stand_before_its_roles(tmp_path):
    role = "{}, Leeds\nA family firm of long standing.\n{} (2016 - 2020)\n- Baked.\n\n"
    text = "BAKING & WORK EXPERIENCE\n\n" + role.format("Crumb", "Head Baker") + role.format("Loaf", "Cook")
    assert roles(tmp_path, text) == [("Head Baker", "Crumb", "2016 - 2020", 1), ("Cook", "Loaf", "2016 - 2020", 1)]


def test_a_title_that_no_word_marks_stands_where_the_others_do(tmp_path):
    text = "Experience\n\nCrumb\nBaker | 2020 - 2024\n- Baked.\n\nLoaf\nDough Wrangler | 2016 - 2020\n- Iced."
    assert roles(tmp_path, text)[1] == ("Dough Wrangler", "Loaf", "2016 - 2020", 1)
