"""Find every text that an application's files hold, and the files that hold it. Nothing is written."""

import re
from collections.abc import Sequence
from functools import cached_property, partial
from pathlib import Path

from vouched.reports.markdown import render_markdown
from vouched.reports.wording import document_name
from vouched.schemas.documents import Lines
from vouched.schemas.drafts import CheckedClaim, Draft
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.outputs import CHANGES, PLAIN, OutputFile, Outputs
from vouched.schemas.results import Application
from vouched.schemas.versions import Version
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.publish.edits.alignment import aligned
from vouched.tasks.publish.edits.checking import NO_EVIDENCE, FileCheck, check_in_code
from vouched.tasks.publish.edits.evidence import evidence_for
from vouched.tasks.publish.edits.origin import last_inputs
from vouched.tasks.publish.edits.remembered import LastCheck, recall
from vouched.tasks.publish.formats import resume_name
from vouched.tasks.store.outputs import (
    current_markdown,
    files_written,
    is_checked,
    is_edited,
    markdown_behind,
    revision_of,
)
from vouched.tasks.verify.claims.sources import Sources

NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|\x00-\x1f]+')
LONGEST_NAME_PART = 40


class DocumentsOnDisk:
    """One application's folder as it is now. `inputs` is the user's folder, and by default that of the last run."""

    def __init__(self, application: Application, folder: Path, inputs: Path | None = None) -> None:
        self.application, self.folder, self._inputs = application, folder, inputs
        self.remembered = recall(folder)
        self.checks: dict[str, LastCheck] = {}
        """Of the edited files that have been read so far."""

    @cached_property
    def evidence(self) -> Sources | None:
        results = self.folder.parent.parent
        inputs = self._inputs or last_inputs(results)
        return evidence_for(self.application, inputs, results) if inputs else None

    def outputs(self) -> Outputs:
        versions = [version for draft in self.application.shipped for version in self.versions(draft)]
        return Outputs(
            files=tuple(self._output(name, version) for version in versions for name in version.files),
            versions=tuple(versions),
            forms=self.remembered.forms,
            cut=self.remembered.cut,
            design_remarks=self.remembered.design_remarks,
            notices=tuple(text for texts in self.remembered.notices.values() for text in texts),
            errors=tuple(text for texts in self.remembered.errors.values() for text in texts),
        )

    def versions(self, draft: Draft) -> list[Version]:
        """Files of the current draft that were edited outside its Markdown come first, and earlier edits last."""
        own, current = self._files_of(draft), self._current_markdown(draft)
        main = self.version(draft, current) if current else Version(draft=self.as_fitted(draft))
        others = [self.version(draft, file) for file in own if file != current and is_edited(file)]
        superseded = set(map(_format_of, main.files))
        others = [it.having(is_earlier=it.is_earlier or _format_of(it.source) in superseded) for it in others]
        return [*(it for it in others if not it.is_earlier), main, *(it for it in others if it.is_earlier)]

    def version(self, draft: Draft, file: Path) -> Version:
        """The text of one file. For Markdown, with the files that were made from it."""
        is_markdown, draft = file.suffix == ".md", self.as_fitted(draft)
        siblings = self._made_from(file, draft) if is_markdown else []
        version = Version(
            draft=draft,
            source=file.name,
            revision=revision_of(file) or "",
            files=(file.name, *(sibling.name for sibling in siblings)),
            is_edited=is_edited(file),
            is_earlier=is_markdown and file != self._current_markdown(draft),
            is_rendered=not is_markdown or any(sibling.suffix in (".pdf", ".docx") for sibling in siblings),
        )
        if is_markdown and file.read_bytes() == render_markdown(draft).encode():
            return version
        try:
            lines = read_document(self.folder, file.name).lines
        except UnreadableDocument as error:
            return version.having(draft=draft.having(blocks=(), original=()), problem=error.message)
        as_it_is, deleted = aligned(draft, lines, partial(self._check, version, lines), is_laid_out=not is_markdown)
        if version.is_earlier or not is_markdown:  # Too much differs that the user did not change.
            return version.having(draft=as_it_is.having(original=()))
        return version.having(draft=as_it_is, deleted=deleted if version.is_edited else ())

    def add_verdicts(self, verdicts: Sequence[CheckedClaim]) -> None:
        """A later verdict on the same words and lines replaces an earlier one."""
        latest = {(claim.text, claim.evidence): claim for claim in (*self.remembered.verdicts, *verdicts)}
        self.remembered = self.remembered.having(verdicts=tuple(latest.values()))

    def markdown_files(self, draft: Draft) -> list[Path]:
        return [file for file in self._files_of(draft) if file.suffix == ".md"]

    def as_fitted(self, draft: Draft) -> Draft:
        """Without the bullets that were left out to meet the page limit."""
        cut = set(self.remembered.cut) if draft.document == "cv" else set()
        kept = (
            block
            for block in draft.blocks
            if block.relevance is None or not any(cut.intersection(claim.evidence[:1]) for claim in block.claims)
        )
        return draft.having(blocks=tuple(kept))

    def _check(self, version: Version, lines: Lines, new: set[str]) -> FileCheck:
        """With no CV to check against, an objection stands until its sentence changes."""
        if self.evidence:
            check = check_in_code(lines, new, self.evidence, self.remembered.verdicts)
        else:
            last = self.remembered.checks.get(version.source, LastCheck(revision="", claims=()))
            objections = (it for it in (*last.claims, *self.remembered.verdicts) if it.status == "unsupported")
            earlier = last.claims if last.revision == version.revision else ()
            check = FileCheck(list(dict.fromkeys([*objections, *earlier])), NO_EVIDENCE)
        self.checks[version.source] = LastCheck(revision=version.revision, claims=check.claims)
        return check

    def _files_of(self, draft: Draft) -> list[Path]:
        """Later versions last."""
        stems = (draft.document, "resume") if draft.document == "cv" else (draft.document,)
        own = (file for file in files_written(self.folder) if file.name.partition(".")[0] in stems)
        return sorted(own, key=lambda file: (len(file.name), file.name))

    def _current_markdown(self, draft: Draft) -> Path | None:
        markdown, noted = self.markdown_files(draft), current_markdown(self.folder, draft.document)
        return next((file for file in markdown if file.name == noted), markdown[-1] if markdown else None)

    def _made_from(self, markdown: Path, draft: Draft) -> list[Path]:
        """One file of each format. Up to 0.3.0 nothing noted what a file was made from, so there its name decides."""
        revision, stem = revision_of(markdown), markdown.stem
        names = (f"{stem}.pdf", f"{stem}.docx", f"{stem}.{PLAIN}.pdf", f"{stem}.{PLAIN}.docx", f"{stem}.{CHANGES}.docx")
        by_name = (*names, resume_name(stem)) if is_checked(markdown) or not is_edited(markdown) else ()
        siblings = [
            file
            for file in self._files_of(draft)
            if file.suffix != ".md"
            and (file.name in by_name if (behind := markdown_behind(file)) is None else behind == revision)
            and not is_edited(file)
        ]
        return list({_format_of(file.name): file for file in siblings}.values())

    def _output(self, name: str, version: Version) -> OutputFile:
        download = download_name(self.application, version.draft) + " (tracked changes)" * (CHANGES in name.split("."))
        file = self.folder / name
        return OutputFile(
            document=version.draft.document, name=name, download=download + file.suffix, content=file.read_bytes()
        )


def _format_of(name: str) -> str:
    return re.sub(r"\.v\d+", "", name)


def download_name(application: Application, draft: Draft) -> str:
    name = application.applicant_name or ""
    what = "Cover letter" if document_name(draft) == "Letter" else document_name(draft)
    parts = (name.title() if name.isupper() else name, what, application.organisation or application.title or "")
    tidy = (" ".join(NOT_IN_A_FILE_NAME.sub(" ", part).split())[:LONGEST_NAME_PART].strip(" .") for part in parts)
    return " - ".join(filter(None, tidy))
