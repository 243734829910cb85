"""Tell the file with an application form's questions from the posting that it lies beside."""

from pathlib import Path

from vouched.schemas.folder import Setting
from vouched.tasks.ingest.discover.listing import Listing

# Windows hides the ".txt" that Notepad adds.
NAMES = ("form.md", "form.markdown", "form.md.txt", "form.txt", "form.docx")


def forms_among(files: list[Path], setting: Setting | None) -> tuple[list[Path], list[Path]]:
    """The forms, and the other files. A tender's form is one of its documents."""
    forms = [file for file in files if setting == "job" and file.name.lower() in NAMES]
    return forms, [file for file in files if file not in forms]


def one_form(listing: Listing, forms: list[Path]) -> str | None:
    """The path of the first in the order of `NAMES`. The others are passed over."""
    paths = listing.with_text(sorted(forms, key=lambda file: NAMES.index(file.name.lower())))
    for path in paths[1:]:
        listing.pass_over(listing.root / path, f"the form's questions are read from {Path(paths[0]).name}")
    return paths[0] if paths else None


def pass_over_unowned(listing: Listing, forms: list[Path]) -> None:
    for file in forms:
        listing.pass_over(file, "it is unclear which posting this form is for. Put the two in a folder of their own")
