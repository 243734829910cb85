"""Decide which follow-ups are due: the answers to a form, and the sheet for an interview.

They are written after the CV and the letter, and kept among the application's drafts. Each remembers what it was made
from, so that neither is written again for a change that does not concern it.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from datetime import UTC
from functools import cached_property
from pathlib import Path
from typing import get_args

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Draft, FollowUpKind
from vouched.schemas.marks import SETTLED_STAGES, Stage
from vouched.schemas.questionnaires import FormQuestion, Questionnaire
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.schemas.tracking import Tracked
from vouched.tasks.draft.interview.recorded import recorded_applicant, recorded_posting
from vouched.tasks.draft.questionnaire.answers import questions_for_a_model
from vouched.tasks.ingest.read.files import fingerprint
from vouched.tasks.llm.views import PublicView
from vouched.tasks.match.screen.findings import with_finding
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.shortlist import is_picked
from vouched.tasks.store.record import Record
from vouched.tasks.store.sent import sent_folders

BEFORE_FORMS = ("0.1.", "0.2.", "0.3.")
ABOUT_THE_FORM = "form"
"""The details of a finding about `form.md`."""
OUTDATED = "{path}: it has changed since its answers were written. The next run with --model answers it again."


@dataclass(frozen=True)
class FollowUp:
    """One document that is due."""

    kind: FollowUpKind
    application: Application
    made_from: str
    applicant: Applicant
    posting: PublicView
    questions: tuple[FormQuestion, ...] = ()
    """Those of a form that a model would be asked."""

    @property
    def name(self) -> str:
        return "form answers" if self.kind == "form_answers" else "interview sheet"

    @property
    def needs_a_stand_in(self) -> bool:
        """Whether code should write it, where no model has. Code's version never replaces a model's."""
        earlier = follow_up_in(self.application, self.kind)
        return earlier is None or (not earlier.model and earlier.made_from != self.made_from)


@dataclass(frozen=True)
class FollowUpFinder:
    """Finds the follow-ups that a run should write."""

    library: DocumentLibrary
    stages: Mapping[str, Stage]
    results: Path
    settings: Settings

    def due(self, applications: Iterable[Application], in_folder: Iterable[Application]) -> list[FollowUp]:
        """Interviews first, since they cannot wait. `in_folder` tells whose each CV in the folder is."""
        picked = [item for item in applications if item.drafts and self._is_picked(item)]
        invited = [item for item in picked if self.stages.get(item.application_id) == "interview"]
        cvs = {(item.applicant_id, item.applicant) for item in in_folder} if invited else set()
        return [
            *(sheet for item in invited for sheet in self._interview(item, cvs)),
            *(answers for item in picked for answers in self._answers(item)),
        ]

    def answers_after(self, screened: Application) -> list[FollowUp]:
        """Those that will be due once a pair on the shortlist has been written."""
        applicant, brief = self.library.documents_of(screened.applicant, screened.brief)
        if not (brief.questionnaire and brief.questionnaire.questions):
            return []
        made_from = f"{_fingerprint(brief.questionnaire)} {screened.run_id}"
        asked = tuple(questions_for_a_model(applicant, brief).values())
        return [FollowUp("form_answers", screened, made_from, applicant, PublicView.of(brief), asked)]

    def with_form_warnings(self, application: Application) -> Application:
        """Brings the warnings about its form up to date."""
        if not (brief := self._brief_of(application)):
            return application
        form, answers, warnings = brief.questionnaire, follow_up_in(application, "form_answers"), []
        if form:
            warnings = [*map(str, form.warnings), *filter(None, [form.error])]
            is_outdated = form.questions and answers and not _answers_these(answers, form)
            warnings += [OUTDATED.format(path=form.path)] * bool(is_outdated and not self._is_over(application))
        if warnings == [item.summary for item in application.findings if item.details == ABOUT_THE_FORM]:
            return application
        findings = tuple(item for item in application.findings if item.details != ABOUT_THE_FORM)
        for warning in warnings:
            findings = with_finding(findings, "warning", "medium", warning, details=ABOUT_THE_FORM)
        return application.having(findings=findings)

    def sheets_that_cannot_be_written(self, invited: Iterable[Tracked], written: Iterable[Application]) -> list[str]:
        """A notice for each job that is marked `interview` and gets no sheet. A job's copies and reposts share one."""
        by_id, jobs = {item.application_id: item for item in written}, dict[str, list[Tracked]]()
        for item in invited:
            jobs.setdefault(item.job_id, []).append(item)
        notices = []
        for same in jobs.values():
            own = [by_id[item.application_id] for item in same if item.application_id in by_id]
            if not own:
                cause = "Vouched wrote no documents for it"
            elif own[0].setting != "job":
                cause = "sheets are written only for jobs"
            elif not any(follow_up_in(item, "interview") or self._sent_folders(item) for item in own):
                cause = f"applications/{own[0].application_id}/sent is missing. Mark it again to keep its files there"
            else:
                continue
            notices.append(f"{same[0].label} is marked as interview, but gets no sheet: {cause}.")
        return notices

    def _sent_folders(self, application: Application) -> list[Path]:
        return sent_folders(self.results / "applications" / application.application_id)

    def _answers(self, application: Application) -> Iterator[FollowUp]:
        """They follow the letter: a new one, or one by a model, brings new answers. So do other questions."""
        brief, earlier = self._brief_of(application), follow_up_in(application, "form_answers")
        if not (brief and (form := brief.questionnaire)) or application.error or self._is_over(application):
            return
        is_sent = self.stages.get(application.application_id) in SETTLED_STAGES
        for answers in self.answers_after(application):
            if earlier is None:
                is_due = not self._was_an_attachment(form, application)
            else:
                can_improve = bool(self.settings.model and application.model and not earlier.model)
                is_behind = earlier.made_from != answers.made_from or can_improve
                is_due = not _answers_these(earlier, form) or (is_behind and not is_sent)
            yield from [answers] * is_due

    def _interview(self, application: Application, cvs: set[tuple[str | None, str]]) -> Iterator[FollowUp]:
        sent, earlier = self._sent_folders(application), follow_up_in(application, "interview")
        if not sent or application.setting != "job":
            return
        if earlier and earlier.made_from == sent[-1].name and (earlier.model or not self.settings.model):
            return
        is_still_theirs = (application.applicant_id, application.applicant) in cvs
        current = self.library.applicants.get(application.applicant) if is_still_theirs else None
        applicant = current or recorded_applicant(application)
        brief = self._brief_of(application)
        posting = PublicView.whole(brief) if brief and not brief.says_it_is_closed else recorded_posting(application)
        yield FollowUp(
            "interview", application, sent[-1].name, applicant, replace(posting, organisation=application.organisation)
        )

    def _was_an_attachment(self, form: Questionnaire, application: Application) -> bool:
        """Up to 0.3.0 a form was at most read as a part of the brief. An upgrade alone must not pay for its answers."""
        saved = f"{form.saved_at.astimezone(UTC):%Y%m%d-%H%M%S}" if form.saved_at else ""
        was_read_differently = any(finding.details == "version" for finding in application.findings)
        is_an_old_bid = application.setting != "job" and application.run_id in self._runs_before_forms
        return (was_read_differently or is_an_old_bid) and saved <= application.run_id

    @cached_property
    def _runs_before_forms(self) -> set[str]:
        return {run.run_id for run in Record(self.results).runs() if run.version.startswith(BEFORE_FORMS)}

    def _brief_of(self, application: Application) -> Brief | None:
        return self.library.briefs.get(application.brief) if application.in_folder else None

    def _is_over(self, application: Application) -> bool:
        """No form is worth answering for it. A posting may close while its applicants are still sent questions."""
        stage = self.stages.get(application.application_id)
        return stage in ("dismissed", "rejected") or (application.status == "closed" and stage not in SETTLED_STAGES)

    def _is_picked(self, item: Application) -> bool:
        only = self.settings.only
        return not only or is_picked((item.application_id, item.applicant, item.brief), only)


def follow_up_in(application: Application, kind: FollowUpKind) -> Draft | None:
    return next((draft for draft in application.drafts if draft.document == kind), None)


def with_follow_up(application: Application, draft: Draft) -> Application:
    return application.having(drafts=(*(it for it in application.drafts if it.document != draft.document), draft))


def keeping_follow_ups(written: Application, before: Application) -> Application:
    """A new CV and letter leave the follow-ups as they are, until those are written again."""
    kept = (draft for draft in before.drafts if draft.document in get_args(FollowUpKind))
    return written.having(drafts=(*written.drafts, *kept))


def _fingerprint(form: Questionnaire) -> str:
    """Without the paths of a buyer's files, which may be renamed."""
    return fingerprint(question.model_dump_json(exclude={"cell": {"document"}}) for question in form.questions)


def _answers_these(answers: Draft, form: Questionnaire) -> bool:
    return (answers.made_from or "").startswith(_fingerprint(form))
