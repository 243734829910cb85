"""`vouched report`: render the documents and reports again from the record."""

from pathlib import Path
from typing import Annotated, Any

from typer import Option

from vouched.cli.options import (
    Results,
    Several,
    with_flags,
)
from vouched.cli.terminal import show_rendering
from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Batch
from vouched.schemas.settings import Settings, load_settings
from vouched.tasks.match.identify.earlier_applicants import set_apart_others_files
from vouched.tasks.publish.hand_over import hand_over
from vouched.tasks.publish.packs import make_packs
from vouched.tasks.publish.pages import publish_applications
from vouched.tasks.publish.ranking import publish_index
from vouched.tasks.store.current_results import CurrentResults
from vouched.tasks.store.parts import reading
from vouched.tasks.store.record import Record
from vouched.tasks.store.results_folder import check_format, is_read_only, locked


@with_flags("style", "paper", "pages")
def report_command(
    results: Results = Path("results"),
    who: Annotated[
        str | None, Option("--for", metavar="GLOB", help="One applicant, by name or path, to hand results to.")
    ] = None,
    target: Annotated[
        Path | None, Option("--to", metavar="FOLDER", help="A new folder for that applicant's results.")
    ] = None,
    several: Several = False,
    each: Annotated[
        bool, Option("--each", help="Make a separate folder inside --to for every applicant, with readable names.")
    ] = False,
    **flags: Any,
) -> int:
    settings = load_settings(None, **flags)
    if each and (target is None or several):
        raise CannotRun("--each makes a folder for every applicant. It needs --to FOLDER, and does not go with --all.")
    if not each and (who is None) != (target is None):
        raise CannotRun("--for and --to go together: whose results, and the new folder for them. Or use --each.")
    check_format(results)
    # A hand-over writes nothing to the results, so where it cannot take the lock it reads them as a query does.
    turn = reading(results) if target and is_read_only(results) else locked(results, "vouched report")
    try:
        with turn:
            made = _render(results, settings, who, target, several=several, each=each)
    except OSError as error:
        raise CannotRun(f"The reports are incomplete ({error}). Put that right, and run this again.") from None
    for folder, batch in made.items():
        show_rendering(batch, folder.absolute())
    return 1 if any(batch.errors for batch in made.values()) else 0


def _render(
    results: Path, settings: Settings, who: str | None, target: Path | None, *, several: bool, each: bool
) -> dict[Path, Batch]:
    """Returns each folder that was written, with what it holds."""
    record = Record(results)
    last = record.last_run()
    run = last.having(look=settings.page_style(last.look))
    batch = Batch(run=run, applications=CurrentResults(record).current(), calls=tuple(record.calls()))
    if each and target is not None:
        return make_packs(batch, results, who or "*", target)
    if who is not None and target is not None:
        return {target: hand_over(batch, results, who, target, several=several)}
    if run != last:
        record.add_run(run)
    set_apart_others_files(results)
    batch = publish_applications(batch, results)
    publish_index(batch, results)
    return {results: batch}
