"""Write the PDF, the DOCX and the JSON Resume that go with a Markdown file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from hashlib import sha256
from pathlib import Path

from vouched.reports.pdf import render_pdf
from vouched.reports.word import render_docx
from vouched.schemas.drafts import Draft
from vouched.schemas.errors import message_of
from vouched.schemas.outputs import CHANGES, PLAIN
from vouched.schemas.sheets import PageStyle
from vouched.tasks.publish.json_resume import render_json_resume
from vouched.tasks.publish.own_design.printing import OwnCv
from vouched.tasks.publish.page_limit import page_limit, tightened
from vouched.tasks.publish.read_back import page_texts, unreadable_lines
from vouched.tasks.publish.sheet import lay_out
from vouched.tasks.store.outputs import withdraw, write_editable


@dataclass
class FormatWriter:
    """Writes files into a folder without overwriting edits, and collects what the user should be told."""

    folder: Path
    shown_as: Path
    """How messages name the folder."""
    files: list[Path] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    said_once: list[str] = field(default_factory=list)
    """Those of the notices that a later report need not repeat."""
    errors: list[str] = field(default_factory=list)

    def write(self, name: str, source: str, render: Callable[[], bytes]) -> Path:
        target, is_beside = write_editable(self.folder / name, source, render)
        if is_beside:
            self.notices.append(f"You edited {self.shown(name)}, so its new version is {target.name}.")
            self.said_once.append(self.notices[-1])
        self.files.append(target)
        return target

    def write_siblings(self, stem: str, draft: Draft, page_style: PageStyle) -> None:
        sheet, limit, name = lay_out(draft, page_style), page_limit(draft, page_style), f"{stem}.pdf"
        try:
            sheet = tightened(sheet, limit)
            pdf = render_pdf(sheet)
        except Exception as error:  # One document must not cost the batch its reports.
            withdraw(self.folder / name)
            self.errors.append(f"{self.shown(name)} was not written: {message_of(error)}")
        else:
            shown = self.shown(self.write(name, sheet.model_dump_json(), lambda: pdf).name)
            if limit and (pages := len(page_texts(pdf))) > limit:
                self.notices.append(
                    f"{shown} has {pages} pages, past the limit of {limit}. Shorten it by hand, or raise --pages."
                )
            if draft.most_pages and (pages := len(page_texts(pdf))) > draft.most_pages:
                self.notices.append(
                    f"{shown} is {pages - draft.most_pages} page(s) past the buyer's limit. Shorten it."
                )
            if lost := unreadable_lines(sheet, pdf):
                self.notices.append(
                    f"{shown} does not read back in order at “{lost[0][:60]}”. Give a tracking system the DOCX."
                )
        self.write(f"{stem}.docx", sheet.model_dump_json(), partial(render_docx, sheet))
        if draft.document == "cv":
            text = render_json_resume(draft)
            self.write(resume_name(stem), text, text.encode)

    def write_own_design(self, stem: str, cv: OwnCv, as_plain: Draft, page_style: PageStyle) -> None:
        """The applicant's own file takes the usual names, and the version in Vouched's style goes beside it."""
        docx = cv.tailored.docx
        self.write(f"{stem}.docx", sha256(docx).hexdigest(), lambda: docx)
        self.write_siblings(f"{stem}.{PLAIN}", as_plain, page_style)
        plain = next((file.read_bytes() for file in self.files if file.suffix == ".pdf"), None)
        if pdf := cv.pdf or plain:  # LibreOffice dates each PDF, so the DOCX tells whether it has changed.
            self.write(f"{stem}.pdf", f"{sha256(docx if cv.pdf else pdf).hexdigest()} as a PDF", lambda: pdf)
        else:
            withdraw(self.folder / f"{stem}.pdf")
        changes = cv.tailored.with_changes
        self.write(f"{stem}.{CHANGES}.docx", sha256(changes).hexdigest(), lambda: changes)
        self.notices += cv.notices

    def shown(self, name: str) -> str:
        return (self.shown_as / name).as_posix()


def resume_name(stem: str) -> str:
    stem = stem.removesuffix(f".{PLAIN}")
    return f"resume{stem[2:]}.json" if stem.partition(".")[0] == "cv" else f"{stem}.json"
