"""Scripted answers about the example's organisation, and a way to read its briefs."""

import re

from tests.samples import EXAMPLE, brief_with_notes
from tests.scripted_agents import sentence
from vouched.schemas.analyses import Survey, Term
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.folder.pairing import discover

ROLE_MARKS = {"bid_writer": "You draft a bid", "bid_reviewer": "You are the evaluator for"}
VISITS = "We made 1,240 home energy visits to tenants in social housing."
PLAN = "We will appoint a contract manager for the service."


def example(setting):
    (pair,) = (pair for pair in discover(EXAMPLE).pairs if pair.brief.setting == setting)
    return read_applicant(EXAMPLE, pair.applicant), brief_with_notes(EXAMPLE, pair.brief)


def survey_of(brief, *terms):
    """Each term is a kind, a value and some words of its line."""
    sources = (next(line.quote() for line in brief.lines if words in line.text) for _, _, words in terms)
    found = zip(terms, sources, strict=True)
    return Survey(terms=tuple(Term(kind=kind, value=value, source=source) for (kind, value, _), source in found))


def line(prompt, words):
    return re.search(rf"^([BCN]\d+) .*{re.escape(words)}", prompt, re.MULTILINE)[1]


def section(heading, *sentences):
    return {"heading": heading, "paragraphs": [{"sentences": list(sentences)}]}


def record(prompt):
    return [
        sentence("fact", VISITS, line(prompt, "1,240")),
        sentence("fact", "We have trained 36 volunteers to fit draught-proofing.", line(prompt, "36 volunteers")),
    ]


def tender_writer(prompt):
    sections = [
        section(line(prompt, "- Relevant experience"), *record(prompt)),
        section(line(prompt, "- Staffing"), sentence("commitment", PLAN, line(prompt, "contract manager"))),
        section(line(prompt, "- Price"), sentence("placeholder", "total price")),
    ]
    return {"executive_summary": [], "sections": sections}


def grant_writer(prompt):
    plan = sentence("commitment", "We will train 20 village volunteers.", line(prompt, "20 village"))
    sections = [section("Project plan", plan), section("Track record", *record(prompt))]
    return {"executive_summary": [{"sentences": [plan]}], "sections": sections}
