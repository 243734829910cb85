from datetime import date
from pathlib import Path

import pytest

from vouched.schemas.briefs import Brief
from vouched.tasks.understand.package import read_package
from vouched.tasks.understand.tender.survey import survey


def tender(folder: Path, text: str) -> Brief:
    (folder / "rfp.md").write_text(f"# Pier repairs\n\n{text}\n", encoding="utf-8")
    return read_package([folder])[0]


@pytest.mark.parametrize(
    ("sign", "month"),
    [
        ("The budget is £9,000.", 3),
        ("Issued 2 January 2031.", 3),
        ("Offerors must sign.", 4),
        ("Issued 01/20/2031, £5.", 4),
    ],
)
def test_the_document_settles_the_order_of_day_and_month(tmp_path: Path, sign: str, month: int) -> None:
    brief = tender(tmp_path, f"{sign}\n\nBids must be submitted by 04/03/2031.")
    assert brief.deadline == date(2031, month, 7 - month)
    assert "ambiguous_deadline" not in [warning.code for warning in brief.warnings]


def test_a_date_that_nothing_settles_is_warned_of(tmp_path: Path) -> None:
    brief = tender(tmp_path, "The budget is $9,000.\n\nBids must be submitted by 04/03/2031.")
    assert "ambiguous_deadline" in [warning.code for warning in brief.warnings]


@pytest.mark.parametrize("label", ["Tender return date", "Closing date", "Return by", "Bids close", "Receipt of bids"])
def test_a_row_gives_the_deadline(tmp_path: Path, label: str) -> None:
    brief = tender(tmp_path, f"| Step | When |\n|---|---|\n| {label} | 12 noon on 14/03/2031 |")
    assert brief.deadline == date(2031, 3, 14)


def test_limits_on_different_parts_are_no_conflict_and_no_gates(tmp_path: Path) -> None:
    parts = {"method statement": 10, "social value statement": 2, "exit plan": 3}
    limits = "\n\n".join(f"The {part} must not exceed {pages} pages." for part, pages in parts.items())
    brief = tender(tmp_path, f"## Response\n\n{limits}")
    assert not survey(brief).conflicts
    assert not brief.requirements


def test_weights_that_make_a_hundred_are_criteria_under_any_heading(tmp_path: Path) -> None:
    terms = survey(tender(tmp_path, "## Response\n\nQuality 60%, Price 40%.")).terms
    assert [term.value for term in terms if term.kind == "criterion"] == ["60%", "40%"]


def test_the_main_document_of_a_folder_comes_first(tmp_path: Path) -> None:
    for name in ("Amendment_to_RFP", "Plan", "RFP_Q_A"):
        (tmp_path / f"{name}.md").write_text("# Other matters\n\nThe pier is old.\n", encoding="utf-8")
    assert tender(tmp_path, "The pier needs new boards.").path == "rfp.md"


def test_a_bare_title_takes_its_subject_from_the_statement_of_work(tmp_path: Path) -> None:
    (tmp_path / "rfq.md").write_text("# Request for Quotation\n\nReply by: 4 May 2031\n\nRef: 1234\n", encoding="utf-8")
    (tmp_path / "annex.md").write_text("# Statement of Work for Pier Repairs\n\nThe pier is old.\n", encoding="utf-8")
    assert read_package([tmp_path])[0].title == "Request for Quotation: Pier Repairs"


def test_neither_a_lists_opening_nor_what_the_contractor_is_spared_is_an_obligation(tmp_path: Path) -> None:
    text = (
        "## Scope of work\n\nThe Contractor shall:\n\n- Replace the deck boards\n\n"
        "The Contractor will not be required to do the following:\n\n- Dredge the berth\n\n"
        "The Contractor must give notice of each shift, but is not required to work at night."
    )
    rows = [item.source.text.split()[0:3] for item in survey(tender(tmp_path, text)).obligations]
    assert rows == [["Replace", "the", "deck"], ["The", "Contractor", "must"]]
