"""What the user has done about an application: its marks, and the files that were sent."""

from datetime import datetime
from typing import Literal

from pydantic import AwareDatetime

from vouched.schemas.base import FrozenModel
from vouched.schemas.drafts import Draft

Stage = Literal["saved", "applied", "interview", "offer", "rejected", "dismissed", "none"]
"""`none` takes a mark back. It is in the history of marks, and is never an application's current stage."""

SENT_STAGES: frozenset[Stage] = frozenset({"applied", "interview", "offer", "rejected"})
"""The stages at which an application has been sent."""
SETTLED_STAGES: frozenset[Stage] = SENT_STAGES | {"dismissed"}
"""The stages at which no run writes an application's documents again."""


class Mark(FrozenModel):
    """The user's word that an application has reached a stage. This is a stored format: see docs/storage.md."""

    application_id: str
    stage: Stage
    marked_at: AwareDatetime
    """Later than that of every earlier mark, whatever the clock did."""
    note: str | None = None


class SentCopy(FrozenModel):
    """Describes a `sent/` folder, which holds an application's files as they were sent. This is a stored format."""

    folder: str
    """Within the application's folder: `sent`, or `sent-2` and so on if it was sent again with other files."""
    kept_at: datetime
    files: dict[str, str]
    """The SHA-256 hash of each file, by its name."""
    edited: tuple[str, ...] = ()
    """The files that the user had changed or added. Their text may differ from `drafts`."""
    not_rendered: tuple[str, ...] = ()
    """The edited Markdown files whose PDF and DOCX lacked the edits."""
    run_id: str
    drafts: tuple[Draft, ...]
    """What Vouched had made the files from, with each claim and its evidence, and the run that wrote them."""


class Marked(Mark):
    """A mark that has just been set, with what became of the application's files."""

    sent_folder: str | None = None
    """Where the files are kept as they were sent. None if it has not been sent, or has no files."""
    is_newly_kept: bool = False
    not_rendered: tuple[str, ...] = ()
    """Of the files that were newly kept, the edited Markdown ones whose PDF and DOCX lack the edits."""
