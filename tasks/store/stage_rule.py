"""Which mark gives each application its stage, given that copies and reposts of a posting are one job."""

from collections.abc import Iterable, Mapping

from vouched.schemas.marks import SENT_STAGES, Mark

ENDS = ("rejected", "dismissed")


def marks_in_force(marks: Iterable[Mark], same_job_as: Mapping[str, str]) -> dict[str, Mark]:
    """By application id, for those that have a stage. `marks` are oldest first. `same_job_as` has copies and reposts.

    An application with no mark takes its job's. That is the last to say that it was sent or, failing that, the last of
    any, so that dismissing a second copy does not dismiss what was sent. Its own mark gives way to that if it is older,
    unless it had ended the application.
    """
    own = {mark.application_id: mark for mark in marks}
    ranked = sorted(own.values(), key=lambda mark: (mark.stage in SENT_STAGES, mark.marked_at))
    of_job = {
        same_job_as.get(mark.application_id, mark.application_id): mark for mark in ranked if mark.stage != "none"
    }
    in_force = {}
    for key in {*own, *same_job_as, *of_job}:
        mark, shared = own.get(key), of_job.get(same_job_as.get(key, key))
        if shared and (not mark or (mark.stage not in ENDS and mark.marked_at < shared.marked_at)):
            mark = shared
        if mark and mark.stage != "none":
            in_force[key] = mark
    return in_force
