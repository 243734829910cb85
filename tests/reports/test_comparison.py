import pytest

from tests.samples import CV, applicant_from, id_of
from vouched.reports.comparison import compare
from vouched.schemas.drafts import Claim
from vouched.tasks.draft.job.layout import Edits, assemble_cv

BULLETS = ("Organised", "Built", "Contributed", "Trained")


@pytest.fixture
def ada(tmp_path):
    return applicant_from(tmp_path)


def ids(applicant, *words):
    return tuple(id_of(applicant.evidence, word) for word in words)


def written(applicant, text, *cited):
    evidence = tuple(applicant.evidence[line_id].quote() for line_id in ids(applicant, *cited))
    return Claim(text=text, status="checked", evidence=evidence)


def marked(rows):
    return [(row.block.text.split()[0], *row.marks) for row in rows if row.marks]


def test_an_untouched_cv_has_no_marks(ada):
    assert marked(compare(assemble_cv(ada, Edits()))) == []


@pytest.mark.parametrize(
    ("order", "expected"),
    [
        (("Trained",), [("Trained", "moved up")]),
        (BULLETS[1:], [("Organised", "moved down")]),
        (("Built",), [("Built", "moved up")]),
    ],
)
def test_a_bullet_that_only_made_way_has_not_moved(ada, order, expected):
    assert marked(compare(assemble_cv(ada, Edits(order=ids(ada, *order))))) == expected


def test_a_line_that_is_left_out_is_shown_where_it_stood(ada):
    draft = assemble_cv(ada, Edits(leave_out=frozenset(ids(ada, "Organised", "Contributed"))))

    rows = compare(draft, cut=draft.left_out[1:])

    assert [row.block.text for row in rows] == [line.text for line in draft.original]
    assert marked(rows) == [("Organised", "left out"), ("Contributed", "cut to fit")]
    assert [row.block for row in rows if not row.is_gone] == list(draft.blocks)


def test_a_bullet_may_be_both_moved_and_reworded(ada):
    (line_id,) = order = ids(ada, "Trained")
    claim = written(ada, "Taught 20 staff on the runbook.", "Trained", "Tallow")

    (row,) = (row for row in compare(assemble_cv(ada, Edits(order=order, reworded={line_id: claim}))) if row.marks)

    assert row.marks == ("moved up", "reworded")
    assert row.sentences[0].changes[:2] == (("removed", " Trained"), ("added", " Taught"))


@pytest.mark.parametrize(
    ("text", "cited", "expected"),
    [
        ("Backend engineer who builds billing systems.", ("likes", "Built"), [("Backend", "reworded")]),
        ("Invoicing is my field.", ("likes", "Built"), [("Backend", "replaced"), ("Invoicing", "new")]),
        ("Built the invoicing service in Python.", ("Built",), [("Backend", "left out"), ("Built", "new")]),
    ],
)
def test_a_summary_is_compared_with_the_old_summary_alone(ada, text, cited, expected):
    assert marked(compare(assemble_cv(ada, Edits(summary=(written(ada, text, *cited),))))) == expected


def test_the_same_bullet_under_two_roles_is_two_lines(tmp_path):
    ada = applicant_from(tmp_path, CV.replace("Hired an agency to build the kiosk", "Organised the office book club"))
    draft = assemble_cv(ada, Edits(leave_out=frozenset(ids(ada, "Organised"))))

    rows = compare(draft)

    assert marked(rows) == [("Organised", "left out")]
    assert [row.block.text for row in rows] == [line.text for line in draft.original]


def test_a_draft_without_its_original_is_shown_as_it_is(ada):
    draft = assemble_cv(ada, Edits(order=ids(ada, "Trained"))).having(original=())

    assert [(row.block, row.marks) for row in compare(draft)] == [(block, ()) for block in draft.blocks]
