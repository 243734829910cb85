"""The report shows the text that its buttons deliver, with each sentence's true status."""

import re
from base64 import b64decode

import docx
import pytest
from bs4 import BeautifulSoup

from tests.edited import REPORTS, REWORDED, TRAINED, WRITTEN_LETTER
from tests.samples import CV, applicant_from
from tests.written import unchanged_cv
from vouched.reports.word import render_docx
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.results import Batch
from vouched.schemas.sheets import PageStyle
from vouched.schemas.versions import Version
from vouched.tasks.draft.job.original import OriginalCv
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.publish.edits.alignment import aligned
from vouched.tasks.publish.edits.checking import FileCheck
from vouched.tasks.publish.edits.origin import recorded_application
from vouched.tasks.publish.hand_over import hand_over
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.workspace.editing import edit_sentence, render_edits

FALSE = "I trained 45 staff."


def standings(section):
    """Of the sentences that are sent."""
    claims = section.select(".block:not(.gone) .claim")
    return {(it.select_one(".clean") or it.select_one(".words")).get_text(): it["class"][1] for it in claims}


def delivered(page, tmp_path):
    """For each button, the standing of the sentence on staff that it delivers, in the section that it stands for."""
    found = {}
    for row in page.select(".file"):
        shown = standings(page.select_one(row.a["href"]))
        for button in row.select("[download]"):
            name = button["title"].partition(",")[0]
            if name.startswith("letter"):
                (tmp_path / name).write_bytes(b64decode(button["href"].partition(",")[2]))
                text = " ".join(line.text for line in read_document(tmp_path, name).lines)
                (sentence,) = (it for it in (TRAINED, FALSE) if it in text)
                assert all(it in text for it in shown if it.startswith("I "))
                found[name] = sentence, shown[sentence]
    return found


def edit_in_word(file, old, new):
    document = docx.Document(file)
    (run,) = (run for paragraph in document.paragraphs for run in paragraph.runs if old in run.text)
    run.text = run.text.replace(old, new)
    document.save(file)


def test_an_edited_letter_is_shown_with_its_refusal_before_and_after_rendering_and_beside_a_new_draft(
    written, tmp_path
):
    refused, checked = (FALSE, "refused"), (TRAINED, "checked")
    written.by_hand("letter.md", TRAINED, FALSE)
    assert delivered(written.live_report(), tmp_path) == {"letter.md": refused}

    assert "vouched render" in written.publish().notices[0]
    assert delivered(written.report(), tmp_path) == {"letter.md": refused}
    assert "vouched render applications/a/letter.md" in written.report().select_one("#letter").get_text()

    render_edits(written.target("letter.md"))
    page, own = written.report(), dict.fromkeys(["letter.pdf", "letter.docx", "letter.md"], refused)
    assert delivered(page, tmp_path) == own
    assert "do not have the number “45”" in page.select_one(".objection").get_text()
    assert "The check objects to 1 sentence" in page.select_one("#files").get_text()
    assert standings(page.select_one("#letter"))[REPORTS] == "checked"

    written.write([WRITTEN_LETTER[0], "I look forward to hearing from you. []"], run_id="second")
    new = dict.fromkeys(["letter.v2.pdf", "letter.v2.docx", "letter.v2.md"], checked)
    assert delivered(written.report(), tmp_path) == own | new

    edit_sentence(written.target("letter.md"), "I am applying for the role.", "")
    assert delivered(written.live_report(), tmp_path) == {"letter.md": refused} | new


def test_an_edited_word_file_is_shown_by_itself(written, tmp_path):
    edit_in_word(written.files / "letter.docx", "20 staff", "45 staff")
    edit_in_word(written.files / "cv.docx", "12 shops", "90 shops")
    written.publish()
    page = written.report()

    assert delivered(page, tmp_path) == {
        "letter.docx": (FALSE, "refused"),
        **dict.fromkeys(["letter.pdf", "letter.md"], (TRAINED, "checked")),
    }
    cv = standings(page.select_one("[data-file='cv.docx']"))
    assert [text for text in cv if cv[text] not in ("own", "checked")] == ["Wrote stock reports in SQL for 90 shops."]
    assert cv[REWORDED] == "checked"


def test_a_roles_heading_as_word_rearranges_it_is_not_taken_for_an_edit(tmp_path):
    cv = CV.replace("Developer, Birch Retail\n2015 – 2019", "Birch & Elm, Inc. Geismar, LA\nDeveloper | 2015 – 2019")
    draft = unchanged_cv(OriginalCv(applicant_from(tmp_path, cv)))
    (tmp_path / "cv.docx").write_bytes(render_docx(lay_out(draft, PageStyle())))

    read, _ = aligned(draft, read_document(tmp_path, "cv.docx").lines, lambda _: FileCheck(()), is_laid_out=True)

    assert "Geismar" in read.text
    assert not [edit.text for edit in Version(draft=read).edits if re.search("Geismar|Developer|Tallow", edit.text)]


def test_a_blank_is_a_sentence_of_its_own_and_hides_nothing_from_the_check(written):
    written.by_hand("letter.md", TRAINED, f"{TRAINED} [To supply: a name] I ran 90 shops in [To supply: a town].")
    found = standings(written.live_report().select_one("#letter"))

    assert (found[TRAINED], found[REPORTS]) == ("checked", "checked")
    assert found["I ran 90 shops in [To supply: a town]."] == "refused"


def test_files_of_an_earlier_edit_are_not_offered_for_text_that_was_changed_back(written, tmp_path):
    written.by_hand("letter.md", TRAINED, FALSE)
    render_edits(written.target("letter.md"))
    written.by_hand("letter.md", FALSE, TRAINED)

    assert delivered(written.live_report(), tmp_path) == {"letter.md": (TRAINED, "checked")}


def test_a_file_that_cannot_be_read_is_offered_as_unchecked(written):
    (written.files / "letter.docx").write_bytes(b"not a Word file")
    page = written.live_report()

    assert not page.select("[data-file='letter.docx'] .claim")
    assert "It cannot be read, so it is not checked" in page.select_one("#files").get_text()


@pytest.mark.parametrize(
    ("changes", "text"),
    [
        ([(f"- {REWORDED}\n", ""), ("- Hired", f"- {REWORDED}\n- Hired")], REWORDED),
        ([("example.com/runbook", "example.org/other")], "Trained 20 staff on the runbook."),
        ([("2015 – 2019", "2012 – 2019")], "2012 – 2019"),
        ([("### Developer", "### Head of Development")], "Head of Development | Birch Retail"),
    ],
    ids=["moved to another role", "another link", "dates", "title"],
)
def test_a_line_loses_its_status_when_what_it_claims_changes(written, changes, text):
    for old, new in changes:
        written.by_hand("cv.md", old, new)

    assert standings(written.live_report().select_one("#cv"))[text] == "refused"


def test_a_fact_checkers_no_stays_in_later_reports(written):
    (check,) = edit_sentence(written.target("letter.md"), TRAINED, "I taught 20 staff.").checks
    assert check.status == "unchecked"
    verdict = CheckedClaim(text=check.text, evidence=check.evidence, status="unsupported", reason="Not teaching.")
    render_edits(written.target("letter.md"), verdicts=[verdict])
    written.publish()

    assert "Not teaching." in written.report().select_one(".objection").get_text()


def test_a_refusal_outlives_the_cv_and_goes_into_a_hand_over(written, tmp_path):
    edit_sentence(written.target("letter.md"), TRAINED, FALSE)
    render_edits(written.target("letter.md"))
    origin = recorded_application(written.results, "a")
    hand_over(Batch(run=origin.run, applications=[origin.application], calls=[]), written.results, "*", tmp_path / "to")
    handed = BeautifulSoup((tmp_path / "to/applications/a/report.html").read_text("utf-8"), "html.parser")
    assert standings(handed)[FALSE] == "refused"

    (written.folder / "cv.md").unlink()
    (check,) = edit_sentence(written.target("letter.md"), REPORTS, "I ran 90 shops.").checks
    assert (check.status, "not checked" in check.reason) == ("unchecked", True)
    assert standings(written.live_report())[FALSE] == "refused"
