"""Render a batch into a folder: every application's documents and report, and the index."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from vouched.reports.batch_page import Lookup, render_index
from vouched.reports.pages import render_application
from vouched.schemas.analyses import Subject
from vouched.schemas.errors import message_of
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application, Batch, Call, Run
from vouched.schemas.sheets import PageStyle
from vouched.tasks.advise.gaps import common_gaps
from vouched.tasks.advise.privacy import for_applicant
from vouched.tasks.advise.questions import open_questions
from vouched.tasks.advise.without_model import with_advice
from vouched.tasks.publish.analysis import publish_analysis
from vouched.tasks.publish.buyers_forms.copies import keep_forms, write_filled_forms
from vouched.tasks.publish.files import DocumentFiles
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.marks import publish_with_marks
from vouched.tasks.publish.offered_outline import offer_outline
from vouched.tasks.publish.own_design.kept import keep_original
from vouched.tasks.publish.unchanged import Publish, PublishIfChanged
from vouched.tasks.store.marks import application_lock
from vouched.tasks.store.outputs import note_run, write_page
from vouched.tasks.store.record import latest_applications
from vouched.tasks.store.stages import LiveStages


def publish_applications(
    batch: Batch, results: Path, on_each: Callable[[], None] = lambda: None, *, skip_unchanged: bool = False
) -> Batch:
    """Returns the batch with anything that the user should be told.

    A run passes `skip_unchanged`, which also leaves the files of what has been sent or dismissed as they are.
    """
    changed, stages = PublishIfChanged(publish_application, results), LiveStages(results)
    calls: dict[str | None, list[Call]] = {}
    for call in batch.calls:
        calls.setdefault(call.application_id, []).append(call)
    notices, errors = list(batch.notices), list(batch.errors)
    for application in batch.applications:
        if not application.drafts:
            continue
        own_calls = calls.get(application.application_id, [])
        try:
            if skip_unchanged:
                outputs = _publish_unless_settled(application, own_calls, batch.run, changed, stages)
            else:
                keep_design(application, batch.run, results, results)
                outputs = publish_application(application, own_calls, results, batch.run.look)
        except OSError:
            raise
        except Exception as error:  # One application must not cost the others their reports.
            outputs = Outputs(errors=(f"applications/{application.application_id} is incomplete: {message_of(error)}",))
        notices += outputs.notices
        errors += outputs.errors
        on_each()
    if skip_unchanged:
        changed.cache.clear_unused()
    return batch.having(notices=tuple(notices), errors=tuple(errors))


def _publish_unless_settled(
    application: Application, calls: list[Call], run: Run, publish: Publish, stages: LiveStages
) -> Outputs:
    """The lock makes a mark come before or after, so that what it keeps is never half of one version."""
    with application_lock(stages.results, application.application_id):
        if application.application_id in stages.settled():
            return Outputs()
        keep_design(application, run, stages.results, stages.results)
        return publish(application, calls, stages.results, run.look)


def keep_design(application: Application, run: Run, results: Path, target: Path) -> None:
    """Copies the applicant's Word file and the buyer's forms, from the inputs of `results` to `target`."""
    if run.folder is None:
        return
    inputs, folder = results.resolve() / run.folder, target / "applications" / application.application_id
    keep_forms(application, inputs, folder)
    if run.look.is_own:
        keep_original(application, inputs, folder)


def publish_early(application: Application, calls: list[Call], results: Path, run: Run) -> None:
    """A first version, while other applications wait for a model. `publish_applications` skips it if it is whole, and
    otherwise makes it again and reports what is wrong."""
    if not (results / "applications" / application.application_id).exists():
        with suppress(Exception):
            publish = PublishIfChanged(publish_application, results)
            _publish_unless_settled(application, calls, run, publish, LiveStages(results))


def publish_application(
    application: Application, calls: list[Call], results: Path, page_style: PageStyle, only: str | None = None
) -> Outputs:
    """`only` is the one document to write beside the report."""
    folder = results / "applications" / application.application_id
    documents = DocumentFiles(for_applicant(application), folder, page_style, only)
    as_sent = documents.write_all()
    note_run(folder, application.run_id)
    formats = FormatWriter(folder, folder.relative_to(results))
    forms = tuple(write_filled_forms(as_sent, formats))
    outputs = documents.outputs.having(forms=forms, notices=(*documents.outputs.notices, *formats.notices))
    if as_sent.analysis:
        about = as_sent.model_dump(include={"organisation", "deadline"})
        subject = Subject(
            **about, title=as_sent.title or as_sent.brief, requirements=as_sent.requirements, has_report=True
        )
        shown_as, bid = folder.relative_to(results), () if as_sent.setting == "job" else as_sent.shipped
        notices = publish_analysis(subject, as_sent.analysis, [], folder, shown_as, bid)
        notices += offer_outline(as_sent, folder, shown_as)
        unread = (f"{as_sent.brief}: {part}" for part in as_sent.analysis.not_analysed)
        outputs = outputs.having(notices=(*outputs.notices, *notices), errors=(*outputs.errors, *unread))
    write_page(folder / "report.html", render_application(with_advice(as_sent), calls, outputs))
    return outputs


def publish_index(batch: Batch, results: Path) -> None:
    publish_with_marks(results, index_page(batch, partial(latest_applications, results)))


def index_page(batch: Batch, look_up: Lookup = lambda ids: ()) -> str:
    """`look_up` is needed if the batch has summaries."""
    return render_index(batch, common_gaps(batch.applications), open_questions(batch.applications), look_up)
