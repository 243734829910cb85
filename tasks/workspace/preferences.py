"""Change an applicant's `search.toml` on their behalf, and keep their comments and order."""

from collections.abc import Mapping
from pathlib import Path

import tomlkit
from tomlkit.exceptions import TOMLKitError

from vouched.schemas.folder import ApplicantFiles
from vouched.schemas.preferences import SEARCH_FILE, Preferences
from vouched.schemas.workspaces import Refused
from vouched.tasks.ingest.read.preferences import as_toml, parse_preferences, search_text, statements_in, usual_spelling
from vouched.tasks.store.results_folder import write_whole
from vouched.tasks.workspace.changes import turn
from vouched.tasks.workspace.own_files import own_folder_of

Value = str | float | bool | list[str] | None


def set_preferences(folder: Path, applicant: ApplicantFiles, changes: Mapping[str, Value]) -> Preferences:
    """Sets each key of `changes`, or removes it if its value is None, and leaves the other keys as they are.

    If the result would have a mistake, it raises `BrokenPreferences` and writes nothing.
    """
    path = applicant.search or (own_folder_of(applicant, "Preferences") / SEARCH_FILE).as_posix()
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


def written_preferences(folder: Path, applicant: ApplicantFiles) -> dict[str, object]:
    """The values as the file has them, for a form to show."""
    path = applicant.search
    document = _editable(search_text(folder, path), path).unwrap() if path else {}
    return {usual_spelling(key): value for key, value in document.items()}


def _editable(text: str, path: str) -> tomlkit.TOMLDocument:
    """With a word processor's quotes made straight."""
    try:
        return tomlkit.parse("".join(f"{as_toml(item.text) or item.text}\n" for item in statements_in(text) if text))
    except TOMLKitError:
        parse_preferences(text, path)  # It says which lines are wrong.
        raise Refused(f"{path} is not TOML that can be edited. Change it by hand.") from None
