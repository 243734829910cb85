"""Find the lines that a claim rests on, when it cites none."""

import math
import re
from collections import defaultdict
from collections.abc import Callable, Container, Mapping

from vouched.schemas.documents import Line
from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.text.standing import split_by_reservation
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of
from vouched.tasks.verify.claims.aliases import respelled
from vouched.tasks.verify.claims.arithmetic import figures_in, stating

MOST_LINES = 6
CANDIDATES = 100
# Weights are in words that only one line has. One ordinary word in common is chance, and a name or a figure is not.
LEAST_GAIN, LEAST_FIRST_GAIN = 1.5, 0.3
NAME_WEIGHT, ROOT_WEIGHT, SYNONYM_WEIGHT, COMMON_WEIGHT = 1.6, 0.8, 0.5, 0.4
SAME_ENTRY_BONUS = 1.5
PHRASE = re.compile(r"(?:(?!\b(?:and|that|which|using|through|by|und)\b)[^,;:])+")

Offer = dict[int, float]
"""What a line can account for, by the place of each word and figure in the claim."""


class Finder:
    def __init__(
        self,
        lines: Mapping[str, Line],
        entry_of: Callable[[str], list[str]] = lambda line_id: [line_id],
        headings: Container[str] = (),
    ) -> None:
        self.texts = {line_id: plain_digits(line.text) for line_id, line in lines.items()}
        self.entry_of, self.headings = entry_of, headings
        self.holding: dict[object, list[str]] = defaultdict(list)
        for line_id, text in self.texts.items():
            for key in {*vocabulary_of(text).keys, *(figure.value for figure in figures_in(text))}:
                self.holding[key].append(line_id)

    def lines_for(self, claim: str, near: str | None = None) -> tuple[str, ...]:
        """Greedily, the lines that account for most of the claim. Those in the entry of `near` are preferred."""
        claim, familiar = plain_digits(claim), set(self.entry_of(near) if near else ())
        offers = {line_id: self._offer(claim, self.texts[line_id]) for line_id in self._candidates(claim, familiar)}
        chosen: list[str] = []
        covered: Offer = {}

        def gain(line_id: str) -> float:
            offer = offers[line_id]
            if any(other not in self.headings for other in chosen):
                offer = _without_chance(claim, offer, covered)
            new = sum(max(0.0, weight - covered.get(place, 0)) for place, weight in offer.items())
            # Of two lines that add the same, the claim speaks of the one that shares more with it.
            tie = sum(offers[line_id].values()) - bool(split_by_reservation(self.texts[line_id])[1])
            return new * (SAME_ENTRY_BONUS if line_id in familiar else 1) + 0.05 * tie

        while offers and len(chosen) < MOST_LINES:
            best = max(offers, key=gain)
            if gain(best) < (LEAST_GAIN if chosen else LEAST_FIRST_GAIN):
                break
            chosen.append(best)
            familiar.update(self.entry_of(best))
            covered |= {place: max(weight, covered.get(place, 0)) for place, weight in offers.pop(best).items()}
        return tuple(chosen)

    def lines_naming(self, claim: str) -> list[str]:
        """The lines that have any name or figure of the claim, the likeliest first."""
        claim = plain_digits(claim)
        offers = {line_id: self._offer(claim, self.texts[line_id]) for line_id in self._candidates(claim, set())}
        naming = [line_id for line_id, offer in offers.items() if max(offer.values(), default=0) >= NAME_WEIGHT]
        return sorted(naming, key=lambda line_id: -sum(offers[line_id].values()))[: 3 * MOST_LINES]

    def _candidates(self, claim: str, familiar: set[str]) -> list[str]:
        points = dict.fromkeys(self.texts, 0.0)
        for key in {*(word.key for word in located_words(claim)), *(figure.value for figure in figures_in(claim))}:
            for line_id in self.holding.get(key, ()):
                points[line_id] += self._rarity(key)
        best = set(sorted(points, key=lambda line_id: -round(points[line_id], 6))[:CANDIDATES])
        return [line_id for line_id in self.texts if line_id in best or line_id in familiar]

    def _offer(self, claim: str, line: str) -> Offer:
        said, in_its_spelling = vocabulary_of(line), respelled(claim, [line])
        numbers = (figure for figure in figures_in(claim) if figure.value != 1 and stating(figure, claim, line))
        offer = dict.fromkeys((figure.start for figure in numbers), NAME_WEIGHT)
        for word in located_words(claim):
            if said.holds(word) or word.text not in in_its_spelling:
                is_name = word.is_skill or (word.start > 0 and word.text[0].isupper())
                offer[word.start] = NAME_WEIGHT + 0.1 * self._rarity(word.key) if is_name else self._weight(word)
            elif said.echoes(word):
                offer[word.start] = self._weight(word) * (ROOT_WEIGHT if said.holds_root(word) else SYNONYM_WEIGHT)
        for spellings in labelled_patterns("degrees").values():
            if (degree := spellings.search(claim)) and spellings.search(line):
                offer[degree.start()] = max(NAME_WEIGHT, offer.get(degree.start(), 0))
        return offer

    def _weight(self, word: Word) -> float:
        return self._rarity(word.key) * (1 if word.is_specific else COMMON_WEIGHT)

    def _rarity(self, key: object) -> float:
        return 1 / (1 + math.log(len(self.holding.get(key, ())) or 1) / 3)


def _without_chance(claim: str, offer: Offer, covered: Offer) -> Offer:
    """A further line's ordinary words count only where they are most of what is left open of a phrase."""
    kept = {place: weight for place, weight in offer.items() if weight >= NAME_WEIGHT}
    for phrase in (range(*found.span()) for found in PHRASE.finditer(claim)):
        left = [word.start for word in located_words(claim) if word.start in phrase and word.start not in covered]
        if 2 * sum(place in offer for place in left) > len(left) > 1 or any(place in phrase for place in kept):
            kept |= {place: weight for place, weight in offer.items() if place in phrase}
    return kept
