"""A commitment says what the applicant will do. It rests on their notes, and tells nothing of their past.

These checks read a sentence in the singular, as `voice` gives it.
"""

import re

from vouched.tasks.text.quantities import CURRENCIES
from vouched.tasks.text.vocabulary import Word, vocabulary_of
from vouched.tasks.text.words import irregular_forms
from vouched.tasks.verify.claims.arithmetic import figures_in, stating
from vouched.tasks.verify.claims.case import ClaimInContext, overlap, quoted
from vouched.tasks.verify.claims.letters import FIRST_PERSON
from vouched.tasks.verify.doubts.kinds import NEEDS_LINES
from vouched.tasks.verify.exact.figures import unfounded_figure

LEAST_PLANNED = 0.5
WILL = r"(?:will|shall|would|(?:plans?|proposes?|intends?|aims?|undertakes?|commits?) to)\b"
FUTURE = re.compile(rf"\b{WILL}|['’]ll\b")
NOT_FUTURE = re.compile(rf"\bI\b(?!['’]ll\b| (?:\w+ly |also |then )?{WILL}) ?\S*")
STANDING = re.compile(
    r"\b(?:was|were|had|did|has|having|(?<!will )(?<!to )have|(?<!will )(?<!to )(?<!and )holds?"
    r"|already|previous(?:ly)?|since|ago|last (?:year|month|time)|to date|so far|again|as before|continue|remain|still"
    r"|(?:build|draw)(?:ing)? on|track record|proven|existing|award-winning|experienced|long-standing|accredited"
    r"|certified|years['’]? (?:of )?experience|as (?:an?|the) [^,]+(?=, I\b)"
    r"|my (?:[\w-]+ ){0,3}(?:experience|expertise|record|history|success|certificat\w+|accreditation|awards?))\b",
    re.IGNORECASE,
)
AFTER_SUBJECT = re.compile(r"(?:\b(?:who|which|that)|[;:]|, and(?: \w+){1,3}?) (?:\w+ly |also )?(\w+)")
DESCRIBES = re.compile(r"(?:\b[Mm]y|\b(?:which|who|that) (?:is|are)(?: the| an?)?) (?:[\w-]+ )?$")
CONDITION = re.compile(
    r"^(?:If I am (?:awarded|successful|funded|appointed)[\w ]{0,20}|As (?:required|specified)[\w ]{0,30}), "
)
ADDS_A_TERM = re.compile(r"\b(?:including|free of|at no|as well as|plus|even (?:on|at|in)) (?:[\w-]+ )?$")
NEGATION = re.compile(r"\b(?:not|never|no(?! (?:later|more|fewer|less))|cannot|without)\b|n['’]t\b", re.IGNORECASE)
A_FACT = "It is labelled as a commitment, but “{}” tells of the past or the present. That needs the applicant's lines."


def without_a_plan(case: ClaimInContext) -> str | None:
    return None if _plans(case) else "It rests on no line of the notes."


def not_the_future(case: ClaimInContext) -> str | None:
    return None if FUTURE.search(case.text) else "It is labelled as a commitment, but is not worded as the future."


def carries_a_fact(case: ClaimInContext) -> str | None:
    text = case.text
    if described := [word.text for word in _unplanned(case) if DESCRIBES.search(text[: word.start])]:
        return f"It describes the applicant with {quoted(described)}, which its notes do not."
    text = CONDITION.sub("", text)
    if found := NOT_FUTURE.search(text) or STANDING.search(text):
        return A_FACT.format(found[0].removeprefix("I "))
    lead = FUTURE.split(text)[0]
    verbs = [*re.findall(r"\b([a-z]+) (?=(?:the|an?|over|for|in|and)\b|\d)", lead), *AFTER_SUBJECT.findall(text)]
    if past := next(filter(is_past, verbs), None):
        return A_FACT.format(past)
    for figure in figures_in(text):
        is_gone = re.fullmatch(r"(?:19|20)\d\d", figure.spelling) and int(figure.spelling) < case.sources.today.year
        if is_gone or re.search(r"\b[Mm]y (?:(?:team|staff|fleet|network) of )?$", text[: figure.start]):
            return A_FACT.format(figure.spelling)
    return None


def unplanned_figure(case: ClaimInContext) -> str | None:
    """Nothing is worked out from the applicant's dates, and the buyer's budget is not the applicant's price."""
    for figure in figures_in(case.text):
        is_money = figure.unit in CURRENCIES
        on_its_subject = [line for line in case.lines.values() if overlap(case.words, line) >= 1.5]
        lines = _plans(case) + ([] if is_money else on_its_subject)
        is_article = figure.spelling.lower() == "one"
        if not is_article and not any(stating(figure, case.text, line) for line in lines):
            advice = " Leave a placeholder for a price that the notes do not give." if is_money else ""
            return f"Its lines lack the number “{figure.spelling}”.{advice}"
    return None


def misplaced_figure(case: ClaimInContext) -> str | None:
    """The reason quotes no note, since the compressor reads it."""
    return "In its lines, one of its numbers counts something else." if unfounded_figure(case) else None


def reversed_plan(case: ClaimInContext) -> str | None:
    if not NEGATION.search(case.text) and all(
        re.search(r"\b(?:not|never|cannot)\b|n['’]t\b", plan) for plan in _plans(case)
    ):
        return "Its notes rule something out, and it does not."
    if NEGATION.search(case.text) and not any(map(NEGATION.search, case.lines.values())):
        return "It rules out something that its lines do not."
    return None


def beyond_the_plan(case: ClaimInContext) -> str | None:
    """Citing a note does not make a promise of whatever the brief asks."""
    words = [word for word in case.words if word.is_specific] or list(case.words)
    is_planned = any(map(vocabulary_of(*_plans(case)).echoes, words))
    if not is_planned or sum(map(case.said.echoes, words)) < LEAST_PLANNED * len(words):
        return "Most of what it promises is not in its notes."
    if added := [word.text for word in _unplanned(case) if ADDS_A_TERM.search(case.text[: word.start])]:
        return f"It promises {quoted(added)}, which its lines do not."
    return None


def _unplanned(case: ClaimInContext) -> list[Word]:
    return [
        word for word in case.words if not case.said.echoes(word) and word.text.lower() not in ("will", "team", "staff")
    ]


def speaks_for_the_bidder(case: ClaimInContext) -> str | None:
    """For a sentence about the brief, which would otherwise be a way to promise without a note."""
    if FIRST_PERSON.search(case.text):
        return NEEDS_LINES
    return None if re.search(r"\byour?\b", case.text, re.IGNORECASE) else "It is not spoken to the buyer, as “you”."


def is_past(word: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,}[^e]ed", word)) or word in irregular_forms()


def _plans(case: ClaimInContext) -> list[str]:
    return [text for line_id, text in case.lines.items() if line_id in case.sources.plans]
