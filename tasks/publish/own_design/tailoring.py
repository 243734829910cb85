"""Make the two Word files of a tailored CV: the one to send, and the one that shows each edit as a tracked change."""

from typing import NamedTuple

from vouched.schemas.drafts import Draft
from vouched.tasks.ingest.discover.own_output import CONTACT_COLOUR, OWN_DESIGN_TITLE
from vouched.tasks.ingest.read.word.document import read_docx
from vouched.tasks.ingest.read.word.visibility import find
from vouched.tasks.publish.own_design.archive import WordFile
from vouched.tasks.publish.own_design.cleaning import accept_all
from vouched.tasks.publish.own_design.editing import Editor
from vouched.tasks.publish.own_design.markup import new
from vouched.tasks.publish.own_design.places import CannotKeepDesign
from vouched.tasks.publish.own_design.plan import Plan
from vouched.tasks.publish.own_design.revisions import number_changes, spare_last_marks


class Tailored(NamedTuple):
    """A CV in the applicant's own design."""

    docx: bytes
    with_changes: bytes
    remarks: tuple[str, ...]
    """What could not be placed."""
    written: tuple[str, ...]
    """The text of all that could."""


def tailor(original: bytes, draft: Draft) -> Tailored:
    """`original` is a cleaned file whose lines are `draft.original`."""
    editor = Editor(Plan(original, draft))
    editor.edit()
    file = editor.plan.source.file
    _add_signs(file)
    name = next((block.text for block in draft.blocks if block.kind == "title"), "")
    title = f"{name[:200]}{OWN_DESIGN_TITLE}"
    tracked = WordFile(file.save())
    for story in tracked.stories:
        spare_last_marks(story)
    accept_all(file)
    number_changes(tracked.stories)
    number_changes(file.stories)
    docx, with_changes = file.save(title, name), tracked.save(title, name)
    if lost := missing_from(" ".join(line.text for line in read_docx(docx).lines), editor.written):
        raise CannotKeepDesign(f"“{lost[0][:60]}” would not be readable in it")
    return Tailored(docx, with_changes, tuple(dict.fromkeys(editor.remarks)), tuple(editor.written))


def missing_from(text: str, lines: list[str]) -> list[str]:
    def letters(words: str) -> str:
        return "".join(filter(str.isalnum, words.casefold()))

    whole = letters(text)
    return [line for line in lines if letters(line) not in whole]


def _add_signs(file: WordFile) -> None:
    """The unused styles by which `own_output.py` knows a DOCX of Vouched's, even after Word has saved it again."""
    for styles in file.roots("styles"):
        taken = {name.lower() for name in find(styles, "w:style/@w:styleId | w:style/w:name/@w:val")}
        for name in (name for name in ("Contact", "Detail", "ContactDetail") if name.lower() not in taken):
            styles.append(style := new("w:style", type="character", customStyle="1", styleId=name))
            style.extend([new("w:name", val=name), new("w:semiHidden"), colour := new("w:rPr")])
            colour.append(new("w:color", val=CONTACT_COLOUR.hex().upper()))
