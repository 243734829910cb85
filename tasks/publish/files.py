"""Write an application's documents. Once the user has edited one's Markdown, the other formats follow that."""

from contextlib import suppress

from vouched.reports.markdown import render_markdown
from vouched.schemas.drafts import Draft
from vouched.schemas.errors import MissingGlyph
from vouched.schemas.outputs import CHANGES, PLAIN, FilledForm, Outputs
from vouched.schemas.sheets import PageStyle
from vouched.schemas.versions import Version
from vouched.tasks.publish.edits.remembered import remember
from vouched.tasks.publish.edits.versions import DocumentsOnDisk
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.own_design.design import OwnDesign
from vouched.tasks.publish.own_design.printing import OwnCv
from vouched.tasks.publish.page_limit import fitted
from vouched.tasks.store.outputs import (
    files_written,
    is_checked,
    is_edited,
    note_as_checked,
    note_as_current,
    note_as_made_from,
    revision_of,
    withdraw,
)


class DocumentFiles:
    """Writes one application's documents in every format. `outputs` is then all that its folder offers."""

    def __init__(self, on_disk: DocumentsOnDisk, page_style: PageStyle, design: OwnDesign | None = None) -> None:
        self.on_disk, self.folder, self.page_style = on_disk, on_disk.folder, page_style
        self.design = design or OwnDesign(on_disk.application, self.folder, page_style)
        self.outputs = Outputs()
        self.notices: list[str] = []
        self.errors: list[str] = []
        """These two are for the terminal, and tell only of what was written now."""

    def write_all(self, only: str | None = None) -> None:
        """With `only`, the files of the other documents stay as they are."""
        for draft in self.on_disk.application.shipped:
            if only in (None, draft.document):
                self._write(draft)
        self.collect()

    def follow(self, draft: Draft, version: Version) -> None:
        """Makes the other formats from one Markdown file of the draft's document, now and in later runs."""
        if version.is_edited or version.is_earlier:
            formats, markdown = self._formats(), self.folder / version.source
            own = self.design.cv(*self.to_design(draft, version)) if draft.document == "cv" else None
            self._write_siblings(formats, markdown.stem, version.revision, version.draft, own)
            note_as_checked(markdown, version.revision)
            self._note(draft.document, formats)
        else:
            self._write(draft)

    def to_design(self, draft: Draft, version: Version) -> tuple[Draft, Draft | None]:
        """What `follow` gives to `OwnDesign.cv`."""
        return (
            (self.on_disk.as_fitted(draft), version.draft) if version.is_edited or version.is_earlier else (draft, None)
        )

    def note_forms(self, forms: tuple[FilledForm, ...], formats: FormatWriter) -> None:
        """The filled copies of a buyer's forms, which `formats` has written."""
        self.on_disk.remembered = self.on_disk.remembered.having(forms=forms)
        self._note("forms", formats)

    def collect(self) -> None:
        self.outputs = self.on_disk.outputs()
        remember(self.folder, self.on_disk.remembered.having(checks=self.on_disk.checks))

    def _write(self, whole: Draft) -> None:
        draft, own = whole, self.design.cv(whole) if whole.document == "cv" else None
        if draft.document == "cv":
            draft, cut = (own.draft, own.cut) if own else (draft, ())
            with suppress(MissingGlyph):  # It is reported with the PDF.
                draft, cut = (draft, cut) if own else fitted(draft, self.page_style)
            self.on_disk.remembered = self.on_disk.remembered.having(cut=cut)
        formats, text = self._formats(), render_markdown(draft)
        markdown = formats.write(f"{draft.document}.md", text, text.encode)
        note_as_current(markdown, draft.document)
        if not is_edited(markdown):
            self._write_siblings(formats, markdown.stem, revision_of(markdown) or "", draft, own)
        elif is_checked(markdown):
            edit = self.on_disk.version(whole, markdown)
            own = own and self.design.cv(draft, edited=edit.draft)
            self._write_siblings(formats, markdown.stem, edit.revision, edit.draft, own)
        else:
            self.notices.append(
                f"You edited {formats.shown(markdown.name)}. Its PDF and DOCX lack your edits until you give it to "
                "`vouched render`."
            )
        self._note(draft.document, formats)

    def _formats(self) -> FormatWriter:
        return FormatWriter(self.folder, self.folder.relative_to(self.folder.parent.parent))

    def _write_siblings(self, formats: FormatWriter, stem: str, revision: str, draft: Draft, own: OwnCv | None) -> None:
        style = self.page_style.having(branding=self.design.branding() if draft.document == "letter" else None)
        if own:
            formats.write_own_design(stem, own, draft, style)
        else:
            formats.write_siblings(stem, draft, style)
            for file in files_written(self.folder):
                if file.stem in (f"{stem}.{PLAIN}", f"{stem}.{CHANGES}"):
                    withdraw(file)
        note_as_made_from(self.folder, [file.name for file in formats.files if file.suffix != ".md"], revision)

    def _note(self, about: str, formats: FormatWriter) -> None:
        def with_own(of_all: dict[str, tuple[str, ...]], own: list[str]) -> dict[str, tuple[str, ...]]:
            return {document: texts for document, texts in (of_all | {about: tuple(own)}).items() if texts}

        before = self.on_disk.remembered
        self.on_disk.remembered = before.having(
            design_remarks=self.design.remarks if about == "cv" else before.design_remarks,
            notices=with_own(before.notices, [text for text in formats.notices if text not in formats.said_once]),
            errors=with_own(before.errors, formats.errors),
        )
        self.notices += formats.notices
        self.errors += formats.errors
