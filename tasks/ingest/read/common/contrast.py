"""When text is too faint or too small to be read. The same limits hold in every format."""

from collections.abc import Sequence

Colour = tuple[float, float, float]
"""Red, green and blue, from 0 to 255."""

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)
SMALLEST_POINTS = 3.5
LEAST_DIFFERENCE = 24


def is_faint(ink: Sequence[float], paper: Sequence[float], opacity: float = 1.0) -> bool:
    return opacity * max(abs(a - b) for a, b in zip(ink, paper, strict=True)) < LEAST_DIFFERENCE
