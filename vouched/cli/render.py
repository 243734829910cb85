"""`vouched render`: check an edited CV or letter again, and make its PDF and DOCX."""

from datetime import date
from pathlib import Path
from typing import Annotated, Any, cast, get_args

from typer import Argument, Option

from vouched.cli.check import show_claims
from vouched.cli.options import (
    ONE_MODEL,
    settings_for_models,
    with_flags,
)
from vouched.cli.terminal import say, silence_parsers
from vouched.schemas.documents import Lines
from vouched.schemas.drafts import DocumentKind
from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.edits.checking import FileCheck
from vouched.tasks.publish.edits.origin import RecordedApplication, origin_of
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.pages import documents_of
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.store.results_folder import refuse_if_read_only
from vouched.tasks.understand.cv.sections import find_sections
from vouched.tasks.verify.given_files import CheckInputs, read_draft, read_given
from vouched.tasks.verify.run_check import check_given
from vouched.tasks.workspace.editing import Target, render_edits


@with_flags(*ONE_MODEL, "style", "paper")
def render_command(
    file: Annotated[Path, Argument(help="A cv.md or letter.md that you have edited.", show_default=False)],
    against: Annotated[
        list[Path] | None, Option(metavar="FILE…", help="The evidence.", show_default="the application's own")
    ] = None,
    **flags: Any,
) -> int:
    silence_parsers()
    settings = settings_for_models(None, flags)
    if file.suffix.lower() not in (".md", ".markdown"):
        raise CannotRun(f"{file} is not Markdown. `vouched check` checks a document of any format.")
    refuse_if_read_only(file.absolute().parent)
    if (origin := origin_of(file)) and _is_one_of_its_documents(file, origin):
        return _render_in_results(file, origin, against or [], settings)
    if not (against or origin):
        raise CannotRun(
            f"{file} is not in an application's results. Edit the file that is there, and not a downloaded copy, "
            "or name the CV to check this one with after --against."
        )
    checked = check_given(_given(file, origin, against or []), settings, origin.results if origin else None)
    show_claims(checked, settings)
    formats, page_style = (
        FormatWriter(file.parent, file.parent),
        settings.page_style(origin.run.look if origin else PageStyle()),
    )
    formats.write_siblings(file.stem, draft_of(checked.given.draft, _document(file, checked.given.draft)), page_style)
    say(*(f"Wrote {target}" for target in formats.files), *formats.notices, *formats.errors)
    return 1 if formats.errors or any(claim.status == "unsupported" for claim in checked.claims) else 0


def _render_in_results(file: Path, origin: RecordedApplication, against: list[Path], settings: Settings) -> int:
    """From now on the other formats follow this text, and the report shows it with what the check found."""
    checked = check_given(_given(file, origin, against), settings, origin.results)
    target = Target(origin.results, origin.application.application_id, file.name)
    verdicts = checked.claims if settings.model or against else ()
    outputs = render_edits(target, settings.page_style(origin.run.look), verdicts)
    draft = next(draft for draft in origin.application.shipped if draft.document == file.name.partition(".")[0])
    version = documents_of(origin).version(draft, origin.folder / file.name)
    if changed := list(dict.fromkeys(FileCheck(checked.claims).of(claim.text) for claim in version.edits)):
        show_claims(checked._replace(claims=changed), settings)
    else:
        say("No claim has changed since it was checked.")
    say(*(f"Wrote {file.with_name(name)}" for name in version.files[1:]), *outputs.notices, *outputs.errors)
    return 1 if outputs.errors or any(claim.status == "unsupported" for claim in changed) else 0


def _is_one_of_its_documents(file: Path, origin: RecordedApplication) -> bool:
    on_disk = documents_of(origin)
    return any(file.name == own.name for draft in origin.application.shipped for own in on_disk.markdown_files(draft))


def _given(file: Path, origin: RecordedApplication | None, against: list[Path]) -> CheckInputs:
    if against or not origin:
        return read_given(file, against, [], date.today())
    if not (evidence := documents_of(origin).evidence):
        raise CannotRun(
            f"This application's CV is no longer at {origin.application.applicant} in {origin.inputs}. "
            "If you moved it, `vouched run` finds it again. Otherwise name the CV with --against."
        )
    document = read_draft(file)
    return CheckInputs(document.lines, evidence, (), (*document.warnings, *evidence.applicant.warnings))


def _document(file: Path, lines: Lines) -> DocumentKind:
    if (stem := file.name.lower().partition(".")[0]) in get_args(DocumentKind):
        return cast(DocumentKind, stem)
    return "cv" if any(kind != "other" for kind in find_sections(lines, 0).values()) else "letter"
