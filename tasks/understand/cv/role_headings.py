"""Tell the title from the employer in the lines that head a role."""

import re
from functools import lru_cache
from typing import NamedTuple

from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.dates import PERIOD, POINT, SEASON
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.understand.cv.locations import is_place, split_off_place
from vouched.tasks.understand.cv.name import TRADES_THAT_ARE_SURNAMES

WHEN = re.compile(rf"(?:{SEASON} )?{POINT}(?:, {POINT})*\b", re.IGNORECASE)
LEAD_IN = re.compile(r"\b(?:from|von|de|du|desde|dates?:)\s*(?= \| )", re.IGNORECASE)
DURATION = re.compile(
    r"\(?\b(?:(?:\d+|less than a) (?:years?|yrs?|months?|mos?|jahre?|monate?|ans?|mois|años?|mes(?:es)?)\b ?)+\)?", re.I
)
ICON = re.compile("[\u2190-\u2bff\ue000-\uf8ff\ufe0f\U0001f000-\U0001faff]+")
FIELD_LABEL = re.compile(r"^(?:(?:job )?title|position|role|employer|company|location|period) ?[:|] ", re.IGNORECASE)
BREAK = re.compile(r"\s*(?:[|·•]|//)\s*|\s+(?:@|--?)\s+|\s+[–—]\s*|—|:\s+")
AT = re.compile(r",?\s+(?:at|@|bei|chez)\s+(?=(?:the |der )?[A-ZÀ-Þ\d])")
# Not the comma of "Acme, Inc." or of "Crane, Whitlock & Dunn".
COMMA = re.compile(r",\s+(?!(?:Inc|LLC|LLP|Ltd|Co|P\.?[AC]|S\.?[AL])\b(?!-)|then |[^()]*\))")
FIRM = re.compile(r"[A-Z]\w+, [A-Z]\w+ (?:&|and) [A-Z]\w+(?:,|$| [LP])")
WORKPLACE = "remote|hybrid|on-?site"
TERMS = re.compile(
    rf"(?:{WORKPLACE}|(?:full|part).time|contract|permanent|temporary|(?:voll|teil)zeit|CD[DI]|[\W\d])*", re.I
)
# In the four languages, the endings of words for someone who does a thing.
DOER = re.compile(r"\w{3,}(?:er|or|ist[ae]?|i[ae]n|ant|eur|euse|rice|ère|[eo]r[ao]|(?:er|ist|ent|eur)in)\b", re.I)
SELF_EMPLOYED = re.compile(r"self.employed|freelancer?|selbst+ändig|indépendante?|autónom[oa]", re.IGNORECASE)


class Phrase(NamedTuple):
    """A part of a line between separators, such as "Staff Nurse, Emergency Department"."""

    text: str
    is_located: bool = False
    """A place follows it, as one usually follows an employer."""
    follows_at: bool = False
    is_town: bool = False
    """It is the name of a place, which an employer's name may be too."""


class Piece(NamedTuple):
    """A part of a phrase between commas, which may be the title or the employer."""

    text: str
    phrase: Phrase
    position: int
    """Which of the heading's phrases it is in."""
    line: int

    @property
    def has_title_word(self) -> bool:
        return bool(pattern("job_titles").search(self.text))

    @property
    def has_organisation_word(self) -> bool:
        return bool(pattern("organisations").search(self.text))

    @property
    def is_title(self) -> bool:
        """ "Bank Teller" is, and "Teller Bank" is not."""
        titles, others = (
            [found.end() for found in pattern(name).finditer(self.text)] for name in ("job_titles", "organisations")
        )
        is_qualified = bool(titles) and bool(re.match(r" (?:of|for|to|in|on|de)\b", self.text[titles[0] :]))
        is_firm = self.phrase.follows_at or bool(FIRM.match(self.text))
        return bool(titles) and not is_firm and (is_qualified or max(titles) >= max(others, default=0))

    @property
    def is_employer(self) -> bool:
        """Whether its words, or a place after it, say so."""
        is_located = self.phrase.is_located and self.phrase.text.endswith(self.text)
        return self.phrase.follows_at or (not self.is_title and (self.has_organisation_word or is_located))

    @property
    def looks_like_a_trade(self) -> bool:
        """By its ending, or by lower-case words, as in "Jefe de almacén". A name has capitals throughout."""
        return bool(DOER.search(self.text)) or any(word.islower() and len(word) > 3 for word in self.name.split())

    @property
    def name(self) -> str:
        """Without a remark such as "(family bakery)"."""
        return re.sub(r"\s*\([a-z][^)]*\)$", "", self.text)


def pieces_of(heading: Lines) -> list[Piece]:
    """A name that is also a town's is kept only where the heading has too little without it."""
    phrases = [(at, phrase) for at, line in enumerate(heading) for phrase in phrases_of(line.text)]
    others = [(at, phrase) for at, phrase in phrases if not phrase.is_town]
    if phrases and phrases[0][1].is_town and len(others) < 2 and not any("," in phrase.text for _, phrase in others):
        others.insert(0, (phrases[0][0], phrases[0][1]._replace(is_town=False)))
    # Alone with its dates, "Florist, Petal & Stem" is a title and an employer.
    is_alone = len(others) == 1 and len(_between_commas(others[0][1].text)) == 1
    split = COMMA.split if is_alone and PERIOD.search(heading[0].text) else _between_commas
    pieces = [
        Piece(text, phrase, position, at) for position, (at, phrase) in enumerate(others) for text in split(phrase.text)
    ]
    towns = [Piece(phrase.text, phrase, 1, at) for at, phrase in phrases if phrase.is_town]
    towns = [town for town in towns if all(town.text != piece.text for piece in pieces)]
    return pieces + towns[:1] if len(pieces) == 1 and not pieces[0].has_organisation_word else pieces


def is_detail(line: Line) -> bool:
    """Whether a line gives only dates, a place or terms of employment. A town's name in bold is an employer's."""
    is_marked = line.stands_out or line.kind == "heading"
    is_sentence = line.text.endswith(".") and re.search(r"\b[a-z]+\.$", PERIOD.sub("", line.text))
    return not is_sentence and all(phrase.is_town and not is_marked for phrase in phrases_of(line.text))


def is_degree(heading: Lines) -> bool:
    pieces = pieces_of(heading)
    is_named = any(label_of("degrees", piece.text) for piece in pieces)
    return is_named and not any(piece.is_title for piece in pieces)


def dates_of(heading: Lines) -> str | None:
    return next((found[0] for form in (PERIOD, WHEN) for line in heading if (found := form.search(line.text))), None)


def find_title(pieces: list[Piece], usual_position: int | None) -> Piece | None:
    """Where no word marks the title, it is what does not look like an employer, or stands where the CV's others do."""

    def likeliness(piece: Piece) -> tuple[bool, ...]:
        """The signs of a title, strongest first."""
        is_title = piece.is_title and not SELF_EMPLOYED.fullmatch(piece.text)
        return (
            is_title and not TRADES_THAT_ARE_SURNAMES.fullmatch(piece.text.lower()),
            is_title,
            not (piece.phrase.is_town or piece.phrase.follows_at),
            piece.is_title or not piece.has_organisation_word,
            not is_title and piece.position == usual_position,
            not (piece.phrase.is_located and piece.phrase.text.endswith(piece.text)),
            piece.is_title or (usual_position is None and piece.looks_like_a_trade),
        )

    title = max(pieces, key=likeliness, default=None)
    return None if title is None or (title.is_employer and len(pieces) == 1) else title


def title_and_employer(pieces: list[Piece], title: Piece) -> tuple[str, Piece | None]:
    beside = [piece for piece in pieces if piece.position == title.position and piece != title]
    apart = [piece for piece in pieces if piece.position != title.position]
    # What a sentence or a quotation says is no employer's name.
    apart = [piece for piece in apart if not re.match(r"[“\"„«]|[a-z]+ \w+ ", piece.text) or piece.phrase.follows_at]
    named_beside, named_apart = ([piece for piece in group if piece.is_employer] for group in (beside, apart))
    if not apart or (named_beside and not named_apart) or (beside and apart[0].phrase.is_town):
        return title.text, next(iter(named_beside or beside), None)
    # An employer's phrase begins with its name. Another phrase on the title's own line may be a team or a course.
    first = {piece.position: piece for piece in reversed(apart)}
    employer = min(first.values(), key=lambda piece: _unlikeliness(piece, title, named_apart))
    # In "Staff Nurse, Emergency Department | Bayou Crest", what follows the comma is part of the title.
    return title.phrase.text if title.phrase.text.startswith(title.text) else title.text, employer


def _unlikeliness(piece: Piece, title: Piece, named: list[Piece]) -> tuple[bool, bool, bool, int]:
    is_named = any(other.position == piece.position for other in named)
    return piece.is_title, piece.line >= title.line, not is_named or piece.line > title.line + 1, piece.position


def _between_commas(text: str) -> list[str]:
    parts: list[str] = []
    for part in COMMA.split(text):
        is_firm = parts and FIRM.match(f"{parts[-1]}, {part}") and not pattern("job_titles").fullmatch(parts[-1])
        if is_firm:
            parts[-1] += f", {part}"
        else:
            parts.append(part)
    return parts


@lru_cache(maxsize=5_000)
def phrases_of(text: str) -> tuple[Phrase, ...]:
    """What a line says apart from dates, places, terms of employment and any sentence after them."""
    phrases: list[Phrase] = []
    for part in BREAK.split(_undated(text)):
        for at, said in enumerate(AT.split(part, maxsplit=1)):
            said = re.sub(r"^[\s,;*–—/.-]+|(?:[\s,;*–—/-]|(?<=[a-z]{4})\.)+$", "", said)
            if TERMS.fullmatch(said) or (part.strip().endswith(".") and _is_sentence(said)):
                continue
            name, place = _without_place(re.sub(rf", (?:{WORKPLACE})$", "", said, flags=re.IGNORECASE))
            if name:
                phrases.append(Phrase(name, is_located=bool(place), follows_at=at > 0))
            elif at or "," not in place:
                phrases.append(Phrase(place, follows_at=at > 0, is_town=not at))
            if not name and phrases and phrases[0] != Phrase(place, is_town=True) and not at:
                last = max(index for index, phrase in enumerate(phrases) if not phrase.is_town or index == 0)
                phrases[last] = phrases[last]._replace(is_located=True)
    return tuple(phrases)


def _is_sentence(text: str) -> bool:
    words = text.split()
    return words[-1].islower() and 2 * sum(word.isalpha() and word.islower() for word in words) >= len(words)


def _without_place(text: str) -> tuple[str, str]:
    if (bracket := re.fullmatch(r"(.+?) ?\((.+)\)", text)) and (is_place(bracket[2]) or TERMS.fullmatch(bracket[2])):
        if is_place(bracket[2]):
            return bracket[1], bracket[2]
        return ("", bracket[1]) if is_place(bracket[1]) else (text, "")
    if all(map(is_place, re.split(" (?:&|and|/) ", text))):
        return "", text
    name, place = split_off_place(text)
    # In "Buyer, Nokia", the employer is named like a town.
    is_needed = "," not in text.removeprefix(name)[1:] and pattern("job_titles").search(name) and "," not in name
    return (text, "") if is_needed and not pattern("organisations").search(name) else (name, place)


def _undated(text: str) -> str:
    if (period := PERIOD.search(text)) and re.match(r"\)?\. [A-Z]", text[period.end() :]):
        text = text[: period.end() + 1]
    text = LEAD_IN.sub("", (PERIOD if period else WHEN).sub(" | ", FIELD_LABEL.sub("", text)))
    if text.count(" / ") > 1:  # A single one joins two titles.
        text = text.replace(" / ", " | ")
    text = ICON.sub(" | ", DURATION.sub(" | ", text))
    return re.sub(r"[(\[][^()\[\]]*\|[^()\[\]]*[)\]]", " | ", text)  # With whatever shared the dates' brackets.
