"""Split a CV's line into what the writer did, what others did, and what is denied or qualified."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple, cast

from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.skills import skill_names
from vouched.tasks.text.words import terms

Standing = Literal["own", "shared", "others", "denied", "expired", "unfinished", "untried", "basic", "nearly"]
HELD = ("own", "shared")
RESERVED = ("expired", "unfinished", "untried", "basic", "nearly")

OUTSIDE_BRACKETS = r"(?![^()]{0,200}\))"
SEGMENT_BREAK = re.compile(
    rf"(?:; | [•·] |(?<=[a-z)]{{3}})\. (?=[A-Z])|(?<=\))\. |(?<=, \d{{4}})\. (?=[A-Z])"
    rf"|,? (?=(?:but|though|although|aber|jedoch) )){OUTSIDE_BRACKETS}"
)
ITEM_BREAK = re.compile(rf"[,|] {OUTSIDE_BRACKETS}")
PARTICIPLE = r"(?:\w+ed|written|run|built|made|done|given|drawn|set|taught|overseen|chosen|won)"
CLAUSE_BREAK = re.compile(
    rf", (?=(?:which|who|while|{PARTICIPLE} by|and (?:the|our)|die|der|das|deren|dessen|mit denen|auf deren)\b)"
    r"|,? (?=whose\b)| (?=(?:that|which|while) (?:the|our|an?|my)\b)| ?\(|\)"
    rf"|(?<! and)(?<! was)(?<!^Was)(?<! were)(?<! is)(?<! are) (?=(?:\w+ed and )?{PARTICIPLE} by\b)"
    r"|(?<=[a-z]{4}) (?=our (?:\w+ ){1,2}(?:\w+ed|built|wrote|made|ran|set)\b)"
)
FIRST_PERSON = re.compile(r"\bI\b|\b(?:[Mm]y|me|ich|mein\w*)\b")
BY_SOMEONE = re.compile(
    r"(?<!used)(?<!requested)(?<!adopted) by (?!\w+ing\b)((?:[\w'’-]+ ?){1,5})|\b(?:vom|von de[mr]|durch d\w+) (\w+)"
)
SUBJECT = re.compile(
    r"(?:(?:that|which|while|and|but|mit denen|auf deren \w+|die|das) )?"
    r"((?:the|our|an?|my|der|die|das) (?:[\w'’-]+ ?){1,4})",
    re.IGNORECASE,
)
SUBJECT_AND_VERB = re.compile(
    r"(?:The|Our|My) (?:[\w-]+ ){1,3}?(?:\w+ and )?"
    r"(?:\w+(?:s|ed)|wrote|built|ran|made|did|led|set up) (?:the|an?|all|our)\b"
)
HAS_SUBJECT = re.compile(r"\w(?<! and)(?<! but) (?:is|are|was|were|have|has) $")
# Whatever verb comes before, the work after "the contractor who" or "a firm to" is theirs.
OUTSIDER = re.compile(
    r"(?<!\bas )(?<!\bfor )(?<!\bat )(?<!\bof )"
    r"\b((?:an?|the) (?:[\w-]+ )?(?:\w*contractor|firm|agency|vendor|supplier|consultant)s?)"
    r" (?:who|that|to(?! (?:the|an?|\d)))\b"
)
DONE_TO_THE_WRITER = re.compile(r"(?:I )?[Ww](?:as|ere) \w+ed\b.*? by ((?:[\w-]+ ?){1,3})")
DENIES_THE_LAST = re.compile(r"\b(not|never|\w+n['’]t)(?: \w+){1,2} (?:one|any|it|them|that)(?: myself)?\W*$")


class Piece(NamedTuple):
    """A part of a line, and how far it counts for the writer."""

    text: str
    standing: Standing
    cue: str = ""
    """The words that give it this standing. For the work of others, those that name them."""


@lru_cache(maxsize=20_000)
def pieces(line: str) -> tuple[Piece, ...]:
    found: list[Piece] = []
    last = start = 0
    for number, segment in enumerate(SEGMENT_BREAK.split(line)):
        last, start = start, len(found)
        if reservation := _reservation(segment):
            if found and _has_no_subject(segment):  # "…; not yet licensed" speaks of what came before.
                before = found[last:]
                found[last:] = [reservation._replace(text=it.text) if it.standing == "own" else it for it in before]
            found += _reserved_items(segment, reservation)
        elif found and (denial := DENIES_THE_LAST.search(segment)):
            found[-1] = Piece(found[-1].text, "denied", denial[1])
        else:
            found += _by_doer(segment, is_remark=number > 0)
    return tuple(piece for piece in found if piece.text.strip(" ,."))


def split_by_reservation(line: str) -> tuple[str, str]:
    """The part of a line that speaks for its writer, and the rest."""
    held = [piece.text for piece in pieces(line) if piece.standing in HELD]
    rest = [piece.text for piece in pieces(line) if piece.standing not in HELD]
    return ", ".join(held) if rest else line, ", ".join(rest)


def _reservation(text: str) -> Piece | None:
    for standing, cues in labelled_patterns("qualifiers").items():
        if cue := cues.search(text):
            return Piece(text, cast(Standing, standing), cue[0])
    return None


def _has_no_subject(segment: str) -> bool:
    for cues in labelled_patterns("qualifiers").values():
        segment = cues.sub(" ", segment)
    return not re.search(r"(?<=\S )[A-Z]\w|^[A-Z]\w", segment) and len(terms(segment)) <= 2


def _reserved_items(segment: str, reservation: Piece) -> list[Piece]:
    """In "BLS, PALS (expired)" the brackets qualify the skill before them. In "PALS, Heart Association (expired)"
    they qualify all of it."""
    items = [_reservation(item) or Piece(item, "own") for item in ITEM_BREAK.split(segment)]
    has_own_brackets = sum("(" in item.text for item in items) > 1 or bool(
        re.search(r"\b(?:current|active)\b", segment)
    )
    for item in items:
        subject = item.text.partition("(")[0]
        is_about_item = (skill_names(subject) or has_own_brackets) and not _reservation(subject)
        if item.standing not in ("own", "basic") and not is_about_item:
            return [reservation]
    return items if any(item.standing != "own" for item in items) else [reservation]


def _by_doer(segment: str, *, is_remark: bool) -> Iterator[Piece]:
    cues, before, is_shared, doer = labelled_patterns("standing_cues"), "", False, ""
    for number, clause in enumerate(CLAUSE_BREAK.split(segment)):
        if denial := cues["denial"].search(clause):
            yield from _around_denial(clause, denial)
        elif (order := cues["delegated"].search(clause)) and (hired := _hired_in(order[0])):
            yield Piece(clause[: order.end()], "own")
            yield Piece(clause[order.end() :], "others", hired)
        elif (outsider := OUTSIDER.search(clause)) and not FIRST_PERSON.search(clause, outsider.end()):
            yield Piece(clause[: outsider.end()], "own")
            yield Piece(clause[outsider.end() :], "others", outsider[1])
        elif not number and (done := DONE_TO_THE_WRITER.match(clause)) and " to " not in clause:
            yield Piece(clause, "others", done[1])
        elif (number or is_remark or SUBJECT_AND_VERB.match(clause)) and (
            doer := _other_doer(clause, before) or (doer if clause.startswith(("which", "that")) else "")
        ):
            yield Piece(clause, "others", doer)
        elif (shared := cues["shared"].search(clause)) or is_shared:
            start = shared.start() if shared else 0
            own = cues["own"].search(clause, shared.end() if shared else 0)
            end = own.start() if own else len(clause)
            yield Piece(f"{clause[:start]} {clause[end:]}", "own")
            yield Piece(clause[start:end], "shared", shared[0] if shared else "")
            is_shared = not own
        else:
            yield Piece(clause, "own")
        before = clause or before


def _around_denial(clause: str, denial: re.Match[str]) -> list[Piece]:
    """In "Rotas were never my job", and in German, what is denied comes before the denial."""
    before = clause[: denial.start()]
    has_subject = HAS_SUBJECT.search(before) and not FIRST_PERSON.search(before)
    if has_subject or denial[0] == "nicht":
        return [Piece(before if has_subject else clause, "denied", denial[0])]
    return [Piece(before, "own"), Piece(clause[denial.end() :], "denied", denial[0])]


def _other_doer(clause: str, before: str) -> str:
    if clause.startswith("whose") and not _doer_in(" ".join(before.split()[-2:])):
        return ""
    if clause.startswith(("who", "deren", "dessen", "she ", "he ", "they ")):
        return " ".join(before.split()[-3:])
    if FIRST_PERSON.search(clause.removeprefix("my ")):
        return ""
    agents = [found[1] or found[2] for found in BY_SOMEONE.finditer(clause)]
    subject = SUBJECT.match(clause)
    opening = [subject[1]] if subject else [] if re.match(r"\w+(?:ed|ing)\b|it\b", clause) else clause.split()[:2]
    # German may put the subject last.
    closing = re.findall(r"\b(?:der|die|das|eine?) (\w+(?: \w+)?)\W*$", clause)
    return next(filter(None, map(_doer_in, [*agents, *opening, *closing])), "")


def _hired_in(order: str) -> str:
    """Who is to do the work in "asked the agency to". In "asked by the board to", the writer is."""
    _, *rest = order.split()
    return "" if rest[0] == "by" else _doer_in(" ".join(rest))


def _doer_in(phrase: str) -> str:
    """The phrase up to its last word for a person or a group, if it has one."""
    doers = [*pattern("job_titles").finditer(phrase), *pattern("doers").finditer(phrase)]
    return phrase[: max((doer.end() for doer in doers), default=0)]
