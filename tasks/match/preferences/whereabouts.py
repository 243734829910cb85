"""Read a posting's place as the offices that it offers, and the areas that its remote work is limited to."""

import re
from functools import lru_cache
from typing import NamedTuple

from vouched.schemas.briefs import Area, Town
from vouched.tasks.text.towns import areas_called, continent_of, currencies, towns_in

REMOTE = re.compile(
    r"\b(?:remote(?:ly)?|(?:work\w* )?from home|home.based|tele(?:work|commut)\w*)(?!(?-i:[a-z]))", re.IGNORECASE
)
IN_AN_OFFICE = re.compile(r"\b(?:hybrid|on.?site|in.office|in.person)\b", re.IGNORECASE)
EVERYWHERE = re.compile(r"\b(?:anywhere(?! in| within)|world\w*|global\w*|international\w*)", re.IGNORECASE)
EXCEPT = re.compile(r"\b(?:except|excluding|outside|not|non)\b|n['’]t\b|cannot|unable", re.IGNORECASE)
ALTERNATIVES = re.compile(r"[;|/·•&]|\s(?:or|and)\s")
WITHIN_AN_ALTERNATIVE = re.compile(r"[,():]|\s?[–—]\s?|\s-\s?|-\s|(?<=[A-Z]{2})-|\b(?:in|within|the|only|based|Only)\b")
MUST_LIVE_IN = re.compile(
    r"\b(?:must|need to|required to|only open to|open only to|only (?:hire|consider|accept)\w*)\b[^.\n]{0,40}?"
    r"\b(?:resid\w+|live|living|located|based) (?:in|within|of)\b((?:U\.S\.|[^.\n])+)",
    re.IGNORECASE,
)
NAME = re.compile(r"(?:[A-Z][\w.]*(?: (?=[A-Z][a-z]))?)+")
CONTINENTS = {
    **{"europe": ["EU"], "eu": ["EU"], "emea": ["EU", "AF", "AS"], "apac": ["AS", "OC"], "asia": ["AS"]},
    **{"americas": ["NA", "SA"], "north america": ["NA"]},
}


class Whereabouts(NamedTuple):
    """One of the alternatives in a posting's place. One with neither towns nor areas was not understood."""

    towns: tuple[Town, ...]
    areas: tuple[Area, ...]
    """The states and countries that it names. Empty if it has towns."""
    bare_names: tuple[str, ...]
    """The names that no state or country goes with."""
    is_remote: bool


@lru_cache(maxsize=10_000)
def alternatives_in(place: str, known: tuple[Town, ...] = ()) -> tuple[Whereabouts, ...]:
    """There are two in "Leeds or remote (UK)". `known` has the towns that a fuller reading found in the same words."""
    found = (_alternative(text, known) for text in ALTERNATIVES.split(place))
    return tuple(filter(None, found))


def required_residence(text: str) -> tuple[Area, ...]:
    """The areas in sentences such as "You must live in Ohio or Texas". A list with any other name in it is left out."""
    lists = (found[1] for found in MUST_LIVE_IN.finditer(text) if not EXCEPT.search(found[0]))
    return tuple(area for listed in lists if all(map(_areas_of, NAME.findall(listed))) for area in areas_in(listed))


def areas_in(text: str) -> tuple[Area, ...]:
    return _narrowest(NAME.findall(text))


def _alternative(text: str, known: tuple[Town, ...]) -> Whereabouts | None:
    """None for words such as "hybrid", which name no place."""
    rest, is_remote = IN_AN_OFFICE.sub(",", REMOTE.sub(",", text)), bool(REMOTE.search(text))
    parts = [part.strip() for part in WITHIN_AN_ALTERNATIVE.split(rest) if re.search(r"\w", part)]
    if not (parts or is_remote):
        return None
    is_area = [bool(_areas_of(part)) for part in parts]
    if is_area[:2] == [True, True] and not is_area[-1]:  # "US, CA, Santa Clara"
        parts, is_area = parts[::-1], is_area[::-1]
    towns = tuple(town for town in known if town.name.casefold() in text.casefold())
    towns = towns or towns_in(text) or towns_in(", ".join(parts))
    bare_names = tuple(part for at, part in enumerate(parts) if not any(is_area[at:]))
    return Whereabouts(towns, () if towns else _narrowest(parts), bare_names, is_remote)


def _narrowest(names: list[str]) -> tuple[Area, ...]:
    """A country gives way to its states, so "Texas, United States" is Texas. CA is California and Canada."""
    meanings = [areas for areas in map(_areas_of, names) if areas]
    with_regions = {areas[0].country for areas in meanings if len(areas) == 1 and areas[0].region}
    found = (area for areas in meanings for area in areas)
    return tuple(dict.fromkeys(area for area in found if area.region or area.country not in with_regions))


def _areas_of(name: str) -> tuple[Area, ...]:
    if continents := CONTINENTS.get(name.lower().rstrip(".")):
        return tuple(Area(country=country) for country in currencies() if continent_of(country) in continents)
    return areas_called(name) if len(name) > 3 or name.isupper() else ()
