"""A pair without its evidence, so that a run can hold a hundred thousand of them."""

import hashlib
import sys
from functools import lru_cache
from typing import Any, TypeVar

from vouched.schemas.base import FrozenModel
from vouched.schemas.matches import Match
from vouched.schemas.results import Application

V = TypeVar("V", bound=FrozenModel)
LEFT_OUT = {"particulars", "working", "requirements", "findings"}


class Summary(Application):
    """A pair without its evidence, used for ranking and totals when no documents were written. It is never recorded.

    `requirements`, `working` and `particulars` are empty, and `findings` has only the warnings.
    """

    met: int
    asked: int
    gaps: tuple[Match, ...] = ()
    """As `gaps_of` gives them."""
    questions: tuple[Match, ...] = ()
    """As `questions_of` gives them."""
    digest: str
    """Of what is left out, so that two summaries are equal only if their pairs are."""

    @classmethod
    def of(cls, whole: Application) -> "Summary":
        if isinstance(whole, Summary):
            return whole
        warnings = tuple(_shared(finding) for finding in whole.findings if finding.source == "warning")
        others = tuple(finding for finding in whole.findings if finding.source != "warning")
        left_out = whole.having(findings=others).model_dump_json(include=LEFT_OUT)
        met, asked = requirement_counts(whole)
        fields: dict[str, Any] = {
            name: sys.intern(value) if isinstance(value, str) else value for name, value in vars(whole).items()
        }
        fields |= dict.fromkeys(LEFT_OUT, ()) | {"findings": warnings, "met": met, "asked": asked}
        for name, matches in (("gaps", gaps_of(whole)), ("questions", questions_of(whole))):
            fields[name] = tuple(_shared(match.having(evidence=(), reason="", credit=0)) for match in matches)
        fields["digest"] = hashlib.sha256(left_out.encode()).hexdigest()[:32]
        # Pydantic's note of which fields were given would take more room than the fields do.
        return cls.model_construct(set(), **fields)


def slim(application: Application) -> Application:
    """A written application stays whole: there are few, and their documents are made from them."""
    return application if application.drafts else Summary.of(application)


def requirement_counts(pair: Application) -> tuple[int, int]:
    """How many are met, and how many there are. Personal qualities are not counted."""
    if isinstance(pair, Summary):
        return pair.met, pair.asked
    counted = [match.status == "met" for match in pair.requirements if not match.is_trait]
    return sum(counted), len(counted)


def is_plausible(pair: Application) -> bool:
    return pair.verdict in ("strong", "partial")


def gaps_of(pair: Application) -> tuple[Match, ...]:
    """The requirements that a plausible pair lacks, wholly or in part."""
    if isinstance(pair, Summary):
        return pair.gaps
    counted = (match for match in pair.requirements if is_plausible(pair) and not match.is_trait)
    return tuple(match for match in counted if match.status in ("missing", "partial"))


def questions_of(pair: Application) -> tuple[Match, ...]:
    """The requirements of a plausible pair that only the applicant can settle."""
    if isinstance(pair, Summary):
        return pair.questions
    return tuple(match for match in pair.requirements if is_plausible(pair) and match.is_open_question)


def _shared(value: V) -> V:
    """One object for a warning or a gap, however many pairs have it."""
    shared = _parsed(type(value), value.model_dump_json())
    assert isinstance(shared, type(value))
    return shared


@lru_cache(maxsize=20_000)
def _parsed(kind: type[FrozenModel], text: str) -> FrozenModel:
    return kind.model_validate_json(text)
