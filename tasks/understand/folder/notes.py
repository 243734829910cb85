"""Tell the user's notes from the documents that they lie beside.

Notes that are taken for a posting are quoted to the employer, so a file that is named as notes is public only if it is
plainly someone else's.
"""

from pathlib import Path

from vouched.schemas.folder import NOTES_WORDS, OWN_WORDS, Setting, is_outline_file
from vouched.tasks.ingest.discover.listing import Listing
from vouched.tasks.ingest.discover.names import NameIndex, name_words, subject_words
from vouched.tasks.ingest.read.files import TEXT_SUFFIXES
from vouched.tasks.text.lists import labelled_patterns, pattern, word_set
from vouched.tasks.understand.folder.places import NearestApplicants, only_cv
from vouched.tasks.understand.folder.subjects import job_in

TYPED_SUFFIXES = (".md", ".markdown", ".txt")
WHOSE_NOTES = (
    "it may be your notes or a part of the brief, so it is not used. If it is yours, move it into notes/. "
    'If not, take "notes" out of its name'
)


def notes_among(
    listing: Listing, files: list[Path], setting: Setting | None, above: NearestApplicants
) -> tuple[tuple[str, ...], list[Path]]:
    """The paths of the notes, and the other files. `setting` is None in a folder that holds no briefs."""
    notes, others, cv = [], [], only_cv(files, above)
    for file in files:
        words = name_words(file.stem)
        is_named_so = file != cv and file.suffix.lower() in TEXT_SUFFIXES and not NOTES_WORDS.isdisjoint(words)
        if setting not in (None, "job") and is_outline_file(file.name):
            notes.append(file)
        elif not is_named_so or (setting and _is_published(file, words)):
            others.append(file)
        elif not setting or _is_plainly_the_users(file, files, setting):
            notes.append(file)
        else:
            listing.pass_over(file, WHOSE_NOTES)
    return listing.with_text(notes), others


def subject_of(note: str | Path) -> list[str]:
    """The words of a note's name that say what it is about: acme, for "My notes on Acme.md"."""
    ignored = NOTES_WORDS | OWN_WORDS | word_set("function_words")
    return [word for word in subject_words(Path(note).stem) if word not in ignored]


def _is_published(file: Path, words: list[str]) -> bool:
    """True for a buyer's "Guidance notes", and for the posting of a "Release Notes Writer"."""
    if not OWN_WORDS.isdisjoint(words):
        return False
    at = next(at for at, word in enumerate(words) if word in NOTES_WORDS)
    if pattern("job_titles").search(" ".join(words[at + 1 : at + 3])):
        # "notes-acme-engineer.md" has such a name too, so the text must bear it out.
        job, is_within_a_title = job_in(file), at > 0 and pattern("job_titles").fullmatch(words[at + 1])
        is_titled_so = {*words[max(0, at - 1) : at + 2]} <= job.title
        return job.kind == "whole" and bool(is_within_a_title or is_titled_so)
    # "Notes on the guidance notes" says it twice.
    is_once = sum(word in NOTES_WORDS for word in words) == 1
    return is_once and bool(labelled_patterns("document_names")["published"].search(" ".join(words)))


def _is_plainly_the_users(file: Path, beside: list[Path], setting: Setting) -> bool:
    """False for "Site visit notes.pdf", which either side may have written."""
    words, subject, suffix = name_words(file.stem), subject_of(file), file.suffix.lower()
    if suffix in TYPED_SUFFIXES or len(words) == 1 or not OWN_WORDS.isdisjoint(words):
        return True
    if setting == "job" and suffix not in (".pdf", ".html", ".htm"):
        return True
    if words[0] in NOTES_WORDS and words[1:] == subject:
        return True
    return bool(NameIndex([file.parent, *(other for other in beside if other != file)]).named_by(subject))
