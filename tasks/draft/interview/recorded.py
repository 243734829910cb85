"""The applicant's lines and the posting's as the record has them, for when their files have left the folder."""

from vouched.schemas.applicants import Applicant
from vouched.schemas.documents import Line, Quote
from vouched.schemas.drafts import Block, Draft
from vouched.schemas.extracted import Extracted
from vouched.schemas.results import Application
from vouched.tasks.ingest.scan.documents import scanned
from vouched.tasks.llm.views import PublicView
from vouched.tasks.understand.cv.rules import find_outline, label_lines

HEADING_LEVELS = {"title": 1, "heading": 2, "subheading": 3}


def recorded_posting(application: Application) -> PublicView:
    """Its requirements."""
    quotes = dict.fromkeys(match.source for match in application.requirements)
    lines = {f"B{number}": Line(**dict(quote)) for number, quote in enumerate(quotes, start=1)}
    return PublicView(application.title or "", application.organisation, lines)


def recorded_applicant(application: Application) -> Applicant:
    """The CV from which the tailored one was made. The record has its lines as plain text, so they are read again."""
    cv = next((it for it in application.shipped if it.document == "cv"), Draft(document="cv", blocks=()))
    homes = {quote: block for block in cv.blocks for claim in block.claims for quote in claim.evidence[:1]}
    lines = scanned(Extracted([_line(quote, homes.get(quote)) for quote in cv.original]), "").lines
    contact = {quote for quote, block in homes.items() if block.section == "contact"}
    labelled = (
        item.having(section="contact") if item.line.quote() in contact else item
        for item in label_lines(lines, find_outline(lines))
    )
    return Applicant(path=application.applicant, name=application.applicant_name, cv=tuple(labelled), fingerprint="")


def _line(quote: Quote, home: Block | None) -> Line:
    """`home` is the block of the tailored CV that it went into, which tells what kind of line it was."""
    line = Line(**dict(quote))
    if home and home.kind in HEADING_LEVELS and home.text == quote.text:
        return line.having(kind="heading", level=HEADING_LEVELS[home.kind])
    return line.having(kind="bullet", level=1) if home and home.kind == "bullet" else line
