"""Tell the title from the employer in the lines that head a role."""

import re
from typing import NamedTuple

from vouched.schemas.documents import Lines
from vouched.tasks.text.dates import PERIOD, POINT, SEASON
from vouched.tasks.text.lists import pattern

WHEN = re.compile(rf"{SEASON}{POINT}(?:, {POINT})*\b", re.IGNORECASE)
SELF_EMPLOYED = re.compile(r"self.employed|freelancer?", re.IGNORECASE)
BREAK = re.compile(r"\s*\(\s*\|\s*\)\s*|\s*(?:[|·•]|//)\s*|\s+[@-]\s+|\s+[–—]\s*|\s+at\s+(?=[A-Z])|—|:\s+")
# Not the comma of "Acme, Inc." or of "Crane, Whitlock & Dunn".
COMMA = re.compile(r",\s+(?!(?:Inc|LLC|LLP|Ltd|Co|P\.?C|S\.?A)\b(?!-)|\w+ & \w+(?:,|$))")
CITY_AND_STATE = re.compile(r"(?:^|,\s+)(?:[A-Z][\w.'-]+ ?){1,3}, (?:[A-Z]{2}|USA)(?: \d{5})?$")
TWO_NAMES = re.compile(r"[A-Z][\w.]+(?: [A-Z]\w+)?, [A-Z][\w.]+")
TERMS = re.compile(r"remote|hybrid|on-?site|(?:full|part).time|contract|\d+[\s-].*|[\W\d]*", re.IGNORECASE)


class Piece(NamedTuple):
    """A part of a role's heading, between commas, that may be the title or the employer."""

    text: str
    phrase: str
    position: int
    """Which of the heading's phrases it is in."""

    @property
    def has_title_word(self) -> bool:
        return bool(pattern("job_titles").search(self.text))

    @property
    def has_organisation_word(self) -> bool:
        return bool(pattern("organisations").search(self.text))

    @property
    def could_be_place(self) -> bool:
        """Such as "Berlin, Germany"."""
        return bool(TWO_NAMES.fullmatch(self.phrase)) and not pattern("organisations").search(self.phrase)

    @property
    def name(self) -> str:
        """Without a remark such as "(family bakery)"."""
        return re.sub(r"\s*\([a-z][^)]*\)$", "", self.text)


def pieces_of(heading: Lines) -> list[Piece]:
    phrases = (phrase for line in heading for phrase in _phrases(line.text))
    return [Piece(text, phrase, position) for position, phrase in enumerate(phrases) for text in COMMA.split(phrase)]


def title_position(heading: Lines) -> int | None:
    return next((piece.position for piece in pieces_of(heading) if piece.has_title_word), None)


def dates_of(heading: Lines) -> str | None:
    return next((found[0] for form in (PERIOD, WHEN) for line in heading if (found := form.search(line.text))), None)


def title_and_organisation(heading: Lines, usual_position: int) -> tuple[str | None, str | None]:
    """Where no word marks the title, it is taken from `usual_position`."""
    stated = {line.states: line.text for line in heading}
    if "title" in stated:
        return stated["title"], stated.get("organisation")
    if not (pieces := pieces_of(heading)):
        return None, None

    def unlikeliness(piece: Piece) -> tuple[bool, ...]:
        is_misplaced = not piece.has_title_word and piece.position != usual_position
        is_self_employed = bool(SELF_EMPLOYED.fullmatch(piece.text))
        return not piece.has_title_word, piece.has_organisation_word, is_self_employed, is_misplaced

    title = min(pieces, key=unlikeliness)
    if title.has_organisation_word and not title.has_title_word:
        return None, title.name
    beside = [piece for piece in pieces if piece.position == title.position and piece != title]
    apart = [piece for piece in pieces if piece.position != title.position]
    named_beside = [piece for piece in beside if piece.has_organisation_word]
    named_apart = [piece for piece in apart if not piece.could_be_place]
    # In "Staff Nurse, Emergency Department | Bayou Crest", what follows the comma is part of the title.
    if named_apart and not named_beside and title.phrase.startswith(title.text):
        return title.phrase, named_apart[0].name
    employers = named_beside or beside or apart
    return title.text, employers[0].name if employers else None


def _phrases(text: str) -> list[str]:
    """What a line says apart from dates, places, terms of employment and any sentence after them."""
    if (period := PERIOD.search(text)) and re.match(r"\)?\. [A-Z]", text[period.end() :]):
        text = text[: period.end() + 1]
    undated = (PERIOD if PERIOD.search(text) else WHEN).sub(" | ", text)
    phrases = (CITY_AND_STATE.sub("", phrase.strip(" ,;*-–—")).strip(" ,;") for phrase in BREAK.split(undated))
    return [
        phrase
        for phrase in phrases
        if not TERMS.fullmatch(phrase) and not (phrase.endswith(".") and phrase.split()[-1].islower())
    ]
