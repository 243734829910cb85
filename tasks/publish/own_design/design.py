"""Give an application the applicant's own design where that can be done, and say why where it cannot."""

from contextlib import suppress
from pathlib import Path

from vouched.schemas.drafts import Draft
from vouched.schemas.errors import message_of
from vouched.schemas.results import Application
from vouched.schemas.sheets import Branding, PageStyle
from vouched.tasks.publish.own_design.edited_markdown import with_edits
from vouched.tasks.publish.own_design.kept import kept_original, word_cv_of
from vouched.tasks.publish.own_design.look import branding_of
from vouched.tasks.publish.own_design.places import CannotKeepDesign
from vouched.tasks.publish.own_design.printing import OwnCv, advice_on_tracking_systems, print_cv


class OwnDesign:
    """One application's design. Each method gives None if the document is to be in one of Vouched's styles."""

    def __init__(self, application: Application, folder: Path, page_style: PageStyle) -> None:
        self._draft = word_cv_of(application) if page_style.is_own else None
        self._folder, self._page_style = folder, page_style
        self.remarks: tuple[str, ...] = ()
        """For the report, on the CV that was made last."""
        self._made: dict[tuple[Draft, Draft | None], tuple[OwnCv | None, tuple[str, ...]]] = {}

    def cv(self, draft: Draft, edited: Draft | None = None) -> OwnCv | None:
        """`edited` is the user's edit of that draft's Markdown."""
        if not self._draft:
            return None
        if not self.is_ready(draft, edited):
            self._made[draft, edited] = self._make(draft, edited)
        cv, self.remarks = self._made[draft, edited]
        return cv

    def is_ready(self, draft: Draft, edited: Draft | None = None) -> bool:
        """Whether `cv` would return at once. Otherwise it may wait seconds for LibreOffice."""
        return not self._draft or (draft, edited) in self._made

    def branding(self) -> Branding | None:
        with suppress(CannotKeepDesign):
            return branding_of(kept_original(self._draft, self._folder)) if self._draft else None
        return None

    def _make(self, draft: Draft, edited: Draft | None) -> tuple[OwnCv | None, tuple[str, ...]]:
        try:
            original = kept_original(draft, self._folder)
            cv = print_cv(original, with_edits(draft, edited) if edited else draft, self._page_style)
        except Exception as error:  # A Word file may hold anything, and the CV is still wanted.
            reason = error if isinstance(error, CannotKeepDesign) else f"editing it failed ({message_of(error)})"
            return None, (f"The CV is in one of Vouched's styles, not in your Word file's design: {reason}.",)
        return cv, (*cv.remarks, advice_on_tracking_systems(original))
