"""What every command does before its work: read its settings, and turn a refusal into one message."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from vouched.schemas.errors import CannotRun

if TYPE_CHECKING:
    from vouched.schemas.settings import Settings


def settings_of(context: typer.Context, folder: Path | None = None) -> "Settings":
    """From those of the command's options that have a setting's name."""
    from vouched.schemas.settings import Settings, load_settings

    return load_settings(
        folder, **{name: flag for name, flag in context.params.items() if name in Settings.model_fields}
    )


def silence_parsers() -> None:
    """They log each flaw that they get past."""
    logging.getLogger().addHandler(logging.NullHandler())


@contextmanager
def one_clear_message() -> Iterator[None]:
    try:
        yield
    except CannotRun as error:
        typer.echo(f"{typer.style('Error:', fg='red', bold=True)} {error.message}", err=True)
        raise typer.Exit(2) from None
