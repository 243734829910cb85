"""A claim keeps the reservations and denials of its lines, and adds no denial of its own."""

import re
from itertools import pairwise

from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.standing import HELD, RESERVED, Piece, split_by_reservation
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of
from vouched.tasks.verify.claims.case import ClaimInContext

IN_PRACTICE = re.compile(
    r"\b(?:on.the.job|hands.on|in production|at work|professionally|daily|beruflich"
    r"|experience (?:\w+ing|with|in|of))\b",
    re.IGNORECASE,
)
ALTERNATIVES = re.compile(r",? (?:or|nor|and|oder|und) ")
LEAST_OF_DENIAL = 0.6


def lost_qualifier(case: ClaimInContext) -> str | None:
    admissions = labelled_patterns("admissions")
    if admissions["denied"].search(case.text):
        return None
    for piece in (piece for pieces in case.pieces.values() for piece in pieces if piece.standing in RESERVED):
        if named := _named_from(case, piece):
            kinds = [piece.standing, "basic", "unfinished"] if piece.standing == "untried" else [piece.standing]
            is_kept = any(admissions[kind].search(case.text) for kind in kinds)
            if not is_kept or (piece.standing == "untried" and _is_put_to_use(case, named)):
                return f"It drops the qualifier “{piece.cue}”."
    return None


def _named_from(case: ClaimInContext, piece: Piece) -> list[Word]:
    """The claim's words that only this piece accounts for. One ordinary word in a long claim is chance."""
    subject, held = vocabulary_of(piece.text.replace(piece.cue, " ")), vocabulary_of(*case.texts(*HELD), *case.headings)
    cues = pattern("credential_words")
    if piece.standing in ("expired", "unfinished") and not cues.search(case.text):  # A skill outlasts its certificate.
        held = vocabulary_of(*(split_by_reservation(line.text)[0] for line in case.sources.evidence.values()))
    telling = (word for word in case.words if word.is_specific and not cues.fullmatch(word.text))
    named = [word for word in telling if subject.holds_root(word) and not held.holds_root(word)]
    # Common words name it too, where they stand together: "user experience".
    for one, other in pairwise(case.words):
        if case.text[one.start : other.end].lower() in piece.text.lower() and not (
            held.holds(one) or held.holds(other)
        ):
            named += [one, other]
    is_chance = len(named) == 1 and named[0].text.islower() and len(case.words) > 4 and not cues.search(case.text)
    return [] if is_chance else named


def _is_put_to_use(case: ClaimInContext, named: list[Word]) -> bool:
    clauses = re.split(r"[,;]| and (?=I\b)", case.text)
    return any(
        IN_PRACTICE.search(clause)
        and (any(word.text in clause for word in named) or re.match(r" (?:since|seit)", clause))
        for clause in clauses
    )


def flipped_negation(case: ClaimInContext) -> str | None:
    denials = labelled_patterns("admissions")["denied"]
    if not (denial := denials.search(case.text)):
        denying = (line_id for line_id, pieces in case.pieces.items() if _affirms_a_denial(case, pieces))
        return next((f"Its lines deny that: “{case.lines[line_id]}”" for line_id in denying), None)
    if case.texts("expired", "unfinished", "untried") or re.match("not (?:only|just)", case.text[denial.start() :]):
        return None
    denied = case.words_in(denial.start(), len(case.text))[:3]
    after_denials = (text[found.start() :] for text in case.lines.values() for found in denials.finditer(text))
    denied_there = vocabulary_of(*after_denials, *case.texts("denied"))
    if any(map(case.said.echoes, denied)) and not any(map(denied_there.echoes, denied)):
        return f"Its lines do not say “{case.text[denial.start() : denied[-1].end]}”."
    return None


def _affirms_a_denial(case: ClaimInContext, pieces: tuple[Piece, ...]) -> bool:
    said, rest = vocabulary_of(case.text), vocabulary_of(*(item.text for item in pieces if item.standing != "denied"))
    denials = (re.split(r", (?!\w+,? or )", piece.text)[0] for piece in pieces if piece.standing == "denied")
    for words in (located_words(alternative) for denial in denials for alternative in ALTERNATIVES.split(denial)):
        repeated = [word for word in words if said.echoes(word)]
        is_new = any(
            (said.holds_root(word) and not rest.holds_root(word)) or (len(words) > 1 and not rest.echoes(word))
            for word in repeated
        )
        if is_new and len(repeated) >= LEAST_OF_DENIAL * len(words):
            return True
    return False
