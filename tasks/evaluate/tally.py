"""Figures as they are gathered, case by case."""

from dataclasses import dataclass, field
from statistics import fmean

from vouched.schemas.evaluation import Measure, Part


@dataclass
class Tally:
    misses: list[str] = field(default_factory=list)
    _values: dict[tuple[Part, str, bool, bool], list[float]] = field(default_factory=dict)

    def add(
        self,
        part: Part,
        name: str,
        value: float,
        miss: str = "",
        *,
        lower_is_better: bool = False,
        is_detail: bool = False,
    ) -> None:
        """`miss` describes the case, and is kept if the case went wrong."""
        self._values.setdefault((part, name, lower_is_better, is_detail), []).append(value)
        if miss and bool(value) == lower_is_better:
            self.misses.append(f"{name}: {miss}")

    def measures(self) -> tuple[Measure, ...]:
        return tuple(
            Measure(
                part=part,
                name=name,
                value=round(fmean(values), 4),
                count=len(values),
                lower_is_better=lower_is_better,
                is_detail=is_detail,
            )
            for (part, name, lower_is_better, is_detail), values in self._values.items()
        )
