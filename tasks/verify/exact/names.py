"""Names and links that a claim has and its lines lack."""

import re
import unicodedata

from vouched.tasks.text.links import addresses
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.names import TOKEN, is_ordinary
from vouched.tasks.text.skills import find_skills
from vouched.tasks.text.vocabulary import places_taken, vocabulary_of, word_for
from vouched.tasks.verify.claims.case import ClaimInContext, quoted

SENTENCE_START = re.compile(r"(?:^|[.!?:]\s+)\W*$")
GERMAN_NAME_FOLLOWS = re.compile(
    r"(?:^Bei (?:der |den )?|^Beim |\b(?:Anstellung|Zeit|Tätigkeit) bei (?:der )?|\bbei der Firma )$"
)
# What follows a name at the start of a sentence, and does not follow a verb.
AFTER_NAME = re.compile(
    r"['’]s\b|,|-(?:based|trained|certified)| (?:is|was|were|has|had|and|gave|taught|made)\b| \w+ed me\b"
)


def new_links(case: ClaimInContext) -> str | None:
    urls = [link.url for line in case.sources.support(case.proposal).values() for link in line.links]
    known = addresses(" ".join([*case.lines.values(), *urls]))
    new = [written for address, written in addresses(case.proposal.text).items() if address not in known]
    return f"Its lines lack the link {quoted(new)}." if new else None


def new_names(case: ClaimInContext) -> str | None:
    new = [name for name in names_in(case, case.text) if not any(has_name(line, name) for line in case.lines.values())]
    return f"Its lines lack the name {quoted(new)}." if new else None


def has_name(line: str, name: str) -> bool:
    """A name of several words must stand in one line, so that it cannot be pieced together from two."""
    if (skills := find_skills(name)) and (skills[0].start, skills[0].end) == (0, len(name)):
        return vocabulary_of(line).holds(word_for(name))
    known = {_plain(word) for word in TOKEN.findall(" ".join([line, *(skill.name for skill in find_skills(line))]))}
    return known.issuperset(map(_plain, TOKEN.findall(name)))


def names_in(case: ClaimInContext, text: str) -> list[str]:
    """Skills from the list, and whatever else is written as a name."""
    skills = find_skills(text)
    taken = places_taken(text)
    runs: list[list[int]] = []
    for token in TOKEN.finditer(text):
        goes_on = bool(runs) and text[runs[-1][1] : token.start()] == " "
        if token.start() not in taken and _is_name(case, token):
            if goes_on:
                runs[-1][1] = token.end()
            else:
                runs.append(list(token.span()))
    return [*(text[skill.start : skill.end] for skill in skills), *(text[start:end] for start, end in runs)]


def _is_name(case: ClaimInContext, token: re.Match[str]) -> bool:
    word, before, after = token[0], token.string[: token.start()], token.string[token.end() :]
    if word in ("I", "A"):
        return False
    if not (word.islower() or word.istitle()) or any(character.isdigit() for character in word):
        return True
    if case.is_german:
        return word.istitle() and bool(GERMAN_NAME_FOLLOWS.search(before)) and not word.endswith(("ung", "en"))
    if word.lower() in case.sources.known_names:
        return True
    if word.istitle() and SENTENCE_START.search(before):
        stands_as_name = AFTER_NAME.match(after) or pattern("job_titles").match(after.lstrip()) or TOKEN.search(before)
        return is_unknown(case, word) and bool(stands_as_name) and case.sources.language in ("en", None)
    return word.istitle()


def is_unknown(case: ClaimInContext, first_word: str) -> bool:
    """A sentence's first word has a capital either way, so only one that code knows is certainly no name."""
    return not (is_ordinary(first_word.lower()) or case.context.holds_root(word_for(first_word)))


def _plain(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).lower()
    return word.removesuffix("s") if len(word) > 2 else word
