"""Link a person's applications to copies and reposts of one posting, so that a mark on one holds for them all."""

from collections.abc import Iterable, Mapping

from vouched.schemas.results import Application
from vouched.tasks.match.identify.people import applicant_id_of
from vouched.tasks.match.identify.postings import brief_id_of
from vouched.tasks.match.identify.signatures import MOST, NEARLY_ALL, BriefSignature, plain_words
from vouched.tasks.match.screen.copies import ADVERTISING


def with_same_jobs(
    screened: list[Application], copy_groups: Mapping[str, str], earlier: Mapping[str, Application]
) -> list[Application]:
    """Sets `same_job_as`. `screened` has all the pairs of some applicants, and `copy_groups` is by the brief's path."""
    screened = [_as_when_open(item, earlier.get(item.application_id)) for item in screened]
    gone = _gone_by_title(screened, earlier)
    copies: dict[tuple[str, str], list[Application]] = {}
    for item in screened:
        copies.setdefault((item.applicant, copy_groups.get(item.brief, item.brief)), []).append(item)
    linked = []
    for group in copies.values():
        known = [earlier[item.application_id] for item in group if item.application_id in earlier]
        for new in (item for item in group if gone and item.application_id not in earlier):
            known += [old for old in gone.get(_person_and_title(new), ()) if _is_repost(new, old)]
        first = min(known or group, key=lambda item: (not item.same_job_as, item.arrived_in, item.application_id))
        job = first.same_job_as or first.application_id
        linked += [item if item.application_id == job else item.having(same_job_as=job) for item in group]
    return linked


def _as_when_open(item: Application, before: Application | None) -> Application:
    """A page may come to say no more than that the job has gone. Its repost is recognised by what it said before."""
    if item.status != "closed" or not (before and before.brief_signature):
        return item
    signature = BriefSignature.recorded_in(before).having(hashes=BriefSignature.recorded_in(item).hashes)
    return item.having(brief_signature=signature.as_json())


def _gone_by_title(
    screened: Iterable[Application], earlier: Mapping[str, Application]
) -> dict[tuple[str, frozenset[str]], list[Application]]:
    """These people's earlier applications whose posting has closed or left the folder."""
    people = {applicant_id_of(item) for item in screened}
    still_open = {brief_id_of(item) for item in screened if item.status != "closed"}
    gone: dict[tuple[str, frozenset[str]], list[Application]] = {}
    for old in earlier.values():
        if old.setting == "job" and applicant_id_of(old) in people and brief_id_of(old) not in still_open:
            gone.setdefault(_person_and_title(old), []).append(old)
    return gone


def _person_and_title(item: Application) -> tuple[str, frozenset[str]]:
    """The title is without what a repost adds, such as "Urgent" or the employer's name."""
    posting = BriefSignature.recorded_in(item)
    title = frozenset(plain_words(ADVERTISING.sub(" ", posting.title)))
    return applicant_id_of(item), title - {*posting.organisation.split(), "at"}


def _is_repost(new: Application, old: Application) -> bool:
    now, then = BriefSignature.recorded_in(new), BriefSignature.recorded_in(old)
    is_same_employer = bool(now.organisation) and now.organisation == then.organisation
    return not now.is_elsewhere_than(then) and now.overlap(then) >= (MOST if is_same_employer else NEARLY_ALL)
