from tests.samples import applicant_from, id_of
from vouched.tasks.understand.cv.parser import ParsedCv, apply_parse, parser_question

UNUSUAL = """Bo Lind
bo@example.com

Where I Have Been

Baker, Crumb & Co
- Baked sourdough.
- Ordered flour.
"""


def test_the_parser_adds_what_the_rules_missed(tmp_path):
    applicant = applicant_from(tmp_path, UNUSUAL, "cv.txt")
    heading, role = (id_of(applicant.evidence, words) for words in ("Where I", "Baker,"))
    answer = ParsedCv(
        sections=[{"line": heading, "kind": "experience"}], entry_lines=[role], skills=["sourdough", "Java"]
    )

    parsed = apply_parse(applicant, answer)

    assert [any(item.part == "bullet" and item.entry for item in it.cv) for it in (applicant, parsed)] == [False, True]
    assert parsed.entry_heading(id_of(parsed.evidence, "flour")) == [role]
    assert parsed.skills == ("sourdough",)


def test_a_parser_that_calls_everything_a_heading_changes_nothing(tmp_path):
    applicant = applicant_from(tmp_path)
    ids = [*applicant.evidence, "C999"]
    answer = ParsedCv(sections=[{"line": line, "kind": "other"} for line in ids], entry_lines=ids, skills=[])
    assert apply_parse(applicant, answer) == applicant


def test_of_a_long_bullet_the_parser_sees_the_opening_and_the_names(tmp_path):
    long = "- Kept the books of three shops for many years in Sage Intacct, and later moved their reports to python.\n"

    prompt = parser_question(applicant_from(tmp_path, UNUSUAL + long, "cv.txt")).prompt

    assert "- Kept the books of … Sage Intacct, python\n" in prompt
    assert "- Baked sourdough.\n" in prompt
