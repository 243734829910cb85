"""What a report needs that its documents' files do not say, kept beside them so that it can be made again at once.

None of it is the user's work. If the file is lost, the next `run` or `report` finds it all again, except for the
verdicts of a fact-checker.
"""

from contextlib import suppress
from pathlib import Path

from pydantic import Field

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.outputs import FilledForm
from vouched.tasks.store.outputs import write_page

REMEMBERED = ".report.json"


class LastCheck(FrozenModel):
    """The check of an edited file, for when the CV can no longer be read."""

    revision: str
    claims: tuple[CheckedClaim, ...]


class Remembered(FrozenModel):
    """The first three are as in `Outputs`, and so are the next two, by document."""

    forms: tuple[FilledForm, ...] = ()
    cut: tuple[Quote, ...] = ()
    design_remarks: tuple[str, ...] = ()
    notices: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    errors: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    checks: dict[str, LastCheck] = Field(default_factory=dict)
    """By the file's name."""
    verdicts: tuple[CheckedClaim, ...] = ()
    """What the fact-checker said in `vouched render`."""


def recall(folder: Path) -> Remembered:
    with suppress(OSError, ValueError):
        return Remembered.model_validate_json((folder / REMEMBERED).read_bytes())
    return Remembered()


def remember(folder: Path, remembered: Remembered) -> None:
    if remembered == Remembered():
        (folder / REMEMBERED).unlink(missing_ok=True)
    else:
        write_page(folder / REMEMBERED, remembered.model_dump_json())
