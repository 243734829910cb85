"""Write an application's documents. Once the user has edited one's Markdown, the other formats follow that."""

import re
from contextlib import suppress
from pathlib import Path

from vouched.reports.markdown import render_markdown
from vouched.reports.wording import document_name
from vouched.schemas.drafts import Draft
from vouched.schemas.errors import MissingGlyph
from vouched.schemas.outputs import CHANGES, PLAIN, OutputFile, Outputs
from vouched.schemas.results import Application
from vouched.schemas.sheets import PageStyle
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.publish.own_design.design import OwnDesign
from vouched.tasks.publish.own_design.printing import OwnCv
from vouched.tasks.publish.page_limit import fitted
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.store.outputs import files_written, is_checked, is_edited, withdraw

NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
LONGEST_NAME_PART = 40


class DocumentFiles:
    """Writes one application's documents in every format, and collects the outputs.

    With `only`, the files of the other documents are collected as they are.
    """

    def __init__(self, application: Application, folder: Path, page_style: PageStyle, only: str | None = None) -> None:
        self.application, self.folder, self.page_style, self.only = application, folder, page_style, only
        self.outputs = Outputs()
        self.design = OwnDesign(application, folder, page_style)

    def write_all(self) -> Application:
        """Returns the application with its drafts as they were fitted to the page limit."""
        drafts = tuple(self._write(draft) if draft.shipped else draft for draft in self.application.drafts)
        return self.application.having(drafts=drafts)

    def _write(self, draft: Draft) -> Draft:
        cut, page_style = self.outputs.cut, self.page_style
        own = self.design.cv(draft) if draft.document == "cv" else None
        if own:
            draft, cut = own.draft, own.cut
        elif draft.document == "letter":
            page_style = page_style.having(branding=self.design.branding())
        elif draft.document == "cv":
            with suppress(MissingGlyph):  # It is reported with the PDF.
                draft, cut = fitted(draft, self.page_style)
        formats = FormatWriter(self.folder, self.folder.relative_to(self.folder.parent.parent))
        text, sent = render_markdown(draft), draft
        if self.only not in (None, draft.document):
            formats.files += _newest_files(self.folder, draft.document)
        elif not is_edited(markdown := formats.write(f"{draft.document}.md", text, text.encode)):
            _write_siblings(formats, markdown.stem, draft, own, page_style)
        elif is_checked(markdown):
            sent = draft_of(read_document(self.folder, markdown.name).lines, draft.document)
            _write_siblings(formats, markdown.stem, sent, own and self.design.cv(draft, edited=sent), page_style)
        else:
            formats.notices.append(
                f"You edited {formats.shown(markdown.name)}. Its PDF and DOCX lack your edits until you give it to "
                "`vouched render`."
            )
        name = download_name(self.application, sent)
        files = [
            *(_output(file, draft, name) for file in formats.files),
            *(
                _output(file, draft, download_name(self.application, draft.having(is_outline=False)), is_earlier=True)
                for file in _edited_versions(self.folder, draft.document)
                if file not in formats.files
            ),
        ]
        self.outputs = Outputs(
            files=(*self.outputs.files, *files),
            cut=cut,
            design_remarks=self.design.remarks,
            notices=(*self.outputs.notices, *formats.notices),
            errors=(*self.outputs.errors, *formats.errors),
        )
        return draft


def _write_siblings(formats: FormatWriter, stem: str, draft: Draft, own: OwnCv | None, page_style: PageStyle) -> None:
    if own:
        formats.write_own_design(stem, own, draft, page_style)
        return
    formats.write_siblings(stem, draft, page_style)
    for file in files_written(formats.folder):
        if file.stem in (f"{stem}.{PLAIN}", f"{stem}.{CHANGES}"):
            withdraw(file)


def _output(file: Path, draft: Draft, name: str, *, is_earlier: bool = False) -> OutputFile:
    name += " (tracked changes)" * (CHANGES in file.name.split("."))
    return OutputFile(
        document=draft.document,
        name=file.name,
        download=name + file.suffix,
        content=file.read_bytes(),
        is_earlier_edit=is_earlier,
    )


def _newest_files(folder: Path, document: str) -> list[Path]:
    """The last version in each format."""
    stems = (document, "resume") if document == "cv" else (document,)
    own = (file for file in files_written(folder) if file.name.partition(".")[0] in stems)
    in_order = sorted(own, key=lambda file: (len(file.name), file.name))
    return list({re.sub(r"\.v\d+", "", file.name): file for file in in_order}.values())


def _edited_versions(folder: Path, document: str) -> list[Path]:
    """The files that the user changed, and those that `vouched render` made from a changed Markdown file."""
    versions = [file for file in files_written(folder) if file.name.partition(".")[0] == document]
    rendered = {file.stem for file in versions if file.suffix == ".md" and is_edited(file) and is_checked(file)}
    return [file for file in versions if file.stem.removesuffix(f".{PLAIN}") in rendered or is_edited(file)]


def download_name(application: Application, draft: Draft) -> str:
    name = application.applicant_name or ""
    what = "Cover letter" if document_name(draft) == "Letter" else document_name(draft)
    parts = (name.title() if name.isupper() else name, what, application.organisation or application.title or "")
    tidy = (" ".join(NOT_IN_A_FILE_NAME.sub(" ", part).split())[:LONGEST_NAME_PART].strip(" .") for part in parts)
    return " - ".join(filter(None, tidy))
