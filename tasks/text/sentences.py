"""Split paragraphs into sentences, so that a claim can cite one."""

import re

from vouched.schemas.documents import Line
from vouched.tasks.text.lists import word_set

SENTENCE_END = re.compile(r"(?<!\S)(\S{1,200}?)[.!?][\"”’)]?\s+(?=[\"“(]?[A-ZÀ-ÖØ-Þ])")
LONGEST_NAME = 8
"""In words of four letters or more."""
INITIALS = re.compile(r"(?:\w{1,2}\.)*[^\W\d]")


def sentences(text: str) -> list[str]:
    parts, start = [], 0
    for end in SENTENCE_END.finditer(text):
        word = end[1].lstrip("(")
        is_numbering = re.fullmatch(r"\d+|[IVX]{1,4}", word) and end.start() == start
        is_abbreviation = word.lower() in word_set("abbreviations") or INITIALS.fullmatch(word) or is_numbering
        in_brackets = text.count("(", start, end.end()) > text.count(")", start, end.end())
        if not is_abbreviation and not (in_brackets and end.end() - start < 400):
            parts.append(text[start : end.end()].strip())
            start = end.end()
    return [*parts, text[start:]]


def split_paragraphs(lines: list[Line]) -> list[Line]:
    return [part for line in lines for part in (_split(line) if line.kind == "text" else [line])]


def _split(paragraph: Line) -> list[Line]:
    # In a short line of names, such as "Pacheco Bros. Paving, Raynham", a full stop only shortens a word.
    words = re.findall(r"[^\W\d]{4,}", paragraph.text)
    is_names = len(words) <= LONGEST_NAME and all(word[0].isupper() for word in words) and paragraph.text[-1:].isalpha()
    texts = [paragraph.text] if is_names and "," in paragraph.text else sentences(paragraph.text)
    homes = [next((number for number, text in enumerate(texts) if link.anchor in text), 0) for link in paragraph.links]
    return [
        paragraph.having(
            text=text,
            continues=number > 0,
            links=tuple(link for link, home in zip(paragraph.links, homes, strict=True) if home == number),
        )
        for number, text in enumerate(texts)
    ]
