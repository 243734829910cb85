"""Tell a posting's pay from the other sums of money in it."""

import re
from collections.abc import Sequence
from itertools import islice

from vouched.schemas.briefs import PayRange
from vouched.schemas.documents import Line
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.pay import OF_LIKE_VALUE, Sum, parse_pay, sums_in, with_period
from vouched.tasks.text.towns import currencies
from vouched.tasks.understand.posting.labels import LONGEST_LABEL, TOP, field_of, labelled

LEAST_A_YEAR, MOST_A_YEAR = 8_000, 1_500_000
LEAST_UNLESS_CALLED_PAY = 15_000
MAY_HOLD_A_SUM = re.compile(r"[$€£₹¥]|[Ee]uro|\d\d(?:\d\d|[,.'’ ]\d|k| ?[A-Zezł]{2})|[A-Z]{3} ?\d")
NEARBY = 80
MOST_SUMS_IN_A_LINE = 20
ENOUGH_SIGNS = 2


def find_pay(lines: Sequence[Line]) -> str | None:
    """The posting's own words for its pay: the sum with the most signs of being that, or else what its label says."""
    best, most = None, ENOUGH_SIGNS - 1
    for index, line in enumerate(lines):
        for found in islice(sums_in(line.text), MOST_SUMS_IN_A_LINE) if MAY_HOLD_A_SUM.search(line.text) else ():
            if (signs := _signs_of_pay(found, line.text, _label_above(lines, index))) > most:
                best, most = line.text[found.start : found.end], signs
    return best or next(labelled(lines[:TOP], "pay"), None)


def pay_range_of(pay: str | None, lines: Sequence[Line], country: str | None) -> PayRange | None:
    """The line that gives the pay, or its label, may name the period."""
    if not (pay and (found := parse_pay(pay, country=country))):
        return None
    if not found.currency and (found.high or found.low or 0) < 1000 and not found.period:  # "Band 5"
        return None
    lines_with_it = (f"{_label_above(lines, at)} {line.text}" for at, line in enumerate(lines) if pay in line.text)
    return with_period(found, next(lines_with_it, ""))


def country_of_pay(pay: str) -> str | None:
    """Where a currency says which country a job is in, as pounds do. Euros and a bare "$" do not."""
    found = parse_pay(pay)
    code = found.currency if found and found.currency and (found.currency != "USD" or "USD" in pay) else ""
    return code[:2] if code and currencies().get(code[:2]) == code else None


def _label_above(lines: Sequence[Line], index: int) -> str:
    above = lines[index - 1].text if index else ""
    return above if len(above) <= LONGEST_LABEL or above.endswith(":") else ""


def _signs_of_pay(found: Sum, text: str, label: str) -> int:
    """A name such as "salary" is enough, as is a range or a period. A sum that is too small to live on is a perk."""
    words = labelled_patterns("pay_words")
    before, after = f"{label} {text[: found.start]}"[-NEARBY:], text[found.end : found.end + NEARBY]
    names = sorted((at.end(), kind) for kind in ("pay", "other") for at in words[kind].finditer(before))
    next_words = " ".join(re.split(r"[,;.+(]|\b(?:plus|and|with|based|depending)\b", after)[0].split()[:3])
    follows_its_name = bool(names) and names[-1][1] == "pay"
    is_called_pay = follows_its_name or words["pay"].search(next_words)
    is_called_other = names and names[-1][1] == "other" and len(before) - names[-1][0] < 20
    if words["other"].search(next_words) or (is_called_other and not is_called_pay):
        return 0
    is_labelled = field_of(text[: found.start] or label) == "pay"
    pay = with_period(found.pay, f"{before} {after}")
    most, yearly = pay.high or pay.low or 0, pay.yearly_high or pay.yearly_low
    if not pay.currency and not (is_labelled or (is_called_pay and pay.period and most > 5_000)):
        return 0
    if pay.currency in (*OF_LIKE_VALUE, None):
        least = LEAST_A_YEAR if is_called_pay else LEAST_UNLESS_CALLED_PAY
        is_plausible = least <= yearly <= MOST_A_YEAR if yearly else most >= 1000 and follows_its_name
        if not (is_plausible or (is_labelled and pay.currency)):
            return 0
    is_range = bool(pay.low and pay.high and pay.low < pay.high and (pay.period or most >= LEAST_A_YEAR))
    is_alone = len(text) - (found.end - found.start) < 15
    return 2 * bool(is_called_pay) + is_labelled + 2 * is_range + is_alone + 2 * bool(found.pay.period)
