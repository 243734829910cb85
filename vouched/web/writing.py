"""The actions that start runs and follow them: rank, estimate, write and revise."""

import glob
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, StringConstraints
from starlette.routing import Route

from vouched.schemas.errors import CannotRun
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.store.record import latest_applications
from vouched.tasks.store.results_folder import check_format
from vouched.tasks.store.stages import LiveStages
from vouched.tasks.workspace.instructing import add_instruction, note_for
from vouched.web.actions import Nothing, action
from vouched.web.outcomes import of_writing
from vouched.web.runs import Runs
from vouched.web.site import Site

NAME_A_MODEL = "To have one, start Vouched again with the --model option."
WITHOUT_A_MODEL = (
    "No model is named, so this costs nothing and your CV stays on this computer.",
    "You get your CV with the most relevant lines first, and an outline of a letter.",
)


class ToWrite(BaseModel):
    """One application, with what the user wants changed if this is a revision."""

    application_id: str
    instruction: Annotated[str, StringConstraints(strip_whitespace=True, max_length=4000)] = ""


class Seen(BaseModel):
    """How many runs had ended when the page last asked."""

    finished: int


@dataclass(frozen=True)
class Writing:
    """Only `write` can spend money, and the page offers it only under what `estimate` has said."""

    site: Site
    runs: Runs

    def routes(self) -> list[Route]:
        return [
            action("progress", Nothing, lambda _: self.runs.progress()),
            action("forget-outcomes", Seen, lambda seen: self.runs.forget_outcomes(seen.finished)),
            action("rank", Nothing, lambda _: self.runs.rank()),
            action("may-revise", ToWrite, self.may_revise),
            action("estimate", ToWrite, self.estimate),
            action("write", ToWrite, self.write),
        ]

    def may_revise(self, asked: ToWrite) -> None:
        """Refuses before the user has typed an instruction."""
        note_for(self.site.folder, self.site.results, self._writable(asked.application_id, is_revision=True))

    def estimate(self, asked: ToWrite) -> tuple[str, ...]:
        application = self._writable(asked.application_id, is_revision=bool(asked.instruction))
        if not self.site.settings.model:
            return WITHOUT_A_MODEL
        # An instruction is not saved yet, so the dry run has to be told that there is something to write.
        ending = self.runs.estimate(self._settings_for(application, rewrite=bool(asked.instruction)))
        if ending.error:
            raise CannotRun(ending.error)
        return (f"Your CV and this posting go to {self.site.settings.model}.", *ending.remarks)

    def write(self, asked: ToWrite) -> None:
        results = self.site.results
        application = self._writable(asked.application_id, is_revision=bool(asked.instruction))
        if asked.instruction:
            add_instruction(self.site.folder, results, application, asked.instruction)
        title = f"Writing for {application.title or application.brief}"
        self.runs.start(title, self._settings_for(application), lambda run: of_writing(results, run(), application))

    def _writable(self, application_id: str, *, is_revision: bool) -> Application:
        check_format(self.site.results)
        found = list(latest_applications(self.site.results, [application_id]))
        if not (found and found[0].in_folder):
            raise Refused("This posting is no longer in the folder.")
        if application_id in LiveStages(self.site.results).settled():
            raise Refused("You marked this as sent or dismissed, so it is left as it is. Clear the mark first.")
        if is_revision and not self.site.settings.model:
            raise Refused(f"Only a model can follow an instruction. {NAME_A_MODEL}")
        if found[0].model and not self.site.settings.model:
            raise Refused(f"A model wrote this, so only a model writes it again. {NAME_A_MODEL}")
        return found[0]

    def _settings_for(self, application: Application, *, rewrite: bool = False) -> Settings:
        only = glob.escape(application.application_id)
        return self.site.settings.model_copy(update={"only": only, "rewrite": rewrite})
