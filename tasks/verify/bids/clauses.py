"""Split a sentence of a bid into clauses, and tell what each speaks of.

One sentence may tell of the bidder's record, make a promise and name a need of the buyer's. Only the bidder's own
lines can bear out the first. The sentence is read in the singular, as `voice` gives it.
"""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from vouched.tasks.text.words import irregular_forms

Subject = Literal["record", "promise", "buyer", "unclear"]
"""A `record` is what the bidder is, has or did."""

WILL = r"(?:will|shall|would|(?:plans?|proposes?|intends?|aims?|undertakes?|commits?) to)\b"
FUTURE = re.compile(rf"\b{WILL}|['’]ll\b")
ADVERB = r"(?:(?:\w+ly|also|then|already|now|therefore|do not) )*"
STANCES = (
    "can|could|may|need|expect|propose|offer|plan|request|seek|ask|apply for|submit|enclose|attach",
    "understand|recogni[sz]e|note|see|read|know that|believe|assume|welcome|look forward|thank",
    "accept|agree|confirm|acknowledge|commit|take no exception",
    "ha(?:ve|s) (?:read|reviewed|noted|enclosed|attached|included|set out|chosen|planned|designed th(?:is|e))",
    "(?:am|is) (?:pleased|glad|ready|well placed|willing|able|confident|committed)",
    "(?:am|is) (?:applying|submitting|proposing|requesting|asking)",
)
"""What follows "I" in a clause that takes a position on this bid, and tells nothing of the bidder's record."""
PROMISES = re.compile(rf"\bI(?:['’]ll\b| {ADVERB}(?:{WILL}|(?:{'|'.join(STANCES)})s?\b))")
OWN_VERB = re.compile(rf"\bI(?:['’]| ){ADVERB}(\w+)")
HAVING = ("have", "has", "had", "did", "ve", "hold", "holds", "am", "is", "was", "were", "employ", "employs")
CONDITION = r"\b(?i:if|when|whenever|once|until|before|after|as soon as|so that|how|what)"
TEAM_VERB = re.compile(rf"^(?:[Mm]y|[Tt]he) (?:[\w-]+ )?(?:team|staff|firm|company|organi[sz]ation) {ADVERB}(\w+)")
OWN_SUBJECT = re.compile(
    r"^[Mm]y ((?:[\w-]+ ){1,3}?)(?:\w+ly |already )?"
    r"(?:ha(?:s|ve|d)|holds?|made|ran|built|won|\w+[^e]ed) (?=\d|an? |the |\w+ed |made |over )"
)
THIS_BID = re.compile(
    r"\b(?:will|is|are|plan|approach|proposal|response|bid|design|solution|method|budget|timetable)\b"
)
LEAD_IN = re.compile(r"^(?:As an? |With (?:over |more than )?(?:\d|\w+ years))|^(?:[Hh]aving|and have) \w+(?:ed|lt|n) ")
OWNED = re.compile(
    r"\b[Mm]y (?:(?:team of |staff of )?\d[\d,]* "
    r"|(?:[\w.'’-]+ ){0,4}(?:experience|expertise|record|history|certificat\w+|accreditations?|awards?|clients?)\b)"
    r".*?(?=[,;:|]| will\b| to\b| and\b|$)"
)
OF_THE_BUYER = re.compile(
    r"\b(?:[Yy]our?|requires?|required|requirements?|needs?|asks?|specifie[sd]|must"
    r"|[Tt]h(?:is|e) (?:contract|order|task order|call|tender|solicitation|RF[PQ]|Government|Council|Fund))\b"
    r"|^(?:like|similar to|comparable to|the same|(?:exceeding|meeting|matching) the)\b"
)
FULL_STOP = re.compile(r"(?<=[.!?])(?<!\b[MD][rs]\.)(?<!\bMrs\.) (?=[A-Z])| \| ")
CLAUSE_BREAK = re.compile(
    r"(?<=[;:]) |(?<=—)| (?=[–(])|(?<=,) (?=(?:[Mm]y|an?|the|and|\w+ing)\b)"
    rf"| (?={CONDITION} I\b)|(?<!\bif)(?<!If)(?<!hen)(?<!nce)(?<!til)(?<!ore)(?<!ter)(?<!how)(?<!what) (?=I\b)"
    r"| (?=(?:which|who|where|while|because|so|but|as|like|similar to|comparable to|the same|your?)\b)"
    r"| (?=having\b(?! to\b)|and (?:will|have|my)\b|that (?:this|the)\b)"
)


class Clause(NamedTuple):
    text: str
    subject: Subject


def clauses_of(text: str, buyer: str | None, *, cites_only_the_bidder: bool = False) -> list[Clause]:
    """A clause that does not show its subject has that of the one before it. Neighbours with one subject are joined.

    What a promise takes for granted, such as "my ten years of experience", is given again as a record.
    """
    found = []
    for sentence in FULL_STOP.split(text):
        for subject, run in groupby(_in_turn(sentence, buyer), lambda clause: clause.subject):
            found.append(Clause(" ".join(clause.text for clause in run), subject))
    if cites_only_the_bidder and all(clause.subject in ("record", "unclear") for clause in found):
        return [Clause(text, "record")]
    others = (clause.text for clause in found if clause.subject != "record")
    return [*found, *(Clause(owned, "record") for other in others for owned in OWNED.findall(other))]


def tells_of_the_past(clause: str) -> bool:
    """True for "I built" and "I hold", but not for "I work", which may be a way to promise."""
    if (own := OWN_SUBJECT.search(clause)) and not (THIS_BID.search(own[1]) or FUTURE.search(clause)):
        return True  # "My advisers have made 600 visits."
    verb = OWN_VERB.search(clause) or TEAM_VERB.search(clause)
    return bool(verb and (verb[1] in HAVING or is_past(verb[1]))) or clause.lower().startswith(("having", "and have"))


def is_past(word: str) -> bool:
    return bool(re.fullmatch(r"[a-z]{2,}[^e]ed", word)) or word in irregular_forms()


def speaks_of_the_buyer(text: str, buyer: str | None) -> bool:
    return bool(OF_THE_BUYER.search(text) or (buyer and buyer.removeprefix("The ") in text))


def _in_turn(sentence: str, buyer: str | None) -> Iterator[Clause]:
    subject: Subject = "unclear"
    for text in filter(None, CLAUSE_BREAK.split(sentence)):
        subject = _subject_of(text, subject, buyer, is_in_a_promise=bool(FUTURE.search(sentence)))
        yield Clause(text, subject)


def _subject_of(clause: str, before: Subject, buyer: str | None, *, is_in_a_promise: bool) -> Subject:
    if PROMISES.search(clause) or re.match(r"(?:If|When|Once) I am\b", clause):
        return "promise"
    if tells_of_the_past(clause):
        return "record"
    if OWN_VERB.search(clause):  # "We will test each release before we ship it."
        is_condition = is_in_a_promise and re.search(rf"{CONDITION} I\b", clause)
        return "promise" if is_condition or (is_in_a_promise and before == "promise") else "record"
    if FUTURE.search(clause):
        return "promise"
    if speaks_of_the_buyer(clause, buyer):
        return "promise" if before == "promise" else "buyer"
    return "record" if LEAD_IN.search(clause) else before
