"""Notice that a job is far from where the applicant lives, whether or not they have set any preference."""

from vouched.schemas.results import Application
from vouched.tasks.draft.interview.recorded import recorded_applicant
from vouched.tasks.text.towns import distance_km, towns_in
from vouched.tasks.verify.claims.town import find_town

FAR_KM = 150
KM_IN_A_MILE = 1.609


def far_from_home(application: Application) -> str | None:
    """Such as "Denver is 1,150 miles from Ferndale". None if a town is uncertain, or the job may be remote."""
    may_be_remote = application.work_mode == "remote" or "remote" in (application.place or "").lower()
    has_cv = any(draft.original for draft in application.shipped)
    if application.setting != "job" or may_be_remote or not (application.towns and has_cv):
        return None
    homes = [town for line in find_town(recorded_applicant(application)).values() for town in towns_in(line.text)]
    if len(homes) != 1:
        return None
    nearest = min(application.towns, key=lambda town: distance_km(town, homes[0]))
    km = distance_km(nearest, homes[0])
    far = f"{km / KM_IN_A_MILE:,.0f} miles" if homes[0].country in ("US", "GB") else f"{km:,.0f} km"
    return f"{nearest.name} is {far} from {homes[0].name}" if km > FAR_KM else None
