"""The hard and soft skills that a brief names."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from vouched.schemas.documents import Line
from vouched.tasks.text.lists import labelled_patterns, pattern, word_set
from vouched.tasks.text.names import name_spans
from vouched.tasks.text.words import content_words, stems_of, terms

MOST_KEY_TERMS = 25
LONGEST_PHRASE = 4
SUBJECT_FOLLOWS = re.compile(
    r"\b(?:(?:experience|proficien\w+|familiar\w*|expertise|skills?|skilled|background|degree|competen\w+|exposure"
    r"|fluen\w+|knowledge|understanding)(?: working)? (?:in|with|of|to|using|on)|years (?:of|in)|(?:ability|able) to"
    r"|such as|including|e\.g\.?,?) (?=([^.;:]+))",
    re.IGNORECASE,
)
NAMES_A_SUBJECT = re.compile(r"skills|experience|knowledge|expertise|background|licen[cs]e|certification|degree")
SUBJECT_PRECEDES = re.compile(
    rf"(?<![\w/&+#-])((?:[\w/&+#-]+ ){{1,3}})(?=(?:{NAMES_A_SUBJECT.pattern})\b)", re.IGNORECASE
)
# The lookbehind keeps an item from starting inside a conjunction, at the "r" of "or".
LIST_ITEM = re.compile(r"(?!(?<=\w)\w)(?:(?!\b(?:and|or)\b)[^,/()&])+", re.IGNORECASE)


def skill_spans(sentence: str) -> list[tuple[int, int]]:
    """Where a sentence names a skill: by a known name, as a soft skill, or after words such as "experience in"."""
    soft = [found.span() for cues in labelled_patterns("soft_skills").values() for found in cues.finditer(sentence)]
    spans: list[tuple[int, int]] = []
    taken: set[int] = set()
    for start, end in [*name_spans(sentence), *soft, *_subjects(sentence)]:
        if taken.isdisjoint(range(start, end)):
            spans.append((start, end))
            taken.update(range(start, end))
    return sorted(spans)


def _subjects(sentence: str) -> Iterator[tuple[int, int]]:
    for cue in SUBJECT_FOLLOWS.finditer(sentence):
        for item in LIST_ITEM.finditer(sentence, *cue.span(1)):
            yield from _phrase(sentence, *item.span(), from_end=False)
            if len(item[0].split()) > LONGEST_PHRASE + 1:  # The list is over, and the sentence goes on.
                break
    for cue in SUBJECT_PRECEDES.finditer(sentence) if NAMES_A_SUBJECT.search(sentence.lower()) else ():
        yield from _phrase(sentence, *cue.span(1), from_end=True)


def _phrase(sentence: str, start: int, end: int, *, from_end: bool) -> Iterator[tuple[int, int]]:
    """The first run of content words from one side, less any that only praise or measure."""
    found = list(re.compile(r"\w[\w+#'’-]*").finditer(sentence, start, end))
    run: list[re.Match[str]] = []
    for word in reversed(found) if from_end else found:
        if not _is_filler(word[0].lower()) and word[0] != "a":
            run.append(word)
        elif run or from_end:
            break
    if run and len(run) <= LONGEST_PHRASE and (run[1:] or terms(run[0][0])):
        yield min(word.start() for word in run), max(word.end() for word in run)


@lru_cache(maxsize=20_000)
def _is_filler(word: str) -> bool:
    is_listed = word in word_set("function_words") or word in word_set("skill_fillers")
    return is_listed or word[0].isdigit() or bool(pattern("item_openers").fullmatch(word))


@lru_cache(maxsize=20_000)
def _key_of(phrase: str) -> frozenset[str]:
    return frozenset(content_words(phrase))


def find_key_terms(lines: list[Line], not_skills: str) -> tuple[str, ...]:
    """The skills that a brief names, then the words that it comes back to. `not_skills` is its employer and place."""
    counts: Counter[frozenset[str]] = Counter()
    spelling: dict[frozenset[str], str] = {}
    excluded = terms(not_skills)
    for line in lines:
        phrases = [(line.text[start:end], 2) for start, end in skill_spans(line.text)]
        named = terms(", ".join(phrase for phrase, _ in phrases))
        passed_over = stems_of("generic_words")
        found = content_words(line.text).items()
        words = [(word, 1) for key, word in found if key not in named and key not in passed_over]
        for phrase, weight in [*phrases, *words]:
            key = _key_of(phrase)
            if key and not key <= excluded:
                counts[key] += weight
                spelling.setdefault(key, phrase)
    return tuple(spelling[key] for key, count in counts.most_common(MOST_KEY_TERMS) if count > 1)
