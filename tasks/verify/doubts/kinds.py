"""A sentence that is labelled as intent, or as being about the brief, cannot carry a fact about the applicant."""

import re

from vouched.schemas.drafts import ClaimKind
from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.words import terms
from vouched.tasks.verify.claims.arithmetic import figures_in
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.exact.names import has_name, names_in

FIRST_PERSON = re.compile(r"\bI\b|\b[Mm]y\b|\b(?:me|[Ii]ch|mich|mir|[Mm]ein\w*)\b")
OWN = re.compile(r"\b(?:my|me|myself)\b", re.IGNORECASE)
MOVED_BY = re.compile(r"(?:appeals? to|dr[ae]ws?|attracts?|interests?|with|tell) me|my (?:attention|application|next)")
NEEDS_LINES = "It says something about the applicant, so it needs the applicant's lines."


def kind_of(sentence: str) -> ClaimKind:
    """For a sentence that came with no label."""
    if pattern("self_assertions").search(sentence):
        return "fact"
    if pattern("intentions").search(sentence):
        return "intent"
    addressed = pattern("addresses_reader").search(sentence)
    return "brief" if addressed and (addressed.start() == 0 or not FIRST_PERSON.search(sentence)) else "fact"


def stays_in_role(sentence: str) -> bool:
    """Whether it is about the role of the sentence before it, as "There I…" is."""
    return bool(labelled_patterns("leanings")["role"].match(sentence))


def not_about_brief(case: ClaimInContext) -> str | None:
    text = case.proposal.text
    if pattern("self_assertions").search(text):
        return NEEDS_LINES
    if _hints_at_the_brief(case):
        return NEEDS_LINES
    names_employer = bool(terms(case.sources.brief.organisation or "") & terms(text))
    if not (names_employer or pattern("addresses_reader").search(text)) or re.search(r"\b(?:[Ww]e|[Oo]ur)\b", text):
        return "It repeats the brief without speaking to the employer."
    return None


def not_intent(case: ClaimInContext) -> str | None:
    if pattern("self_assertions").search(case.proposal.text) or _hints_at_the_brief(case):
        return NEEDS_LINES
    if not pattern("intentions").search(case.proposal.text):
        return "It is labelled as intent, but states no wish, plan or courtesy."
    return None


def _hints_at_the_brief(case: ClaimInContext) -> bool:
    """A name or a figure from the brief must follow a wish or an address to the reader, and have no "my" beside it.

    Otherwise it reads as the applicant's, as in "A Java veteran, I would…" or "Java, which my work includes".
    """
    text, heading = case.text, case.sources.brief.heading
    borrowed = [name for name in names_in(case, text) if not has_name(heading, name)]
    borrowed += [figure.spelling for figure in figures_in(text) if figure.spelling not in heading]
    if not borrowed or not FIRST_PERSON.search(text):
        return False
    before = text[: min(map(text.index, borrowed))]
    is_led_up_to = pattern("intentions").search(before) or pattern("addresses_reader").search(before)
    names_employer = terms(case.sources.brief.organisation or "") & terms(before)
    return not (is_led_up_to or names_employer) or bool(OWN.search(MOVED_BY.sub("", text)))
