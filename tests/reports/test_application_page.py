import pytest
from playwright.sync_api import expect

from vouched.reports.pages import render_application
from vouched.schemas.documents import Link, Quote
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.findings import Advice, Concern
from vouched.schemas.matches import Match
from vouched.schemas.outputs import OutputFile, Outputs
from vouched.schemas.results import Application
from vouched.tasks.advise.without_model import with_advice
from vouched.tasks.match.screen.findings import list_findings, with_finding

ODD = "Cut errors to <1% with A* & <script>alert(1)</script>"
LINKS = (Link(anchor="Site", url="https://example.com/"), Link(anchor="Trick", url="javascript:alert(1)"))
NAME, CONTACT, CLUB, BUILT, ODD_LINE, KIOSK = ORIGINAL = tuple(
    Quote(document="cv.pdf", page=1 + (index > 2), text=text)
    for index, text in enumerate(
        ["Ada Quill", "Site | Trick", "Ran the book club.", "Built the invoicing service.", ODD, "Hired an agency."]
    )
)
SENTENCE = "I built an invoicing service."


def own(kind, quote, links=()):
    return Block(kind=kind, claims=(Claim(text=quote.text, status="verbatim", evidence=(quote,), links=links),))


def written(kind, text):
    return Block(kind=kind, claims=(Claim(text=text, status="checked", evidence=(BUILT,)),))


def asked(text, status):
    return Match(text=text, priority="must", source=Quote(document="job.md", text=text), status=status, credit=0)


CV = Draft(
    document="cv",
    blocks=(
        own("title", NAME),
        own("paragraph", CONTACT, LINKS),
        own("bullet", ODD_LINE),
        own("bullet", CLUB),
        written("bullet", "Built the billing service."),
    ),
    left_out=(KIOSK,),
    original=ORIGINAL,
    review_score=81,
)
LETTER = Draft(document="letter", blocks=(written("paragraph", SENTENCE),), review_score=81)
MATCHES = (asked("Python", "met"), asked("Terraform", "missing"), asked("A calm manner", "unclear"))
APPLICATION = Application(
    application_id="a",
    run_id="r",
    arrived_in="r",
    applicant="cv.pdf",
    brief="job.md",
    setting="job",
    status="tailored",
    title="Engineer <b>",
    score=61.5,
    verdict="partial",
    requirements=MATCHES,
    findings=with_finding(list_findings(MATCHES, ()), "reviewer", "medium", "Too thin."),
    drafts=(CV, LETTER),
    advice=Advice(assessment=ODD, concerns=(Concern(text="No Terraform.", findings=("GAP-001",)),), next_steps=()),
    model="scripted",
)
OUTPUTS = Outputs(
    files=(
        OutputFile(document="cv", name="cv.pdf", download="Zoë-Quill-Harbor-CV.pdf", content=b"%PDF\x00\xff"),
        OutputFile(document="letter", name="letter.v2.docx", download="Zoë-Quill-Harbor-letter.docx", content=b"PK"),
    ),
    cut=(KIOSK,),
    notices=("You edited letter.docx.",),
    errors=("A font is missing.",),
)


@pytest.fixture
def show(page, tmp_path):
    def opened(application=APPLICATION):
        file = tmp_path / "report.html"
        file.write_text(render_application(with_advice(application), [], OUTPUTS), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    return opened


@pytest.mark.parametrize("width", [1280, 390])
def test_a_click_shows_the_lines_behind_any_sentence(show, width):
    page = show()
    page.set_viewport_size({"width": width, "height": 800})
    shown = page.locator(".source:visible")
    expect(shown).to_have_count(0)

    page.get_by_text(SENTENCE).click()
    expect(shown).to_contain_text(f"{BUILT.text} cv.pdf, page 2")

    page.locator(".words", has_text=CLUB.text).click()
    expect(shown).to_contain_text(f"{CLUB.text} cv.pdf, page 1")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_touch_shows_the_lines_behind_a_sentence(show, browser):
    with browser.new_context(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 800}) as phone:
        page = phone.new_page()
        page.goto(show().url)
        page.get_by_text(SENTENCE).tap()
        expect(page.locator(".source:visible")).to_contain_text(BUILT.text)


def test_the_keyboard_shows_the_lines_behind_a_sentence(show):
    page = show()
    page.get_by_role("navigation").get_by_role("link", name="Letter").press("Enter")
    page.keyboard.press("Tab")

    expect(page.locator(".source:visible")).to_contain_text(f"{BUILT.text} cv.pdf, page 2")


def test_the_cv_is_shown_with_its_changes_or_as_it_is_sent(show):
    page = show()
    bullets = page.locator("#cv .bullet:visible")
    changes = [
        f"{ODD} moved up",
        CLUB.text,
        "Built the invoicing billing service. reworded",
        f"{KIOSK.text} cut to fit",
    ]
    expect(bullets).to_have_text(changes, use_inner_text=True)
    expect(bullets.locator("del")).to_have_text(["invoicing", KIOSK.text])
    expect(bullets.locator("ins")).to_have_text("billing")

    page.get_by_label("Changes").press("ArrowRight")

    expect(bullets).to_have_text([block.text for block in CV.blocks[2:]], use_inner_text=True)


def test_a_download_is_saved_under_its_name(show):
    page = show()
    for file, label in zip(OUTPUTS.files, ["CV as PDF", "Letter as Word"], strict=True):
        with page.expect_download() as saved:
            page.get_by_role("link", name=label).click()

        assert (saved.value.suggested_filename, saved.value.path().read_bytes()) == (file.download, file.content)
        expect(page.get_by_role("link", name=file.name)).to_have_attribute("href", f"./{file.name}")


def test_text_stays_text_and_only_safe_links_are_live(show):
    page = show()

    expect(page.locator("h1")).to_have_text("Engineer <b>")
    expect(page.locator(".assessment")).to_have_text(ODD)
    expect(page.locator("script")).to_have_count(0)
    expect(page.locator(".sheet a")).to_have_attribute("href", "https://example.com/")
    assert "javascript:" not in page.content()


def test_print_is_light_and_shows_the_sources_of_new_sentences(show):
    page = show()
    page.emulate_media(media="print", color_scheme="dark")

    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".source:visible")).to_contain_text([BUILT.text, BUILT.text])
    expect(page.locator("section:not(:visible)")).to_have_count(0)


def test_without_advice_it_leads_with_the_findings_and_each_can_be_followed(show):
    page = show(APPLICATION.having(advice=None, model=None))

    expect(page.locator(".assessment")).to_have_text(
        "Your documents show 1 of 3 requirements. Of the rest, 1 is missing and 1 is unclear from the words alone."
    )
    expect(page.locator(".advice li").first).to_contain_text("Missing: Terraform")
    for link in page.locator("a[href^='#']").all():
        expect(page.locator(link.get_attribute("href"))).to_have_count(1)


def test_every_round_is_told_with_what_was_rejected_in_it(show):
    rejected = Claim(text="I led 45 staff.", status="rejected", reason="45 is not in its lines.")
    first = LETTER.having(shipped=False, review_score=60, criticism=("Vague.",), rejected=(rejected,))
    page = show(APPLICATION.having(drafts=(first, CV.having(round=2), LETTER.having(round=2))))

    expect(page.locator("#rejected li")).to_contain_text("Letter, round 1 I led 45 staff. Why: 45 is not in its lines.")
    expect(page.locator(".round")).to_contain_text(["Round 1 60 of 100 Vague.", "Round 2 chosen 81 of 100 Too thin."])


def test_one_round_and_what_became_of_the_files_are_told():
    html = render_application(with_advice(APPLICATION), [], OUTPUTS)

    for text in ("Round 1", "Left out to meet the page limit", *OUTPUTS.notices, *OUTPUTS.errors):
        assert text in html
