"""Turn a failure to read the record into a message that names the damaged files.

Looking for damage means reading every file, so it is done only once something has failed.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from vouched.schemas.errors import VouchedError
from vouched.tasks.store.results_folder import damaged_record

SET_ASIDE = "damaged"
"""The folder of the results in which `vouched repair` keeps the files that it has replaced."""
# These say nothing about the files: a refusal, a closed pipe, or a mistake in a query.
NOT_DAMAGE = (
    *(VouchedError, BrokenPipeError, duckdb.ParserException, duckdb.CatalogException),
    *(duckdb.BinderException, duckdb.ConversionException),
)


def refuse_if_damaged(results: Path) -> None:
    """Read the whole record, and raise `DamagedRecord` if any of it fails."""
    from vouched.tasks.store.salvage import damaged_parts  # It loads pandera, which a query otherwise does without.

    if parts := damaged_parts(results):
        raise damaged_record(results, [part.file for part in parts]) from None


@contextmanager
def naming_damage(results: Path, unless: tuple[type[Exception], ...] = NOT_DAMAGE) -> Iterator[None]:
    """For code that reads the record. If it fails and no file is damaged, its own error goes on."""
    try:
        yield
    except unless:
        raise
    except Exception as error:
        if not is_held(error):
            refuse_if_damaged(results)
        raise


def is_held(error: Exception) -> bool:
    """Whether another program has the database open, by DuckDB's words on POSIX, on Windows, and in one process."""
    return any(words in str(error) for words in ("Could not set lock", "another process", "file handle conflict"))
