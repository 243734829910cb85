import os
from datetime import date, datetime

import pytest

from tests.samples import brief_from, codes, write_files
from vouched.schemas.folder import BriefFiles
from vouched.tasks.understand.brief import read_brief

TODAY = date(2026, 12, 31)


def posting_with(folder, *lines):
    """It was saved today."""
    text = "\n\n".join(["# Depot Manager", "Company: Quillon Logistics", *lines, "## Requirements", "- Excel"])
    write_files(folder, {"job.md": text})
    os.utime(folder / "job.md", (saved := datetime(2026, 12, 31, 12).timestamp(), saved))
    return read_brief(folder, BriefFiles(path="job.md", public=("job.md",)))


@pytest.mark.parametrize("label", ["{}", "{}:", "**{}**", "## {}", "### **{}:**"])
def test_a_label_on_a_line_of_its_own_gives_the_next_line(tmp_path, label):
    facts = {"Position": "Depot Manager", "Company": "Quillon Logistics", "Location": "Dayton, OH", "Salary": "60000"}
    text = "".join(f"{label.format(name)}\n{value}\n\n" for name, value in facts.items())

    brief = brief_from(tmp_path, f"{text}Requirements\n- Excel\n", "job.txt")

    assert [brief.title, brief.organisation, brief.place, brief.pay] == list(facts.values())


@pytest.mark.parametrize(
    ("lines", "pay"),
    [
        (
            ["## Benefits", "- $1,500 per year for training", "The base range is $88,000 - $104,000 a year."],
            (88_000, 104_000, "USD", "year"),
        ),
        (["The salary is between 52.000 € and 61.000 € gross per year."], (52_000, 61_000, "EUR", "year")),
        (["We pay a $10,000 signing bonus.", "Pay: $31-$36/hr"], (31, 36, "USD", "hour")),
        (["## Monthly salary", "€3,200"], (3_200, 3_200, "EUR", "month")),
        (["Location: Calgary, AB", "Salary: $70,000 to $80,000"], (70_000, 80_000, "CAD", "year")),
        (["You will run a budget of $900,000 a year.", "- $1,500 per year for training"], None),
        (["$12,000 per year toward childcare.", "We offer $70,000-$80,000."], (70_000, 80_000, "USD", "year")),
        (["Salary: Band 5"], None),
    ],
)
def test_pay_is_told_from_other_money(tmp_path, lines, pay):
    found = posting_with(tmp_path, *lines).pay_range
    assert (found and (found.low, found.high, found.currency, found.period)) == pay


@pytest.mark.parametrize(
    ("lines", "towns", "mode"),
    [
        (["Location: Remote"], [], "remote"),
        (["Location: Boston", "Salary: £30,000"], ["Boston, GB"], None),
        (["Location: Leeds or York (hybrid)"], ["Leeds, GB", "York, GB"], "hybrid"),
        (["Location: Remote", "You will spend two days a week in the office."], [], "hybrid"),
        (
            ["Location: Remote", "You must be on site at our Dayton, OH depot every day; remote work is not offered."],
            ["Dayton, OH, US"],
            "on-site",
        ),
        (
            ["Location: Akron, OH", "We run a hybrid cloud for remote sensing, and have on-site parking."],
            ["Akron, OH, US"],
            None,
        ),
    ],
)
def test_place_is_read_as_towns_and_a_work_mode(tmp_path, lines, towns, mode):
    brief = posting_with(tmp_path, *lines)
    assert ([str(town) for town in brief.towns], brief.work_mode) == (towns, mode)


@pytest.mark.parametrize(
    ("lines", "deadline", "warnings"),
    [
        (["Posted: 2 November 2026 | Closes: 15 November 2026"], date(2026, 11, 15), []),
        (["Closing date: 8 January 2027. Interviews: 20 January 2027"], date(2027, 1, 8), []),
        (["Posted: 14/12/2026", "Deadline: 03/02/2027"], date(2027, 2, 3), []),
        (["Posted: 2 November 2025", "Apply by January 15."], date(2026, 1, 15), []),
        (["| Posted | Closes |\n|---|---|\n| 1 Dec 2026 | 9 Jan 2027 |"], date(2027, 1, 9), []),
        (["Apply by 15 January."], date(2027, 1, 15), ["deadline_without_year"]),
        (["Apply by 15 December."], date(2026, 12, 15), ["deadline_without_year"]),
        (["Applications close Monday 24th March"], date(2025, 3, 24), ["deadline_without_year"]),
        (["Open until filled. For full consideration, apply by December 1, 2026."], None, []),
        (
            [
                "APPLICATION DEADLINE",
                "Applications will only be accepted on the dates below:",
                "From 8:00 a.m. Friday, July 13, 2018 to 11:59 p.m., Thursday, July 26, 2018",
                "From 8:00 a.m. Friday, June 7, 2019 to 11:59 p.m., Thursday, June 20, 2019",
            ],
            date(2019, 6, 20),
            [],
        ),
    ],
)
def test_the_deadline_is_the_date_that_closes_the_posting(tmp_path, lines, deadline, warnings):
    brief = posting_with(tmp_path, *lines)
    assert (brief.deadline, codes(brief)) == (deadline, warnings)


@pytest.mark.parametrize(
    ("notice", "is_closed"),
    [
        ("The job you wanted to apply for has been filled.", True),
        ("Sorry, this vacancy is no longer available.", True),
        ("We are no longer accepting applications.", True),
        ("We will take applications until the position is filled.", False),
        ("This role is closed to agencies.", False),
        ("In this role you see that every order is filled.", False),
        ("The depot is closed.", False),
    ],
)
def test_a_posting_is_closed_if_it_says_so(tmp_path, notice, is_closed):
    assert posting_with(tmp_path, notice).is_closed(TODAY) == is_closed
