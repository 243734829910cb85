"""Cut and join the text of rows without losing its links."""

from collections.abc import Iterable
from itertools import groupby

from vouched.schemas.sheets import Span

Spans = tuple[Span, ...]
DOT = " · "


def text_of(spans: Spans) -> str:
    return "".join(span.text for span in spans)


def between(spans: Spans, start: int, end: int | None = None) -> Spans:
    """The spans of a slice of the text."""
    found, at = [], 0
    for span in spans:
        if text := span.text[max(0, start - at) : None if end is None else max(0, end - at)]:
            found.append(span.having(text=text))
        at += len(span.text)
    return tuple(found)


def joined(parts: Iterable[Spans], separator: str = DOT) -> Spans:
    return tuple(span for part in parts if part for span in (Span(text=separator), *part))[1:]


def merged(spans: Spans) -> Spans:
    """Neighbours with the same format become one span."""
    runs = groupby(spans, lambda span: span.having(text=""))
    return tuple(plain.having(text=text_of(tuple(run))) for plain, run in runs)
