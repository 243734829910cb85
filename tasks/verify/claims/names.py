"""The names in a claim. A capital letter is not enough: a heading, a label or a headline gives one to any word."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from vouched.tasks.text.dictionary import is_common_word, is_proper_noun
from vouched.tasks.text.lists import pattern, word_set
from vouched.tasks.text.names import TOKEN
from vouched.tasks.text.skills import find_skills, is_skill
from vouched.tasks.text.vocabulary import places_taken, vocabulary_of, word_for
from vouched.tasks.text.words import stem, stems_of
from vouched.tasks.verify.claims.case import ClaimInContext

Setting = Literal["label", "item", "prose"]
"""A label names a section or a group, and an item is one of a list. Either may be in Title Case."""

SENTENCE_START = re.compile(r"(?:^|[.!?:|]\s+)\W*$")
PHRASE = re.compile(r"(?:(?!\s[–—-]\s)[^|,;:·•()])+")
LABEL = re.compile(r"[\w&/,'’-]+(?: [\w&/,'’-]+){0,5}:")
NO_NAME = re.compile(
    r"\bU\.S\.(?!\w)|\bM(?:rs?|s)\.? (?=[A-Z])|\b[A-Z]\.(?= [A-Z])|\b(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)days?\b"
)
GERMAN_NAME_FOLLOWS = re.compile(
    r"(?:^Bei (?:der |den )?|^Beim |\b(?:Anstellung|Zeit|Tätigkeit) bei (?:der )?|\bbei der Firma )$"
)
EMPLOYER_FOLLOWS = re.compile(r"(?:\b(?:at|formerly|joined) (?:the )?|\bex-|@ ?)$", re.IGNORECASE)
NAME_FOLLOWS = re.compile(r"\b(?:for|from|with|by|to|on|using|in|and) (?:the )?$")
# At the start of a sentence, these tell a name from a verb.
AFTER_NAME = re.compile(r"['’]s\b|-(?:based|trained|certified)| veteran| alum")
IS_SUBJECT = re.compile(r"\w+(?<!ly)(?<!s) (?:\w+(?:ed|ght)|had|gave|made|chose) (?:me|the|my)\b")
TIME_THERE = re.compile(r" (?:experience|years|career)", re.IGNORECASE)
# The endings of words for an activity or a quality, such as "Budgeting" and "Bilingual", which name no product.
ABSTRACT = re.compile(r"\w{3}(?:ing|ment|[ts]ion|ship|[ae]nc[ey]|ity|ness|ic|sis|gy|al|ble|ive|ed|ent|ous|work)s?$")
LONGEST_ITEM = 7


def has_name(line: str, name: str) -> bool:
    """A name of several words must stand in one line, so that it cannot be pieced together from two."""
    if is_skill(name):
        return vocabulary_of(line).holds(word_for(name))
    known = {_plain(word) for word in TOKEN.findall(" ".join([line, *(skill.name for skill in find_skills(line))]))}
    return known.issuperset(map(_plain, TOKEN.findall(name)))


def names_in(case: ClaimInContext, text: str) -> list[str]:
    """Skills from the list, and whatever else is written as a name."""
    taken = places_taken(text) | {at for found in NO_NAME.finditer(text) for at in range(*found.span())}
    names = [text[skill.start : skill.end] for skill in find_skills(text)]
    for phrase, setting in _phrases(case, text):
        runs: list[list[re.Match[str]]] = []
        for token in TOKEN.finditer(text, *phrase):
            if token.start() not in taken and _may_be_name(case, token[0]):
                goes_on = runs and text[runs[-1][-1].end() : token.start()] == " "
                runs += [[*(runs.pop() if goes_on else []), token]]
        for run in runs:
            names += _joined(text, _name_words(case, run, setting, text[slice(*phrase)].strip(" .")))
    return names


def _phrases(case: ClaimInContext, text: str) -> Iterator[tuple[tuple[int, int], Setting]]:
    place, label = case.proposal.place, LABEL.match(text)
    start = label.end() if label and place in ("line", "bullet") else 0
    items = [found[0].split() for found in PHRASE.finditer(text, start)]
    is_list = place == "headline" or (place == "line" and all(len(words) <= LONGEST_ITEM for words in items))
    # Beside "budgeting", a capital in "Blue Prism" is meant.
    has_plain_items = place == "line" and any(" ".join(words).islower() and len(words) < 4 for words in items[1:])
    for number, found in enumerate(PHRASE.finditer(text)):
        words = [word for word in TOKEN.findall(found[0]) if word not in word_set("function_words")]
        is_titled = not any(word.islower() and len(word) > 3 for word in words)
        is_first = found.start() == start or not number
        if is_titled and (place == "heading" or found.end() < start):
            yield found.span(), "label"
        else:
            yield found.span(), "item" if is_list and is_titled and (is_first or not has_plain_items) else "prose"


def _may_be_name(case: ClaimInContext, word: str) -> bool:
    if not (word.islower() and word.isalpha()):
        return word not in ("I", "A") and not word.isdigit()
    is_known = word in case.sources.capitalised_words and len(word) > 3
    return is_known and _is_english(case) and not is_common_word(word) and not ABSTRACT.search(word)


def _name_words(case: ClaimInContext, run: list[re.Match[str]], setting: Setting, phrase: str) -> list[re.Match[str]]:
    """Those of a run of words with capitals that are a name, or part of one."""
    text = run[0].string
    before = text[: run[0].start()]
    is_shouted = setting != "prose" and phrase.isupper() and (setting == "label" or text.isupper())
    by_shape = [token for token in run if _has_shape_of_name(token[0], is_shouted)]
    if case.is_german:
        is_firm = GERMAN_NAME_FOLLOWS.search(before) and not run[0][0].endswith(("ung", "en"))
        return [token for token in run if token in by_shape or (is_firm and token is run[0])]
    opening = run[0] if SENTENCE_START.search(before) else None
    is_field = ABSTRACT.search(run[-1][0]) and all(_is_ordinary(case, token[0]) for token in run)
    if EMPLOYER_FOLLOWS.search(before) or (setting == "prose" and NAME_FOLLOWS.search(before) and not is_field):
        return run
    if not _is_english(case):
        return [token for token in run if token in by_shape or (setting == "prose" and token is not opening)]
    if setting == "item" and len(run) == len(phrase.split()) and _is_unheard_of(case, run):
        return run
    return [token for token in run if token in by_shape or _is_english_name(case, token, setting, token is opening)]


def _has_shape_of_name(word: str, is_shouted: bool) -> bool:
    """As "EHR", "NetSuite" and "S3" have. A heading in capitals gives that shape to any word."""
    is_word = is_shouted and len(word) > 2 and is_common_word(word)
    return not word.isalpha() or not (word.istitle() or is_word)


def _is_english_name(case: ClaimInContext, token: re.Match[str], setting: Setting, opens: bool) -> bool:
    word, after = token[0], token.string[token.end() :]
    if _is_ordinary(case, word):
        return False
    if not is_common_word(word):
        return not ((opens or setting != "prose") and re.fullmatch(r"\w{4,}(?:ed|ing|ility)", word))
    is_also_name = is_proper_noun(word) and not ABSTRACT.search(word)
    if setting == "label":
        return is_also_name and (word.lower() in case.sources.capitalised_words or bool(TIME_THERE.match(after)))
    if setting == "item":
        return is_also_name
    # No adverb stands before a job title, so "Fastly engineer" has a name, and "Friendly engineer" has none.
    is_adverb = word.endswith("ly") and not is_common_word(f"{word[:-1]}iest")
    is_employer = _heads_title(after) and (is_also_name or is_adverb)
    stands_as_name = (is_proper_noun(word) and AFTER_NAME.match(after)) or IS_SUBJECT.match(word + after)
    return not opens or is_employer or bool(stands_as_name)


def _is_english(case: ClaimInContext) -> bool:
    return case.sources.language in ("en", None)


def _is_ordinary(case: ClaimInContext, word: str) -> bool:
    """The documents themselves write it in lower case, or it is a word of every CV. Titles have their own check."""
    if word.endswith("ly") and word.lower() not in word_set("function_words"):
        return False  # "Fastly" is not a form of "fast".
    is_usual = word.lower() in word_set("function_words") or stem(word) in stems_of("generic_words")
    is_title = pattern("job_titles").fullmatch(word) or pattern("ranks").fullmatch(word)
    return (is_usual and is_common_word(word)) or bool(is_title) or stem(word) in case.sources.lower_case_stems


def _heads_title(after: str) -> bool:
    return bool(pattern("job_titles").match(after.lstrip()))


def _is_unheard_of(case: ClaimInContext, run: list[re.Match[str]]) -> bool:
    """An item such as "Notion" or "Blue Prism", of which the applicant's lines have no word in any form."""
    known = vocabulary_of(*(line.text for line in case.sources.evidence.values()))
    words = [token[0] for token in run]
    is_usual = all(stem(word) in stems_of("generic_words") for word in words) or _heads_title(words[-1])
    # The posting's "client intake" shows that "Intake" names no product.
    is_usual = is_usual or (len(words) == 1 and is_common_word(words[0]) and _is_ordinary(case, words[0]))
    return not (is_usual or ABSTRACT.search(words[-1]) or any(known.echoes(word_for(word)) for word in words))


def _joined(text: str, tokens: list[re.Match[str]]) -> list[str]:
    spans: list[list[int]] = []
    for token in tokens:
        if spans and spans[-1][1] + 1 == token.start():
            spans[-1][1] = token.end()
        else:
            spans.append(list(token.span()))
    # A letter is named with the label before it, since the "C" of "Class C" is not the language.
    is_letter = [end - start == 1 and not re.match(r"-|\.[A-Z]", text[end:]) for start, end in spans]
    labels = [re.search(r"[A-Z][a-z]+ $", text[: span[0]]) if is_letter[at] else None for at, span in enumerate(spans)]
    return [text[label.start() if label else start : end] for label, (start, end) in zip(labels, spans, strict=True)]


def _plain(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    return word.removesuffix("s") if len(word) > 2 else word
