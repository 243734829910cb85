"""Render a batch into a folder: every application's documents and report."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from vouched.reports.pages import render_application
from vouched.schemas.analyses import Subject
from vouched.schemas.errors import message_of
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application, Batch, Call, Run
from vouched.schemas.sheets import PageStyle
from vouched.tasks.advise.privacy import for_applicant
from vouched.tasks.advise.without_model import with_advice
from vouched.tasks.publish.analysis import publish_analysis
from vouched.tasks.publish.buyers_forms.copies import keep_forms, write_filled_forms
from vouched.tasks.publish.distance import far_from_home
from vouched.tasks.publish.edits.origin import RecordedApplication
from vouched.tasks.publish.edits.versions import DocumentsOnDisk
from vouched.tasks.publish.files import DocumentFiles
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.offered_outline import offer_outline
from vouched.tasks.publish.own_design.kept import keep_original
from vouched.tasks.publish.unchanged import Publish, PublishIfChanged
from vouched.tasks.store.marks import application_lock
from vouched.tasks.store.outputs import note_run, write_page
from vouched.tasks.store.posting_texts import read_posting_text
from vouched.tasks.store.results_folder import has_record
from vouched.tasks.store.stages import LiveStages

REPORT = "report.html"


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
                with application_lock(results, application.application_id):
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
    folder, application = results / "applications" / application.application_id, for_applicant(application)
    documents = DocumentFiles(DocumentsOnDisk(application, folder), page_style)
    formats = FormatWriter(folder, folder.relative_to(results))
    documents.note_forms(tuple(write_filled_forms(application, formats)), formats)
    documents.write_all(only)
    note_run(folder, application.run_id)
    notices, errors = documents.notices, documents.errors
    if application.analysis:
        about = application.model_dump(include={"organisation", "deadline"})
        subject = Subject(
            **about,
            title=application.title or application.brief,
            requirements=application.requirements,
            has_report=True,
        )
        shown_as, bid = folder.relative_to(results), () if application.setting == "job" else application.shipped
        notices += [
            *publish_analysis(subject, application.analysis, [], folder, shown_as, bid),
            *offer_outline(application, folder, shown_as),
        ]
        errors += _not_analysed(application)
    write_page(folder / REPORT, _report(application, calls, results, documents.outputs))
    return documents.outputs.having(notices=tuple(notices), errors=tuple(errors))


def publish_report(origin: RecordedApplication, documents: DocumentFiles) -> Outputs:
    """The report alone, with the files as they are. For the holder of the application's lock."""
    documents.collect()
    page = _report(documents.on_disk.application, origin.calls, origin.results, documents.outputs)
    write_page(origin.folder / REPORT, page)
    return documents.outputs.having(notices=tuple(documents.notices), errors=tuple(documents.errors))


def documents_of(origin: RecordedApplication) -> DocumentsOnDisk:
    return DocumentsOnDisk(for_applicant(origin.application), origin.folder, origin.inputs)


def application_page(origin: RecordedApplication, controls: str) -> str:
    """The report with the files as they are now, for `vouched open`. It writes nothing."""
    on_disk = documents_of(origin)
    return _report(on_disk.application, origin.calls, origin.results, on_disk.outputs(), controls)


def _report(application: Application, calls: list[Call], results: Path, outputs: Outputs, controls: str = "") -> str:
    outputs = outputs.having(errors=(*outputs.errors, *_not_analysed(application)))
    posting, far = read_posting_text(results, application.brief_id), far_from_home(application)
    return render_application(
        with_advice(application),
        calls,
        outputs,
        controls,
        posting=posting,
        far=far,
        is_handed_over=not has_record(results),
    )


def _not_analysed(application: Application) -> list[str]:
    return (
        [f"{application.brief}: {part}" for part in application.analysis.not_analysed] if application.analysis else []
    )
