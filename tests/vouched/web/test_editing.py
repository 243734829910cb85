"""Editing a report's sentences, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.edited import DROPPED, ITS_LINE, REPORTS, REWORDED, TRAINED
from tests.vouched.web.conftest import Served
from tests.vouched.web.test_browser import User

REPORT = "applications/a/report.html"


@pytest.fixture
def served(written):
    server = Served(written.folder)
    yield server
    server.stop()


def claim(page, text):
    return page.locator(".claim").filter(has=page.locator(".words", has_text=text)).first


@pytest.mark.parametrize("is_on_phone", [False, True], ids=["desktop by keyboard", "phone by pointer"])
def test_edit_take_back_restore_and_copy_are_found_again_after_a_restart(served, written, page, is_on_phone):
    user = User(page, is_on_phone)

    def use_note(text, label):
        if not is_on_phone:
            claim(page, text).focus()
            page.keyboard.press("Tab")
            expect(page.locator(":focus")).to_have_text(label)
            page.keyboard.press("Enter")
        else:
            claim(page, text).locator(".words").click()
            page.get_by_role("button", name=label, exact=True).click()

    def expect_it_done(document):
        expect(page.locator("dialog#editor")).to_be_hidden()
        expect(
            page.locator(f"#{document} .mark", has_text="your edit").or_(page.locator(".objection")).first
        ).to_be_visible()
        expect(page.locator(".unrendered")).to_have_count(0)

    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(served.address(REPORT))

    use_note("invoicing", "Edit")
    user.finds_it_accessible()
    user.press("Use my original")
    expect_it_done("cv")
    page.get_by_label("Changes").check()
    use_note(DROPPED, "Put it back")
    expect(page.locator("#cv .mark", has_text="your edit")).to_have_count(2)
    expect_it_done("cv")

    use_note(TRAINED, "Edit")
    page.get_by_label("Your sentence").fill("I trained 45 staff.")
    user.use(page.get_by_role("button", name="Save", exact=True) if is_on_phone else page.get_by_label("Your sentence"))
    expect(page.locator("#said")).to_contain_text("Saved, but the check objects")
    expect_it_done("letter")
    expect(page.locator(".claim:focus .source")).to_contain_text(["Trained 20 staff on the runbook."])
    assert "45 staff" in written.read("letter.pdf")
    assert f"{DROPPED} • {ITS_LINE}" in written.read("cv.pdf")

    served.restart()
    page.goto(served.address(REPORT))
    expect(page.locator("#cv .bullet .words")).to_contain_text([DROPPED, ITS_LINE])
    expect(page.locator("#cv")).not_to_contain_text(REWORDED)
    user.press("Copy the letter")
    expect(page.get_by_role("button", name="Copied")).to_be_visible()
    assert f"I trained 45 staff. {REPORTS}\n\nThank you" in page.evaluate("navigator.clipboard.readText()")
    user.finds_it_accessible()


def test_a_stale_tabs_edit_is_refused_with_its_words_kept_and_can_be_saved_again(served, written, page):
    page.goto(served.address(REPORT))
    claim(page, TRAINED).locator(".words").click()
    page.get_by_role("button", name="Edit", exact=True).click()
    words = page.get_by_label("Your sentence")
    words.fill("I trained twenty staff.")
    written.by_hand("letter.md", "I am applying for the role. ", "")

    words.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("you can save again")
    expect(words).to_have_value("I trained twenty staff.")
    assert TRAINED in written.read("letter.md")

    words.press("Enter")
    expect(claim(page, "twenty staff")).to_be_visible()
    assert f"\nI trained twenty staff. {REPORTS}\n" in written.read("letter.md")
