"""A run's follow-ups, which are form answers and interview sheets: find them, write them in code, and record them."""

from collections.abc import Collection

from vouched.flows.ranking import Ranked
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Draft, FollowUpKind
from vouched.schemas.errors import message_of
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.draft.follow_ups import FollowUp, FollowUpFinder, with_follow_up
from vouched.tasks.draft.interview.sent_claims import SentDocument, sent_documents
from vouched.tasks.draft.interview.sheet import interview_sheet
from vouched.tasks.draft.questionnaire.without_model import outline_answers
from vouched.tasks.publish.pages import keep_design, publish_application
from vouched.tasks.store.marks import application_lock
from vouched.tasks.store.sent import last_sent
from vouched.tasks.store.stages import current_stages
from vouched.tasks.store.tracked import tracked_applications


class FollowUps:
    """Keeps track of one run's follow-ups, and of what the user should be told about them."""

    def __init__(self, ranked: Ranked, settings: Settings) -> None:
        self.run, self.current, self.library = ranked.run, ranked.current, ranked.library
        self.results = self.current.record.results
        self.finder = FollowUpFinder(self.library, current_stages(self.results), self.results, settings)
        self.notices: list[str] = []
        self.errors: list[str] = []

    def due(self, *, among: Collection[str] | None = None, but: Collection[str] = ()) -> list[FollowUp]:
        """`among` and `but` are ids of applications."""
        written = (item for item in self.current.written() if among is None or item.application_id in among)
        return self.finder.due((item for item in written if item.application_id not in but), self.current.current())

    def finish_in_code(self) -> None:
        """Writes what no model has written, so that an outage or an empty budget still leaves something to use."""
        for follow_up in self.due():
            try:
                if follow_up.needs_a_stand_in:
                    self.enter(follow_up, self._without_model(follow_up))
            except OSError:
                raise
            except Exception as error:  # One document must not cost the batch its reports.
                self.note_failure(follow_up, error)
        self.current.enter_amended(*map(self.finder.with_form_warnings, self.current.written()))
        if "interview" in self.finder.stages.values():
            invited = tracked_applications(self.results, "stage = 'interview'")
            self.notices += self.finder.sheets_that_cannot_be_written(invited, self.current.written())

    def enter(self, follow_up: FollowUp, draft: Draft) -> None:
        key = follow_up.application.application_id
        amended = with_follow_up(self.current.result_of(key), draft.having(made_from=follow_up.made_from))
        if key in self.current.stages.settled():
            self._publish_alone(self.finder.with_form_warnings(amended), follow_up.kind)
        self.current.enter_amended(amended)
        self.notices.append(f"Wrote the {follow_up.name}: applications/{key}/{follow_up.kind}.*")

    def note_failure(self, follow_up: FollowUp, error: Exception) -> None:
        self.errors.append(f"{follow_up.application.brief}: writing the {follow_up.name} failed. {message_of(error)}")

    def documents_of(self, application: Application) -> tuple[Applicant, Brief]:
        """The brief names the employer as the letter does, where a model has corrected code's reading."""
        applicant, brief = self.library.documents_of(application.applicant, application.brief)
        return applicant, brief.having(organisation=application.organisation or brief.organisation)

    def sent_for(self, application: Application) -> list[SentDocument]:
        folder = self.results / "applications" / application.application_id
        return sent_documents(folder, sent) if (sent := last_sent(folder)) else []

    def _without_model(self, follow_up: FollowUp) -> Draft:
        application = follow_up.application
        if follow_up.kind == "interview":
            return interview_sheet(application, self.sent_for(application))
        return outline_answers(*self.documents_of(application), application.requirements)

    def _publish_alone(self, application: Application, kind: FollowUpKind) -> None:
        """A run publishes nothing else of an application that has been sent. This comes before the record has the
        draft, so that after a crash it is due again."""
        key = application.application_id
        calls = [call for call in self.current.record.calls() if call.application_id == key]
        with application_lock(self.results, key):
            keep_design(application, self.run, self.results, self.results)
            outputs = publish_application(application, calls, self.results, self.run.look, only=kind)
        self.notices += outputs.notices
        self.errors += outputs.errors
