"""What the writer is told of earlier rounds, and the compressor agent, which keeps that short."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self

from pydantic import BaseModel, Field

from vouched.schemas.drafts import Claim
from vouched.tasks.llm.question import Question, Sentence, tagged, tokens_in
from vouched.tasks.text.cleaning import clean

TOKENS_PER_POINT = 40


class Condensed(BaseModel):
    points: list[Sentence] = Field(max_length=12)


@dataclass(frozen=True)
class Feedback:
    """What a revision is told: the last review's criticism, and sentences of earlier drafts not to try again.

    Instructions, notes and sources are never part of it, so none is condensed.
    """

    earlier: tuple[str, ...] = ()
    latest: tuple[str, ...] = ()

    def after_round(self, criticism: tuple[str, ...], rejections: tuple[str, ...]) -> Self:
        """Older criticism was of a draft that has changed since, so it goes."""
        return type(self)(tuple(dict.fromkeys([*self.earlier, *rejections])), criticism)

    def compressor_question(self, most_tokens: int) -> Question[Condensed] | None:
        """None while the feedback fits. The latest criticism stays word for word if it fits by itself."""
        if tokens_in([*self.earlier, *self.latest]) <= most_tokens:
            return None
        kept = self._kept(most_tokens)
        count = max(1, min(12, (most_tokens - tokens_in(kept)) // TOKENS_PER_POINT))
        prompt = tagged(feedback=[*self.earlier, *(() if kept else self.latest)], most_points=[str(count)])
        return Question("compressor", "fast", __package__, prompt, Condensed, lambda _: [], most={"points": count})

    def condensed(self, answer: Condensed, most_tokens: int) -> Self:
        points = tuple(filter(None, map(clean, answer.points)))
        if not points or tokens_in(points) >= tokens_in([*self.earlier, *self.latest]):
            return self
        return type(self)(points, kept) if (kept := self._kept(most_tokens)) else type(self)((), points)

    def _kept(self, most_tokens: int) -> tuple[str, ...]:
        return self.latest if tokens_in(self.latest) <= most_tokens else ()


def rejections(claims: Iterable[Claim]) -> tuple[str, ...]:
    return tuple(f"Rejected: “{claim.text}” {claim.reason}" for claim in claims)
