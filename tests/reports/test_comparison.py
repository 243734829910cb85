import pytest

from tests.samples import CV, applicant_from, brief_from
from tests.written import documents, unchanged_cv
from vouched.reports.comparison import compare
from vouched.tasks.draft.job.original import OriginalCv

SUMMARY = ["## Summary", "{likes}"]
BULLETS = ["- {Organised}", "- {Built}", "- {Contributed}", "- {Trained}"]
SECOND_ROLE = ["### {Birch}", "- {stock}", "- {kiosk}"]
EDUCATION, AWARDS = ["## Education", "- {BSc}", "- {MBA}"], ["## Awards", "- {chess}"]


@pytest.fixture
def tailored(tmp_path):
    def make(top=SUMMARY, bullets=BULLETS, rest=(*SECOND_ROLE, *EDUCATION, *AWARDS), text=CV):
        lines = [*top, "## Experience", "### {Tallow}", *bullets, *rest]
        return documents(applicant_from(tmp_path, text), brief_from(tmp_path), lines)[0]

    return make


def first_words(lines):
    return [line.text.split()[0].strip(",") for line in lines]


def marked(rows):
    return [(row.block.text.split()[0], *row.marks) for row in rows if row.marks]


def test_an_untouched_cv_has_no_marks(tailored, tmp_path):
    assert marked(compare(tailored())) == marked(compare(unchanged_cv(OriginalCv(applicant_from(tmp_path))))) == []


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        ((3, 0, 1, 2), ("Trained", "moved up")),
        ((1, 2, 3, 0), ("Organised", "moved down")),
        ((1, 0, 2, 3), ("Built", "moved up")),
    ],
)
def test_a_bullet_that_only_made_way_has_not_moved(tailored, order, expected):
    assert marked(compare(tailored(bullets=[BULLETS[at] for at in order]))) == [expected]


def test_a_section_that_moves_is_marked_once(tailored):
    draft = tailored(top=[*SUMMARY, *AWARDS], rest=[*SECOND_ROLE, *EDUCATION])
    assert marked(compare(draft)) == [("Awards", "moved up")]


def test_a_line_that_is_left_out_is_shown_where_it_stood(tailored):
    draft = tailored(bullets=BULLETS[1::2])

    rows = compare(draft, cut=draft.left_out[1:])

    assert first_words(row.block for row in rows) == first_words(draft.original)
    assert marked(rows) == [("Organised", "left out"), ("Contributed", "cut to fit")]


def test_a_bullet_may_be_moved_and_reworded_or_merged(tailored):
    bullets = ["- Taught 20 staff on the runbook and organised the book club. [{Trained} {Organised}]", *BULLETS[1:3]]

    rows = [row for row in compare(tailored(bullets=bullets)) if row.marks]

    assert marked(rows) == [("Organised", "merged"), ("Taught", "moved up", "reworded")]
    assert rows[1].sentences[0].changes[:2] == (("removed", " Trained"), ("added", " Taught"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("Backend engineer who builds billing systems. [{likes} {Built}]", [("Backend", "reworded")]),
        ("Invoicing is my field. [{likes} {Built}]", [("Backend", "replaced"), ("Invoicing", "new")]),
        ("Built the invoicing service in Python. [{Built}]", [("Backend", "left out"), ("Built", "new")]),
    ],
)
def test_a_summary_is_compared_with_the_old_summary_alone(tailored, line, expected):
    assert marked(compare(tailored(top=["## Summary", line]))) == expected


def test_the_same_bullet_under_two_roles_is_two_lines(tailored):
    text = CV.replace("Hired an agency to build the kiosk", "Organised the office book club")
    draft = tailored(bullets=BULLETS[1:], rest=[*SECOND_ROLE[:2], "- C15", *EDUCATION, *AWARDS], text=text)

    rows = compare(draft)

    assert marked(rows) == [("Organised", "left out")]
    assert first_words(row.block for row in rows) == first_words(draft.original)


def test_a_draft_without_its_original_is_shown_as_it_is(tailored):
    draft = tailored(bullets=BULLETS[::-1]).having(original=())
    assert [(row.block, row.marks) for row in compare(draft)] == [(block, ()) for block in draft.blocks]
