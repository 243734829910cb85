"""What runs have made of a workspace: its result, and its best draft."""

from pathlib import Path
from typing import Any

from vouched.schemas.analyses import Placed, Survey
from vouched.schemas.drafts import Draft
from vouched.schemas.marks import Stage
from vouched.schemas.outputs import FILLED_FORM
from vouched.schemas.replies import (
    BestDocument,
    BestDraft,
    ConcernResult,
    CriterionResult,
    DateResult,
    FindingResult,
    MatrixRow,
    RequirementResult,
    Result,
    RunOutcome,
    Standing,
)
from vouched.schemas.results import Application
from vouched.schemas.workspaces import Refused
from vouched.tasks.advise.without_model import with_advice
from vouched.tasks.store.outputs import files_written
from vouched.tasks.store.stages import LiveStages, current_stages
from vouched.tasks.workspace.costs import cost_of
from vouched.tasks.workspace.documents import draft_as_document
from vouched.tasks.workspace.history import DatedResult, calls_of, results_of
from vouched.tasks.workspace.inputs import has_changed
from vouched.tasks.workspace.sessions import Session, pick_applicant

MOST_STANDINGS, MOST_MATRIX_ROWS = 50, 200


def outcome_of(session: Session, results: Path, run_id: str, remarks: tuple[str, ...]) -> RunOutcome:
    """`remarks` are the whole run's. Those on other briefs are left out."""
    applications = [dated.application for dated in results_of(results, session.brief.path)]
    marks = [f"{session.brief.path}:", *(application.application_id for application in applications)]
    stages = current_stages(results)
    outcome = RunOutcome(
        session_id=session.id,
        status="completed",
        message="Read it with session_result and draft_best.",
        applications=tuple(_standing(session, results, item, stages) for item in applications[:MOST_STANDINGS]),
        cost=cost_of(call for call in calls_of(results, session.brief.path) if call.run_id == run_id),
        notices=tuple(remark for remark in remarks if any(mark in remark for mark in marks)),
    )
    if errors := list(dict.fromkeys(application.error for application in applications if application.error)):
        return outcome.having(status="failed", message=" ".join(errors))
    if any(application.deferred_in for application in applications):
        return outcome.having(
            status="deferred", message="The server's budget does not cover it. Its owner can raise that."
        )
    if not applications:
        return outcome.having(
            status="failed", message=session.problem or "It was changed as the run started. Run it again."
        )
    if LiveStages(results).settled().issuperset(application.application_id for application in applications):
        return outcome.having(message="It is marked as sent or dismissed, so it was left as it is.")
    if any(standing.stale for standing in outcome.applications):
        cause = "It changed during the run, or a model wrote its result and this server has none."
        return outcome.having(message=f"Its result is stale. {cause}")
    return outcome


def result_of(session: Session, results: Path, applicant: str | None, matrix_from: int = 0) -> Result:
    application = with_advice(_current(session, results, applicant).application)
    advice, report = application.advice, _folder(results, application) / "report.html"
    survey = application.analysis.survey if application.analysis else Survey()
    matrix = sorted(survey.obligations, key=lambda item: item.is_standard_term)[matrix_from:][:MOST_MATRIX_ROWS]
    return Result(
        **dict(_standing(session, results, application, current_stages(results))),
        assessment=advice.assessment if advice else None,
        concerns=tuple(ConcernResult(**dict(concern)) for concern in advice.concerns) if advice else (),
        next_steps=advice.next_steps if advice else (),
        recommendation=application.analysis.recommendation if application.analysis else None,
        requirements=tuple(
            RequirementResult(
                **match.model_dump(include={"text", "priority", "status"}),
                evidence=tuple(quote.text for quote in match.evidence),
            )
            for match in application.requirements
        ),
        findings=tuple(
            FindingResult(**finding.model_dump(include={"source", "severity", "summary"}), id=finding.finding_id)
            for finding in application.findings
        ),
        matrix=tuple(MatrixRow(**_flat(item), id=item.obligation_id) for item in matrix),
        matrix_rows=len(survey.obligations),
        dates=tuple(DateResult(**_flat(item)) for item in survey.dates),
        criteria=tuple(CriterionResult(**_flat(item)) for item in survey.criteria),
        report=str(report) if report.is_file() else None,
    )


def best_draft_of(session: Session, results: Path, applicant: str | None) -> BestDraft:
    dated = _current(session, results, applicant)
    application = dated.application
    if not (drafts := application.shipped):
        cause = application.error or f"It is {application.status}. Call session_run."
        raise Refused(f"Nothing has been written for this workspace. {cause}")
    files = files_written(_folder(results, application))

    def document(draft: Draft) -> BestDocument:
        recorded = draft_as_document(session, dated, draft)
        # Beside a file that the user has edited, a later one is letter.v2.pdf, and so on.
        own = (file for file in files if file.name.partition(".")[0] == draft.document)
        latest = {file.suffix: str(file) for file in sorted(own, key=lambda file: (len(file.stem), file.stem))}
        return BestDocument(
            id=recorded.id,
            document=draft.document,
            content=recorded.text or "",
            is_outline=draft.is_outline,
            placeholders=draft.placeholders,
            pdf=latest.get(".pdf"),
            docx=latest.get(".docx"),
            markdown=latest.get(".md"),
        )

    return BestDraft(
        **drafts[0].model_dump(include={"round", "review_score", "criticism"}),
        application_id=application.application_id,
        stale=has_changed(session, results, application),
        documents=tuple(map(document, drafts)),
        filled_forms=tuple(str(file) for file in files if FILLED_FORM.search(file.name)),
    )


def _current(session: Session, results: Path, applicant: str | None) -> DatedResult:
    if not (found := {dated.application.applicant: dated for dated in results_of(results, session.brief.path)}):
        raise Refused(f"This workspace has no result yet. {session.problem or 'Call session_run.'}")
    named = [path for path, dated in found.items() if applicant and dated.application.applicant_name == applicant]
    return found[named[0] if len(named) == 1 else pick_applicant(list(found), applicant)]


def _standing(session: Session, results: Path, application: Application, stages: dict[str, Stage]) -> Standing:
    stale = has_changed(session, results, application)
    own = application.having(stale=stale).model_dump(include=set(Standing.model_fields))
    return Standing(**own, stage=stages.get(application.application_id))


def _flat(item: Placed) -> dict[str, Any]:
    return item.model_dump(exclude={"source"}) | item.source.model_dump()


def _folder(results: Path, application: Application) -> Path:
    return results / "applications" / application.application_id
