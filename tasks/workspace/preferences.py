"""Change an applicant's `search.toml` on their behalf, and keep their comments and order."""

from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.preferences import SEARCH_FILE, Preferences
from vouched.schemas.workspaces import STORED, Refused
from vouched.tasks.ingest.read.preferences import as_toml, parse_preferences, search_text, statements_in, usual_spelling
from vouched.tasks.store.results_folder import write_whole
from vouched.tasks.workspace.changes import turn

Value = str | float | bool | list[str] | None


def set_preferences(folder: Path, applicant: ApplicantFiles, changes: Mapping[str, Value]) -> Preferences:
    """Sets each key of `changes`, or removes it if its value is None, and leaves the other keys as they are.

    If the result would have a mistake, it raises `BrokenPreferences` and writes nothing.
    """
    path = applicant.search or _new_path(applicant)
    with turn(folder):
        if (folder / path).is_symlink():
            raise Refused(f"{path} is a link. Change the file that it leads to.")
        text = search_text(folder, path) if (folder / path).exists() else ""
        document = _editable(text, path)
        written = {usual_spelling(key): key for key in document}
        for key, value in changes.items():
            if value is None:
                document.pop(written.get(key, key), None)
            else:
                document[written.get(key, key)] = value
        preferences = parse_preferences(document.as_string(), path)
        write_whole(folder / path, document.as_string().encode())
    return preferences


def _editable(text: str, path: str) -> tomlkit.TOMLDocument:
    """With a word processor's quotes made straight."""
    try:
        return tomlkit.parse("".join(f"{as_toml(item.text) or item.text}\n" for item in statements_in(text) if text))
    except TOMLKitError:
        parse_preferences(text, path)  # It says which lines are wrong.
        raise Refused(f"{path} is not TOML that can be edited. Change it by hand.") from None


def _new_path(applicant: ApplicantFiles) -> str:
    cv = Path(applicant.cv)
    if applicant.is_in_a_group and cv.parent.name.lower() == "cvs":
        raise Refused(f"Preferences need a folder for the applicant. Move {cv} into {cv.with_suffix('')}/ first.")
    is_stored = cv.parent.name == STORED and not applicant.path.startswith(applicant.cv)
    return ((cv.parent.parent if is_stored else cv.parent) / SEARCH_FILE).as_posix()
