"""Screen a pair: match and score it in code alone, at no cost."""

from datetime import date

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import message_of
from vouched.schemas.folder import Pair
from vouched.schemas.matches import Match
from vouched.schemas.results import Application
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.findings import list_findings
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.profile import Profile
from vouched.tasks.match.screen.score import score


def screen(pair: Pair, library: DocumentLibrary, run_id: str, today: date) -> Application:
    application = Application(
        application_id=pair.application_id,
        run_id=run_id,
        arrived_in=run_id,
        applicant=pair.applicant.path,
        brief=pair.brief.path,
        setting=pair.brief.setting,
        status="failed",
        error=library.errors.get(pair.applicant.path) or library.errors.get(pair.brief.path),
    )
    if application.error:
        return application
    profile = library.profiles[pair.applicant.path]
    try:
        applicant, brief = library.documents_of(pair.applicant.path, pair.brief.path)
        application = assessed(application, applicant, brief, profile, match_all(brief, profile), library)
    except Exception as error:
        return application.having(error=message_of(error))
    return application.having(
        status="closed" if brief.is_closed(today) else "screened",
        applicant_name=applicant.name,
        url=brief.url,
        screen_score=application.score,
        inputs=library.inputs_of(applicant.path, brief.path),
    )


def assessed(
    application: Application,
    applicant: Applicant,
    brief: Brief,
    profile: Profile,
    matches: tuple[Match, ...],
    library: DocumentLibrary,
) -> Application:
    result = score(matches, brief, profile, library.likeness(applicant.path, brief.path))
    # A bidder's profile lists projects, which have no title, employer or dates to be in doubt about.
    of_roles = ("unclear_roles", "unclear_dates") if brief.setting != "job" else ()
    warnings = tuple(warning for warning in applicant.warnings if warning.code not in of_roles)
    return application.having(
        **brief.model_dump(include={"title", "organisation", "deadline", "pay", "place", "work_mode"}),
        pay_range=brief.pay_range,
        towns=brief.towns,
        applicant_name=applicant.name,
        particulars=brief.particulars,
        requirements=matches,
        score=result.total if result else None,
        verdict=result.verdict if result else None,
        working=result.parts if result else (),
        findings=list_findings(matches, warnings + brief.warnings),
    )
