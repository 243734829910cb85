"""Spell a claim's names as its lines do, so that another name for the same thing does not count as a new one."""

import re
from collections.abc import Iterator
from functools import lru_cache

from vouched.tasks.text.dates import MONTH, POINT, month_number
from vouched.tasks.text.dictionary import is_common_word
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.places import places
from vouched.tasks.text.skills import skill_names

ABBREVIATION = re.compile(r"\b(?:[A-Z]\.){2,4}|\b[A-Z](?:&?[A-Z]){1,5}(?=s?\b)|\b[A-Z][A-Za-z]?Sc\b|\b[A-Z]/[A-Z]\b")
SMALL_WORDS = "of|and|on|in|for|the|to|with|&|de|del|la|el|y|sobre"
WITH_MAKER = re.compile(r"\b(?:Microsoft|MS|Adobe|Apache|Intuit|Autodesk|Atlassian) ([A-Z]\w+(?: [A-Z]\w+)?)")
ROMAN = {"I": 1, "II": 2, "III": 3, "IV": 4}
PLAIN_DEGREE = re.compile(r"\b(?:bachelor|master|associate)(?:['’]s(?: degree)?| degree)|\bdoctorate\b", re.IGNORECASE)


def respelled(claim: str, lines: list[str]) -> str:
    source = "\n".join(lines)
    pairs = [*_abbreviations(claim, source), *_clippings(claim, source), *_other_spellings(claim, source)]
    spellings = {
        written: known
        for written, known in reversed(pairs)
        if written != known and not _has(source, written)
        if known in written or not skill_names(written) & skill_names(source)
    }
    either = "|".join(map(re.escape, sorted(spellings, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({either})s?(?!\w)", lambda found: spellings[found[1]], claim) if either else claim


def _abbreviations(claim: str, source: str) -> Iterator[tuple[str, str]]:
    for short in dict.fromkeys(ABBREVIATION.findall(source)):
        for long in _spelled_out(short, claim):
            # Two initials fit too many pairs of ordinary words, and a client is not to be had for its initials.
            is_party = re.search(
                rf"\b(?:at|for|with|from|to) {re.escape(long)}(?! (?!and\b)[a-z])", claim
            ) and _is_title(long)
            is_second = _has(claim, short) and f"({short})" not in claim and f"({long})" not in claim
            if (len(_letters(short)) > 2 or _is_title(long)) and not is_party and not is_second:
                yield long, short
    for short in dict.fromkeys(ABBREVIATION.findall(claim)):
        yield from ((short, long) for long in _spelled_out(short, source) if not _has(claim, long))
        yield from ((short, other) for other in ABBREVIATION.findall(source) if _letters(other) == _letters(short))


def _clippings(claim: str, source: str) -> Iterator[tuple[str, str]]:
    """The first syllables of a name or a title: "Admin", "MedSurg", and "QBO" for "QuickBooks Online"."""
    for short in dict.fromkeys(re.findall(r"\b[A-Z][A-Za-z]{2,11}\b", claim)):
        parts = re.findall("[A-Z][a-z]*", short)
        if skill_names(short) or pattern("ranks").fullmatch(short) or (len(parts) == 1 and not _is_clipped(short)):
            continue
        any_case = "(?i:{})" if len(parts) > 1 and all(len(part) > 1 for part in parts) else "{}"
        long = "[ /-]?".join(f"{any_case.format(part.removesuffix('s'))}[a-z]*" for part in parts)
        yield from ((short, found) for found in re.findall(rf"\b{long}\b", source) if len(found) > len(short) + 2)
    for short in filter(_is_clipped, re.findall(r"\b[A-Z][a-z]{2,5}\b", source)):
        yield from ((long, short) for long in pattern("job_titles").findall(claim) if long.startswith(short))


@lru_cache(maxsize=5_000)
def _is_clipped(word: str) -> bool:
    """Unlike "Direct" or "Market", which are words in their own right, with a past tense."""
    return len(word) < 7 and not is_common_word(f"{word.removesuffix('e')}ed") and not word.endswith("s")


def _spelled_out(short: str, text: str) -> list[str]:
    first, *inner, last = list(_letters(short))
    # A small word gives its initial to some abbreviations, such as "ROAS", and not to others.
    ends = [rf"(?!(?:{SMALL_WORDS}|an?)\b(?![-,]))(?:{letter}[^\W\d]+)" for letter in (first, last)]
    gap = rf",?[ -](?:(?:{SMALL_WORDS}) )*" if inner else "[ -](?:of |and )?" if "&" in short else "[ -](?:of )?"
    words = gap.join([ends[0], *(rf"{letter}[^\W\d]+" for letter in inner), ends[1]])
    # "CSAT" takes three letters from its second word.
    clipped = rf"|{ends[0]} {''.join(inner)}{last}\w+" if len(inner) > 1 else ""
    # "Accounts payable and receivable" spells out "AR" too.
    clipped += "" if inner else rf"|{ends[0]} \w+ and {ends[1]}(?<=able)"
    return re.findall(rf"(?<![\w-])(?:{words}{clipped})\b", text, re.IGNORECASE)


def _is_title(words: str) -> bool:
    return words.replace(" of ", " ").istitle()


def _letters(short: str) -> str:
    return re.sub("[^A-Z]", "", short)


def _other_spellings(claim: str, source: str) -> Iterator[tuple[str, str]]:
    yield from _places_respelled(source)
    for found in WITH_MAKER.finditer(claim):
        if skill_names(found[1]) & skill_names(source):
            yield found[0], found[1]
    yield from ((f"{code}s", code) for code in re.findall(r"\b([A-Z]+-?\d+)s\b", claim) if _has(source, code))  # "W-2s"
    for name, numeral in re.findall(r"\b(\w+) (I{1,3}|IV)\b", source):
        yield f"{name} {ROMAN[numeral]}", f"{name} {numeral}"
    for found in re.finditer(rf"\b(?={MONTH}){POINT}", claim, re.IGNORECASE):
        same = (point for point in re.findall(POINT, source, re.IGNORECASE) if not point.isdigit())
        yield from ((found[0], point) for point in same if month_number(point) == month_number(found[0]))
    for found in PLAIN_DEGREE.finditer(claim):
        level = label_of("degrees", found[0].replace("’", "'"))
        if level and (degree := labelled_patterns("degrees")[level].search(source)):
            yield found[0], degree[0]


@lru_cache(maxsize=1_000)  # Each line of a CV is tried for every claim.
def _places_respelled(source: str) -> tuple[tuple[str, str], ...]:
    both_ways = (pair for short, name in places().items() for pair in [(short, name), (name, short)])
    return tuple((one, other) for one, other in both_ways if _has(source, other))


def _has(text: str, words: str) -> bool:
    return words in text and bool(re.search(rf"(?<!\w){re.escape(words)}(?!\w)", text))
