import json

import pytest

from tests.samples import applicant_from, id_of
from tests.written import unchanged_cv
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.publish.json_resume import render_json_resume
from vouched.tasks.understand.cv.parser import ParsedCv, apply_parse, parser_question
from vouched.tasks.understand.cv.roles import find_roles

UNUSUAL = """Bo Lind
bo@example.com

Where I Have Been

Baker, Crumb & Co
- Baked sourdough.
- Ordered flour.
"""
MISREAD = """Bo Lind
bo@example.com

Experience
Crumb
Dough Wrangler
2016 - 2020
- Baked sourdough.
Assistant Manager Loaf House 2012 - 2016
- Ordered flour.
- Porter, Pan, 2010 - 2012. Carried trays.
"""
TWO_NAMES = """Kelder Vantongeren
Bo Lind | 12 Mill Lane | post@example.com | 07700 900123

Experience
Baker, Crumb Ltd, 2016 - 2020
- Baked sourdough.

References
Ada Quill
"""


def parse(**said):
    return ParsedCv(**{"sections": [], "roles": [], "name": "", "skills": []} | said)


def role_in(applicant, lines, title, employer="", dates=""):
    ids = [id_of(applicant.evidence, words) for words in lines]
    return {"lines": ids, "title": title, "employer": employer, "dates": dates}


def facts(applicant):
    return [(role.title, role.organisation, role.dates) for role in find_roles(applicant)]


def test_the_parser_adds_what_the_rules_missed(tmp_path):
    applicant = applicant_from(tmp_path, UNUSUAL, "cv.txt")
    heading, role = (id_of(applicant.evidence, words) for words in ("Where I", "Baker,"))
    roles = [role_in(applicant, ["Baker,"], "Baker")]
    answer = parse(sections=[{"line": heading, "kind": "experience"}], roles=roles, skills=["sourdough", "Java"])

    parsed = apply_parse(applicant, answer)

    assert [any(item.part == "bullet" and item.entry for item in it.cv) for it in (applicant, parsed)] == [False, True]
    assert parsed.entry_heading(id_of(parsed.evidence, "flour")) == [role]
    assert parsed.skills == ("sourdough",)


def test_a_parser_that_calls_everything_a_heading_changes_nothing(tmp_path):
    applicant = applicant_from(tmp_path)
    ids = [*applicant.evidence, "C999"]
    answer = parse(sections=[{"line": line, "kind": "other"} for line in ids])
    assert apply_parse(applicant, answer) == applicant


def test_of_a_long_bullet_the_parser_sees_the_opening_and_the_names(tmp_path):
    long = "- Kept the books of three shops for many years in Sage Intacct, and later moved their reports to python.\n"

    prompt = parser_question(applicant_from(tmp_path, UNUSUAL + long, "cv.txt")).prompt

    assert "- Kept the books of … Sage Intacct, python\n" in prompt
    assert "- Baked sourdough.\n" in prompt


def test_corrected_roles_are_used_in_the_documents_and_settle_the_warning(tmp_path):
    applicant = applicant_from(tmp_path, MISREAD, "cv.txt")
    roles = [
        role_in(applicant, ["Crumb", "Dough"], "dough wrangler", "Crumb"),
        role_in(applicant, ["Assistant"], "Assistant Manager", "Loaf House", "2012 – 2016"),
    ]
    assert "C8 Assistant Manager Loaf House; " in parser_question(applicant).prompt
    assert [warning.code for warning in applicant.warnings] == ["unclear_roles"]

    parsed = apply_parse(applicant, parse(roles=roles))

    assert facts(parsed) == [
        ("Dough Wrangler", "Crumb", "2016 - 2020"),
        ("Assistant Manager", "Loaf House", "2012 - 2016"),
        ("Porter", "Pan", "2010 - 2012"),
    ]
    cv = unchanged_cv(OriginalCv(parsed))
    shortened = cv.having(blocks=tuple(block for block in cv.blocks if "sourdough" not in block.text))
    work = json.loads(render_json_resume(shortened))["work"]
    assert (work[1]["position"], work[1]["name"], parsed.warnings) == ("Assistant Manager", "Loaf House", ())


def test_the_parser_adds_a_role_that_code_missed_with_its_bullets(tmp_path):
    text = "Bo Lind\n\nExperience\nBaker, Crumb, 2016 - 2020\n- Baked.\n- Dough Wrangler, Loaf, 2012 - 2016\n- Iced.\n"
    applicant = applicant_from(tmp_path, text, "cv.txt")

    parsed = apply_parse(applicant, parse(roles=[role_in(applicant, ["Dough"], "Dough Wrangler", "Loaf")]))

    assert (len(facts(applicant)), facts(parsed)[1]) == (1, ("Dough Wrangler", "Loaf", "2012 - 2016"))
    assert [[line.text for line in role.body] for role in find_roles(parsed)] == [["Baked."], ["Iced."]]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["Assistant"], ("Head Baker", "Loaf House")),
        (["Assistant"], ("Manager", "Loaf House")),
        (["Assistant"], ("Manager", "Assistant")),
        (["Porter"], ("Porter", "Ritz Hotel", "2001 - 2012")),
        (["Porter"], ("Porter", "", "2012")),
        (["Assistant", "Porter"], ("Porter", "Loaf House", "2012 - 2016")),
    ],
)
def test_the_parser_cannot_invent_shorten_or_borrow(tmp_path, lines, said):
    applicant = applicant_from(tmp_path, MISREAD, "cv.txt")
    assert facts(apply_parse(applicant, parse(roles=[role_in(applicant, lines, *said)]))) == facts(applicant)


def test_words_that_the_lines_lack_are_sent_back(tmp_path):
    applicant = applicant_from(tmp_path, MISREAD, "cv.txt")
    answer = parse(roles=[role_in(applicant, ["Porter"], "Porter", "Ritz")])
    assert parser_question(applicant).problems(answer) == ["The lines given do not say 'Ritz'."]


def test_the_parser_sees_a_name_only_if_code_cannot_tell_it_and_never_the_contact_details(tmp_path):
    unsure = parser_question(applicant_from(tmp_path, TWO_NAMES, "cv.txt")).prompt
    sure = parser_question(applicant_from(tmp_path, TWO_NAMES.replace("post@", "bo.lind@"), "cv.txt")).prompt

    assert ("C2 Bo Lind\n" in unsure, "Lind" in sure) == (True, False)
    assert not any(detail in unsure for detail in ("Mill Lane", "post@", "07700"))


@pytest.mark.parametrize(
    ("said", "name"), [("bo lind", "Bo Lind"), ("Ada Quill", None), ("Bo Lindqvist", None), ("Baker", None)]
)
def test_the_parser_settles_the_name_only_with_words_from_the_top(tmp_path, said, name):
    parsed = apply_parse(applicant_from(tmp_path, TWO_NAMES, "cv.txt"), parse(name=said))

    assert (parsed.name, bool(parsed.warnings)) == (name, name is None)
    assert [at for at, item in enumerate(parsed.cv) if item.part == "name"] == ([1] if name else [])
    assert not {"C1", "C2"} & parsed.evidence.keys()


PLAIN = """Bo Lind

bo@example.com

WORK HISTORY

Loaf House, Leeds. Feb 2022 - now
Baker, shift lead since 2024

Baked 400 loaves a night. Trained four people.

2019–2021: Mill Road Bakery, the Wirral

Iced cakes. Took orders.

SCHOOL

Bread course, Aire College, 2018
"""


def test_the_parser_joins_a_split_heading_takes_a_place_for_no_title_and_finds_a_plain_section(tmp_path):
    applicant = applicant_from(tmp_path, PLAIN)
    roles = [
        role_in(applicant, ["Loaf House", "Baker,"], "Baker, shift lead", "Loaf House", "Feb 2022 - now"),
        role_in(applicant, ["Mill Road"], "", "Mill Road Bakery", "2019–2021"),
    ]
    sections = [{"line": id_of(applicant.evidence, "SCHOOL"), "kind": "education"}]

    parsed = apply_parse(applicant, parse(roles=roles, sections=sections))

    assert facts(parsed) == [
        ("Baker, shift lead", "Loaf House", "Feb 2022 - now"),
        ("", "Mill Road Bakery", "2019–2021"),
    ]
    assert parsed.section(id_of(parsed.evidence, "Bread course")) == "education"
