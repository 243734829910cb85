"""A claim may not spread a result wider than its lines do."""

import re

from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.vocabulary import located_words, vocabulary_of, vocabulary_with, word_for
from vouched.tasks.verify.claims.arithmetic import figures_in
from vouched.tasks.verify.claims.case import ClaimInContext

WIDE = re.compile(r"-?(?:wide|weit\w*)$")
ALL_OF = re.compile(r"entire|whole|total|overall|gesamte\w*|alle[nr]?", re.IGNORECASE)
EVERYWHERE = re.compile(r"\b(?:across|throughout|every|all|each)\b")
SPREADS = re.compile(r"\b(?:across|throughout|(?:on|in|at|for) (?:every|all))\b")
ACROSS = re.compile(r"\b(?:across|throughout) ((?:(?!(?:and|with|by|through|in|using|to|for)\b)[\w'’-]+(?: |\b)){1,4})")
MODIFIES = re.compile(r"['’]s|[ -](?!(?:and|in|of|at|with|for)\b)[a-z]")


def wider_scope(case: ClaimInContext) -> str | None:
    source = " ".join(case.lines.values())
    for sense, cues in labelled_patterns("scope").items():
        for found in cues.finditer(case.text):
            is_in_name = found.start() and found[0].istitle() and not case.is_german
            if not is_in_name and found[0].lower() not in source.lower() and _is_wider(case, source, sense, found):
                return f"“{' '.join(case.text[found.start() :].split()[:3]).strip('.,')}” is wider than its lines."
    return None


def _is_wider(case: ClaimInContext, source: str, sense: str, found: re.Match[str]) -> bool:
    if sense == "many":
        things = vocabulary_with(case.words_in(found.end(), len(case.text))[:2])
        single = re.findall(r"\b(?:one|an?(?: single| \d\S*)?) ((?:[\w-]+ ?){1,2})", source)
        return any(things.holds_root(word) for words in single for word in located_words(words))
    if labelled_patterns("scope")[sense].search(source) and not (sense == "whole" and WIDE.search(found[0])):
        return False
    if sense != "whole" or re.search(r"\b(?:my|one|mein\w*)\b", source):
        return True
    # "Schoolwide" is fair for "moved the school to…", and "all of the ledgers" for "the ledgers".
    following = [word for word in case.words_in(found.start(), len(case.text)) if not ALL_OF.fullmatch(word.text)]
    covered = located_words(WIDE.sub("", found[0])) if WIDE.search(found[0]) else following[:2]
    # "Every branch" is not "the branch".
    is_single = found[0].endswith("every") and any(re.search(rf"\bthe {word.text}\b", source) for word in covered[:1])
    return is_single or not all(map(vocabulary_of(*case.body.values()).holds_root, covered))


def lost_narrowing(case: ClaimInContext) -> str | None:
    """A result "at my store" is not the district's, and one in "two of the seven" is not across all seven."""
    cues, line = labelled_patterns("narrowings"), case.lines.get(case.home(case.words) or "", "")
    said, is_everywhere = vocabulary_of(line), EVERYWHERE.search(line)
    if (part := cues["part"].search(line)) and not cues["part"].search(case.text):
        wholes = (found for found in cues["whole"].finditer(case.text) if MODIFIES.match(case.text, found.end()))
        is_spread = SPREADS.search(case.text) and not is_everywhere and ("%" in line or "%" not in case.text)
        if is_spread or any(found[0].islower() and not said.holds_root(word_for(found[0])) for found in wholes):
            return f"Its lines limit that to “{' '.join(line[part.start() :].split()[:4]).strip('.,')}”."
    for found in ACROSS.finditer(case.text):
        covered = located_words(found[1])
        is_place = any(word.text.istitle() or cues["whole"].fullmatch(word.text.rstrip("s")) for word in covered)
        if is_place and not is_everywhere and not figures_in(found[1]) and not all(map(said.echoes, covered)):
            return f"“{found[0].strip()}” is wider than its lines."
    return None
