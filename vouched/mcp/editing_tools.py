"""The tool that edits a written document. A docstring here is the tool's description."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from pydantic import Field

from vouched.mcp.tracking_tools import Which
from vouched.schemas.versions import SavedEdit
from vouched.tasks.workspace.choosing import choose_one
from vouched.tasks.workspace.editing import Target, edit_sentence, render_edits

File = Annotated[str, Field(description="The document's Markdown file, such as cv.md, letter.md or letter.v2.md.")]
Sentence = Annotated[str, Field(description="One whole sentence or bullet, as the file has it now.")]
Text = Annotated[str, Field(description="The words to put in its place. Empty deletes it.")]


@dataclass(frozen=True)
class EditingTools:
    """Edit the documents that a run wrote."""

    results: Path

    def sentence_edit(self, application: Which, file: File, sentence: Sentence, text: Text) -> SavedEdit:
        """Change one sentence of a written document as the user asks, and make its PDF and DOCX again. The new words
        are checked in code, at no cost, and are saved even if the check objects: tell the user of any objection or
        doubt. No run overwrites the edit."""
        target = Target(self.results, choose_one(self.results, application).application_id, file)
        saved = edit_sentence(target, sentence, text)
        return saved.having(errors=render_edits(target).errors)
