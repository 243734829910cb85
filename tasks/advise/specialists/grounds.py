"""Drop a model's sentences whose figures or benchmarks the cited lines do not support."""

import math
import re
from collections.abc import Iterable, Iterator
from datetime import date
from decimal import Decimal
from itertools import combinations

from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.dates import CALENDAR_DATE, calendar_dates
from vouched.tasks.text.quantities import CURRENCIES, Figure
from vouched.tasks.text.sentences import sentences
from vouched.tasks.verify.claims.arithmetic import figures_in, stating

BENCHMARK = re.compile(
    r"\b(?:industry|market|sector)[ -](?:standard|average|norm|benchmark|rate|practice)"
    r"|\b(?:comparable|similar) (?:projects|contracts|tenders) (?:typically|usually|cost|take|run)",
    re.IGNORECASE,
)
FINDING_ID = re.compile(r"\b(?:TECH|RISK|COST|TIME)-\d+\b")
LINE_IDS = re.compile(r" ?[(\[](?:see |lines? )?B\d+(?:(?:[,;/–-]| and| to| vs\.?)? ?B\d+)*[)\]]")
NUMBERING = re.compile(r"\d+(?:\.\d+)*")
REFERENCE = re.compile(
    r"(?:\b(?:(?:section|clause|article|paragraph|attachment|exhibit|schedule|amendment|part|phase|stage|lot)s?"
    r"|appendix|annex|addendum) (?:no\. )?|§ ?)\d+(?:\.\d+)*(?:(?:,| and| or| to) \d+(?:\.\d+)+)*",
    re.IGNORECASE,
)
ROUND_THE_CLOCK = re.compile(r"\b24 ?[/x] ?7(?:[/x]365)?\b")
MONTH = "(?:January|February|March|April|May|June|July|August|September|October|November|December)"
WITHOUT_YEAR = re.compile(rf"\b(?:\d\d? {MONTH}|{MONTH} \d\d?)\b(?!,? \d{{4}})")
DAYS_IN = {"day": 1, "week": 7, "month": 30.44, "year": 365.25}


class CitedLines:
    """The figures and dates that some lines state or imply, for checking sentences against."""

    def __init__(self, evidence: Iterable[str], stated: Iterable[str] = (), headings: Iterable[str] = ()) -> None:
        """Figures may be worked out from `evidence`, but only repeated from `stated`. `headings` bear out
        references to sections."""
        cited = list(evidence)
        self.texts = [*cited, *stated]
        self.dates = {day for text in self.texts for readings in calendar_dates(text) for day in readings}
        self.references = set(NUMBERING.findall(" ".join([*self.texts, *headings])))
        self.references |= {number.partition(".")[0] for number in self.references}
        self.worked_out = {*_between_dates(cited), *_between_numbers(cited)}

    def kept(self, text: str, ids: Iterable[str] = ()) -> str:
        """`ids` are the findings that the text may name."""
        known = set(ids)
        parts = sentences(LINE_IDS.sub("", clean(text)))
        return " ".join(part for part in parts if known.issuperset(FINDING_ID.findall(part)) and self._bear_out(part))

    def _bear_out(self, sentence: str) -> bool:
        if any(not self._say(found[0]) for found in BENCHMARK.finditer(sentence)):
            return False
        if self.dates and not all(map(self._give, calendar_dates(sentence))):
            return False
        plain = REFERENCE.sub(self._unless_known, sentence)
        plain = FINDING_ID.sub("it", plain)
        if any(map(self._say, ("24", "twenty four", "round the clock", "at all times"))):
            plain = ROUND_THE_CLOCK.sub("constant", plain)
        if self.dates:
            plain = CALENDAR_DATE.sub(lambda found: "then" if calendar_dates(found[0]) else found[0], plain)
        return all(self._hold(figure, plain) for figure in figures_in(plain))

    def _unless_known(self, reference: re.Match[str]) -> str:
        return "it" if self.references.issuperset(NUMBERING.findall(reference[0])) else reference[0]

    def _say(self, phrase: str) -> bool:
        return any(phrase.lower().replace("-", " ") in text.lower().replace("-", " ") for text in self.texts)

    def _give(self, readings: list[date]) -> bool:
        """A line may leave the year to be understood."""
        return any(
            day in self.dates or self._say(f"{day.day} {day:%B}") or self._say(f"{day:%B} {day.day}")
            for day in readings
        )

    def _hold(self, figure: Figure, sentence: str) -> bool:
        if _is_a_manner_of_speaking(figure) or (figure.value, figure.unit) in self.worked_out:
            return True
        if any(stating(figure, sentence, text) for text in self.texts):
            return True
        return any(
            _implies_unit(text, found, figure.unit)
            for text in self.texts
            for found in figures_in(text)
            if found.value == figure.value and not found.unit
        )


def _implies_unit(text: str, bare: Figure, unit: str) -> bool:
    """As in "thirty (30) calendar days", "net 90" and "CAD 250,000"."""
    before, after = text[: bare.start], text[bare.end : bare.end + 30].lower()
    if unit in CURRENCIES:
        return bool(re.search(r"\b[A-Z]{2}D $", before))
    return unit in DAYS_IN and (unit in after or (unit == "day" and before.lower().endswith(("net ", "net-"))))


def _is_a_manner_of_speaking(figure: Figure) -> bool:
    """As in "one-sided", "the two clauses" and "a third party"."""
    if any(character.isdigit() for character in figure.spelling):
        return False
    return figure.unit == "th" or (not figure.unit and figure.value in (0, 1, 2, 3))


def _between_dates(evidence: list[str]) -> Iterator[tuple[Decimal, str]]:
    """A date without a year is taken to be in the earliest that is cited, or else in a common year."""
    year = min(re.findall(r"\b20\d\d\b", " ".join(evidence)), default="2001")
    dated = (WITHOUT_YEAR.sub(rf"\g<0> {year}", text) for text in evidence)
    days = {day for text in dated for readings in calendar_dates(text) for day in readings}
    for first, second in combinations(sorted(days), 2):
        apart = (second - first).days
        yield from ((Decimal(apart + extra), unit) for extra in (0, 1) for unit in ("day", ""))
        for unit, length in DAYS_IN.items():
            yield from ((Decimal(rounded(apart / length)), unit) for rounded in (math.floor, math.ceil))


def _between_numbers(evidence: list[str]) -> Iterator[tuple[Decimal, str]]:
    """Differences and sums of like things, and a sum of money taken a cited number of times or as a cited share."""
    plain = (re.sub(r"^\d+(?:\.\d+)+", "", CALENDAR_DATE.sub("then", text)) for text in evidence)
    known = {(found.value, found.unit) for text in plain for found in figures_in(text)}
    numbers = [(value, unit) for value, unit in known if isinstance(value, Decimal)]
    for (first, unit), (second, other_unit) in combinations(numbers, 2):
        if unit == other_unit:
            yield from ((abs(first - second), unit), (first + second, unit))
        elif money := next((each for each in (unit, other_unit) if each in CURRENCIES), None):
            yield first * second / (100 if "%" in (unit, other_unit) else 1), money
