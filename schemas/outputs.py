"""The files that were written for an application, as its report offers them."""

import re

from vouched.schemas.base import FrozenModel
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import DocumentKind
from vouched.schemas.versions import Version

PLAIN, CHANGES = "plain", "changes"
"""Parts of file names: `cv.plain.docx` is in one of Vouched's styles, and `cv.changes.docx` has tracked changes."""
FILLED_FORM = re.compile(r"-(?:filled|with-sources)\.")
"""In the name of a filled copy of a buyer's form."""


class OutputFile(FrozenModel):
    """One written file, such as the CV's PDF."""

    document: DocumentKind
    name: str
    """In the application's folder, such as `cv.pdf` or `letter.v2.docx`."""
    download: str
    """The name to send it under, with the person and the employer in it."""
    content: bytes

    @property
    def variant(self) -> str:
        """`PLAIN` or `CHANGES` for the files that go with a CV in its own design. Empty for any other."""
        return next((part for part in self.name.split(".") if part in (PLAIN, CHANGES)), "")


class FilledForm(FrozenModel):
    """The two filled copies of a buyer's form."""

    document: str
    filled: str
    with_sources: str
    """These two are names in the application's folder."""
    cells: int
    blanks: int
    """How many of the cells a person must still fill in or complete."""


class Outputs(FrozenModel):
    """An application's written files, with what the user should be told."""

    files: tuple[OutputFile, ...] = ()
    versions: tuple[Version, ...] = ()
    """The text of those files. Each file belongs to one version."""
    forms: tuple[FilledForm, ...] = ()
    cut: tuple[Quote, ...] = ()
    """The bullets that were left out to meet the page limit. They are among the CV's `left_out` too."""
    design_remarks: tuple[str, ...] = ()
    """What the report says about a CV that keeps its own design, or cannot."""
    notices: tuple[str, ...] = ()
    errors: tuple[str, ...] = ()
    """Why a file could not be made, or a part of the brief was not analysed."""
