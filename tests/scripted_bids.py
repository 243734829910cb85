"""Scripted answers about the example's organisation, and a way to read its briefs."""

import re

from tests.samples import EXAMPLE, brief_with_notes
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.folder.pairing import discover

ROLE_MARKS = {"bid_writer": "You write one section", "bid_reviewer": "You are the evaluator for"}
VISITS = "We made 1,240 home energy visits to tenants in social housing."
PLAN = "We will appoint a contract manager for the service."
METHOD = "We will rebook a missed visit at the door."


def example(setting):
    (pair,) = (pair for pair in discover(EXAMPLE).pairs if pair.brief.setting == setting)
    return read_applicant(EXAMPLE, pair.applicant), brief_with_notes(EXAMPLE, pair.brief)


def line(prompt, words):
    return re.search(rf"^([BCN]\d+) .*{re.escape(words)}", prompt, re.MULTILINE)[1]


def section_of(prompt):
    return re.search(r"<your_section>\n(.*)", prompt)[1]


def tender_writer(prompt):
    visits, volunteers = (
        f"{VISITS} [{line(prompt, '1,240')} {line(prompt, 'must have experience of')}]",
        line(prompt, "36 volunteers"),
    )
    written = {
        "Service delivery": [
            "### Visits",
            f"We will make your 600 home energy visits each year. [{line(prompt, 'shall make 600')}] {METHOD} []",
            "| Risk | What we will do | []",
            "|---|---|",
            "| Missed visits | We will remind each tenant | []",
        ],
        "Relevant experience": [f"- {visits}", f"- **Training:** We trained 36 volunteers. [{volunteers}]"],
        "Staffing": [f"{PLAN} [{line(prompt, 'contract manager')}]"],
        "Price": ["Our price is [To supply: total price]. []"],
    }
    return {"lines": written.get(section_of(prompt), [f"We are pleased to submit this bid. [] {visits}"])}
