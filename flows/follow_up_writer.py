"""Write form answers and interview sheets with the agents, within the run's budget."""

import asyncio
from datetime import date

from vouched.flows.follow_ups import FollowUps
from vouched.schemas.drafts import Draft
from vouched.schemas.errors import OutOfBudget, cannot_write
from vouched.tasks.draft.follow_ups import FollowUp
from vouched.tasks.draft.interview.coach import coached
from vouched.tasks.draft.interview.sheet import interview_sheet
from vouched.tasks.draft.plans import follow_up_plan
from vouched.tasks.draft.questionnaire.for_buyers.loop import BuyersLoop
from vouched.tasks.draft.questionnaire.loop import AnswersLoop
from vouched.tasks.draft.questionnaire.without_model import outline_answers
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.spend.budget import Account, current_account
from vouched.tasks.match.with_model import parsed
from vouched.tasks.verify.claims.sources import Sources


class FollowUpWriter:
    """Asks for follow-ups through a run's gateway. One that fails or is deferred is due again in the next run."""

    def __init__(self, follow_ups: FollowUps, gateway: Gateway, today: date) -> None:
        self.follow_ups, self.gateway, self.today = follow_ups, gateway, today
        self.deferred: set[str] = set()
        """The ids of the applications whose follow-up did not fit the budget."""

    async def write(self, due: list[FollowUp]) -> None:
        async with asyncio.TaskGroup() as running:
            for follow_up in due:
                if account := await self.gateway.budget.admit(follow_up_plan(follow_up, self.gateway.settings)):
                    running.create_task(self._write(follow_up, account))
                else:
                    self.deferred.add(follow_up.application.application_id)

    async def _write(self, follow_up: FollowUp, account: Account) -> None:
        current_account.set(account)
        try:
            draft = await self._draft(follow_up)
            self.follow_ups.enter(follow_up, draft.having(model=self.gateway.settings.model))
        except OutOfBudget:
            self.deferred.add(follow_up.application.application_id)
        except OSError as error:
            self.gateway.log.stop(cannot_write(error))
        except Exception as error:
            self.follow_ups.note_failure(follow_up, error)
        # Not as finished, or the budget would expect a letter to take as few passes as this did.
        self.gateway.budget.release(account, is_finished=False)

    async def _draft(self, follow_up: FollowUp) -> Draft:
        item = follow_up.application
        owner = CallOwner(item.application_id, item.applicant, item.brief, item.applicant_id)
        if follow_up.kind == "interview":
            sent, sources = self.follow_ups.sent_for(item), Sources(follow_up.applicant, follow_up.posting, self.today)
            return interview_sheet(item, sent, await coached(item, sources, self.gateway, owner))
        applicant, brief = self.follow_ups.documents_of(item)
        if not follow_up.questions:
            return outline_answers(applicant, brief, item.requirements)
        applicant = await parsed(applicant, self.gateway, item.applicant_id)  # As a rule, the letter has paid for this.
        loop = AnswersLoop if brief.setting == "job" else BuyersLoop
        return await loop(item, applicant, brief, self.gateway, owner, self.today).answers()
