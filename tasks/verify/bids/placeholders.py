"""A placeholder names something that a person must supply, and asserts nothing."""

import re

from vouched.schemas.documents import Lines
from vouched.schemas.drafts import Claim
from vouched.tasks.verify.bids.commitments import FUTURE, STANDING, is_past
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.letters import FIRST_PERSON
from vouched.tasks.verify.claims.names import has_name, names_in

PLACEHOLDER = re.compile(r"\[To supply: [^\]]+\]")
MARKUP = re.compile(r"[\[\]{}<>`#*]")
MOST_WORDS = 10
NO_NAMES = "CV CVs VAT GST GBP USD EUR FTE"
ASSERTS = re.compile(r"\b(?:is|are|who|which|that|because|best|leading|winners?)\b|\b([a-z]+) (?:the|an?|by)\b")


def bracketed(label: str) -> str:
    return f"[To supply: {label}]"


def label_in(text: str) -> str:
    return re.sub(r"^\[?(?:to supply:)? *|[ .\]]+$", "", text, flags=re.IGNORECASE)


def to_supply(label: str) -> Claim:
    """For a label that is code's own."""
    return Claim(text=bracketed(label), kind="placeholder", status="checked")


def without_placeholders(lines: Lines) -> Lines:
    """A written document's lines, with what stands on either side of a placeholder as a line of its own."""
    parts = ((line, part.strip()) for line in lines for part in PLACEHOLDER.split(line.text))
    return tuple(line.having(text=part) for line, part in parts if re.search(r"\w", part))


def not_a_label(case: ClaimInContext) -> str | None:
    label = label_in(case.proposal.text)
    is_plain = re.fullmatch(r"[\w ,()'’/-]+", label) and len(label.split()) <= MOST_WORDS
    asserts = any(not found[1] or is_past(found[1]) for found in ASSERTS.finditer(label))
    if not is_plain or asserts or any(cue.search(label) for cue in (FIRST_PERSON, FUTURE, STANDING)):
        return "A placeholder only names what is missing, like “total price”: ten words at most, and no clause."
    return None


def new_name(case: ClaimInContext) -> str | None:
    names = names_in(case, label_in(case.text))
    new = [name for name in names if not has_name(" ".join([*case.lines.values(), NO_NAMES]), name)]
    return f"A placeholder cannot name {quoted(new)}." if new else None


def stray_markup(case: ClaimInContext) -> str | None:
    """Any other claim that holds "[company]" or a line's id in brackets is unfinished."""
    own = " ".join(line.text for line in case.sources.rests_on(case.proposal).values())
    is_stray = case.proposal.kind != "placeholder" and set(MARKUP.findall(case.proposal.text)) - set(own)
    return "It holds markup or a placeholder." if is_stray else None
