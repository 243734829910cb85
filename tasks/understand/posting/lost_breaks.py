"""Restore the line breaks that a posting lost when it was copied from a web page."""

import re
from itertools import pairwise

from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.lists import pattern, word_set
from vouched.tasks.text.sentences import sentences
from vouched.tasks.text.skills import find_skills
from vouched.tasks.understand.posting.labels import field_of
from vouched.tasks.understand.posting.zones import heading_kind

# A lower-case word, or a closing mark, with the next line's capital directly after it.
GLUED = re.compile(
    r"\b[A-Z]?[a-z]{3,}(?=\d+\+? ?(?:-\d+ )?years|401)|\b[a-z]{3,}(?=[A-Z])"
    r"|(?<=[a-z)])[.!?:](?=[A-Z][a-zA-Z ]|\d+\+? ?(?:-\d+ )?years?)|\)(?=[A-Z][a-zA-Z])"
    r"|(?<=[a-z])[;,](?=[A-Z][a-z]{3,} [a-z])|(?<= )\d{3}(?=[A-Z][a-z]{3})"
)
CAPITALS_GLUED = re.compile(r"\b(?:[A-Z][a-z]{2,}|[A-Z]{2,}:?)(?=[A-Z][a-z]+|(?<![A-Z])[A-Z] |A [a-z]|\d)")
LABEL_GLUED = re.compile(r"[A-Z](?<=\w\w[A-Z])[a-z]{2,}(?: [A-Z][a-z]+)?:")
INLINE_MARK = re.compile(
    r"(?<=[a-z)]\.)-(?=[A-Z\d])|(?<=ties|ents|ions|ills)-(?=[A-Z])"
    r"|(?<=[a-zA-Z.:])\d\d?\. (?=[A-Z])|\s*[•●▪·]\s*|(?:(?<=[a-z.:)])|(?<=: ))[*–-] (?=[A-Z\d])"
)
HEADING_INSIDE = re.compile(
    r"(?<=[a-z\].)] )((?:Requirements|Qualifications|Responsibilities):? )(?=[A-Z][a-z]+ [a-z])"
)
# A word that could end an item, then a capital that starts no name, since the word after it has none.
CAPITAL_AFTER_SPACE = re.compile(r"(?:\b[a-z]{3,}|\)|\b[A-Z]{3,}) (?=[A-Z][a-z]+(?:['’]s)? (?:[a-z]|[A-Z][.A-Z]))")
URL = re.compile(r"https?://\S+|(?<![\w.+-])[\w.+-]{1,64}@\S+")
LONG_LINE = 200
LONG_WORD = 12


def restore_breaks(lines: Lines) -> Lines:
    has_lost_breaks = sum(len(GLUED.findall(URL.sub("", line.text))) for line in lines) >= 2
    return tuple(part for line in lines for part in _split(line, has_lost_breaks))


def _split(line: Line, has_lost_breaks: bool) -> list[Line]:
    if line.kind in ("heading", "row"):
        return [line]
    text = line.text
    cuts = {match.end() for match in GLUED.finditer(text)}
    cuts |= {match.start() for match in LABEL_GLUED.finditer(text) if field_of(match[0]) or heading_kind(match[0])}
    if has_lost_breaks or len(text) > LONG_LINE:
        cuts |= {match.end() for match in CAPITAL_AFTER_SPACE.finditer(text) if _starts_an_item(text, match)}
        cuts |= {place for found in HEADING_INSIDE.finditer(text) for place in found.span(1)}
    glued = (match for match in CAPITALS_GLUED.finditer(text) if has_lost_breaks or len(match[0]) >= LONG_WORD)
    cuts |= {match.end() for match in glued if _are_two_words(text, match)}
    whole = (
        []
        if not cuts
        else [match.span() for match in URL.finditer(text)] + [(skill.start, skill.end) for skill in find_skills(text)]
    )
    edges = [0, *sorted(cut for cut in cuts if not any(start < cut < end for start, end in whole)), len(text)]
    pieces = [text[start:end] for start, end in pairwise(edges)]
    if has_lost_breaks or len(text) > LONG_LINE or re.search(r"\w[•·] ", text):
        pieces = [item for piece in pieces for item in INLINE_MARK.split(piece)]
        pieces = [part for piece in pieces for part in _heading_apart(piece.strip())]
    if len(pieces) == 1:
        return [line]
    texts = [sentence for piece in pieces if piece.strip() for sentence in sentences(piece.strip())]
    return [line.having(text=text, continues=False, links=()) for text in texts]


def _are_two_words(text: str, first: re.Match[str]) -> bool:
    """Tells "QualificationsAerospace" and "SQLExperience" from a name such as "WellSky"."""
    second = re.match(r"[A-Z][a-z]*|\d", text[first.end() :])
    assert second, "the pattern looks ahead for it"
    if second[0].lower() in word_set("function_words") and len(first[0]) > 6:
        return True
    if _opens_an_item(text[first.end() :]) or heading_kind(first[0]) or heading_kind(second[0]):
        return True
    return len(first[0]) >= 7 and len(second[0]) >= 4


def _heading_apart(text: str) -> list[str]:
    """Split a heading from the start or the end of a line that it has run into."""
    parts = text.split(" ")
    for count in range(min(6, len(parts) - 1), 0, -1):
        head, rest = " ".join(parts[:count]), " ".join(parts[count:])
        if re.match(r"[A-Z\d]", rest) and head.istitle() and count > 1 and heading_kind(head):
            return [head, rest]
    for count in range(min(6, len(parts) - 1), 0, -1):
        rest, tail = " ".join(parts[:-count]), " ".join(parts[-count:])
        is_marked = tail.endswith(":") or (count > 1 and tail.istitle())
        if tail[0].isupper() and is_marked and heading_kind(tail) and not heading_kind(text):
            return [rest, tail]
    return [text]


def _starts_an_item(text: str, before: re.Match[str]) -> bool:
    return before[0].strip().lower() not in word_set("function_words") and _opens_an_item(text[before.end() :])


def _opens_an_item(text: str) -> bool:
    """As a qualification or a duty does."""
    return bool(pattern("item_openers").match(text) or pattern("duty_verbs").match(text))
