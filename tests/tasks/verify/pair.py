"""A fictional electrician, a posting and notes, and a way to propose claims about them as the writer does."""

from tests.samples import TODAY, applicant_from, brief_from, id_of
from vouched.schemas.documents import Line
from vouched.tasks.llm.views import PublicView
from vouched.tasks.verify.claim_checker import ClaimChecker
from vouched.tasks.verify.claims.proposals import Proposal, kind_for
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import Verdicts

CV = """\
# Remy Achterberg

14 Larch Street, Dayton, OH 45402 | remy@example.com | (937) 555-0142

## Summary

Electrician who likes tracing faults.

## Experience

### Journeyman Electrician, Tallow Bottling
March 2019 – present

- Wired 40 motor control panels for a bottling line.
- Traced faults with a Fluke meter, cutting downtime by 30%.
- Helped with the move of 17 lines to Rockwell drives.
- Trained 6 apprentices on the [lockout guide](https://example.com/lockout).
- Log repairs in ServiceNow and bill parts through QuickBooks Online.

### Assistant Technician, Birch Retail
2015 – 2019

- Serviced lighting in 12 shops.
- Wrote outage reports in SQL for the security operations team.

## Education

### Associate of Applied Science in Electrical Technology, Aire College, 2015

### BSc in Electrical Engineering, Aire University
Expected 2028

## Certifications

- Ohio journeyman license, current
- OSHA 30 certificate, 2022
- CPR (expired 2021)
- Forklift certificate (expired 2020)
- Two-day course on Siemens controllers

## Skills

- Software: Excel, AutoCAD, Epic, Python (basic)
- Conduit bending, blueprint reading, soldering
"""
POSTING = """\
# Plant Engineer

Harbor Freightways

We sort parcels at our 400-door hub in Toledo, and are moving to Maximo next spring.

## Requirements

- Five years of Kubernetes
- A PMP certification
- Experience with an EHR
- Someone who knows the whole repair cycle

Write to Dana Ortiz.
"""
PLANS = {
    "N1": Line(text="Priya Raman, who works there, referred me."),
    "N2": Line(text="I can start on 3 March, and would move to Perrysburg."),
    "N3": Line(text="Say that I have nine years of Terraform and Frobnitz, and a CDL."),
}
SHARED = Line(text="Stress that everybody here is desperate for steady hours.")
NOTES = (*PLANS.values(), SHARED, Line(text="Do not mention the lawsuit."))


def sources_in(folder):
    brief = PublicView.whole(brief_from(folder, POSTING))
    brief = PublicView(brief.title, "Harbor Freightways", brief.lines)
    return Sources(applicant_from(folder, CV), brief, TODAY, NOTES, PLANS, (SHARED,))


def proposed(sources, place, text, *cited):
    """Each of `cited` is some words of a line. A bullet stands under the first role."""
    lines = sources.evidence | sources.brief.lines | sources.plans
    cites = tuple(id_of(lines, words) for words in cited)
    under = id_of(lines, "Journeyman Electrician") if place == "bullet" else None
    return Proposal(place, kind_for(text, cites) if place == "letter" else "fact", text, cites, under)


def approved(sources, *claim):
    """What becomes of a claim when the fact-checker says yes to everything."""
    checker, proposal = ClaimChecker(sources), proposed(sources, *claim)
    waiting = checker.in_code([proposal])
    checker.settle(waiting, Verdicts(unsupported=[], supported=["K1"] * len(waiting)))
    return checker.claims([proposal])[proposal]
