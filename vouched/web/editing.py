"""The actions that edit a report's sentences. `static/editing.js` calls them."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from pydantic import BaseModel
from starlette.routing import Route

from vouched.reports.source_notes import in_plain_words
from vouched.schemas.errors import VouchedError
from vouched.schemas.versions import SavedEdit
from vouched.tasks.workspace.editing import Target, edit_sentence, render_edits, restore_sentence, take_back_original
from vouched.web.actions import action
from vouched.web.site import Site


class AskedFile(BaseModel):
    """One Markdown file of an application."""

    application_id: str
    file: str


class AskedEdit(AskedFile):
    """One sentence of it, as the page with that revision numbers them."""

    revision: str
    number: int
    text: str = ""


class Editing:
    """An edit is answered once it is on disk and checked. Its PDF and DOCX follow then, even if the tab is closed."""

    def __init__(self, site: Site) -> None:
        self.site = site
        self._to_render: deque[Target] = deque()
        self._turn = threading.Lock()  # Or the page's request and the server's own would both start LibreOffice.

    def routes(self) -> list[Route]:
        return [
            self._route("edit-sentence", lambda target, asked: edit_sentence(target, asked.number, asked.text)),
            self._route("take-back", lambda target, asked: take_back_original(target, asked.number)),
            self._route("restore", lambda target, asked: restore_sentence(target, asked.number)),
            action("render", AskedFile, self._render),
        ]

    def _route(self, name: str, edit: Callable[[Target, AskedEdit], SavedEdit]) -> Route:
        def work(asked: AskedEdit) -> SavedEdit:
            target = Target(self.site.results, asked.application_id, asked.file, asked.revision)
            saved = edit(target, asked)
            self._to_render.append(replace(target, revision=None))
            return saved.having(checks=tuple(it.having(reason=in_plain_words(it.reason)) for it in saved.checks))

        return action(name, AskedEdit, work, self._render_next)

    def _render(self, asked: AskedFile) -> dict[str, tuple[str, ...]]:
        with self._turn:
            return {"errors": render_edits(Target(self.site.results, asked.application_id, asked.file)).errors}

    def _render_next(self) -> None:
        with self._turn, suppress(VouchedError, OSError):  # The page asks for the same, and is told what went wrong.
            render_edits(self._to_render.popleft())
