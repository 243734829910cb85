"""Tell from one sentence's wording whether it asks something of the candidate."""

import re
from functools import lru_cache

from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.skills import skill_names

NARRATIVE = re.compile(
    r"(?:(?!\b(?:that|which|who|when|where|how|what|if|while|as)\b)[^:;(]){2,90}?"
    r"\b(?:is|are|was|were|has|began|offers|provides|operates|includes|uses|will|may|can(?=not))\b"
    r"(?! (?:an? )?(?:\w+ly )?(?:key|required|preferred|plus|must"
    r"|essential|necessary|needed|desired|important|critical|helpful))"
    r"|(?:We|Our|This (?:job|role|position)|From our|Over the|As a part|In this role|Founded|Since \d)\b"
)
ABOUT_CANDIDATE = re.compile(
    r"\b(?:you|candidates?|applicants?|incumbent|employee|individual|person|he|she)\b|^(?:Is|Are|Has|Will|May)\b", re.I
)
SUM_OF_MONEY = re.compile(r"^\W*(?:up to |from )?[$€£]\s?\d", re.IGNORECASE)
LONGEST_PHRASE = 8
"""In words. A longer item may be a sentence about anything."""


@lru_cache(maxsize=5_000)
def cue_in(text: str) -> str | None:
    """How strongly the text asks for something: see `requirement_cues.txt`."""
    return label_of("requirement_cues", text) or ("weak" if pattern("item_openers").match(text) else None)


def is_narrative(text: str) -> bool:
    """A sentence about something other than the candidate."""
    found = NARRATIVE.match(text)
    return bool(found and not ABOUT_CANDIDATE.search(found[0]))


@lru_cache(maxsize=5_000)
def is_plainly_something_else(text: str, *, is_bullet: bool) -> bool:
    """For a line under a heading such as "Requirements", which is a requirement unless this says otherwise.

    One word never decides: "Knowledge of health insurance billing" and "Passed the CPA examination" are requirements.
    """
    cue, aside = cue_in(text), label_of("not_asked", text)
    if aside in ("pitch", "waiver") or not re.search(r"[^\W\d]", text) or SUM_OF_MONEY.match(text):
        return True
    if cue == "strong" or (cue == "plain" and pattern("item_openers").match(text)):
        return False
    if cue == "plain" and aside != "chrome" and (is_bullet or aside != "procedure"):
        return not is_bullet and _is_about_hiring(text)
    is_a_sentence = is_narrative(text) and (not is_bullet or len(text.split()) > LONGEST_PHRASE)
    if is_bullet:
        return aside in ("perk", "chrome") or _is_mostly_boilerplate(text) or (is_a_sentence and bool(aside))
    is_exclaimed = text.endswith(("?", "!"))
    return bool(aside or is_exclaimed or _is_about_hiring(text) or (is_a_sentence and len(skill_names(text)) < 2))


def _is_about_hiring(text: str) -> bool:
    is_a_sentence = len(text.split()) > LONGEST_PHRASE or ":" in text
    return bool(pattern("boilerplate").search(text)) if is_a_sentence else _is_mostly_boilerplate(text)


def _is_mostly_boilerplate(text: str) -> bool:
    """Such as "Dental insurance", or a line that opens with "Send your CV"."""
    found = list(pattern("boilerplate").finditer(text))
    says_how_to_apply = labelled_patterns("how_to_apply")["line"].match(text)
    # The last words of a phrase say what it is: "Life insurance sales" is no benefit.
    is_the_head = found and not re.fullmatch(r" (?!match|plan|cover)\w+\W*", text[found[-1].end() :])
    return bool(says_how_to_apply or (is_the_head and 2 * sum(len(match[0]) for match in found) >= len(text)))
