"""Find sums of money in a text, and read them as pay with a currency and a period."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from vouched.schemas.briefs import PERIODS_IN_A_YEAR, PayPeriod, PayRange
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.towns import currencies

SIGNS = {
    **{"€": "EUR", "euro": "EUR", "euros": "EUR", "£": "GBP", "₹": "INR", "rs": "INR", "¥": "JPY", "zł": "PLN"},
    **{"us$": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "nz$": "NZD", "s$": "SGD", "r$": "BRL"},
}
DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN")
OF_LIKE_VALUE = ("USD", "CAD", "AUD", "NZD", "SGD", "EUR", "GBP", "CHF")
"""In these currencies the size of an amount can tell its period."""
MOST_AN_HOUR, LEAST_A_YEAR = 150, 20_000
NUMBER = r"(?:\d{1,3}(?:,\d\d)*(?:[,.'’ ]\d{3}){1,3}|\d{1,9})(?:[.,]\d\d?)?(?!\d)"
MULTIPLES = {"k": 1e3, "lakh": 1e5, "lakhs": 1e5, "lpa": 1e5}
MILLIONS = re.compile(r"\+?\s?(?:m|mm|bn?|[mb]illion|trillion|mio)\b|\s?%", re.IGNORECASE)
AT_MOST = re.compile(r"\b(?:up to|max(?:imum)?(?: of)?|bis zu):? $", re.IGNORECASE)
AT_LEAST = re.compile(r"\b(?:from|start(?:s|ing) at|at least|min(?:imum)?(?: of)?|ab):? $", re.IGNORECASE)
BEFORE_A_PERIOD = re.compile(r"\+?[ (]*(?:(?:gross|brutto|bruts?|base|im|pro|par|al) )*", re.IGNORECASE)


class Sum(NamedTuple):
    """An amount or a range of money, and where a text gives it. The period is set only if it follows directly."""

    pay: PayRange
    start: int
    end: int


def parse_pay(text: str, *, country: str | None = None) -> PayRange | None:
    """The pay in a text such as "95000 USD" or "£12.50 to £14 an hour", or None if it has no amount.

    A bare "$" is the dollar of `country`, or else the US dollar.
    """
    sums = list(sums_in(text, country))
    found = next((one for one in sums if one.pay.currency), sums[0] if sums else None)
    return with_period(found.pay, text) if found else None


def with_period(pay: PayRange, context: str) -> PayRange:
    """Takes a missing period from the words around the sum, or else from its size where that leaves no doubt."""
    if pay.period:
        return pay
    words, amount = labelled_patterns("pay_words"), pay.high or pay.low or 0
    named = [period for period in PERIODS_IN_A_YEAR if words[period].search(context)]
    if pay.currency and pay.currency not in OF_LIKE_VALUE:
        return pay.having(period=named[0] if len(named) == 1 else None)
    # "$60,000, paid monthly" is not $60,000 a month.
    likely = [period for period in named if 5_000 <= amount * PERIODS_IN_A_YEAR[period] <= 400_000]
    by_size = "year" if amount >= LEAST_A_YEAR else "hour" if pay.currency and 7 <= amount <= MOST_AN_HOUR else None
    return pay.having(period=by_size or (likely[0] if len(likely) == 1 else None))


def sums_in(text: str, country: str | None = None) -> Iterator[Sum]:
    """Every amount and range, with a currency or without. Millions and percentages are left out."""
    for found in _sum_pattern().finditer(text):
        if MILLIONS.match(text, found.end()):
            continue
        high = _number(found["high"], found["high_times"]) if found["high"] else None
        low = _number(found["low"], found["low_times"])
        if high and found["high_times"] and low < high / 100:  # "50-60k"
            low = _number(found["low"], found["high_times"])
        period, end = _period_at(text, found.end())
        if high and not low <= high <= low * 20:  # "$50,000 - 40 hours" is no range.
            high, (period, end) = None, _period_at(text, found.end("first"))
        start, before = found.start(), text[max(0, found.start() - 20) : found.start()]
        amounts: tuple[float | None, float | None] = (low, high or low)
        if not high and (bound := AT_MOST.search(before)):
            amounts, start = (None, low), start - len(bound[0])
        elif not high and (bound := AT_LEAST.search(before)):
            amounts, start = (low, None), start - len(bound[0])
        elif not high and text.startswith("+", found.end()):
            amounts, end = (low, None), max(end, found.end() + 1)
        period = period or _period_at(text, found.end("first"))[0]
        if (code := re.match(r" \(?([A-Z]{3})\b\)?", text[end : end + 7])) and code[1] in currencies().values():
            end += code.end()
        if low:
            currency = _currency(text[found.start() : end], country)
            yield Sum(PayRange(low=amounts[0], high=amounts[1], currency=currency, period=period), start, end)


def _period_at(text: str, at: int) -> tuple[PayPeriod | None, int]:
    """The period that follows an amount, and where it ends."""
    filler = BEFORE_A_PERIOD.match(text, at)
    rest = text[filler.end() if filler else at :][:30]
    for period in PERIODS_IN_A_YEAR:
        if found := labelled_patterns("pay_words")[period].match(rest):
            return period, (filler.end() if filler else at) + found.end()
    return None, at


def _number(digits: str, times: str | None) -> float:
    """Money has at most two decimals, so a mark before three digits separates thousands."""
    decimals = re.search(r"[.,](\d\d?)$", digits)
    whole = re.sub(r"\D", "", digits[: decimals.start()] if decimals else digits)
    return round(float(f"{whole}.{decimals[1] if decimals else 0}") * MULTIPLES.get((times or "").lower(), 1), 2)


def _currency(text: str, country: str | None) -> str | None:
    marks = re.findall(_currency_pattern(), text, re.IGNORECASE)
    if named := [SIGNS.get(mark.lower(), mark.upper()) for mark in marks if mark != "$"]:
        return named[0]
    local = currencies().get(country or "")
    return (local if local in DOLLARS else "USD") if marks else None


@cache
def _currency_pattern() -> str:
    """Codes count only in capitals, since some are words: "all", "top", "try"."""
    codes = "|".join(sorted(set(filter(None, currencies().values()))))
    signs = "|".join(map(re.escape, sorted(SIGNS, key=len, reverse=True)))
    return rf"(?<![a-z])(?:{signs}|(?-i:{codes})|usd|eur|gbp)(?![a-z])|[$€£]"


@cache
def _sum_pattern() -> re.Pattern[str]:
    currency = f"(?:{_currency_pattern()})"

    def amount(name: str) -> str:
        times = rf"(?: ?(?P<{name}_times>{'|'.join(MULTIPLES)})\b)?"
        return rf"(?:{currency} ?){{0,2}}(?<![\d.,])(?P<{name}>{NUMBER}){times}(?: ?{currency}(?! ?\d))?"

    joint = r"(?: ?(?:/ ?|per |an? )[a-z]{1,5})? ?(?:[-–—]{1,2}|to|and|bis|und|à|et|a|y) ?"
    return re.compile(rf"(?P<first>{amount('low')})(?:{joint}{amount('high')})?", re.IGNORECASE)
