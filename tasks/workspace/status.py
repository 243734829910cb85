"""Work out what is new, due and waiting: the answer of `vouched status` and the MCP tool."""

from collections import Counter
from datetime import date, datetime
from pathlib import Path

from vouched.schemas.findings import OpenQuestion
from vouched.schemas.summaries import slim
from vouched.schemas.tracking import ApplicantStatus, Status, Tracked
from vouched.tasks.advise.questions import open_questions
from vouched.tasks.store.record import latest_applications
from vouched.tasks.store.tracked import tracked_applications

DAYS_NEW, DAYS_AHEAD, DAYS_OF_SILENCE = 7, 7, 14
MOST_QUESTIONS = 3


def status_of(results: Path, today: date, *, with_questions: bool = True) -> Status:
    """It only reads, so it works during a run and on read-only results. The questions take most of its time."""
    tracked = tracked_applications(results, "in_folder OR has_own_mark")
    asking = [item.application_id for item in tracked if with_questions and _is_open(item, today) and _is_good(item)]
    whole = sorted(map(slim, latest_applications(results, asking)), key=lambda item: item.application_id)
    questions = open_questions(whole, MOST_QUESTIONS)
    # An application that has left the folder has the path that its CV had then.
    path_now = {item.applicant_id: item.applicant for item in tracked if item.in_folder and item.applicant_id}
    in_use = {(item.applicant_id, item.applicant) for item in tracked if item.in_folder}
    by_applicant: dict[tuple[str, str], list[Tracked]] = {}
    for item in tracked:
        is_current = (item.applicant_id, item.applicant) in in_use
        path = item.applicant if is_current else path_now.get(item.applicant_id or "", item.applicant)
        by_applicant.setdefault((path, item.applicant_id or ""), []).append(item)
    applicants = (
        _of_applicant(path, own, questions.get(path, []) if (person or None, path) in in_use else [], today)
        for (path, person), own in sorted(by_applicant.items())
    )
    return Status(today=today, applicants=tuple(applicants))


def days_since(moment: datetime | None, today: date) -> int:
    """In calendar days of this machine's time zone."""
    return (today - moment.astimezone().date()).days if moment else 0


def _of_applicant(path: str, own: list[Tracked], questions: list[OpenQuestion], today: date) -> ApplicantStatus:
    to_apply = [item for item in own if _is_open(item, today)]
    unmarked = [item for item in to_apply if not item.stage and _is_good(item)]
    new = [item for item in unmarked if days_since(item.arrived_at, today) < DAYS_NEW]
    due = [item for item in to_apply if item.deadline and (item.deadline - today).days <= DAYS_AHEAD]
    jobs = one_for_each_job(own)
    sent = [item for item in jobs if item.stage in ("applied", "interview", "offer")]
    silent = [item for item in sent if item.stage != "offer" and days_since(item.marked_at, today) >= DAYS_OF_SILENCE]
    return ApplicantStatus(
        applicant=path,
        applicant_name=next((item.applicant_name for item in own if item.applicant_name), None),
        new=tuple(new),
        older_unmarked=len(unmarked) - len(new),
        saved=tuple(item for item in jobs if item.stage == "saved"),
        due=tuple(sorted(due, key=lambda item: item.deadline or today)),
        no_word=tuple(reversed(silent)),
        in_progress=tuple(item for item in sent if item not in silent),
        stages=Counter(item.stage for item in jobs if item.stage),
        questions=tuple(questions),
    )


def one_for_each_job(own: list[Tracked]) -> list[Tracked]:
    """The marked applications, last marked first. Of a job's, the last marked counts, unless it is a dismissed copy."""
    marked = sorted((item for item in own if item.has_own_mark), key=lambda item: str(item.marked_at), reverse=True)
    standing: dict[str, Tracked] = {}
    for item in sorted(marked, key=lambda item: (item.stage in ("dismissed", "saved"), item.stage == "dismissed")):
        standing.setdefault(item.job_id, item)
    return [item for item in marked if standing[item.job_id] is item]


def _is_open(item: Tracked, today: date) -> bool:
    return item.is_worth_applying and (item.deadline is None or item.deadline >= today)


def _is_good(item: Tracked) -> bool:
    return item.verdict in ("strong", "partial")
