"""`vouched render`: check an edited CV or letter again, and make its PDF and DOCX."""

from pathlib import Path
from typing import cast, get_args

from rich.console import Console

from vouched.cli.check import check_files, show_claims
from vouched.cli.terminal import plain
from vouched.schemas.documents import Lines
from vouched.schemas.drafts import DocumentKind
from vouched.schemas.errors import CannotRun
from vouched.schemas.settings import Settings
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.edited import origin_of
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.pages import publish_application
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.store.outputs import note_as_checked
from vouched.tasks.store.results_folder import refuse_if_read_only
from vouched.tasks.understand.cv.sections import find_sections


def render_command(file: Path, against: list[Path], settings: Settings) -> int:
    """Returns the exit status."""
    if file.suffix.lower() not in (".md", ".markdown"):
        raise CannotRun(f"{file} is not Markdown. `vouched check` checks a document of any format.")
    refuse_if_read_only(file.absolute().parent)
    origin = origin_of(file)
    if not (against or origin):
        raise CannotRun(f"{file} is not in an application's results. Name the CV to check it with after --against.")
    evidence, briefs = origin.documents() if origin and not against else (against, [])
    checked = check_files(file, evidence, briefs, settings)
    changed = origin.changed(checked.claims) if origin else checked.claims
    console = Console()
    if changed:
        show_claims(console, checked._replace(claims=changed), settings)
    else:
        console.print("No claim has changed since it was checked.")

    look = settings.look_over(origin.run.look if origin else PageStyle())
    formats = FormatWriter(file.parent, file.parent)
    formats.write_siblings(file.stem, draft_of(checked.given.draft, _document(file, checked.given.draft)), look)
    if origin:  # From now on the other formats follow this text, and the report's downloads are copies of them.
        note_as_checked(file)
        publish_application(origin.application, origin.calls, origin.results, look)
    for line in [*(f"Wrote {target}" for target in formats.files), *formats.notices, *formats.errors]:
        console.print(plain(line), soft_wrap=True)
    return 1 if formats.errors or any(claim.status == "unsupported" for claim in changed) else 0


def _document(file: Path, lines: Lines) -> DocumentKind:
    if (stem := file.name.lower().partition(".")[0]) in get_args(DocumentKind):
        return cast(DocumentKind, stem)
    return "cv" if any(kind != "other" for kind in find_sections(lines, 0).values()) else "letter"
