"""`vouched read`: show what was understood of one file or address."""

import asyncio
import re
from pathlib import Path
from typing import Annotated, Any, Literal

from rich.console import Console
from typer import Argument, Option

from vouched.cli.options import (
    AsJson,
    with_flags,
)
from vouched.cli.reading_view import show_reading
from vouched.cli.terminal import plain, print_json, silence_parsers
from vouched.reports.readings import brief_reading, cv_reading
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Page
from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import ApplicantFiles, BriefFiles
from vouched.schemas.settings import load_settings
from vouched.tasks.ingest.discover.lists import briefs_in_file
from vouched.tasks.ingest.discover.names import is_cv_name
from vouched.tasks.ingest.read.files import DATA_SUFFIXES
from vouched.tasks.ingest.scan.guard import Guard
from vouched.tasks.understand.cv.contact import find_email
from vouched.tasks.understand.cv.roles import find_roles
from vouched.tasks.understand.cv.skills import find_cv_skills
from vouched.tasks.understand.inputs import UnreadableInput, read_input


@with_flags("allow_private", "browser", "guard", "guard_model")
def read_command(
    source: Annotated[str, Argument(metavar="FILE", help="A file, or a posting's address.", show_default=False)],
    kind: Annotated[
        Literal["cv", "brief"] | None, Option("--as", help="What it is.", show_default="by its name")
    ] = None,
    as_json: AsJson = False,
    **flags: Any,
) -> int:
    silence_parsers()
    settings = load_settings(None, **flags)
    folder, inputs = _inputs(source, kind)
    pages: dict[str, Page | str] = {}
    if urls := {url for files in inputs if isinstance(files, BriefFiles) for url in files.links.values()}:
        from vouched.tasks.ingest.fetch.fetcher import fetch_all

        pages = asyncio.run(fetch_all(urls, settings, kept_in=None))
    guard = Guard(settings.guard_model) if settings.guard else None
    readings = [read_input(folder, files, pages, guard) for files in inputs]

    errors = [reading.error for reading in readings if isinstance(reading, UnreadableInput)]
    if len(errors) == len(readings):
        raise CannotRun("\n".join(errors))
    shown = [_as_data(reading) for reading in readings if not isinstance(reading, UnreadableInput)]
    if as_json:
        print_json(shown if readings[1:] else shown[0])
    else:
        for reading in shown:
            show_reading(Console(), reading)
    for error in errors:
        Console(stderr=True).print(plain(error), soft_wrap=True)
    return 1 if errors else 0


def _inputs(source: str, kind: str | None) -> tuple[Path, list[ApplicantFiles] | list[BriefFiles]]:
    if re.match("https?://", source, re.IGNORECASE):
        if kind == "cv":
            raise CannotRun("A CV is read from a file. Download it first.")
        return Path(), [BriefFiles(path=source, public=(source,), links={source: source})]
    file = Path(source)
    if not file.is_file():
        raise CannotRun(
            f"{source} is a folder. Name one file in it." if file.is_dir() else f"There is no file {source}."
        )
    if kind == "cv" or (
        kind is None and (is_cv_name(file) or file.suffix.lower() in DATA_SUFFIXES or "cvs" in file.parts)
    ):
        return file.parent, [ApplicantFiles(path=file.name, cv=file.name)]
    return file.parent, briefs_in_file(file.parent, file.name, "job")


def _as_data(reading: Applicant | Brief) -> dict[str, Any]:
    if isinstance(reading, Brief):
        return brief_reading(reading)
    email = find_email(tuple(item.line for item in reading.cv))
    return cv_reading(reading, email, find_roles(reading), find_cv_skills(reading))
