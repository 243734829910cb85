import pypdfium2
import pytest

from tests.samples import applicant_from
from tests.tasks.publish.own_design.designs import dark_sidebar, word_file
from tests.written import unchanged_cv
from vouched.schemas.drafts import Claim
from vouched.schemas.sheets import PageStyle
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.ingest.discover.own_output import is_own_output
from vouched.tasks.publish.own_design.cleaning import cleaned
from vouched.tasks.publish.own_design.libreoffice import VARIABLE, find_libreoffice, to_pdfs
from vouched.tasks.publish.own_design.printing import print_cv
from vouched.tasks.publish.own_design.tailoring import tailor
from vouched.tasks.publish.read_back import page_texts

SIDEBAR = word_file(dark_sidebar)


@pytest.fixture
def draft(tmp_path):
    return unchanged_cv(OriginalCv(applicant_from(tmp_path, SIDEBAR, "cv.docx")))


@pytest.fixture
def program(monkeypatch):
    monkeypatch.delenv(VARIABLE)
    return find_libreoffice() or pytest.skip("LibreOffice is not installed.")


def test_with_no_edits_the_page_is_the_same_picture(program, draft):
    pdfs = to_pdfs(program, [SIDEBAR, tailor(cleaned(SIDEBAR), draft).docx])

    before, after = ([page.render().to_pil().tobytes() for page in pypdfium2.PdfDocument(pdf)] for pdf in pdfs)
    assert before == after


def test_a_cv_that_has_grown_is_cut_to_its_original_s_pages(program, draft, tmp_path):
    at = next(at for at, block in enumerate(draft.blocks) if "kiosk" in block.text) + 1
    long = Claim(text="Wrote one more long report. " * 70, status="checked", evidence=draft.original[-1:])
    added = draft.blocks[at - 1].having(claims=(long,), relevance=1)
    cv = print_cv(cleaned(SIDEBAR), draft.having(blocks=(*draft.blocks[:at], added, *draft.blocks[at:])), PageStyle())
    (tmp_path / "filed.pdf").write_bytes(cv.pdf)

    assert (len(page_texts(cv.pdf)), cv.draft.blocks, cv.cut, cv.remarks) == (1, draft.blocks, long.evidence, ())
    assert is_own_output(tmp_path / "filed.pdf")


def test_a_libreoffice_that_fails_costs_only_the_design_of_the_pdf(draft, monkeypatch, tmp_path):
    monkeypatch.setenv(VARIABLE, str(tmp_path / "no-such-program"))
    cv = print_cv(cleaned(SIDEBAR), draft, PageStyle())

    assert cv.pdf is None
    assert "no-such-program made no PDF" in cv.notices[0]
