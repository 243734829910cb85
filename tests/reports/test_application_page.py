import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from tests.edited import WRITTEN_CV, WRITTEN_LETTER
from tests.samples import applicant_from, brief_from
from tests.written import documents
from vouched.reports.pages import render_application
from vouched.schemas.documents import Link, Quote
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.findings import Advice, Concern
from vouched.schemas.matches import Match, ScorePart
from vouched.schemas.outputs import OutputFile, Outputs
from vouched.schemas.posting_texts import Paragraph, PostingText
from vouched.schemas.results import Application
from vouched.schemas.versions import Version
from vouched.tasks.advise.without_model import with_advice
from vouched.tasks.match.screen.findings import list_findings, with_finding
from vouched.tasks.publish.distance import far_from_home
from vouched.tasks.store.posting_texts import write_posting_text
from vouched.tasks.text.towns import towns_in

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


def reworded(kind, text):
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
        reworded("bullet", "Built the billing service."),
    ),
    left_out=(KIOSK,),
    original=ORIGINAL,
    review_score=81,
)
LETTER = Draft(document="letter", blocks=(reworded("paragraph", SENTENCE),), review_score=81)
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


def test_a_note_opens_in_view_moves_nothing_and_closes_by_a_second_tap(show, browser):
    with browser.new_context(has_touch=True, is_mobile=True, viewport={"width": 390, "height": 700}) as phone:
        page = phone.new_page()
        page.goto(show().url)
        sentence, note = page.locator(".words", has_text=SENTENCE), page.locator(".source:visible")
        layout = "[document.documentElement.scrollWidth, document.querySelector('#posting').offsetTop]"
        before = page.evaluate(layout)

        sentence.tap()
        expect(note).to_contain_text(f"Your CV {BUILT.text} page 2")
        expect(note).to_be_in_viewport(ratio=1)
        assert page.evaluate(layout) == before == [390, before[1]]

        sentence.tap()
        expect(note).to_have_count(0)


def test_a_note_opens_by_keyboard_or_click_and_closes_by_escape(show):
    page = show()
    note = page.locator(".source:visible")
    page.get_by_role("button", name="Copy the letter").press("Tab")
    expect(note).to_contain_text(BUILT.text)
    expect(note).to_be_in_viewport(ratio=1)

    page.keyboard.press("Escape")
    expect(note).to_have_count(0)
    expect(page.locator(".claim:focus")).to_contain_text(SENTENCE)

    page.locator(".words", has_text=CLUB.text).click()
    expect(note).to_contain_text(f"{CLUB.text} page 1")


def test_the_letter_is_copied_alone_and_in_paragraphs_and_so_is_each_answer(show):
    letter = LETTER.having(blocks=(Block(kind="paragraph", fixed="Dear Ms Ito,"), *LETTER.blocks, *LETTER.blocks))
    questions = [Block(kind="subheading", fixed=text) for text in ("Why us?", "And you?")]
    form = Draft(document="form_answers", blocks=(questions[0], *LETTER.blocks * 2, questions[1], own("bullet", CLUB)))
    page = show(APPLICATION.having(drafts=(CV, letter, form)))
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])

    def copied():
        return page.evaluate("navigator.clipboard.readText()")

    page.locator("#letter .words").first.click()
    page.evaluate("getSelection().selectAllChildren(document.querySelector('#letter .sheet'))")
    page.keyboard.press("Control+C")
    assert re.sub(" *\n", "\n", copied().strip()) == f"Dear Ms Ito,\n\n{SENTENCE}\n\n{SENTENCE}"

    texts = [f"Dear Ms Ito,\n\n{SENTENCE}\n\n{SENTENCE}", f"{SENTENCE}\n\n{SENTENCE}", f"- {CLUB.text}"]
    for button, text in zip(page.locator("[data-copy]").all(), texts, strict=True):
        button.click()
        expect(button).to_have_text("Copied")
        assert copied() == text


def test_the_cv_is_shown_as_it_is_sent_or_with_its_changes(show):
    page = show()
    bullets = page.locator("#cv .bullet:visible")
    expect(bullets).to_have_text([block.text for block in CV.blocks[2:]], use_inner_text=True)

    page.get_by_label("As you send it").press("ArrowRight")

    expect(bullets.locator(".mark")).to_have_text(["moved up", "reworded", "cut to fit"])
    expect(bullets.locator("del")).to_have_text(["invoicing", KIOSK.text])
    expect(bullets.locator("ins")).to_have_text("billing")


def test_a_download_is_saved_under_its_name(show):
    page = show()
    for file, label in zip(OUTPUTS.files, ["CV as PDF", "Letter as Word"], strict=True):
        with page.expect_download() as saved:
            page.get_by_role("link", name=label).click()

        assert (saved.value.suggested_filename, saved.value.path().read_bytes()) == (file.download, file.content)


def test_print_is_light_and_shows_the_sources_of_new_sentences(show):
    page = show()
    page.emulate_media(media="print", color_scheme="dark")

    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator(".source:visible")).to_contain_text([BUILT.text, BUILT.text])
    expect(page.locator("section:not(:visible)")).to_have_count(0)


def read(application=APPLICATION, **more):
    return BeautifulSoup(render_application(with_advice(application), [], OUTPUTS, **more), "html.parser")


def words(element):
    return " ".join(element.get_text(" ").split())


def test_text_stays_text_and_only_safe_links_are_live():
    page = read(posting=PostingText(paragraphs=(Paragraph(text=ODD),)))

    assert page.h1.get_text() == "Engineer <b>"
    assert all(ODD in page.select_one(part).get_text() for part in (".assessment", "#cv", "#posting"))
    assert not page.select("main script")
    assert [link["href"] for link in page.select(".sheet a")] == ["https://example.com/"]
    assert "javascript:" not in str(page)


def test_a_posting_that_has_gone_is_still_there_with_its_link(written):
    write_posting_text(written.results, "b", PostingText(paragraphs=(Paragraph(text="We move parcels."),)))
    written.write(brief_id="b", url="https://example.com/job", in_folder=False)
    (written.folder / "jobs/harbor.md").unlink()
    written.publish()
    posting = written.report().select_one("#posting")

    assert "We move parcels." in words(posting)
    assert posting.a["href"] == "https://example.com/job"


def test_it_leads_with_whether_to_apply_in_the_readers_words_and_gives_one_figure():
    nice = asked("Go", "missing").having(priority="nice")
    part = ScorePart(name="Field", value=0.916, weight=100, working="Alike.")
    advice = Advice(assessment="", concerns=(Concern(text="Thin (REV-001).", findings=("REV-001",)),), next_steps=())
    for given in (advice, None):
        page = read(APPLICATION.having(score=91.6, working=(part,), requirements=(*MATCHES, nice), advice=given))
        text = words(page.main)

        assert re.match(r"[A-Z][a-z ]+: .* 1 of the 3 things that it requires", words(page.select_one(".verdict p")))
        assert not re.search(r"[A-Z]{3}-00\d|\bnice\b(?! to have)|\bbriefs?\b|\bpairs?\b", text)
        assert set(re.findall(r"\b9\d[.\d]*", text)) == {"91"}
        assert not page.select_one(".working").find_parent("details").has_attr("open")
        assert all(len(page.select(link["href"])) == 1 for link in page.select("a[href^='#']"))


@pytest.mark.parametrize(
    ("change", "lead"),
    [({"status": "closed"}, "has closed"), ({"unwanted": "places: it is in Ohio"}, "it is in Ohio")],
)
def test_the_advice_on_a_closed_or_unwanted_posting_says_so(change, lead):
    advice = Advice(assessment="This is worth sending.", concerns=(), next_steps=())
    page = read(APPLICATION.having(advice=advice, **change))

    assert lead in words(page.select_one(".recommendation"))
    assert "worth sending" not in words(page.main)


def test_the_advice_on_a_far_posting_says_so_unless_it_is_remote():
    home = Quote(document="cv.pdf", text="Ferndale, MI | ada@example.com")
    blocks = (own("title", NAME), own("paragraph", home).having(section="contact"))
    job = APPLICATION.having(drafts=(CV.having(blocks=blocks, original=(NAME, home)),), towns=towns_in("Denver, CO"))

    lead = words(read(job, far=far_from_home(job)).select_one(".recommendation"))
    assert re.search(r"if you would move: Denver is 1,1\d\d miles from Ferndale", lead)
    assert far_from_home(job.having(work_mode="remote")) is None
    assert far_from_home(job.having(towns=towns_in("Detroit, MI"))) is None


def test_no_line_is_said_to_show_a_requirement_only_if_none_is_quoted():
    near = asked("Billing", "unclear").having(evidence=(BUILT,))
    rows = read(APPLICATION.having(requirements=(near, asked("Go", "unclear")))).select(".requirements tbody tr")

    assert ["No line" in words(row) for row in rows] == [False, True]


def test_each_source_line_is_under_its_own_role(tmp_path):
    letter = ["I trained 20 staff, wrote stock reports and won at chess. [{20 staff} {stock reports} {chess}]"]
    drafts = documents(applicant_from(tmp_path), brief_from(tmp_path), WRITTEN_CV, [*letter, *WRITTEN_LETTER])
    note = read(APPLICATION.having(drafts=drafts)).select_one("#letter .claim.checked .source")

    assert sorted(map(words, note.select(".lines"))) == [
        "Developer, Birch Retail · 2015 – 2019 Wrote stock reports in SQL for 12 shops.",
        "Senior Engineer, Tallow Systems · March 2019 – March 2024 Trained 20 staff on the runbook.",
        "Your CV Regional chess champion, 2018",
    ]


def test_a_rejected_sentence_has_a_plain_reason_and_is_said_to_be_in_no_file():
    why = "The applicant's documents do not give them the title “the applicant's aide”."
    rejected = (Claim(text="I led.", status="rejected", reason=why), Claim(text=SENTENCE, status="rejected"))
    first = LETTER.having(shipped=False, review_score=60, criticism=("Vague.",), rejected=rejected)
    page = read(APPLICATION.having(drafts=(first, CV.having(round=2), LETTER.having(round=2))))

    assert "It is not in your files." in words(page.select_one("#rejected"))
    assert list(map(words, page.select("#rejected li"))) == [
        "Meant for: Letter I led. Why: Your documents do not give you the title “the applicant's aide”."
    ]
    assert list(map(words, page.select(".round"))) == ["Draft 1 60 of 100 Vague.", "Draft 2 chosen 81 of 100 Too thin."]


def test_a_question_that_an_earlier_version_stored_is_asked_as_a_question():
    findings = with_finding((), "question", "low", "Can you show this? A valid licence.")

    assert words(read(APPLICATION.having(findings=findings)).select_one("#questions li")) == (
        "Do you meet this requirement: “A valid licence”?"
    )


def test_what_became_of_the_files_is_told_and_how_to_edit_one():
    text = words(read().main)

    for told in ("Left out to meet the page limit", "not a downloaded copy", *OUTPUTS.notices, *OUTPUTS.errors):
        assert told in text


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_bid_says_that_its_lists_lack_the_users_edits(is_edited):
    promise = Claim(text="We will visit weekly.", kind="commitment", status="checked")
    response = Draft(document="response", blocks=(Block(kind="paragraph", claims=(promise,)),))
    bid = with_advice(APPLICATION.having(setting="procurement", drafts=(response.having(shipped=True),)))
    outputs = Outputs(versions=(Version(draft=response, source="response.md", is_edited=is_edited),))

    lists = BeautifulSoup(render_application(bid, [], outputs), "html.parser").find(id="bid").text

    assert "We will visit weekly." in lists
    assert ("Your edits are not in the lists" in lists) == is_edited
