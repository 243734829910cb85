"""A buyer's forms, answered by code or by the loop, and filled in."""

import asyncio
import re
import zipfile
from io import BytesIO

import pytest
from docx import Document

from tests.buyers_forms import BREACH, cells, package, read_bidder, read_tender, zipped
from tests.samples import TODAY
from tests.scripted_agents import form_writer
from vouched.reports.coverage import where_answered
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.questionnaire.for_buyers import loop
from vouched.tasks.draft.questionnaire.without_model import outline_answers
from vouched.tasks.ingest.discover.own_output import is_own_output
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.publish.buyers_forms.copies import keep_forms, write_filled_forms
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.understand.tender.survey import survey

NAMES = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
APPLICATION = Application(**NAMES, setting="procurement", status="tailored")


@pytest.fixture(scope="module")
def tender(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tender")
    return folder, read_tender(folder, {"pack.zip": zipped(package())})


def publish(draft, inputs, folder):
    application, formats = APPLICATION.having(drafts=(draft,)), FormatWriter(folder, folder)
    keep_forms(application, inputs, folder)
    return list(write_filled_forms(application, formats))


@pytest.fixture(scope="module")
def filled(tender, tmp_path_factory):
    folder = tmp_path_factory.mktemp("filled")
    draft = outline_answers(read_bidder(tmp_path_factory.mktemp("bidder")), tender[1], ())
    publish(draft, tender[0], folder)
    return folder, draft


def parts(data):
    with zipfile.ZipFile(BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_spreadsheet_gets_approved_answers_and_blanks_and_keeps_all_else(filled):
    data = (filled[0] / "questionnaire-filled.xlsx").read_bytes()
    before, after, rows = parts(package()["questionnaire.xlsx"]), parts(data), cells(data)

    assert [rows[number].get("D") for number in range(5, 10)] == [
        BREACH,
        "[To supply: your answer]",
        "=SUM(A1:A9) is what our ticket sheet uses.",
        None,
        None,
    ]
    assert ("C" in rows[6], "C" in cells(data, 1)[2]) == (False, False)
    changed = {name for name in after if after[name] != before.get(name)} - {"docProps/core.xml"}
    assert changed == {"xl/styles.xml", "xl/worksheets/sheet1.xml", "xl/worksheets/sheet2.xml"}
    old, new = (book["xl/worksheets/sheet1.xml"] for book in (before, after))
    assert old.partition(b"</sheetData>")[2] == new.partition(b"</sheetData>")[2]
    assert b"<f>" not in new
    assert not [name for name, content in after.items() if b"earlier-bid" in content]


def test_the_sources_stand_beside_the_answers_in_a_second_copy(filled):
    data = (filled[0] / "questionnaire-with-sources.xlsx").read_bytes()
    rows = cells(data)

    assert rows[3]["G"] == "Sources (not for the buyer)"
    assert rows[5]["G"].startswith("From sources/earlier-bid.md: “We tell the customer")
    assert rows[6]["G"].startswith("[To supply: your choice of Yes / No / Partly]\nMay help, from cv.md: “We employ")
    assert cells(data, 1)[2]["E"] == "[To supply: price]"
    comments = [comment.text for comment in Document(filled[0] / "form-b-with-sources.docx").comments]
    assert comments[1] == "From cv.md: “Company number: 01234567”"
    assert all(map(is_own_output, filled[0].glob("*.*x")))


def test_a_word_form_is_filled_in_its_cells_and_controls(filled):
    document = Document(filled[0] / "form-b-filled.docx")

    assert [row.cells[1].text for row in document.tables[0].rows] == [
        "Quill Systems Ltd",
        "01234567",
        "[To supply: your answer]",  # The approved text is past the limit.
        "[To supply: your answer]",
        "[To supply: price]",
        "[To supply: signature]",
    ]
    assert document.element.xpath("string(//w:sdt)").strip() == "Quill Systems Ltd"
    assert (document.element.xpath("//w:showingPlcHdr"), list(document.comments)) == ([], [])


def test_the_matrix_says_in_which_cell_a_question_is_answered(tender, filled):
    assert "questionnaire.xlsx, Security!D5" in where_answered(survey(tender[1]), [filled[1]]).values()


def test_an_edited_copy_is_not_overwritten(tender, filled, tmp_path):
    publish(filled[1], tender[0], out := tmp_path / "out")
    (out / "questionnaire-filled.xlsx").write_bytes(b"edited")

    forms = publish(outline_answers(read_bidder(tmp_path, "Nothing yet."), tender[1], ()), tmp_path, out)

    assert forms[1].filled == "questionnaire-filled.v2.xlsx"
    assert (out / "questionnaire-filled.xlsx").read_bytes() == b"edited"


def test_an_approved_answer_that_names_an_earlier_buyer_is_not_copied(tender, tmp_path):
    library = "# Proposal to Birch County\n\n## Breach notification process\n\nWe will tell Birch County of a breach."

    draft = outline_answers(read_bidder(tmp_path, library), tender[1], ())

    assert draft.answers[8][0].text == "[To supply: your answer]"


@pytest.mark.parametrize(("label", "value"), [("Email", "pat@birch.example"), ("Telephone", "020 7946 0123")])
def test_a_clients_contact_detail_is_not_given_as_the_bidders(tender, tmp_path, label, value):
    bidder, form = read_bidder(tmp_path, f"# Reference\n\n{label}: {value}"), tender[1].questionnaire
    brief = tender[1].having(questionnaire=form.having(questions=(form.questions[0].having(text=label),)))

    assert value not in outline_answers(bidder, brief, ()).answers[0][0].text


def test_a_name_that_a_form_asks_for_twice_may_be_a_referees(tender, tmp_path):
    bidder, form = read_bidder(tmp_path), tender[1].questionnaire
    asked = [question.having(text="Company name") for question in form.questions[:2]]

    def first_answer(questions):
        brief = tender[1].having(questionnaire=form.having(questions=tuple(questions)))
        return outline_answers(bidder, brief, ()).answers[0][0].text

    assert (first_answer(asked[:1]), first_answer(asked)) == (bidder.name, "[To supply: your answer]")


def test_a_model_answers_in_batches_within_the_limits_and_ships_no_invention(tender, tmp_path, model, monkeypatch):
    monkeypatch.setattr(loop, "QUESTIONS_AT_ONCE", 3)
    true = "We employ 14 technicians. [{14 technicians}]"
    long = "We employ 14 technicians and encrypt all customer data at rest. [{14 technicians}]"
    model.agents["questionnaire_writer"] = form_writer(f"Yes. {true} We hold ISO 27001. [{{14 technicians}}] {long}")
    model.agents["questionnaire_reviewer"] = lambda _: {"score": 90, "criticism": []}

    async def answer():
        gateway = Gateway(Settings(model="openai-chat:small"))
        async with gateway.connected():
            bidder = read_bidder(tmp_path)
            return await loop.BuyersLoop(APPLICATION, bidder, tender[1], gateway, CallOwner("one"), TODAY).answers()

    draft = asyncio.run(answer())

    texts = [" ".join(block.text for block in blocks) for blocks in draft.answers]
    assert texts[2:5] == ["We employ 14 technicians.", re.sub(r" \[.*?\]", "", f"{true} {long}"), "[To supply: price]"]
    assert (texts[8], "27001" in draft.text) == (BREACH, False)
    assert model.roles().count("questionnaire_reviewer") == 2
    assert model.who_saw("praise|secret|Total price|hello@quill") == set()
