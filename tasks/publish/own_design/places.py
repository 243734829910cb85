"""Find where in a Word file each line of its CV stands."""

import unicodedata
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from vouched.tasks.ingest.read.word.document import stories_read
from vouched.tasks.publish.own_design.archive import WordFile
from vouched.tasks.publish.own_design.markup import PARAGRAPH, Element, text_of
from vouched.tasks.text.cleaning import INVISIBLE

TAKEN = "\0"


class CannotKeepDesign(Exception):
    """The CV cannot be tailored in this file. The message says why, as the end of a sentence for the user."""


class Place(NamedTuple):
    """A stretch of a paragraph's text."""

    paragraph: Element
    start: int
    end: int


def locate(file: WordFile, lines: Sequence[str]) -> list[list[Place]]:
    """For each line, its one place, or one for each cell if it is a table's row.

    Reading drops bullet signs, joins cells and puts the name first, but it changes no letter. So a line is found by its
    letters: as a whole paragraph if it is one, and otherwise as soon after the line before it as possible.
    """
    paragraphs = [it for part in stories_read(file.main) for it in file.root_of(part).iter(PARAGRAPH)]
    letters = [
        (letter, number, offset)
        for number, paragraph in enumerate(paragraphs)
        for offset, character in enumerate(text_of(paragraph))
        for letter in letters_of(character)
    ]
    free, after, places = "".join(letter for letter, _, _ in letters), 0, []

    def is_edge(at: int) -> bool:
        return at in (0, len(letters)) or letters[at - 1][1] != letters[at][1]

    for line in lines:
        wanted = letters_of(line)
        ranked = [
            (at != after, not (is_edge(at + len(wanted)) and (is_edge(at) or 0 < at - after < 4)), at < after, at)
            for at in _occurrences(wanted, free)
        ]
        if wanted and not ranked:
            raise CannotKeepDesign(f"the line “{line[:60]}” could not be found in it")
        start = min(ranked)[-1] if wanted else after
        after = start + len(wanted)
        free = free[:start] + TAKEN * len(wanted) + free[after:]
        by_paragraph = (list(own) for _, own in groupby(letters[start:after], lambda letter: letter[1]))
        places.append([Place(paragraphs[own[0][1]], own[0][2], own[-1][2] + 1) for own in by_paragraph])
    return places


def letters_of(text: str) -> str:
    """Without what reading may add or drop: spaces, the bars between cells, and hyphens at the ends of lines."""
    plain = "".join(unicodedata.normalize("NFKD", character) for character in INVISIBLE.sub("", text))
    return "".join(letter for letter in plain if not letter.isspace() and letter not in "|-\u200c\u200d")


def _occurrences(wanted: str, text: str) -> Iterator[int]:
    at = text.find(wanted) if wanted else -1
    while at >= 0:
        yield at
        at = text.find(wanted, at + 1)
