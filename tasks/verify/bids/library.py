"""Earlier bids among the sources may be reused word for word, but not with the name of the buyer they were for."""

import re
from itertools import groupby

from vouched.tasks.text.lists import pattern
from vouched.tasks.verify.bids.clauses import FUTURE, tells_of_the_past
from vouched.tasks.verify.bids.statement import Statement
from vouched.tasks.verify.claims.case import quoted
from vouched.tasks.verify.claims.names import has_name
from vouched.tasks.verify.claims.sources import Sources

A_BID = re.compile(r"(?<![a-z])(?:response|proposal|bid|tender|application|quotation|rf[pq])s?(?![a-z])", re.IGNORECASE)
NAME = r"(?:[A-Z][\w&'’-]*(?: of(?: the)?)? )*[A-Z][\w&-]*"
ADDRESSEE = re.compile(rf"(?:\b(?:[Tt]o|[Ff]or)|Buyer|Client|Funder):? (?:the )?({NAME})")
OPENING_LINES = 5


def earlier_buyer(statement: Statement) -> str | None:
    """Such a buyer may still be named as a client, in what the sentence tells of the past."""
    sources = statement.sources
    if not sources.applicant.sources:
        return None
    current = [sources.applicant.name or "", *(line.text for line in (sources.plans | sources.brief.lines).values())]
    present = (text for text, subject in statement.clauses if not (subject == "record" and _is_history(text)))
    written = {name for text in present for name in statement.names(text) if not name.islower()}
    named = [name for name in sorted(written) if any(has_name(buyer, name) for buyer in _earlier_buyers(sources))]
    if others := [name for name in named if not any(has_name(line, name) for line in current)]:
        return f"{quoted(others)} is the buyer of an earlier bid, and not of this one."
    return None


def _is_history(clause: str) -> bool:
    """Without "I", as in a table of past projects, a record is taken for history unless it has a present verb."""
    if re.search(r"\bI\b", clause):
        return tells_of_the_past(clause)
    return not re.search(r"\b(?:is|are|gets|receives|can)\b", clause)


def _earlier_buyers(sources: Sources) -> set[str]:
    """Whom a bid's first lines address, and the organisations that its promises name."""
    found = set()
    for document, run in groupby(sources.applicant.sources, lambda line: line.document):
        texts = [line.text for line in run]
        if A_BID.search(f"{document.rpartition('/')[2]} {texts[0]}"):
            opening = texts[:OPENING_LINES]
            found |= {name for text in opening for name in ADDRESSEE.findall(text)}
            named = (name for text in [*opening, *filter(FUTURE.search, texts)] for name in re.findall(NAME, text))
            found |= {name for name in named if " " in name and pattern("organisations").search(name)}
    return found
