"""Made-up results for the tests of the ranking page and of what it is built from."""

from datetime import UTC, datetime

from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.schemas.matches import Match
from vouched.schemas.results import Application, Batch, Run

NOW = datetime(2027, 1, 15, 12, tzinfo=UTC)
RUN = Run(run_id="second", started_at=NOW, version="0")
WRITTEN = {"status": "tailored", "drafts": (Draft(document="cv", blocks=()),)}


def asked(text, status, reason="", evidence=None, **changes):
    lines = (Quote(document="cv.pdf", page=2, text=evidence),) if evidence else ()
    source = Quote(document="job.md", text=text)
    match = Match(text=text, priority="must", source=source, status=status, reason=reason, evidence=lines, credit=0)
    return match.having(**changes)


def pair(name, title, score, **changes):
    return Application(
        application_id=f"{name}--{title}",
        run_id="first",
        arrived_in="first",
        applicant=f"cvs/{name}.md",
        applicant_id=name,
        applicant_name=name,
        brief=f"jobs/{title}.md",
        brief_id=title,
        title=title,
        setting="job",
        status="screened",
        score=score,
        verdict=None if score is None else "strong" if score >= 75 else "partial" if score >= 50 else "weak",
    ).having(**changes)


def batch_of(*pairs, **changes):
    return Batch(run=RUN, applications=pairs, calls=()).having(**changes)
