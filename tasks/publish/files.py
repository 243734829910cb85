"""Write an application's documents in every format."""

import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from vouched.reports.markdown import render_markdown
from vouched.reports.pdf import render_pdf
from vouched.reports.word import render_docx
from vouched.schemas.drafts import Draft
from vouched.schemas.errors import message_of
from vouched.schemas.outputs import OutputFile, Outputs
from vouched.schemas.results import Application
from vouched.schemas.sheets import Look, Sheet
from vouched.tasks.publish.json_resume import render_json_resume
from vouched.tasks.publish.page_limit import fitted
from vouched.tasks.publish.read_back import page_texts, unreadable_lines
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.record.outputs import withdraw, write_editable

NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
LONGEST_NAME_PART = 40


class DocumentFiles:
    """Writes into one application's folder, and keeps what the user should be told."""

    def __init__(self, application: Application, folder: Path, look: Look) -> None:
        self.application, self.folder, self.look = application, folder, look
        self.outputs = Outputs()

    def write_all(self) -> Application:
        """Returns the application with its drafts as they are in the files."""
        drafts = tuple(self._write(draft) if draft.shipped else draft for draft in self.application.drafts)
        return self.application.having(drafts=drafts)

    def _write(self, draft: Draft) -> Draft:
        pdf_file = self.folder / f"{draft.document}.pdf"
        try:
            if draft.document == "cv":
                draft, cut = fitted(draft, self.look)
                self.outputs = self.outputs.having(cut=cut)
            sheet = lay_out(draft, self.look)
            pdf = render_pdf(sheet)
        except Exception as error:  # One document must not cost the batch its reports.
            withdraw(pdf_file)
            self._add(errors=f"{self._shown(pdf_file)} was not written: {message_of(error)}")
            sheet = lay_out(draft, self.look)
        else:
            self._file(draft, pdf_file.name, sheet.model_dump_json(), lambda: pdf)
            for flaw in flaws_of(sheet, pdf, self.look):
                self._add(notices=f"{self._shown(pdf_file)} {flaw}")
        self._file(draft, f"{draft.document}.docx", sheet.model_dump_json(), partial(render_docx, sheet))
        texts = {f"{draft.document}.md": render_markdown(draft)}
        if draft.document == "cv":
            texts["resume.json"] = render_json_resume(draft)
        for name, text in texts.items():
            self._file(draft, name, text, text.encode)
        return draft

    def _file(self, draft: Draft, name: str, source: str, render: Callable[[], bytes]) -> None:
        target, is_beside = write_editable(self.folder / name, source, render)
        if is_beside:
            self._add(notices=f"You edited {self._shown(self.folder / name)}, so its new version is {target.name}.")
        download = download_name(self.application, draft) + target.suffix
        self._add(
            files=OutputFile(document=draft.document, name=target.name, download=download, content=target.read_bytes())
        )

    def _add(self, **items: object) -> None:
        self.outputs = self.outputs.having(
            **{name: (*getattr(self.outputs, name), item) for name, item in items.items()}
        )

    def _shown(self, file: Path) -> str:
        return file.relative_to(self.folder.parent.parent).as_posix()


def flaws_of(sheet: Sheet, pdf: bytes, look: Look) -> list[str]:
    """Each goes on a sentence that begins with the file's name."""
    flaws = []
    if sheet.document == "cv" and look.pages and (pages := len(page_texts(pdf))) > look.pages:
        flaws.append(f"has {pages} pages, past the limit of {look.pages}, and no more bullets can be left out.")
    if lost := unreadable_lines(sheet, pdf):
        flaws.append(f"does not read back in order at “{lost[0][:60]}”. Give a tracking system the DOCX.")
    return flaws


def download_name(application: Application, draft: Draft) -> str:
    name = application.applicant_name or ""
    what = "CV" if draft.document == "cv" else "Letter outline" if draft.is_outline else "Cover letter"
    parts = (name.title() if name.isupper() else name, what, application.organisation or application.title or "")
    tidy = (" ".join(NOT_IN_A_FILE_NAME.sub(" ", part).split())[:LONGEST_NAME_PART].strip(" .") for part in parts)
    return " - ".join(filter(None, tidy))
