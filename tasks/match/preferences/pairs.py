"""Mark each screened pair with what its applicant's preferences make of the posting."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from vouched.schemas.briefs import Brief
from vouched.schemas.errors import message_of
from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.preferences import BrokenPreferences, JobFacts, Preferences
from vouched.schemas.results import Application
from vouched.tasks.ingest.read.preferences import read_preferences
from vouched.tasks.match.preferences.check import check_preferences

AllPreferences = Mapping[str, Preferences | BrokenPreferences]
"""By the applicant's path. An applicant with no `search.toml` is left out."""


def preferences_of(folder: Path, applicants: Iterable[ApplicantFiles]) -> AllPreferences:
    found: dict[str, Preferences | BrokenPreferences] = {}
    for applicant in applicants:
        try:
            if applicant.search:
                found[applicant.path] = read_preferences(folder, applicant.search)
        except BrokenPreferences as error:
            found[applicant.path] = error
    return found


def with_preferences(pair: Application, preferences: AllPreferences, briefs: Mapping[str, Brief]) -> Application:
    """Only jobs are compared. While the applicant's file is broken they fail, since any of them may be unwanted."""
    wanted = preferences.get(pair.applicant)
    if wanted is None or pair.setting != "job" or pair.status == "failed":
        return pair
    try:
        if isinstance(wanted, BrokenPreferences):
            return pair.having(status="failed", error=wanted.message)
        return pair.having(**dict(check_preferences(wanted, facts_of(briefs[pair.brief]))))
    except Exception as error:
        return pair.having(status="failed", error=message_of(error))


def facts_of(brief: Brief) -> JobFacts:
    return JobFacts(
        title=brief.title,
        employer=brief.organisation or "",
        place=brief.place or "",
        towns=brief.towns,
        work_mode=brief.work_mode,
        pay=brief.pay_range,
        text="\n".join(line.text for line in brief.lines if not line.is_flagged),
    )
