import shutil

import pytest

from tests.samples import EXAMPLE, TODAY, brief_with_notes
from tests.scripted_bids import example
from vouched.schemas.documents import Line
from vouched.tasks.draft.bid.excerpts import MOST_TOKENS, what_a_response_needs
from vouched.tasks.draft.bid.form import Bid, BidForm
from vouched.tasks.draft.bid.outline_file import offered_outline
from vouched.tasks.draft.bid.section import WORDS_PER
from vouched.tasks.draft.bid.sections import left_out_by_the_user, main_sections
from vouched.tasks.draft.bid.writer import WrittenSection
from vouched.tasks.draft.common.attempts import Attempt
from vouched.tasks.draft.forms import write_without_model
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.understand.folder.pairing import discover
from vouched.tasks.understand.tender.survey import survey


@pytest.fixture(scope="module")
def tender():
    return example("procurement")


def test_the_outline_of_a_tender_is_the_buyers_with_own_lines_and_no_private_note(tender):
    (draft,) = write_without_model(*tender, ())

    assert (draft.document, draft.is_outline, draft.blocks[0].kind) == ("response", True, "note")
    delivery, rest = draft.text.split("\nRelevant experience\n")
    assert "words of the 4 pages allowed. Scored on: Quality of service delivery 40%." in delivery
    assert "The Supplier shall make 600 home energy visits each year." in delivery
    assert "- Plan: We will appoint" in rest.partition("\nStaffing\n")[2]
    assert rest.endswith("[To supply: total price and its breakdown]")
    assert "1,240" in draft.text
    assert "Quillfeather" not in draft.text


@pytest.mark.parametrize(
    "note", ["Internal only: we will drop to £190,000.", "Our walk-away price is £190,000.", "They overpaid £190,000."]
)
def test_a_remark_in_the_notes_is_not_copied_into_an_outline(tender, note):
    applicant, brief = tender
    (draft,) = write_without_model(applicant, brief.having(notes=(Line(text=note, kind="bullet"),)), ())

    assert "190,000" not in draft.text


def test_a_long_tender_is_narrowed_and_keeps_its_outline(tender):
    filler = tuple(Line(text=f"Clause {number} sets out how notices are served on a party.") for number in range(3000))
    brief = tender[1].having(lines=(*filler, *tender[1].lines))

    shown = what_a_response_needs(brief, survey(tender[1])).lines

    assert tokens_in(line.text for line in shown.values()) <= MOST_TOKENS
    assert {"Service delivery", "Staffing", "Price"} <= {line.text for line in shown.values()}


def test_the_limit_is_shared_by_the_criterias_weights(tender):
    words = {section.heading: section.words for section in main_sections(survey(tender[1]), "procurement")}

    assert sum(words.values()) <= 4 * WORDS_PER["pages"]
    assert words["Service delivery"] / words["Relevant experience"] == pytest.approx(40 / 30, abs=0.02)
    assert words["Relevant experience"] > words["Staffing"] > words["Price"]


def test_the_offered_outline_can_be_edited_and_is_no_part_of_the_tender(tender, tmp_path):
    found = survey(tender[1])
    text = offered_outline(main_sections(found, "procurement")).replace("## Price", "## Cost (90 words)\n\nBe brief.")
    (report,) = (line for line in text.splitlines() if "shall report" in line)
    text = text.replace(f"{report}\n", "") + f"\n## Reporting\n\n{report}\n"
    shutil.copytree(EXAMPLE / "organisation", tmp_path / "in", ignore=shutil.ignore_patterns("grants", "results"))
    (tmp_path / "in/tenders/home-energy-advice/response-outline.md").write_text(text)

    (pair,) = discover(tmp_path / "in").pairs
    brief = brief_with_notes(tmp_path / "in", pair.brief)
    *_, cost, reporting = sections = main_sections(found, "procurement", brief.notes)

    assert [line.text for line in brief.lines] == [line.text for line in tender[1].lines]
    assert brief.fingerprint != tender[1].fingerprint
    assert (cost.heading, str(cost.limit), cost.instructions) == ("Cost", "90 words", ("Be brief.",))
    assert [item.source.text for item in reporting.obligations] == [report.partition(": ")[2]]
    assert left_out_by_the_user(found, sections) == ["Price"]


def test_attachments_and_a_separate_price_are_documents_of_their_own_outside_the_limit(tender):
    applicant, brief = tender
    found = survey(brief)
    *main, timetable, price = found.outline
    found = found.having(outline=(*main, timetable.having(sent_in="attachments"), price.having(sent_in="price")))
    form = BidForm(applicant, brief, (), found, 6000, TODAY)
    answers = {at: WrittenSection(lines=["We will be on time. []"]) for at in range(len(form.sections))}
    bid = form.with_sections(Bid(), answers, {})
    claims = {item: form.sources.claim(item, "checked") for item in form.proposals(bid)}

    drafts = form._documents(Attempt(bid, claims))

    headings = {draft.document: [it.text for it in draft.blocks if it.kind == "heading"] for draft in drafts}
    assert (headings["attachments"], headings["price"]) == ([timetable.heading], ["Price"])
    assert headings["response"] == [part.heading for part in main]
    assert sum(section.words for section in form.sections if section.is_counted) > 3.9 * WORDS_PER["pages"]
