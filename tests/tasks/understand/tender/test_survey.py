from datetime import date
from pathlib import Path

import pytest

from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.folder import BriefFiles
from vouched.tasks.understand.brief import read_brief
from vouched.tasks.understand.tender.sections import sections_of
from vouched.tasks.understand.tender.survey import survey

TENDER = """\
Request for Proposals
Harbour Ferry Booking System
Issued by: Tarnwick Borough Council

1. TIMETABLE
Questions are due by 3 March 2031.
Proposals must be received by 17 March 2031.
The contract runs from a start date of 1 May 2031 to 30 April 2033.

2. ELIGIBILITY
Bidders must hold ISO 27001 certification.

3. YOUR PROPOSAL
The technical proposal must not exceed 12 pages.
Bidders shall give three (3) references.
The Council shall acknowledge every envelope.

4. THE WORK
The budget is £240,000.
The Supplier shall:
- migrate the bookings
- train the pier staff

5. EVALUATION
- Quality: 70%
- Price: 30%

The panel telephones five references.
"""


def brief_of(folder: Path, **files: str) -> Brief:
    for name, text in files.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")
    paths = tuple(f"{name}.txt" for name in files)
    return read_brief(folder, BriefFiles(path=paths[0], setting="procurement", public=paths))


def test_a_tender_has_its_title_buyer_deadline_and_gates(tmp_path: Path) -> None:
    brief = brief_of(tmp_path, tender=TENDER)
    assert (brief.title, brief.organisation, brief.deadline) == (
        "Request for Proposals: Harbour Ferry Booking System",
        "Tarnwick Borough Council",
        date(2031, 3, 17),
    )
    assert [(gate.text, gate.priority) for gate in brief.requirements] == [
        ("Bidders must hold ISO 27001 certification.", "knockout")
    ]


def test_the_matrix_has_the_bidders_duties_and_not_the_buyers(tmp_path: Path) -> None:
    assert [(item.kind, item.source.text) for item in survey(brief_of(tmp_path, tender=TENDER)).obligations] == [
        ("submission", "Questions are due by 3 March 2031."),
        ("submission", "Proposals must be received by 17 March 2031."),
        ("eligibility", "Bidders must hold ISO 27001 certification."),
        ("submission", "The technical proposal must not exceed 12 pages."),
        ("submission", "Bidders shall give three (3) references."),
        ("delivery", "migrate the bookings"),
        ("delivery", "train the pier staff"),
    ]


def test_dates_terms_and_conflicts(tmp_path: Path) -> None:
    found = survey(brief_of(tmp_path, tender=TENDER))
    assert [day.kind for day in found.dates] == ["questions", "deadline", "start", "end"]
    assert [(term.kind, term.value, term.section) for term in found.terms] == [
        ("amount", "£240,000", "THE WORK"),
        ("limit", "12 pages", "YOUR PROPOSAL"),
        ("criterion", "70%", "EVALUATION"),
        ("criterion", "30%", "EVALUATION"),
    ]
    assert [(conflict.subject, conflict.prevails) for conflict in found.conflicts] == [("number of references", None)]


@pytest.mark.parametrize(
    "change",
    [
        "Proposals are now due on 10 March 2031.",
        "The deadline for proposals is changed from 17 March 2031 to 10 March 2031.",
        "Could proposals be due on 2 June 2031?\nNo. Proposals are due on 10 March 2031, not 17 March 2031.",
    ],
)
def test_an_amendment_overrides_the_deadline(tmp_path: Path, change: str) -> None:
    brief = brief_of(tmp_path, tender=TENDER, later=f"Addendum 1\n\n{change}\n")
    found = survey(brief)
    assert brief.deadline == date(2031, 3, 10)
    assert {day.date for day in found.dates if day.is_superseded} == {date(2031, 3, 17)}
    assert found.conflicts[0].prevails
    assert found.conflicts[0].prevails.document == "later.txt"


def test_the_same_figure_in_other_words_is_no_conflict(tmp_path: Path) -> None:
    text = "Contract term is two (2) years.\nInitial term is 24 months.\nGive three references.\nSend 3 references."
    assert survey(brief_of(tmp_path, tender=text)).conflicts == ()


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("termination", "The Buyer may terminate this contract on ten days' notice."),
        ("liability", "The Supplier's liability under this contract is unlimited."),
        ("insurance", "The Supplier shall carry marine insurance throughout."),
        ("ip", "All deliverables become the property of the Buyer."),
        ("renewal", "This contract shall automatically renew each spring."),
        ("audit", "The Buyer may inspect the Supplier's books at any time."),
        ("liquidated_damages", "Each late day costs £200 in liquidated damages."),
        ("exclusivity", "The Supplier is the exclusive provider of ferry tickets."),
        (None, "The Buyer has a non-exclusive licence to the manuals."),
    ],
)
def test_standard_clauses(tmp_path: Path, kind: str | None, text: str) -> None:
    assert [clause.kind for clause in survey(brief_of(tmp_path, contract=text)).clauses] == ([kind] if kind else [])


def test_a_flagged_line_is_never_used(tmp_path: Path) -> None:
    brief = brief_of(tmp_path, tender=TENDER)
    found = survey(brief.having(lines=tuple(line.having(is_flagged=True) for line in brief.lines)))
    assert not any(found.model_dump().values())


def test_a_tender_is_not_closed_or_a_wall_by_its_ordinary_words(tmp_path: Path) -> None:
    brief = brief_of(tmp_path, tender="Ticket states\n\nClosed\n\nUsers sign in to continue to the ticket desk.\n")
    assert brief.warnings == ()


def test_a_sentence_broken_by_the_layout_is_cited_whole(tmp_path: Path) -> None:
    brief = brief_of(tmp_path, tender="Sealed bids must be received by\n\n9 June 2031 at the harbour office.\n")
    assert brief.deadline == date(2031, 6, 9)


def test_sections_have_their_numbers_and_restart_with_each_document() -> None:
    texts = ["ARTICLE IV", "PAYMENT", "Fees fall due monthly.", "4.2 Late Fees: Interest is added.", "It is 2%."]
    lines = (*(Line(text=text, document="a") for text in texts), Line(text="A note.", document="b"))
    assert sections_of(lines) == ["ARTICLE IV", *["ARTICLE IV PAYMENT"] * 2, *["4.2 Late Fees"] * 2, ""]
