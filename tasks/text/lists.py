"""Load the word lists in `data/`. Each file's first lines say what belongs in it.

Each also has examples that it must and must not match, in `tests/tasks/text/list_examples.txt`.
"""

import re
from functools import cache
from importlib.resources import files


@cache
def entries(name: str) -> tuple[str, ...]:
    text = files("vouched.tasks.text").joinpath("data", f"{name}.txt").read_text(encoding="utf-8")
    return tuple(row for row in map(str.strip, text.splitlines()) if row and not row.startswith("#"))


@cache
def word_set(name: str) -> frozenset[str]:
    """For a list of words with spaces between them."""
    return frozenset(word for row in entries(name) for word in row.split())


@cache
def pattern(name: str) -> re.Pattern[str]:
    """For a list of regular expressions, one a row. Matches any of them as whole words, in any case."""
    return _any_of(entries(name), whole_words=True)


@cache
def labelled_patterns(name: str, *, whole_words: bool = True) -> dict[str, re.Pattern[str]]:
    """For a list whose rows are `label: expression`. Labels keep the order of the file."""
    groups: dict[str, list[str]] = {}
    for row in entries(name):
        label, expression = row.split(": ", 1)
        groups.setdefault(label, []).append(expression)
    return {label: _any_of(tuple(expressions), whole_words) for label, expressions in groups.items()}


def label_of(name: str, text: str, *, whole: bool = False) -> str | None:
    """The first label in a list whose expression is found in the text, or is the whole of it."""
    patterns = labelled_patterns(name).items()
    return next((label for label, found in patterns if (found.fullmatch if whole else found.search)(text)), None)


def _any_of(expressions: tuple[str, ...], whole_words: bool) -> re.Pattern[str]:
    either = "|".join(expressions).replace("'", "['’]")
    if whole_words:
        return re.compile(rf"(?<!\w)(?:{either})(?!\w)", re.IGNORECASE)
    return re.compile(either.replace(" ", r"\s"), re.IGNORECASE | re.MULTILINE)
