"""Gather what `index.html` shows, and write it."""

from functools import partial
from pathlib import Path

from vouched.reports.batch_page import Stored, render_index
from vouched.schemas.results import Application, Batch
from vouched.tasks.advise.gaps import common_gaps
from vouched.tasks.advise.questions import open_questions
from vouched.tasks.publish.marks import publish_with_marks
from vouched.tasks.store.posting_texts import read_posting_text
from vouched.tasks.store.record import latest_applications
from vouched.tasks.store.results_folder import has_record
from vouched.tasks.store.stages import current_stages


def publish_index(batch: Batch, results: Path) -> None:
    publish_with_marks(results, index_page(batch, results))


def index_page(batch: Batch, results: Path, controls: str = "") -> str:
    """The postings' texts are read from `results`, and so is the evidence of any summary in the batch."""
    present = [pair for pair in batch.applications if pair.in_folder]
    gaps, questions = common_gaps(present), open_questions(present)
    stored = Stored(partial(latest_applications, results), partial(read_posting_text, results))
    return render_index(
        with_departed(batch, results), gaps, questions, stored, controls, is_handed_over=not has_record(results)
    )


def with_departed(batch: Batch, results: Path) -> Batch:
    """Adds what the batch's applicants have saved or sent for postings that have since left the folder."""
    marked = {key for key, stage in current_stages(results).items() if stage != "dismissed"}
    if not (gone := marked - {pair.application_id for pair in batch.applications}):
        return batch
    path_now = {pair.applicant_id: pair.applicant for pair in batch.applications if pair.applicant_id}
    jobs, departed = set(map(_job_of, batch.applications)), []
    for pair in sorted(latest_applications(results, list(gone)), key=lambda it: (not it.drafts, it.application_id)):
        # A copy or a repost has its original's stage, so one row stands for them all, unless another has the documents.
        if pair.applicant_id in path_now and (pair.drafts or _job_of(pair) not in jobs):
            jobs.add(_job_of(pair))
            departed.append(pair.having(applicant=path_now[pair.applicant_id], error=None))
    return batch.having(applications=(*batch.applications, *departed))


def _job_of(pair: Application) -> str:
    return pair.same_job_as or pair.application_id
