"""`vouched render`: check an edited CV or letter again, and make its PDF and DOCX."""

from pathlib import Path
from typing import Literal

from rich.console import Console

from vouched.check_command import check_files, show_claims
from vouched.reports.pdf import render_pdf
from vouched.reports.word import render_docx
from vouched.schemas.documents import Lines
from vouched.schemas.errors import CannotRun, MissingGlyph
from vouched.schemas.settings import Settings
from vouched.schemas.sheets import Look
from vouched.tasks.publish.edited import origin_of
from vouched.tasks.publish.files import flaws_of
from vouched.tasks.publish.pages import publish_application
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.record.outputs import write_own
from vouched.tasks.structure.sections import find_sections
from vouched.terminal import plain


def render_command(file: Path, against: list[Path], settings: Settings) -> int:
    """Returns the exit status."""
    if file.suffix.lower() not in (".md", ".markdown"):
        raise CannotRun(f"{file} is not Markdown. `vouched check` checks a document of any format.")
    origin = origin_of(file)
    if not (against or origin):
        raise CannotRun(f"{file} is not in an application's results. Name the CV to check it with after --against.")
    evidence, briefs = origin.documents() if origin and not against else (against, [])
    checked = check_files(file, evidence, briefs, settings)
    changed = [claim for claim in checked.claims if not (origin and origin.is_unchanged(claim.text))]
    console = Console()
    if changed:
        show_claims(console, checked._replace(claims=changed), settings)
    else:
        console.print("No claim has changed since it was checked.")

    look = settings.look_over(origin.run.look if origin else Look())
    sheet = lay_out(draft_of(checked.given.draft, _document(file, checked.given.draft)), look)
    try:
        pdf = render_pdf(sheet)
    except MissingGlyph as error:
        raise CannotRun(f"{file.with_suffix('.pdf')} was not written: {error.message}") from None
    for suffix, content in ((".pdf", pdf), (".docx", render_docx(sheet))):
        wanted = file.with_suffix(suffix)
        target = write_own(wanted, content)
        beside = "" if target == wanted else f", since {wanted.name} has been edited"
        console.print(plain(f"Wrote {target}{beside}."), soft_wrap=True)
    for flaw in flaws_of(sheet, pdf, look):
        console.print(plain(f"The PDF {flaw}", "yellow"), soft_wrap=True)
    if origin:  # The report's downloads are copies of the files.
        publish_application(origin.application, origin.calls, origin.results, origin.run.look)
    return 1 if any(claim.status == "unsupported" for claim in changed) else 0


def _document(file: Path, lines: Lines) -> Literal["cv", "letter"]:
    has_sections = any(kind != "other" for kind in find_sections(lines, 0).values())
    return "cv" if file.name.lower().startswith("cv") or has_sections else "letter"
