"""Read an applicant's `search.toml`, and report all of its mistakes together, each with its line."""

import re
import tomllib
from collections.abc import Callable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple, get_args

from vouched.schemas.briefs import Area, PayRange, Town
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.preferences import BrokenPreferences, Preferences, RemoteWish, is_search_file
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.ingest.read.files import naming
from vouched.tasks.text.cleaning import INVISIBLE, clean
from vouched.tasks.text.links import web_address
from vouched.tasks.text.pay import OF_LIKE_VALUE, sums_in
from vouched.tasks.text.towns import UnknownTown, currencies, find_places

EXAMPLES = {
    "places": '["Leeds", "Ferndale, MI"]',
    "within_km": "60",
    "remote": '"only", "ok" or "no"',
    "min_pay": '"95000 USD" or "18 GBP an hour"',
    "needs_sponsorship": "true or false",
    "titles": '["Controller", "Finance Manager"]',
    "avoid": '["Acme", "commission only"]',
    "watch": '["https://example.org/jobs.rss"]',
}
STARTS_A_STATEMENT = re.compile(r"""\s*(?:(?:[\w .-]+|"[\w .-]+" ?)(?:=|:(?!//))|\[+[\w .-]+\]+\s*(?:#|$))""")
SAVED_AS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
"""The file is too short to tell any other encoding from these."""
LEAST_A_YEAR = 12_000
"""A smaller sum of dollars, euros or pounds with no period may be meant for an hour or a month."""


class Statement(NamedTuple):
    """One `key = value` of the file, with the comments below it and the number of its first line."""

    line: int
    text: str

    def line_of(self, item: str) -> int:
        """For an item of a list that runs over several lines."""
        return self.line + self.text[: max(0, self.text.find(item))].count("\n")


class Mistake(ValueError):
    """A value that cannot be used. With no reason, the message shows an example of its key."""


def read_preferences(folder: Path, path: str | None) -> Preferences:
    """`path` is an applicant's `search`. Without one, nothing is ruled out."""
    return parse_preferences(search_text(folder, path), path) if path else Preferences()


def search_text(folder: Path, path: str) -> str:
    file = folder / path
    try:
        with naming(path):
            if len(names := sorted(other.name for other in file.parent.iterdir() if is_search_file(other))) > 1:
                raise UnreadableDocument(f"{' and '.join(names)} are side by side. Keep one.")
            return decode(data, among=SAVED_AS) if (data := file.read_bytes()) else ""
    except UnreadableDocument as error:
        raise BrokenPreferences(error.message) from None


def parse_preferences(text: str, path: str) -> Preferences:
    """`path` names the file in messages."""
    mistakes: list[tuple[int, str]] = []
    given: dict[str, tuple[Statement, Any]] = {}
    for statement in statements_in(text):
        try:
            for written, value in _parsed(statement).items():
                if (key := _known_key(written)) in given:
                    raise Mistake(f"{key} is already set in line {given[key][0].line}. Keep one.")
                given[key] = statement, value
        except Mistake as mistake:
            mistakes.append((statement.line, str(mistake)))

    values: dict[str, Any] = {}
    for key in filter(given.__contains__, EXAMPLES):  # In this order, since the places tell the pay's currency.
        statement, value = given[key]
        try:
            if key not in ITEM_READERS:
                values[key] = _single_value(key, value, values.get("places", ()))
                continue
            values[key] = ()
            for item in _items(key, value):
                try:
                    values[key] += ITEM_READERS[key](item)
                except (Mistake, UnknownTown) as error:
                    mistakes.append((statement.line_of(item), getattr(error, "message", str(error))))
        except Mistake as mistake:
            mistakes.append((statement.line, str(mistake) or _how_to_write(key)))
    if mistakes:
        raise BrokenPreferences("\n".join(f"{path}, line {line}: {reason}" for line, reason in sorted(mistakes)))
    return Preferences(**values)


def statements_in(text: str) -> Iterator[Statement]:
    """TOML's parser stops at the first mistake and knows no key's line, so each statement is parsed by itself."""
    rows = ["" if row.startswith("```") else row for row in text.splitlines()]  # Pasted with its Markdown fence.
    starts = [at for at, row in enumerate(rows) if STARTS_A_STATEMENT.match(row)]
    first = next((at for at, row in enumerate(rows) if row.strip() and not row.lstrip().startswith("#")), 0)
    starts = sorted({0, first, *starts})
    for start, end in zip(starts, [*starts[1:], len(rows)], strict=True):
        yield Statement(start + 1, "\n".join(rows[start:end]))


def _parsed(statement: Statement) -> dict[str, Any]:
    if (text := as_toml(statement.text)) is not None:
        return tomllib.loads(text)
    if key := re.match(r"([\w .-]+?) ?[=:]", clean(statement.text)):
        raise Mistake(_how_to_write(_known_key(key[1])))
    raise Mistake('this is no setting. Write a key and its value, like remote = "ok", or begin a comment with #.')


def as_toml(text: str) -> str | None:
    """With plain quotes and spaces for a word processor's. None if it is no TOML even so."""
    spaced = re.sub(r"[^\S\n\t]", " ", INVISIBLE.sub("", text))
    straight = re.sub("[“”„]", '"', spaced)
    for attempt in (straight, re.sub("[‘’]", "'", straight), spaced):
        with suppress(tomllib.TOMLDecodeError):
            tomllib.loads(attempt)
            return attempt
    return None


def usual_spelling(key: str) -> str:
    return re.sub("[ -]", "_", key.lower())


def _known_key(written: str) -> str:
    if (key := usual_spelling(written)) in EXAMPLES:
        return key
    close = get_close_matches(key, EXAMPLES, n=1) or [known for known in EXAMPLES if key in known.split("_")]
    advice = f"Did you mean {close[0]}?" if close else f"The keys are {', '.join(EXAMPLES)}."
    raise Mistake(f"there is no key {written!r}. {advice}")


def _how_to_write(key: str) -> str:
    return f"{key} cannot be read. Write it like {key} = {EXAMPLES[key]}."


def _items(key: str, value: object) -> list[str]:
    """One text counts as a list of one, unless it may be several with commas between them."""
    if isinstance(value, str) and key != "places" and ", " in value:
        raise Mistake
    items = [value] if isinstance(value, str) else value
    if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
        raise Mistake
    return list(filter(None, map(clean, items)))


def _places(item: str) -> tuple[Town | Area, ...]:
    if item.lower() in ("remote", "anywhere"):
        raise Mistake(f'{item!r} is no place. For remote work, write remote = "ok" or remote = "only".')
    return find_places(item)


def _phrase(item: str) -> tuple[str]:
    if not re.search(r"[^\W_]", item):
        raise Mistake(f"{item!r} has no word in it.")
    return (item,)


def _address(item: str) -> tuple[str]:
    if not web_address(item):
        raise Mistake("each item of watch is one address that starts with https://, with no password in it.")
    return (item,)


ITEM_READERS: dict[str, Callable[[str], tuple[object, ...]]] = {
    "places": _places,
    "titles": _phrase,
    "avoid": _phrase,
    "watch": _address,
}


def _single_value(key: str, value: object, places: tuple[Town | Area, ...]) -> object:
    word = clean(str(value)).lower()
    if key == "min_pay" and isinstance(value, str | int | float):
        return _pay(word.upper(), {place.country for place in places})
    if key == "within_km" and (number := re.fullmatch(r"(\d{1,5}(?:\.\d\d?)?)(?: ?km)?", word)):
        return float(number[1])
    if key == "remote" and word in get_args(RemoteWish):
        return word
    if key == "needs_sponsorship" and word in ("true", "yes", "false", "no"):
        return word in ("true", "yes")
    raise Mistake


def _pay(text: str, countries: set[str]) -> PayRange:
    """With no currency, it is in that of the places. With no period, it is for a year."""
    country = min(countries) if len({currencies().get(code) for code in countries}) == 1 else None
    found = next(sums_in(text, country), None)
    if not found or found.start or text[found.end :].strip(" .)") or found.pay.high not in (None, found.pay.low):
        raise Mistake
    amount, currency = found.pay.low or 0, found.pay.currency or currencies().get(country or "")
    if not currency:
        raise Mistake(f'min_pay needs a currency, as in min_pay = "{amount:.0f} USD".')
    if not found.pay.period and currency in OF_LIKE_VALUE and amount < LEAST_A_YEAR:
        raise Mistake(f'min_pay is too small for a year. Add "an hour" or "a month" after {amount:g} {currency}.')
    return PayRange(low=amount, high=None, currency=currency, period=found.pay.period or "year")
