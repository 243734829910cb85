"""A placeholder names something that a person must supply, and asserts nothing."""

import re

from vouched.schemas.documents import Lines
from vouched.schemas.drafts import PLACEHOLDER, Claim
from vouched.tasks.text.quantities import CURRENCIES
from vouched.tasks.verify.bids.clauses import FUTURE, is_past
from vouched.tasks.verify.bids.statement import Statement, stated_figures
from vouched.tasks.verify.claims.arithmetic import stating
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.names import has_name
from vouched.tasks.verify.claims.proposals import IN_A_BID

MARKUP = re.compile(r"[\[\]{}<>`#*]")
MOST_WORDS = 14
ASSERTS = re.compile(r"\b(?:I|is|are|who|which|that|because|best|leading|winners?)\b|\b([a-z]+) (?:the|an?|by)\b")


def bracketed(label: str) -> str:
    return f"[To supply: {label}]"


def to_supply(label: str) -> Claim:
    """For a label that is code's own."""
    return Claim(text=bracketed(label), kind="placeholder", status="checked")


def without_placeholders(lines: Lines) -> Lines:
    """A written document's lines, with what stands on either side of a placeholder as a line of its own."""
    parts = ((line, part.strip()) for line in lines for part in PLACEHOLDER.split(line.text))
    return tuple(line.having(text=part) for line, part in parts if re.search(r"\w", part))


def not_a_label(statement: Statement) -> str | None:
    """A label may use a name of the brief's, such as "name of the Product Lead", but it gives no answer."""
    for placeholder in PLACEHOLDER.findall(statement.proposal.text):
        label = placeholder.partition(": ")[2].removesuffix("]")
        is_plain = re.fullmatch(r"[\w ,()'’/&-]+", label) and len(label.split()) <= MOST_WORDS
        asserts = any(not found[1] or is_past(found[1]) for found in ASSERTS.finditer(label))
        if not is_plain or asserts or FUTURE.search(label):
            return "A placeholder only names what is missing, like “total price”: a few words, and no clause."
        known = [line.text for line in (statement.sources.brief.lines | statement.sources.evidence).values()]
        new = [name for name in statement.names(label) if not any(has_name(line, name) for line in known)]
        for figure in stated_figures(label):
            if figure.unit in CURRENCIES or not any(stating(figure, label, line) for line in known):
                new.append(figure.spelling)
        if new:
            return f"A placeholder cannot name {quoted(new)}."
    return None


def stray_markup(case: ClaimInContext) -> str | None:
    """A claim that holds "[company]" or a line's id in brackets is unfinished. Only a bid may hold placeholders."""
    own = " ".join(line.text for line in case.sources.rests_on(case.proposal).values())
    text = PLACEHOLDER.sub("", case.proposal.text) if case.proposal.place in IN_A_BID else case.proposal.text
    return "It holds markup or a placeholder." if set(MARKUP.findall(text)) - set(own) else None
