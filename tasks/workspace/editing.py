"""Edit a document sentence by sentence: the actions behind the local page and the MCP tool.

Each changes the document's Markdown file, which is the only place where the edit is kept, and checks the new words in
code. That is quick. `render_edits` then makes the other formats follow. All of them work during a run.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from vouched.reports.document_view import DocumentView, ShownSentence, view_of
from vouched.reports.source_notes import SourceNotes
from vouched.schemas.documents import Link
from vouched.schemas.drafts import Block, CheckedClaim, Claim, Draft
from vouched.schemas.errors import CannotRun, UnreadableDocument
from vouched.schemas.outputs import Outputs
from vouched.schemas.sheets import PageStyle
from vouched.schemas.versions import SavedEdit, Version, sentences_of
from vouched.tasks.ingest.read.common.plain import decode
from vouched.tasks.publish.edits.origin import RecordedApplication, recorded_application
from vouched.tasks.publish.edits.versions import DocumentsOnDisk
from vouched.tasks.publish.files import DocumentFiles
from vouched.tasks.publish.pages import documents_of, publish_report
from vouched.tasks.publish.structure import draft_of
from vouched.tasks.store.marks import application_lock
from vouched.tasks.store.outputs import is_checked, revision_of
from vouched.tasks.store.results_folder import refuse_if_read_only, sync_folder, write_whole
from vouched.tasks.text.cleaning import clean
from vouched.tasks.verify.given_files import LONGEST_CLAIM
from vouched.tasks.workspace.markdown_edits import MarkdownFile, letters_of
from vouched.tasks.workspace.texts import read_content

MOST_TRIES_UNLOCKED = 5
OUTDATED = "{} has changed since this page was loaded, so that was not saved."
NOT_KEPT = (
    "That was not saved, since the file would not read back with those words. "
    "A document cannot be empty, and a line that is marked “Private:” is never printed."
)


@dataclass(frozen=True)
class Target:
    """One Markdown file of an application. With a `revision`, an edit is refused if the file has changed since."""

    results: Path
    application_id: str
    file: str
    revision: str | None = None


def edit_sentence(target: Target, sentence: int | str, text: str) -> SavedEdit:
    """`sentence` is its number in the report, or its words. Empty `text` deletes it. An objection does not block."""
    with _opened(target) as document:
        return document.reword(document.find(sentence), text)


def take_back_original(target: Target, sentence: int | str) -> SavedEdit:
    """Puts the applicant's own line in the place of a sentence that rewords it."""
    with _opened(target) as document:
        if not (line := (shown := document.find(sentence)).own_line):
            raise CannotRun("This sentence does not reword one line of your CV, so there is none to take back.")
        return document.reword(shown, line.text, document.links_in_cv(line.text))


def restore_sentence(target: Target, number: int) -> SavedEdit:
    """Puts back a dropped line of the CV or a deleted sentence, by its place in `DocumentView.restorable`."""
    with _opened(target) as document:
        return document.restore(number)


def render_edits(target: Target, page_style: PageStyle | None = None, verdicts: Sequence[CheckedClaim] = ()) -> Outputs:
    """Makes the PDF, the DOCX and the report from the file, and has later runs do so too.

    Without a `page_style` it takes the last run's, and leaves files alone that already have this text. `verdicts`
    are a fact-checker's, for the report to show.
    """
    design, tries = None, 0
    while True:
        with _opened(target) as document:
            on_disk, draft, version = document.on_disk, document.draft, document.version
            on_disk.add_verdicts(verdicts)
            files = DocumentFiles(on_disk, page_style or document.origin.run.look, design)
            is_due = page_style or not version.is_rendered or (version.is_edited and not is_checked(document.file))
            design, cv = files.design, files.to_design(draft, version)
            if not is_due or draft.document != "cv" or design.is_ready(*cv) or tries == MOST_TRIES_UNLOCKED:
                if is_due:
                    files.follow(draft, version)
                return publish_report(document.origin, files)
        design.cv(*cv)  # Without the lock, so that the next edit does not wait for LibreOffice.
        tries += 1


@contextmanager
def _opened(target: Target) -> Iterator["_OpenDocument"]:
    """The lock makes two tabs, a mark and a run take turns."""
    refuse_if_read_only(target.results)
    with application_lock(target.results, target.application_id):
        if not (origin := recorded_application(target.results, target.application_id)):
            raise CannotRun(f"These results have no application with the id {target.application_id!r}.")
        file, on_disk = origin.folder / target.file, documents_of(origin)
        draft = next((it for it in on_disk.application.shipped if it.document == target.file.partition(".")[0]), None)
        if (
            not draft
            or file not in on_disk.markdown_files(draft)
            or file.resolve() != origin.folder.resolve() / file.name
        ):
            raise CannotRun(f"This application has no Markdown file {target.file!r}.")
        if target.revision not in (None, revision_of(file)):
            raise CannotRun(OUTDATED.format(file.name))
        yield _OpenDocument(origin, on_disk, draft, file)


class _OpenDocument:
    """A Markdown file as it was when the lock was taken."""

    def __init__(self, origin: RecordedApplication, on_disk: DocumentsOnDisk, draft: Draft, file: Path) -> None:
        self.origin, self.on_disk, self.draft, self.file = origin, on_disk, draft, file
        self._content, self.version = file.read_bytes(), self._read()
        self._blocks = list(self.version.draft.blocks)
        self._view: DocumentView = view_of(
            self.version, Outputs(cut=on_disk.remembered.cut), SourceNotes(on_disk.application)
        )
        self._places = [(at, index) for at, it in enumerate(self._blocks) for index in range(len(sentences_of(it)))]

    def find(self, sentence: int | str) -> ShownSentence:
        shown = (shown for row in self._view.rows if not row.row.is_gone for shown in row.sentences)
        wanted = clean(sentence) if isinstance(sentence, str) else sentence
        found = [it for it in shown if wanted in (it.number, it.sentence.claim.text)]
        if len(found) != 1:
            raise CannotRun(
                f"{self.file.name} has {len(found)} such sentences. Give one whole sentence or bullet of it."
            )
        return found[0]

    def links_in_cv(self, text: str) -> tuple[Link, ...]:
        cv = self.on_disk.evidence.applicant.cv if self.on_disk.evidence else ()
        return next((item.line.links for item in cv if item.line.text == text), ())

    def reword(self, shown: ShownSentence, text: str, links: tuple[Link, ...] = ()) -> SavedEdit:
        if len(text := clean(text)) > LONGEST_CLAIM:
            raise CannotRun(f"That was not saved, since a sentence may have {LONGEST_CLAIM:,} characters at most.")
        at, index = self._places[shown.number or 0]
        was = shown.before_editing
        old = was if was and was.text == text else shown.sentence.claim
        kept = links or tuple(link for link in old.links if link.anchor in text)
        claims = list(sentences_of(self._blocks[at]))
        claims[index : index + 1] = [Claim(text=text, status="checked", links=kept)] if text else []
        return self._replace(at, claims)

    def restore(self, number: int) -> SavedEdit:
        if not 0 <= number < len(self._view.restorable):
            raise CannotRun(f"{self.file.name} has no such sentence to put back.")
        gone = self._view.restorable[number]
        claim = gone.claim.having(links=gone.claim.links or self.links_in_cv(gone.claim.text))
        at, index = gone.after or (-1, 0)
        if gone.joins is not None:
            claims = list(sentences_of(self._blocks[gone.joins]))
            claims.insert(index + 1 if at == gone.joins else 0, claim)
            return self._replace(gone.joins, claims)
        block = gone.block.having(fixed="", claims=(claim,))
        return self._save(
            lambda file: file.inserted(at, block), [*self._blocks[: at + 1], block, *self._blocks[at + 1 :]]
        )

    def _replace(self, at: int, claims: list[Claim]) -> SavedEdit:
        block = self._blocks[at].having(fixed="", claims=tuple(claims))
        expected = [*self._blocks[:at], *[block] * bool(claims), *self._blocks[at + 1 :]]
        return self._save(lambda file: file.replaced(at, block) if claims else file.deleted(at), expected)

    def _save(self, change: Callable[[MarkdownFile], str], expected: list[Block]) -> SavedEdit:
        content = change(MarkdownFile(decode(self._content), self._blocks)).encode()
        try:
            read_back = draft_of(read_content(content, ".md").lines, self.draft.document).blocks
        except UnreadableDocument:
            raise CannotRun(NOT_KEPT) from None
        if "".join(map(letters_of, read_back)) != "".join(map(letters_of, expected)):
            raise CannotRun(NOT_KEPT)
        if self.file.read_bytes() != self._content:  # A text editor takes no lock.
            raise CannotRun(OUTDATED.format(self.file.name))
        write_whole(self.file, content)
        sync_folder(self.file.parent)
        saved, known = self._read(), {claim.check for claim in self.version.edits}
        checks = (claim.check for claim in saved.edits if claim.check not in known)
        return SavedEdit(file=self.file.name, revision=saved.revision, checks=tuple(checks))

    def _read(self) -> Version:
        if (version := self.on_disk.version(self.draft, self.file)).problem:
            raise UnreadableDocument(version.problem)
        return version
