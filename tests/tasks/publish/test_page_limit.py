import pytest

from tests.samples import applicant_from
from tests.written import unchanged_cv
from vouched.reports.pdf import render_pdf
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.settings import Settings
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.publish.page_limit import fitted, page_limit, tightened
from vouched.tasks.publish.read_back import page_texts
from vouched.tasks.publish.sheet import lay_out


def cv_with(bullets, original_pages=None):
    lines = (Line(text=f"Sorted the post for floor {number}.") for number in range(bullets))
    blocks = (Block(kind="bullet", claims=(Claim.verbatim(line),), relevance=1) for line in lines)
    return Draft(document="cv", blocks=(Block(kind="title", fixed="Ada Quill"), *blocks), original_pages=original_pages)


def outcome(cv, look):
    """The pages, whether they are set tighter, and whether a bullet went."""
    cv, cut = fitted(cv, look)
    sheet = tightened(lay_out(cv, look), page_limit(cv, look))
    return len(page_texts(render_pdf(sheet))), sheet.tightness > 0, bool(cut)


@pytest.mark.parametrize(
    ("bullets", "original_pages", "pages", "expected"),
    [
        (20, 1, None, (1, False, False)),
        (49, None, None, (1, True, False)),
        (70, None, None, (2, False, False)),
        (55, 1, None, (1, True, False)),
        (70, 1, None, (1, True, True)),
        (70, 1, 0, (2, False, False)),
        (70, 1, 2, (2, False, False)),
    ],
)
def test_a_cv_is_set_tighter_first_and_loses_bullets_only_to_a_limit(bullets, original_pages, pages, expected):
    look = Settings(pages=pages).page_style(PageStyle())
    assert outcome(cv_with(bullets, original_pages), look) == expected


def test_only_a_pdf_has_pages_to_keep_to(tmp_path):
    two_pages = render_pdf(lay_out(cv_with(70), PageStyle()))
    assert unchanged_cv(OriginalCv(applicant_from(tmp_path, two_pages, "adopted.pdf"))).original_pages == 2
    assert unchanged_cv(OriginalCv(applicant_from(tmp_path))).original_pages is None


def test_the_smallest_type_is_for_a_limit_that_leaving_out_cannot_meet():
    cv = cv_with(62, original_pages=1)
    needed = cv.having(blocks=tuple(block.having(relevance=None) for block in cv.blocks))
    assert outcome(cv, PageStyle()) == (1, True, True)
    assert outcome(needed, PageStyle()) == (1, True, False)
