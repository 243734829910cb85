"""Offer a bid's outline as a file, which the user can copy beside the tender and edit."""

from pathlib import Path

from vouched.schemas.folder import OUTLINE_FILE
from vouched.schemas.results import Application
from vouched.tasks.draft.bid.outline_file import offered_outline
from vouched.tasks.draft.bid.sections import main_sections
from vouched.tasks.publish.formats import FormatWriter
from vouched.tasks.store.outputs import is_edited


def offer_outline(application: Application, folder: Path, shown_as: Path) -> list[str]:
    """Returns what the user should be told."""
    if application.setting == "job" or not application.analysis:
        return []
    formats = FormatWriter(folder, shown_as)
    text = offered_outline(main_sections(application.analysis.survey, application.setting))
    if is_edited(formats.write(OUTLINE_FILE, text, text.encode)):
        return [f"You edited {formats.shown(OUTLINE_FILE)}. It counts only once you move it into the brief's folder."]
    return formats.notices
