"""Split a sentence of a posting into the requirements that it holds."""

import re
from itertools import pairwise

from vouched.tasks.text.lists import labelled_patterns, pattern
from vouched.tasks.text.words import content_words

JOINT = re.compile(r"[,;] (?:and |as well as |plus )?(?![^()]*\))")
OFFERS_CHOICE = re.compile(r"[,;] or\b|\beither\b|\bor (?:an? )?equivalent", re.IGNORECASE)
OPTIONAL_END = re.compile(
    r"(?:[,;] (?=(?:preferably|ideally)\b)|(?<=required),? (?:and |but )(?=.+ (?:preferred|desired|a plus)\W*$)|"
    r"; (?=[^;]+ (?:preferred|desired|desirable|a plus)\W*$)"
    r"|, (?=(?!or |and )(?:[\w/'’.-]+ ){1,3}(?:is )?(?:preferred|a plus)\W*$))(?![^()]*\))",
    re.IGNORECASE,
)
SEEKS = re.compile(
    r"\b(?:seek(?:s|ing)|looking (?:for|to (?:hire|add))|in (?:need|search) of|searching for"
    r"|(?:is|are) hiring|we need) "
    r"(?:to (?:hire|add) )?(?!to\b)(.{8,})",
    re.IGNORECASE,
)
PURPOSE = re.compile(r",? (?:to (?:join|fill|be part|work (?:at|in|with|for)|add|become)|(?:for|in|at) (?:our|its))\b")
QUALIFIED = re.compile(r"\b(?:licen[cs]ed|certified|registered|bilingual)\b", re.IGNORECASE)
DESCRIBES = re.compile(r"\b(?:with(?! (?:us|our|the team))|who|that (?:is|has|can))\b")


def without_optional_end(text: str) -> tuple[str, str]:
    if bracketed := re.fullmatch(r"(.+) \(([^()]+ (?:preferred|a plus))\)\W*", text):
        return bracketed[1], bracketed[2]
    found = OPTIONAL_END.search(text)
    is_list = found and found[0] == ", " and "," in text[: found.start()] and "preferably" not in text
    return (text[: found.start()], text[found.end() :]) if found and not is_list else (text, "")


def items_of(text: str) -> list[str]:
    """A sentence that lists several things, apart. Alternatives stay together."""
    cuts = [(0, 0)]
    for joint in () if OFFERS_CHOICE.search(text) else JOINT.finditer(text):
        if (
            pattern("item_openers").match(text, joint.end())
            and len(content_words(text[cuts[-1][1] : joint.start()])) > 1
        ):
            cuts.append(joint.span())
    return [text[start:end] for (_, start), (end, _) in pairwise([*cuts, (len(text), len(text))])]


def sought(text: str) -> str | None:
    """From "We are looking for a nurse who…", whom. None if it only names the job, unless that takes a licence."""
    if not (found := SEEKS.search(text)) or re.search(r"\byou(?:['’]re| are)? $", text[: found.start()], re.I):
        return None
    wanted, person = found[1], PURPOSE.split(found[1])[0]
    if DESCRIBES.search(wanted[: len(person) + 60]):
        return wanted
    adjectives = re.split(r" (?=[A-Z])", person)[0]
    has_a_trait = any(cue.search(adjectives) for cue in labelled_patterns("soft_skills").values())
    is_described = has_a_trait or QUALIFIED.search(person) or pattern("licences").search(person)
    return person if is_described else None
