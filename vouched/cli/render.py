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
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.edited import origin_of
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.pages import publish_application
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.store.outputs import note_as_checked
from vouched.tasks.store.results_folder import refuse_if_read_only
from vouched.tasks.understand.cv.sections import find_sections
from vouched.tasks.verify.given_files import read_given
from vouched.tasks.verify.run_check import check_given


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
    origin = origin_of(file)
    if not (against or origin):
        raise CannotRun(f"{file} is not in an application's results. Name the CV to check it with after --against.")
    evidence, briefs = origin.documents() if origin and not against else (against or [], [])
    checked = check_given(
        read_given(file, evidence, briefs, date.today()), settings, origin.results if origin else None
    )
    changed = origin.changed(checked.claims) if origin else checked.claims
    if changed:
        show_claims(checked._replace(claims=changed), settings)
    else:
        say("No claim has changed since it was checked.")

    page_style = settings.page_style(origin.run.look if origin else PageStyle())
    formats = FormatWriter(file.parent, file.parent)
    formats.write_siblings(file.stem, draft_of(checked.given.draft, _document(file, checked.given.draft)), page_style)
    if origin:  # From now on the other formats follow this text, and the report's downloads are copies of them.
        note_as_checked(file)
        publish_application(origin.application, origin.calls, origin.results, page_style)
    say(*(f"Wrote {target}" for target in formats.files), *formats.notices, *formats.errors)
    return 1 if formats.errors or any(claim.status == "unsupported" for claim in changed) else 0


def _document(file: Path, lines: Lines) -> DocumentKind:
    if (stem := file.name.lower().partition(".")[0]) in get_args(DocumentKind):
        return cast(DocumentKind, stem)
    return "cv" if any(kind != "other" for kind in find_sections(lines, 0).values()) else "letter"
