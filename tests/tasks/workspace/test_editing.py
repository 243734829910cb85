from concurrent.futures import ThreadPoolExecutor

import docx
import pytest

from tests.assistant import serving
from tests.edited import DROPPED, ITS_LINE, REPORTS, REWORDED, TRAINED, WRITTEN_LETTER
from tests.samples import write_files
from tests.stored import states_after_a_kill
from vouched.schemas.errors import CannotRun
from vouched.tasks.store.outputs import revision_of
from vouched.tasks.store.results_folder import locked
from vouched.tasks.workspace.editing import edit_sentence, render_edits, restore_sentence, take_back_original


def number_to_restore(written, text):
    buttons = written.live_report().select("[data-restore]")
    return next(int(it["data-restore"]) for it in buttons if text in it.find_parent(["p", "li"]).get_text())


def test_an_objection_warns_and_the_files_follow_and_no_run_overwrites_them(written):
    letter, before = written.target("letter.md"), written.read("letter.md")
    with locked(written.results):  # As during a run.
        (check,) = edit_sentence(letter, TRAINED, "I trained 45 staff.").checks
        assert written.read("letter.md") == before.replace("20 staff", "45 staff")
        assert (check.status, check.reason) == ("unsupported", "Its lines lack the number “45”.")
        assert "Trained 20 staff on the runbook." in [quote.text for quote in check.evidence]
        render_edits(letter)

    written.write([WRITTEN_LETTER[0]], run_id="second")
    assert "I trained 45 staff." in written.read("letter.pdf")
    assert any("45 staff" in it.text for it in docx.Document(written.files / "letter.docx").paragraphs)
    assert TRAINED in written.read("letter.v2.pdf")


def test_the_original_is_taken_back_and_a_dropped_bullet_restored_in_its_role(written):
    cv, before = written.target("cv.md"), written.read("cv.md")
    checks = [
        *take_back_original(cv, REWORDED).checks,
        *restore_sentence(cv, number_to_restore(written, DROPPED)).checks,
    ]

    assert [(check.text, check.status) for check in checks] == [(ITS_LINE, "supported"), (DROPPED, "supported")]
    assert written.read("cv.md") == before.replace(f"- {REWORDED}", f"- {DROPPED}\n- {ITS_LINE}")
    with pytest.raises(
        CannotRun,
    ) as refusal:
        take_back_original(cv, DROPPED)
    assert "none to take back" in refusal.value.message


@pytest.mark.parametrize(
    ("name", "text"),
    [("letter.md", TRAINED), ("letter.md", "Thank you for your time."), ("cv.md", "Trained 20 staff on the runbook.")],
)
def test_what_is_deleted_can_be_put_back_as_it_was(written, name, text):
    before = written.read(name)
    assert edit_sentence(written.target(name), text, "").checks == ()
    assert text[:12] not in written.read(name)

    restore_sentence(written.target(name), number_to_restore(written, text))
    assert written.read(name) == before


def test_the_rest_of_a_file_stays_as_the_user_wrote_it_and_new_words_stay_text(written):
    by_hand = written.read("letter.md").replace(REPORTS, "I wrote stock reports\nin SQL for 12 shops.")
    by_hand = ("<!-- Ask Sam. -->\n\n" + by_hand.replace("Thank you", "*Thank* you")).replace("\n", "\r\n")
    (written.files / "letter.md").write_bytes(b"\xef\xbb\xbf" + by_hand.encode())
    odd = "# I use A* and <b>C#</b> [daily](x)."

    (check,) = edit_sentence(written.target("letter.md"), "I am applying for the role.", odd).checks

    after = (written.files / "letter.md").read_bytes().decode()
    assert check.text == odd
    assert after.startswith("<!-- Ask Sam. -->\r\n")
    assert after.endswith(by_hand[by_hand.index("*Thank*") :])


def test_of_two_tabs_one_saves_and_the_other_is_refused(written):
    letter = written.target("letter.md", revision_of(written.files / "letter.md"))
    with ThreadPoolExecutor(2) as tabs:
        tries = {text: tabs.submit(edit_sentence, letter, TRAINED, text) for text in ("I trained staff.", "I taught.")}
    (saved,) = (text for text in tries if not tries[text].exception())
    (refusal,) = filter(None, (it.exception() for it in tries.values()))

    assert saved in written.read("letter.md")
    assert "has changed since this page was loaded" in refusal.message


def test_a_kill_at_any_step_leaves_the_edit_whole_and_offers_no_file_without_it(written, monkeypatch):
    letter = written.target("letter.md")
    edit_sentence(letter, TRAINED, "I trained twenty staff.")
    states = states_after_a_kill(monkeypatch, written.results, lambda: render_edits(letter))

    assert len(states) > 4
    for killed in (type(written)(results.parent) for results in states):
        assert "twenty staff" in killed.read("letter.md")
        offered = str(killed.live_report().select_one("#files"))
        assert "Your edited" not in offered
        if "letter.pdf" in offered:
            assert "twenty staff" in killed.read("letter.pdf")
    killed = type(written)(states[1].parent)
    render_edits(killed.target("letter.md"))
    assert "twenty staff" in killed.read("letter.pdf")


def test_a_new_source_bears_out_an_edit_also_when_the_posting_has_gone(written):
    def status(sentence, text):
        (check,) = edit_sentence(written.target("letter.md"), sentence, text).checks
        return check.status

    assert status(TRAINED, "I have run Kafka at Tallow Systems.") == "unsupported"
    write_files(written.folder, {"sources/more.md": "I ran Kafka at Tallow Systems."})
    (written.folder / "jobs/harbor.md").unlink()
    assert status(REPORTS, "I ran Kafka at Tallow Systems.") == "supported"


def test_an_assistant_edits_a_sentence_and_hears_the_objection(written):
    asked = {"application": "a", "file": "letter.md", "sentence": TRAINED, "text": "I trained 45 staff."}
    with serving(written.folder) as assistant:
        assert [check["status"] for check in assistant.sentence_edit(**asked)["checks"]] == ["unsupported"]
        assert "has 0 such sentences" in assistant.refusal("sentence_edit", **asked)
    assert "45 staff" in written.read("letter.pdf")


@pytest.mark.parametrize(
    ("name", "sentence", "text", "why"),
    [
        ("../../../cv.md", 0, "Mine.", "no Markdown file"),
        ("letter.pdf", 0, "Mine.", "no Markdown file"),
        ("letter.md", 99, "Mine.", "has 0 such sentences"),
        ("letter.md", TRAINED, "Private: my pay.", "never printed"),
        ("letter.md", TRAINED, "word " * 500, "2,000 characters"),
    ],
)
def test_an_edit_that_cannot_be_kept_is_refused_with_the_cause(written, name, sentence, text, why):
    before = written.read("letter.md")
    with pytest.raises(CannotRun) as refusal:
        edit_sentence(written.target(name), sentence, text)

    assert why in refusal.value.message
    assert written.read("letter.md") == before
