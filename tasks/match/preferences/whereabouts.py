"""Read a posting's place as the offices that it offers, and the areas that its remote work is limited to."""

import re
from functools import lru_cache
from typing import NamedTuple

from vouched.schemas.briefs import Area, Town
from vouched.tasks.text.towns import areas_called, continent_of, currencies, towns_in

REMOTE = re.compile(r"\b(?:remote(?:ly)?|(?:work\w* )?from home|home.based|tele(?:work|commut)\w*)\b", re.IGNORECASE)
IN_AN_OFFICE = re.compile(r"\b(?:hybrid|on.?site|in.office|in.person)\b", re.IGNORECASE)
EVERYWHERE = re.compile(r"\b(?:anywhere(?! in| within)|world\w*|global\w*|international\w*)", re.IGNORECASE)
EXCEPT = re.compile(r"\b(?:except|excluding|outside|not|non)\b|n['’]t\b|cannot|unable", re.IGNORECASE)
ALTERNATIVES = re.compile(r"[;|/·•&]|\s(?:or|and)\s")
WITHIN_AN_ALTERNATIVE = re.compile(r"[,():]|\s?[–—]\s?|\s-\s?|-\s|(?<=[A-Z]{2})-|\b(?:in|within|the|only|based|Only)\b")
MUST_LIVE_IN = re.compile(
    r"\b(?:must|need to|required to|only|open to)\b[^.\n]{0,40}?"
    r"\b(?:resid\w+|live|living|located|based) (?:in|within|of)\b((?:U\.S\.|[^.\n])+)",
    re.IGNORECASE,
)
CONTINENTS = {
    **{"europe": ["EU"], "eu": ["EU"], "emea": ["EU", "AF", "AS"], "apac": ["AS", "OC"], "asia": ["AS"]},
    **{"americas": ["NA", "SA"], "north america": ["NA"]},
}


class Whereabouts(NamedTuple):
    """One of the alternatives in a posting's place. One with neither towns nor areas was not understood."""

    text: str
    towns: tuple[Town, ...]
    areas: tuple[Area, ...]
    """The states and countries that it names. Empty if it has towns."""
    is_remote: bool


@lru_cache(maxsize=10_000)
def alternatives_in(place: str, known: tuple[Town, ...] = ()) -> tuple[Whereabouts, ...]:
    """ "Leeds or remote (UK)" has two. `known` has the towns that a fuller reading found in the same words."""
    found = []
    for text in ALTERNATIVES.split(place):
        rest = IN_AN_OFFICE.sub(",", REMOTE.sub(",", text))
        is_remote = bool(REMOTE.search(text))
        if is_remote or re.search(r"\w", rest):
            parts = [part.strip() for part in WITHIN_AN_ALTERNATIVE.split(rest) if part.strip()]
            is_all_areas = all(map(_areas_of, parts)) and not (len(parts) < 4 and towns_in(", ".join(parts)))
            own = tuple(town for town in known if town.name.casefold() in text.casefold())
            towns = () if is_all_areas else own or towns_in(rest.replace(" ,", ","))
            found.append(Whereabouts(text.strip(), towns, () if towns else _narrowest(parts), is_remote))
    return tuple(found)


def required_residence(text: str) -> tuple[Area, ...]:
    """The areas in sentences such as "You must live in Ohio or Texas"."""
    lists = (found[1] for found in MUST_LIVE_IN.finditer(text) if not EXCEPT.search(found[0]))
    names = (re.findall(r"(?:[A-Z][\w.]*(?: (?=[A-Z][a-z]))?)+", listed) for listed in lists)
    return tuple(area for listed in names for area in _narrowest(listed))


def _narrowest(names: list[str]) -> tuple[Area, ...]:
    """ "Texas, United States" is Texas. CA beside other states is California, and by itself also Canada."""
    meanings = [areas for areas in map(_areas_of, names) if areas]
    with_regions = {areas[0].country for areas in meanings if len(areas) == 1 and areas[0].region}
    found = (area for areas in meanings for area in areas)
    return tuple(dict.fromkeys(area for area in found if area.region or area.country not in with_regions))


def _areas_of(name: str) -> tuple[Area, ...]:
    if continents := CONTINENTS.get(name.lower()):
        return tuple(Area(country=country) for country in currencies() if continent_of(country) in continents)
    return areas_called(name) if len(name) > 3 or name.isupper() else ()
