"""Each control in Chromium, at both widths and by keyboard. A new server must then find what it did."""

from datetime import date

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from prefect.settings import get_current_settings

from tests.samples import CV, PAGE, POSTING
from tests.vouched.web.conftest import DESKTOP, PHONE, PLANTED, Served
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.store.marks import read_marks
from vouched.tasks.store.record import Record, latest_applications
from vouched.tasks.store.results_folder import locked
from vouched.tasks.store.stages import current_stages
from vouched.tasks.understand.cv.confirmed_terms import term_question

MODEL = "openai-chat:gpt-6.1-terra"
DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


class User:
    """Works a control by keyboard at desktop width, and by pointer at a phone's."""

    def __init__(self, page, is_on_phone):
        self.page, self.is_on_phone = page, is_on_phone
        page.set_viewport_size(PHONE if is_on_phone else DESKTOP)

    def use(self, control, key="Enter"):
        if self.is_on_phone:
            control.click()
        else:
            control.press(key)

    def press(self, name, within=None):
        self.use((within or self.page).get_by_role("button", name=name).first)

    def finds_it_accessible(self, *, at_both_widths=False):
        """The check is slow, so it is made at both widths only for the pages whose parts differ between them."""
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        if not (self.is_on_phone or at_both_widths):
            return
        found = Axe().run(self.page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
        serious = [one for one in found if one["impact"] in ("serious", "critical")]
        assert [(one["id"], [node["target"] for node in one["nodes"]]) for one in serious] == []


@pytest.fixture(params=["keyboard", "phone"])
def user(request, page):
    return User(page, request.param == "phone")


def change(served, posting, **changes):
    (application,) = latest_applications(served.results, [served.id_of(posting)])
    Record(served.results).add_applications([application.having(**changes)])


def row_of(page, title):
    return page.locator("tr[data-application]", has_text=title)


def test_keys_mark_one_posting_after_another_and_undo_goes_back(served, page):
    page.goto(served.address())
    expect(page).to_have_url(served.url())
    first, second, third = page.evaluate("ranking.rows().map((row) => row.id)")
    expect(row_of(page, PLANTED).get_by_role("button", name="Dismiss")).to_be_visible()

    page.keyboard.type("sdakou")
    expect(page.locator("#said")).to_contain_text("is back at dismissed")
    assert current_stages(served.results) == {first: "saved", second: "dismissed", third: "applied"}
    page.get_by_role("searchbox").press_sequentially("radio")
    assert len(read_marks(served.results)) == 5
    page.get_by_role("searchbox").fill("")

    served.post("mark", application_id=first, stage="interview")  # As from another tab.
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("#rows .tag.interview")).to_be_visible()

    served.stop()  # It brings the files up to date.
    assert f'"{third}": "applied"' in (served.results / "index.html").read_text(encoding="utf-8")
    page.get_by_role("button", name="Mark…").first.click()
    page.keyboard.press("o")
    expect(page.locator("#said")).to_contain_text("was not marked")
    expect(page.locator("#rows .tag.offer")).to_have_count(0)


def test_marks_from_the_ranking_and_a_report_show_on_the_board(served, page, user):
    change(served, "lantern", deadline=date.today())
    page.goto(served.address())
    user.press("Save", row_of(page, "Data Engineer"))
    expect(row_of(page, "Data Engineer").locator(".tag.saved")).to_be_visible()
    user.finds_it_accessible(at_both_widths=True)

    page.goto(served.url(served.report()))
    user.press("Mark…")
    page.get_by_role("textbox", name="Note").fill("Referred by <b>Sam</b>")
    user.press("Applied", page.get_by_role("dialog"))
    expect(page.locator("#said")).to_contain_text("Its files are kept")
    user.finds_it_accessible()

    served.restart()
    page.goto(served.address("board"))
    expect(page.get_by_role("region", name="Applied")).to_contain_text("Referred by <b>Sam</b>")
    expect(page.locator("section", has_text="Deadlines this week")).to_contain_text("due today")
    expect(page.get_by_role("region", name="Saved")).to_contain_text(PLANTED)
    user.press("Mark…", page.get_by_role("region", name="Applied"))
    user.finds_it_accessible()
    user.press("Interview", page.get_by_role("dialog"))
    expect(page.get_by_role("region", name="Interview").get_by_role("button", name="Mark…")).to_be_focused()
    user.finds_it_accessible()


def test_an_empty_folder_takes_a_cv_postings_and_preferences(tmp_path, page, user, site, asked_runs, request):
    (folder := tmp_path / "empty").mkdir()
    served = Served(folder, Settings(model=MODEL, allow_private=site.host))
    request.addfinalizer(served.stop)
    page.goto(served.address())
    user.finds_it_accessible()
    with page.expect_file_chooser() as chooser:
        user.use(page.get_by_label("Drop your CV here"), "Space")
    with page.expect_event("load"):
        chooser.value.set_files({"name": "Ada.md", "mimeType": "text/markdown", "buffer": CV.encode()})

    added = page.get_by_role("list", name="What was added")
    for pasted, said in [
        (POSTING, "Saved as jobs/Backend Engineer.md"),
        (f"{site.serve('/job', PAGE)}\n{site.url}/gone", "Saved as jobs/Backend Engineer 2.url"),
    ]:
        page.get_by_label("Paste a link").fill(pasted)
        user.press("Add")
        expect(added).to_contain_text(said)
    expect(added.locator(".alert")).to_contain_text("/gone")
    page.evaluate(DROP, ["moss.md", POSTING.replace("Harbor", "Moss")])
    expect(added).to_contain_text("Saved as jobs/moss.md")
    user.finds_it_accessible()

    page.goto(served.url("preferences"))
    page.get_by_label("Places").fill("Leedz")
    user.press("Save preferences")
    expect(page.get_by_role("alert")).to_contain_text("No town called 'Leedz'")
    page.get_by_label("Places").fill("Leeds\nYork, GB")
    user.use(page.get_by_label("sponsor a visa"), "Space")
    (folder / "search.toml").write_text('# Saved from elsewhere, since this page was loaded.\navoid = ["Acme"]\n')
    user.press("Save preferences")
    expect(page.locator("#said")).to_contain_text("Your preferences are saved.")
    user.finds_it_accessible()

    served.restart()
    page.goto(served.address("preferences"))
    expect(page.get_by_label("Places")).to_have_value("Leeds\nYork, GB")
    expect(page.get_by_label("Avoid")).to_have_value("Acme")
    expect(page.get_by_label("sponsor a visa")).to_be_checked()
    page.goto(served.url())
    expect(page.get_by_role("main")).to_contain_text("3 postings to rank")
    assert {settings.model for settings in asked_runs} == {None}


def test_an_answer_changes_the_score_and_calls_no_model(served, page, model, monkeypatch):
    """The one test whose run is a real child process. It must not take the model from the environment."""
    monkeypatch.setenv("VOUCHED_MODEL", MODEL)
    monkeypatch.setenv("PREFECT_API_URL", get_current_settings().api.url)
    served.restart(Settings())
    page.goto(served.address())
    before = int(row_of(page, "Backend Engineer").locator(".score").inner_text())
    page.locator("form.answer").first.get_by_label("Yes").press("Space")
    page.keyboard.press("Tab")
    page.keyboard.type("I reconciled the payments of twelve shops.\n")

    expect(page.locator("#runs")).to_contain_text("Ranking your postings")
    expect(page.locator("#runs").get_by_role("button", name="Close")).to_be_visible(timeout=180_000)
    expect(page.locator("#runs")).to_contain_text(f"from {before} (")
    served.restart()
    page.goto(served.address())
    assert int(row_of(page, "Backend Engineer").locator(".score").inner_text()) > before
    assert model.requests == []


def test_a_confirmed_term_is_kept_although_another_run_holds_the_folder(served, page, runs_in_process):
    question = term_question("billing platform", "Built the invoicing service in Python.")
    change(served, "harbor", findings=with_finding((), "question", "low", question, (), "term"))
    user = User(page, is_on_phone=True)
    page.goto(served.address(served.report()))
    with locked(served.results):
        user.use(page.get_by_role("radiogroup", name=question).get_by_label("Yes"))
        user.press("Save answer")
        expect(page.locator("#runs")).to_contain_text("Another run is writing")
    expect(page.locator("#runs").get_by_role("button", name="Try again")).to_be_visible()
    assert (served.folder / "sources/answers.md").read_text(encoding="utf-8") == f"{question}\n\nYes.\n"


def test_writing_and_revising_come_after_an_estimate(served, page, model, runs_in_process):
    # The scripted agents look for these words.
    with (served.folder / "jobs/moss.md").open("a") as posting:
        posting.write("- A calm manner on call\n\n## About us\n\nWe move parcels of money between banks.\n")
    served.restart(Settings(model=MODEL, budget=2, rounds=1))
    user, dialog = User(page, is_on_phone=False), page.get_by_role("dialog")
    page.goto(served.address())
    user.press("Write this one", row_of(page, "Platform Engineer"))
    expect(dialog).to_contain_text("leaves $2.00, which covers that")
    assert model.requests == []
    user.press("Write it")
    expect(page.locator("#runs")).to_contain_text("Platform Engineer is written. It cost $")
    user.use(page.get_by_role("link", name="Open it"))

    user = User(page, is_on_phone=True)
    page.wait_for_url("**/report.html")
    user.press("Revise")
    page.get_by_label("What should change?").fill("Lead with the runbook.")
    user.press("Estimate the cost")
    expect(dialog).to_contain_text("Cost: about $")
    user.finds_it_accessible()
    assert not (served.folder / "jobs/notes").exists()
    user.press("Revise it")
    expect(page.locator("#runs")).to_contain_text("Platform Engineer is written.")
    assert model.who_saw("Lead with the runbook") - {"mender"} == {"writer"}

    served.restart()
    page.goto(served.address())
    expect(row_of(page, "Platform Engineer").get_by_role("link", name="Documents")).to_be_visible()
