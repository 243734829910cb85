"""A brief is whatever is applied to: a job posting, a grant call or a tender."""

from datetime import date
from typing import Literal

from pydantic import computed_field

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import DocumentWarning, Line, Lines, Note, Quote
from vouched.schemas.folder import Setting
from vouched.schemas.questionnaires import Questionnaire

Priority = Literal["knockout", "must", "nice"]
DegreeLevel = Literal["high school", "associate", "bachelor", "master", "doctorate"]
PayPeriod = Literal["hour", "day", "week", "fortnight", "month", "year"]
WorkMode = Literal["remote", "hybrid", "on-site"]

PERIODS_IN_A_YEAR: dict[PayPeriod, int] = {
    "hour": 2080,
    "day": 260,
    "week": 52,
    "fortnight": 26,
    "month": 12,
    "year": 1,
}
"""Of full-time work."""


class PayRange(FrozenModel):
    """Pay as amounts that can be compared. "Up to 50,000" has no `low`, and "from 50,000" no `high`."""

    low: float | None
    high: float | None
    currency: str | None = None
    """An ISO 4217 code, such as USD."""
    period: PayPeriod | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def yearly_low(self) -> float | None:
        return self._yearly(self.low)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def yearly_high(self) -> float | None:
        return self._yearly(self.high)

    def _yearly(self, amount: float | None) -> float | None:
        return round(amount * PERIODS_IN_A_YEAR[self.period], 2) if amount and self.period else None


class Town(FrozenModel):
    """A town of the gazetteer, with its coordinates."""

    name: str
    region: str | None = None
    """The state's or province's abbreviation, in the United States, Canada and Australia."""
    country: str
    """An ISO 3166 code, such as US."""
    latitude: float
    longitude: float

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.name, self.region, self.country]))


class Area(FrozenModel):
    """A whole country, or one of its states or provinces."""

    country: str
    region: str | None = None
    """These two are as in `Town`."""

    def holds(self, place: "Town | Area") -> bool:
        return self.country == place.country and self.region in (None, place.region)

    def __str__(self) -> str:
        return ", ".join(filter(None, [self.region, self.country]))


class Requirement(FrozenModel):
    """One thing that a brief asks of the applicant."""

    text: str
    priority: Priority
    source: Quote
    years: float | None = None
    """The fewest that it accepts, if it asks for years of service."""
    degree: DegreeLevel | None = None
    """The lowest that it accepts, if it asks for a degree."""


class Particular(FrozenModel):
    """A fact about the job, with the line that gives it."""

    name: Literal["deadline", "pay", "place", "how_to_apply"]
    source: Quote


class Brief(FrozenModel):
    """A posting, call or tender as it was read, with what it asks for."""

    path: str
    setting: Setting
    title: str
    organisation: str | None = None
    deadline: date | None = None
    pay: str | None = None
    place: str | None = None
    """These two are in the brief's own words. The next three are what code makes of them."""
    pay_range: PayRange | None = None
    towns: tuple[Town, ...] = ()
    """Without any that is unknown or ambiguous."""
    work_mode: WorkMode | None = None
    particulars: tuple[Particular, ...] = ()
    url: str | None = None
    language: str | None = None
    lines: Lines
    about_the_work: tuple[int, ...]
    """Indexes of the lines that are not benefits, procedure, legal notices or site chrome."""
    requirements: tuple[Requirement, ...]
    key_terms: tuple[str, ...]
    reviewer_lines: Lines = ()
    note_files: tuple[Note, ...] = ()
    """Everybody's notes in its folder. No agent is given these."""
    notes: Lines = ()
    """What one applicant's writer may see, once `with_notes` has made the brief theirs."""
    shared_notes: Lines = ()
    """Those of `notes` that other people's writers see too."""
    questionnaire: Questionnaire | None = None
    """No fingerprint covers it, so a change to it rewrites neither the CV nor the letter."""
    public_hash: str = ""
    reviewer_hash: str = ""
    """These two are of the files' bytes."""
    warnings: tuple[DocumentWarning, ...] = ()
    fingerprint: str
    wording: str
    """A fingerprint of its words alone, which is the same for one posting saved in two formats."""

    @property
    def numbered(self) -> dict[str, Line]:
        return {brief_id(index): line for index, line in enumerate(self.lines) if not line.is_flagged}

    @property
    def relevant(self) -> dict[str, Line]:
        return {brief_id(index): self.lines[index] for index in self.about_the_work}

    @property
    def says_it_is_closed(self) -> bool:
        return any(warning.code == "closed" for warning in self.warnings)

    def is_closed(self, today: date) -> bool:
        return self.says_it_is_closed or (self.deadline is not None and self.deadline < today)


def brief_id(index: int) -> str:
    return f"B{index + 1}"
