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


@pytest.mark.parametrize(
    "heading",
    [
        "Midwest Freight, Columbus, OH\nYard Jockey\n2017 - 2020",
        "Midwest Freight, Plain City, OH\nYard Jockey 2017 - 2020",
        "Midwest Freight Toledo, OH\nYard Jockey, 2017 - 2020",
        "Midwest Freight, Akron OH\nYard Jockey    2017 - 2020",
        "Midwest Freight — West Milton, OH      2017 - 2020\nYard Jockey",
        "Midwest Freight (Ada, Ohio)\nYard Jockey (2017 - 2020)",
        "2017 - 2020\tYard Jockey\tMidwest Freight, Leeds",
        "2017 - 2020\n- Yard Jockey at Midwest Freight",
        "Yard Jockey, Midwest Freight\n📅 2017 - 2020 📍 Leeds",
        "Yard Jockey, Midwest Freight\n▸ 2017 - 2020\n▸ Otley, UK",
    ],
)
def test_places_and_icons_are_no_title_employer_or_bullet(tmp_path, heading):
    text = f"Experience\n{heading}\n- Moved trailers."
    assert roles(tmp_path, text) == [("Yard Jockey", "Midwest Freight", "2017 - 2020", 1)]


def test_a_course_is_no_employer(tmp_path):
    text = "Teaching Experience\nElm University, Erie, PA\nLecturer – “Global Trade” | 2017\nWrote the syllabus.\n"
    text += "Instructor – French 101, 102 | 2015\nGraded essays.\n"
    assert roles(tmp_path, text) == [
        ("Lecturer", "Elm University", "2017", 1),
        ("Instructor", "Elm University", "2015", 1),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "### Orange\n#### Lead, Payments\n2020 - 2024\n- A.\n#### Clerk\n2016 - 2020\n- B.\n### Cook, Pan\n2012 - 2016",
        "### Orange, Lyon\nA network.\n\n**Lead, Payments** (2020 - 2024)\n- A.\n\n**Clerk** (2016 - 2020)\n- B.\n"
        "### Pan\n**Cook** (2012 - 2016)",
        "**Orange** 2016 - 2024\n\nLead, Payments, 2020 - 2024\n\nClerk, 2016 - 2020\n\nCook at Pan, 2012 - 2016",
        "2020 - 2024\n### Lead, Orange\n- A.\n\n2016 - 2020\n### Clerk, Orange\n\n2012 - 2016\n### Cook, Pan",
    ],
)
def test_each_role_is_at_its_own_employer(tmp_path, text):
    found = find_roles(applicant_from(tmp_path, f"# Bo Lind\n## Experience\n{text}"))
    expected = [("Orange", "2020 - 2024"), ("Orange", "2016 - 2020"), ("Pan", "2012 - 2016")]
    assert [(role.organisation, role.dates) for role in found] == expected


def test_a_degree_among_the_roles_is_education_and_time_off_is_no_role(tmp_path):
    text = "Experiencia laboral\nJefe de almacén | Logística Ebro | enero de 2020 – actualidad\n- Compras.\n"
    text += "Career break | 2019 - 2020\n\nMáster en Logística, Universidad de Zaragoza | 2017 - 2019\n"
    applicant = applicant_from(tmp_path, f"Bo Lind\n\n{text}", "cv.txt")

    assert roles(tmp_path, text) == [("Jefe de almacén", "Logística Ebro", "enero de 2020 – actualidad", 1)]
    assert applicant.cv[-1].section == "education"


@pytest.mark.parametrize(
    ("second", "warning"),
    [
        ("Cook, Pan Ltd", "in role 2, a role's dates"),
        ("Cook, Pan Ltd, 2016 - 2012", "in role 2, a role's dates"),
        ("Cook, Pan Ltd, 01/03/2012 - 01/05/2016", "in role 2, a role's dates"),
        ("Cook, Pan Ltd, 2012 - whenever", "in role 2, a role's dates"),
        ("Cook, 2012 - 2016", "in role 2, a role's title or employer"),
    ],
)
def test_a_doubt_is_a_warning_that_names_the_role(tmp_path, second, warning):
    text = f"Bo Lind\n\nExperience\nBaker, Crumb Ltd, 2016 - 2020\n- Baked.\n{second}\n- Fried."
    (found,) = applicant_from(tmp_path, text, "cv.txt").warnings
    assert str(found).startswith(f"cv.txt: {warning}")


def test_a_cv_with_no_role_is_warned_of_but_not_an_organisations_profile(tmp_path):
    cv = applicant_from(tmp_path, "# Bo Lind\n## Experience\nI have baked for years.")
    profile = applicant_from(tmp_path, "# Community Energy Advice\n## Experience\nWe are Community Energy Advice.")
    assert ([warning.code for warning in cv.warnings], profile.warnings) == (["unclear_roles"], ())


def test_a_bullet_that_opens_with_a_date_and_names_a_title_is_no_role(tmp_path):
    cv = "# Ada Quill\n\n## Experience\n\n**Teller** | Iron Bank | 05/2024 – Present\n\n- Count cash\n"
    cv += "- Since March 2026 also helping the loan officer\n- File forms\n"
    assert [role.title for role in find_roles(applicant_from(tmp_path, cv))] == ["Teller"]
