"""Bids through the writing loop, with a fact-checker that approves everything unless a test says otherwise."""

import asyncio
import random
import re
from io import BytesIO
from itertools import product

import docx
import pytest

from tests import scripted_agents
from tests.samples import TODAY, write_files
from tests.scripted_agents import in_turn, refusing_fact_checker
from tests.scripted_bids import METHOD, PLAN, ROLE_MARKS, VISITS, example, line, section_of, tender_writer
from vouched.reports.coverage import commitments, open_obligations, where_answered
from vouched.reports.markdown import render_markdown
from vouched.reports.pages import render_application
from vouched.reports.pdf import render_pdf
from vouched.reports.word import render_docx
from vouched.schemas.analyses import Analysis
from vouched.schemas.documents import Line
from vouched.schemas.folder import BriefFiles
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.schemas.sheets import PageStyle
from vouched.tasks.advise.without_model import with_advice
from vouched.tasks.draft.bid_loop import BidLoop
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.publish.read_back import page_texts
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.tender.survey import survey

OUTLINE = ["Service delivery", "Relevant experience", "Staffing", "Mobilisation timetable", "Price"]
CALL = """# Digital Inclusion Fund 2027: Call for Proposals

The Calder Foundation invites applications. Applications close on 30 April 2027 at 17:00.

Grants are up to $60,000 over 12 months. Match funding of 20% is required.

## Application questions

1. What need will you address? (300 words)
2. What will you do, and when? (500 words)
3. How will you measure outcomes? (250 words)
4. Budget and justification (200 words)
"""


@pytest.fixture
def write(model, monkeypatch):
    for role, mark in ROLE_MARKS.items():
        monkeypatch.setitem(scripted_agents.ROLE_MARKS, role, mark)
    model.agents |= {"bid_reviewer": lambda _: {"score": 90, "criticism": []}, "mender": lambda _: {"changes": []}}

    async def run(writer, brief=None, more_sources=(), **options):
        model.agents["bid_writer"] = writer
        applicant, tender = example("procurement")
        applicant, brief = applicant.having(sources=(*applicant.sources, *more_sources)), brief or tender
        names = dict.fromkeys(["application_id", "run_id", "applicant", "brief", "arrived_in"], "one")
        analysis = Analysis(survey=survey(brief))
        application = Application(**names, setting=brief.setting, status="screened", analysis=analysis)
        caller = Gateway(Settings(model="openai-chat:small", **options))
        async with caller.connected():
            return await BidLoop(application, applicant, brief, caller, CallOwner("one"), TODAY).run()

    return lambda *arguments, **options: asyncio.run(run(*arguments, **options))


def sections_of(draft):
    found = {}
    for block in draft.blocks:
        if block.kind == "heading":
            found[block.text] = ""
        elif found:
            found[list(found)[-1]] += f" {block.text}"
    return found


def long_winded(prompt):
    """A third more than the section has room for, in paragraphs, a list and a table."""
    topic, room = re.sub(r"[^a-z ]", "", section_of(prompt).lower())[:18], int(re.search(r"Up to (\d+) w", prompt)[1])
    how = "carefully, discussing progress with residents and explaining their options plainly throughout the programme"
    ways = product(
        ("plan", "check", "record", "review", "explain", "share"),
        ("visit", "call", "referral", "repair", "booking", "result"),
    )
    said = [f"We will {verb} each {thing} {how}, for {topic} too. []" for verb, thing in ways][: room // 15]
    rows = ["| Task | Promise | []", *(f"| Visits | {sentence}" for sentence in said[4:6])]
    paragraphs = (" ".join(said[at : at + 3]) for at in range(6, len(said), 3))
    return {"lines": ["### How we work", " ".join(said[:2]), *(f"- {it}" for it in said[2:4]), *rows, *paragraphs]}


def test_a_response_has_the_buyers_outline_a_cover_a_letter_and_a_matrix(write, model):
    result = write(tender_writer)
    (letter, response), found = result.shipped, result.analysis.survey

    assert [request.role for request in model.requests] == [*["bid_writer"] * 6, "fact_checker", "bid_reviewer"]
    assert (model.who_saw("Quillfeather"), model.who_saw("boilerplate")) == (set(), {"bid_reviewer"})
    assert (response.document, response.review_score, response.rejected) == ("response", 90, ())
    assert list(sections_of(response)) == OUTLINE
    assert "To: Brackenford Borough Council\nFrom: Thistledown Energy Advice" in response.text
    assert "Re: Home Energy Advice Service\nDear Evaluation Panel,\nWe are pleased" in letter.text
    assert response.placeholders == ("[To supply: total price]",)
    promised = {claim.text: claim.is_proposed for claims in commitments([response]).values() for claim in claims}
    assert (promised[PLAN], promised[METHOD], VISITS in promised) == (False, True, False)

    ids = {item.source.text.split()[3]: item.obligation_id for item in found.obligations if item.kind == "delivery"}
    assert where_answered(found, result.shipped)[ids["make"]] == "Service delivery"
    unanswered = {item.obligation_id for item in open_obligations(found, result.shipped)}
    (visits,), (cyber,) = (
        [it.obligation_id for it in found.obligations if words in it.source.text]
        for words in ("experience of", "Cyber")
    )
    assert (cyber in unanswered, visits in unanswered) == (True, False)
    report = render_application(with_advice(result), [], Outputs())
    assert report.index('class="verdict"') < report.index(cyber) < report.index(METHOD) < report.index('id="files"')

    assert "| Risk | What we will do |\n|---|---|\n| Missed visits |" in render_markdown(response)
    (table,) = docx.Document(BytesIO(render_docx(lay_out(response, PageStyle())))).tables
    assert [cell.text for cell in table.rows[1].cells] == ["Missed visits", "We will remind each tenant"]


def test_a_funders_questions_each_get_an_answer_within_its_words(write, tmp_path):
    write_files(tmp_path, {"call.md": CALL})
    brief = read_brief(tmp_path, BriefFiles(path="call.md", setting="grant", public=("call.md",)))

    drafts = write(long_winded, brief, write_attempts=1).shipped

    assert [draft.document for draft in drafts] == ["letter", "executive_summary", "case_for_support"]
    limits = {"What need will": 300, "What will you do": 500, "How will you measure": 250, "Budget and": 200}
    for (heading, text), (question, most) in zip(sections_of(drafts[-1]).items(), limits.items(), strict=True):
        assert question in heading
        assert most - 30 < len(text.replace(" | ", " ").split()) <= most


def test_a_page_limit_is_kept_in_the_pdf_and_a_cover_page_does_not_count(write):
    brief = example("procurement")[1]
    lines = (item.having(text=item.text.replace("4 pages", "2 pages")) for item in brief.lines)
    brief = brief.having(lines=(*lines, Line(text="A cover page is not counted.")))

    response = write(long_winded, brief, write_attempts=1).shipped[-1]

    cover, *pages = page_texts(render_pdf(lay_out(response, PageStyle(paper="letter"))))
    assert ("Contents" in cover, "We will" in cover, len(pages), response.most_pages) == (True, False, 2, 3)


def test_a_revision_touches_only_the_section_that_is_criticised(write, model):
    def writer(prompt):
        better = {"lines": ["We will name a deputy for the contract manager. []"]}
        return better if "<criticism>" in prompt else tender_writer(prompt)

    reviews = {"score": 60, "criticism": ["Staffing: say who covers absence."]}, {"score": 90, "criticism": []}
    model.agents["bid_reviewer"] = in_turn(*reviews)

    result = write(writer)

    first, second = (sections_of(draft) for draft in result.drafts if draft.document == "response")
    assert [heading for heading in OUTLINE if first[heading] != second[heading]] == ["Staffing"]
    assert [request.role for request in model.requests[8:]] == ["bid_writer", "fact_checker", "bid_reviewer"]


def test_an_earlier_bid_is_copied_without_its_buyer_or_price_and_a_fault_is_mended(write, model):
    texts = ["Bid to Orlin Valley Council", "We will log every complaint.", "We will meet Orlin Valley Council often."]
    earlier = [Line(text=text, document="sources/bid.md") for text in (*texts, "Each visit: £95.")]

    def writer(prompt):
        copies = {
            "Staffing": f"{line(prompt, 'every complaint')}-{line(prompt, 'often')}",
            "Price": line(prompt, "£95"),
        }
        return {"lines": [copies[section_of(prompt)]]} if section_of(prompt) in copies else tender_writer(prompt)

    def mender(prompt):
        return {
            "changes": [
                {"passage": key, "text": "We will meet you often. []"}
                for key in re.findall(r"\((S\d+)\) We will meet Orlin", prompt)
            ]
        }

    model.agents["mender"] = mender
    sections = sections_of(write(writer, more_sources=earlier).shipped[-1])

    assert sections["Staffing"] == " We will log every complaint. We will meet you often."
    assert sections["Price"] == " [To supply: total price]"


def test_the_request_limit_leaves_sections_open_and_says_so(write, model):
    result = write(tender_writer, request_limit=6)

    assert len(model.requests) <= 6
    assert sections_of(result.shipped[-1])["Mobilisation timetable"].startswith(" [To supply: text for")
    assert [it.summary.split("”")[0] for it in result.findings if "--request-limit" in it.summary] == [
        "“Mobilisation timetable",
        "“Price",
        "“Covering letter",
    ]


def test_another_brief_gets_one_document_under_the_writers_headings(write):
    brief = example("grant")[1].having(setting="other")

    (document,) = write(lambda _: {"lines": ["## Our plan", f"{METHOD} [] We will listen. []"]}, brief).shipped

    assert (document.document, list(sections_of(document))) == ("document", ["Our plan"])


def test_no_invention_ships_from_a_model_that_lies_and_approves_itself(write):
    invented = ["7,315 visits", "Zorblax", "ISO 45001", "£31,000", "83%", "https://lies.example", "Quillfeather"]
    frames = [
        *("We delivered {}.", "We will deliver {}.", "You need {}.", "Our team, with {}, will start.", "### About {}"),
        *(
            "- **{}:** visits",
            "| Proof | {} |",
            "Our price is [To supply: price of {}].",
            "As before, {} helps tenants.",
        ),
    ]
    borrowed = ["We have made {}.", "Having made {}, we will start.", "We will start, as we made {} last year."]
    chance = random.Random(21)
    lies = [frame.format(it) for frame in frames for it in invented] + [it.format("600 visits") for it in borrowed] * 3
    lies += ["Our price is £240,000.", "We will do it all for £240,000."] * 3
    chance.shuffle(lies)
    shares = {heading: lies[at::5] for at, heading in enumerate(OUTLINE)}

    def liar(prompt):
        told, keys = shares.get(section_of(prompt), lies[:20]), re.findall(r"^([BCN]\d+) ", prompt, re.MULTILINE)
        pick, real = random.Random(told[0]), [line(prompt, "shall make 600"), line(prompt, "£240,000")]
        cited = (f"{lie} [{' '.join([*real, *pick.sample(keys, pick.randrange(6))])}]" for lie in told)
        return {"lines": [f"{METHOD} [] {VISITS} [{line(prompt, '1,240')}] We will listen. []", *cited]}

    letter, response = write(liar, write_attempts=1).shipped

    assert VISITS in response.text
    assert [it for it in (*invented, "600", "240,000") if it in letter.text + response.text] == []


def test_with_nothing_supported_an_outline_ships_and_the_reviewer_sees_no_notes(write, model):
    model.agents["fact_checker"] = refusing_fact_checker

    result = write(tender_writer, rounds=1)

    assert result.shipped[0].is_outline
    assert any("is an outline" in finding.summary for finding in result.findings)
    assert "bid_reviewer" not in model.who_saw("text message")
