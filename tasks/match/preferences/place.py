"""Compare where a job is done with the applicant's `places`, `within_km` and `remote`."""

import re
from collections.abc import Sequence
from functools import partial

from vouched.schemas.briefs import Area, Town
from vouched.schemas.preferences import JobFacts, Preferences
from vouched.tasks.match.preferences.outcome import Broken, Outcome, Unconfirmed
from vouched.tasks.match.preferences.whereabouts import (
    EVERYWHERE,
    EXCEPT,
    IN_AN_OFFICE,
    REMOTE,
    Whereabouts,
    alternatives_in,
    areas_in,
    required_residence,
)
from vouched.tasks.text.towns import countries_near, distance_km, namesakes

OFFERS_REMOTE = re.compile(
    r"(?<!not )(?<!not a )\b(?:fully|entirely|mostly|100%|or) remote\b|\bremote,? or\b", re.IGNORECASE
)
MAY_BE_REMOTE = Unconfirmed("remote", "it does not say plainly whether it is remote")


def check_place(wanted: Preferences, job: JobFacts) -> list[Outcome]:
    """A job that can be done in several ways is wanted if one of them is."""
    if not wanted.places and wanted.remote == "ok":
        return []
    listed = alternatives_in(job.place or "; ".join(map(str, job.towns)), job.towns)
    says_remote = any(one.is_remote for one in listed)
    offices = [one for one in listed if not one.is_remote and (one.towns or not says_remote)]
    in_office = _in_an_office(wanted, job, offices or listed)

    if job.work_mode == "remote" or (says_remote and not job.work_mode):
        has_office = says_remote and bool(offices or IN_AN_OFFICE.search(job.place))
        if wanted.remote == "no" and (has_office or IN_AN_OFFICE.search(job.text)):
            return [in_office, None if has_office else MAY_BE_REMOTE]
        from_home = Broken("remote", "it is remote") if wanted.remote == "no" else _from_home(wanted, job, listed)
        is_office_better = from_home and has_office and wanted.remote == "ok" and not isinstance(in_office, Broken)
        return [in_office if is_office_better else from_home]

    # A board's label and the text may disagree, or the text may speak of remote work in words that were not understood.
    may_be_remote = says_remote or bool((OFFERS_REMOTE if job.work_mode else REMOTE).search(job.text))
    if wanted.remote == "no":
        return [in_office, MAY_BE_REMOTE if may_be_remote and not job.work_mode else None]
    if wanted.remote == "only":
        return [Broken("remote", f"it is {job.work_mode}") if job.work_mode and not may_be_remote else MAY_BE_REMOTE]
    if in_office and may_be_remote and not isinstance(_from_home(wanted, job, listed), Broken):
        return [Unconfirmed(*in_office), MAY_BE_REMOTE]
    return [in_office]


def _in_an_office(wanted: Preferences, job: JobFacts, offices: Sequence[Whereabouts]) -> Outcome:
    towns = [town for office in offices for town in office.towns]
    if not wanted.places or any(_is_near(wanted, town) for town in towns):
        return None
    areas = [area for office in offices for area in office.areas]
    if any(isinstance(own, Area) and own.holds(area) for own in wanted.places for area in areas):
        return None
    if not offices:
        return Unconfirmed("places", "it does not say where it is")
    is_understood = all(office.towns or office.areas for office in offices)
    if not is_understood or any(_may_be_near(wanted, area) for area in areas) or _may_mean_another(wanted, offices):
        return Unconfirmed("places", f'"{job.place}" does not settle whether it is near enough')
    homes = [own for own in wanted.places if isinstance(own, Town)]
    if towns and homes:
        town, home = min(((town, home) for town in towns for home in homes), key=lambda both: distance_km(*both))
        return Broken("places", f"{town} is {distance_km(town, home):,.0f} km from {home.name}")
    return Broken("places", f"it is in {towns[0] if towns else job.place}")


def _is_near(wanted: Preferences, town: Town) -> bool:
    return any(
        own.holds(town) if isinstance(own, Area) else distance_km(own, town) <= wanted.within_km
        for own in wanted.places
    )


def _may_be_near(wanted: Preferences, area: Area) -> bool:
    """A state is never ruled out by its distance from a town of the same country."""
    return any(
        area.holds(own)
        if isinstance(own, Area)
        else own.country == area.country or area.country in countries_near(own, wanted.within_km)
        for own in wanted.places
    )


def _may_mean_another(wanted: Preferences, offices: Sequence[Whereabouts]) -> bool:
    """Birmingham may be the one in Michigan, and Hull in "Leeds, York, Hull" was taken for a county."""
    return any(_is_near(wanted, town) for office in offices for name in office.bare_names for town in namesakes(name))


def _from_home(wanted: Preferences, job: JobFacts, listed: Sequence[Whereabouts]) -> Outcome:
    """The town of a remote job is its employer's, and tells only the country."""
    if not wanted.places:
        return None
    if required := required_residence(job.text):
        if not _lives_in(wanted, required):
            return Broken("places", f"it is remote, but only from {_listed(required)}")
        if any(area.region for area in required):
            return None
    areas = [area for one in listed for area in (*one.areas, *(Area(country=town.country) for town in one.towns))]
    if EXCEPT.search(job.place) or not (areas or required or EVERYWHERE.search(job.place)):
        return Unconfirmed("places", "it is remote, and does not say plainly from where")
    if required or _lives_in(wanted, areas) or EVERYWHERE.search(job.place):
        return None
    is_open = any(not (one.towns or one.areas) and (len(listed) > 1) for one in listed)
    # A state that the place does not tie to remote work may be only where the job was listed.
    is_only_listed = not REMOTE.search(job.place) and _lives_in(wanted, [Area(country=area.country) for area in areas])
    if is_open or is_only_listed or any(map(partial(_may_widen, wanted), job.text.splitlines())):
        return Unconfirmed("places", f'it is remote, and "{job.place}" does not settle from where')
    return Broken("places", f'it is remote, but only from "{job.place}"')


def _may_widen(wanted: Preferences, line: str) -> bool:
    """True for "We are remote, all across Europe" under a place of Berlin."""
    if "anywhere" not in line.lower() and not REMOTE.search(line):
        return False
    return bool(EVERYWHERE.search(line)) or _lives_in(wanted, areas_in(line))


def _lives_in(wanted: Preferences, areas: Sequence[Area]) -> bool:
    return any(
        area.holds(own) or (isinstance(own, Area) and own.holds(area)) for area in areas for own in wanted.places
    )


def _listed(areas: Sequence[Area]) -> str:
    names = [area.region or area.country for area in areas]
    return ", ".join(list(dict.fromkeys(names))[:12]) + ", …" * (len(set(names)) > 12)
