"""The tools that run a workspace and read what came of it. A docstring here is the tool's description."""

import asyncio
from pathlib import Path
from typing import Annotated

from fastmcp import Context
from pydantic import Field

from vouched.mcp.checks import Checks
from vouched.mcp.parameters import Applicant, Content, DocumentId, SessionId, encoded
from vouched.mcp.runs import Runs
from vouched.schemas.replies import BestDraft, CostSummary, DraftCheck, Result, RunOutcome
from vouched.schemas.settings import Settings
from vouched.schemas.workspaces import Refused
from vouched.tasks.workspace.costs import summarise_cost
from vouched.tasks.workspace.documents import find_document
from vouched.tasks.workspace.history import calls_of
from vouched.tasks.workspace.outcomes import best_draft_of, outcome_of, result_of
from vouched.tasks.workspace.sessions import find_session
from vouched.tasks.workspace.texts import read_content, read_held, suffix_for

Wait = Annotated[
    float | None, Field(ge=0, description="Answer `running` after this long, instead of waiting for the end.")
]
MatrixFrom = Annotated[int, Field(ge=0, description="How many rows of a tender's matrix to skip.")]


class ResultTools:
    """Run a workspace, read its results and check drafts."""

    def __init__(self, folder: Path, settings: Settings) -> None:
        self.folder, self.results = folder, settings.results_folder(folder)
        self.runs, self.checks = Runs(settings), Checks(self.results, settings)

    async def session_run(self, session_id: SessionId, context: Context, wait_seconds: Wait = None) -> RunOutcome:
        """Score a workspace and write its documents, with the server's model and within its budget. It may take
        minutes. The run goes on if this call times out: call again to wait for it. Nothing is paid for twice, and an
        unchanged workspace costs nothing."""
        session = await asyncio.to_thread(find_session, self.folder, session_id)
        job = self.runs.job_for(session)
        ending = await job.follow(context.report_progress, wait_seconds)
        if ending is None:
            message = f"{job.message}. Call session_run again to wait for it."
            return RunOutcome(session_id=session_id, status="running", message=message)
        if ending.error:
            raise Refused(ending.error)
        return await asyncio.to_thread(outcome_of, session, self.results, ending.run_id, ending.remarks)

    def session_result(self, session_id: SessionId, applicant: Applicant = None, matrix_from: MatrixFrom = 0) -> Result:
        """Get a workspace's current result, whichever run made it: the score, each requirement with its evidence, the
        gaps and the advice. For a tender or a grant, also the compliance matrix, the dates and the award criteria."""
        return result_of(find_session(self.folder, session_id), self.results, applicant, matrix_from)

    def draft_best(self, session_id: SessionId, applicant: Applicant = None) -> BestDraft:
        """Get the documents of the best-reviewed round, which are the ones to send, with their PDF and DOCX files."""
        return best_draft_of(find_session(self.folder, session_id), self.results, applicant)

    def draft_check(
        self,
        session_id: SessionId,
        content: Content | None = None,
        document_id: DocumentId | None = None,
        applicant: Applicant = None,
    ) -> DraftCheck:
        """Fact-check a draft, however it was written, against the workspace's CV, evidence and posting. Give either
        its `content` or its `document_id`. It changes no document, and uses the server's model if it has one."""
        session = find_session(self.folder, session_id)
        if content and not document_id:
            draft = read_content(encoded(content), suffix_for(content))
        elif document_id and not content:
            draft = read_held(find_document(self.folder, self.results, document_id), self.results)
        else:
            raise Refused("Give either `content` or `document_id`.")
        return self.checks.check(session, draft, applicant)

    def cost_summary(self, session_id: SessionId) -> CostSummary:
        """Get what a workspace has cost in all runs, by model and by provider."""
        return summarise_cost(session_id, calls_of(self.results, find_session(self.folder, session_id).brief.path))
