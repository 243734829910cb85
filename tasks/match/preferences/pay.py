"""Compare a posting's pay with the least that an applicant will take. Currencies are never converted."""

import re

from vouched.schemas.briefs import PayRange
from vouched.schemas.preferences import JobFacts
from vouched.tasks.match.preferences.outcome import Broken, Outcome, Unconfirmed
from vouched.tasks.text.pay import sums_in, with_period
from vouched.tasks.understand.posting.pay import MAY_HOLD_A_SUM

ON_TOP = re.compile(
    r"(?:\+|\b(?:plus|and|with|uncapped)\b) ?(?:\w+ ){0,2}(?:commissions?|tips)\b|commission.based", re.IGNORECASE
)
ONLY_THE_START = re.compile(r"\b(?:starting|minimum)\b[^.\n]{0,30}[$€£]|\d\S* (?:and up|or more|to start)\b", re.I)
HIGHEST_GRADE = 3
"""Another sum in a posting may be the pay of another grade or place, unless it is this many times the first."""


def check_pay(floor: PayRange, job: JobFacts) -> Outcome:
    """A range is enough if its top is. Pay by the hour, day, week or month counts as full-time work."""
    pay, least = job.pay, floor.yearly_low or 0
    if not pay:
        return Unconfirmed("min_pay", "it does not say what it pays")
    if pay.currency != floor.currency:
        return Unconfirmed("min_pay", f"it does not give its pay in {floor.currency}")
    if not (most := pay.yearly_high or pay.yearly_low):
        return Unconfirmed("min_pay", "it does not say what period its pay is for")
    if most >= least:
        return None
    if not pay.high or (pay.low == pay.high and ONLY_THE_START.search(job.text)):
        return Unconfirmed("min_pay", f"it pays from {_in_words(pay)}, and does not say up to what")
    if ON_TOP.search(job.text):
        return Unconfirmed("min_pay", f"it pays up to {_in_words(pay)}, with commission or tips on top")
    if any(least <= other <= most * HIGHEST_GRADE for other in _yearly_sums(job.text)):
        return Unconfirmed("min_pay", f"it pays up to {_in_words(pay)}, but also names a sum that would be enough")
    in_full = "" if pay.period == floor.period or pay.period == "year" else f" ({most:,.0f} a year, full time)"
    return Broken("min_pay", f"it pays at most {_in_words(pay)}{in_full}")


def _yearly_sums(text: str) -> list[float]:
    lines = filter(MAY_HOLD_A_SUM.search, text.splitlines())
    sums = (with_period(found.pay, line) for line in lines for found in sums_in(line) if found.pay.currency)
    return [pay.yearly_high or pay.yearly_low or 0 for pay in sums]


def _in_words(pay: PayRange) -> str:
    amount = f"{pay.high or pay.low or 0:,.2f}".removesuffix(".00")
    return f"{amount} {pay.currency} {'an' if pay.period == 'hour' else 'a'} {pay.period}"
