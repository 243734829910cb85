"""Write a bid through the loop that writes a CV, with a request for each section."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from vouched.schemas.analyses import Survey
from vouched.schemas.errors import InvalidAnswer, ModelFailure, Outage
from vouched.tasks.draft.bid.form import Bid, BidForm
from vouched.tasks.draft.bid.section import CLAIMS_PER_REQUEST, WORDS_PER_CLAIM
from vouched.tasks.draft.bid.writer import WrittenSection
from vouched.tasks.draft.common.attempts import Attempt
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.loop import RevisionLoop
from vouched.tasks.llm.question import Question, tagged
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.fact_checker import Verdicts

TOO_FEW_REQUESTS = "Too few requests were left. Raise --request-limit, and run again with --rewrite."


class BidLoop(RevisionLoop):
    """Writes a bid's sections at the same time, and after a review only those that it criticises."""

    @cached_property
    def form(self) -> BidForm:
        application, tokens = self.application, self.caller.settings.source_tokens
        survey = application.analysis.survey if application.analysis else Survey()
        return BidForm(self.applicant, self.brief, application.requirements, survey, tokens, self.today)

    def attempt_at(self, writing: Bid, proposals: Iterable[Proposal]) -> Attempt[Bid]:
        return self.form.attempt(writing, self.checker.claims(proposals))

    def fact_checker_question(self, writing: Bid, waiting: list[Proposal]) -> Question[Verdicts]:
        question, places = super().fact_checker_question(writing, waiting), self.form.context_of(writing, waiting)
        return replace(question, prompt=f"{question.prompt}\n\n{tagged(where_they_stand=places)}".rstrip())

    async def _written(self, last: Attempt[Bid] | None, feedback: Feedback | None) -> Attempt[Bid]:
        """An outage fails the round, since the next run can finish it from the cache. Any other failure costs only
        its section."""
        if last and not feedback:
            return await super()._written(last, feedback)
        questions = self.form.section_questions(last, feedback)
        asked = self._affordable(list(questions))
        results = await asyncio.gather(*(self._gated(questions[at]) for at in asked), return_exceptions=True)
        answers: dict[int, WrittenSection] = {}
        failures = dict.fromkeys(questions, TOO_FEW_REQUESTS)
        for at, result in zip(asked, results, strict=True):
            if not isinstance(result, BaseException):
                answers[at] = result[-1]
                del failures[at]
            elif isinstance(result, ModelFailure) and not isinstance(result, Outage) and list in map(type, results):
                failures[at] = result.message
            else:
                raise result
        writing = self.form.with_sections(last.writing if last else Bid(), answers, failures)
        self.checker.in_code(proposed := self.form.proposals(writing))
        return self.attempt_at(writing, proposed)

    async def _fact_checked(self, attempt: Attempt[Bid]) -> Attempt[Bid]:
        async def check(claims: list[Proposal]) -> None:
            with suppress(InvalidAnswer):  # None of its verdicts counts, so all of these claims are rejected.
                self.checker.settle(claims, *await self._gated(self.fact_checker_question(attempt.writing, claims)))

        waiting = self.checker.in_code(attempt.claims)
        starts = range(0, len(waiting), CLAIMS_PER_REQUEST)
        await asyncio.gather(*(check(waiting[start : start + CLAIMS_PER_REQUEST]) for start in starts))
        return self.attempt_at(attempt.writing, attempt.claims)

    def _affordable(self, wanted: list[int]) -> list[int]:
        """The first of these sections that leave enough requests to check and review them, and at least one."""
        left = self.caller.requests_left(self.owner)

        def requests_for(count: int) -> int:
            claims = sum(self.form.sections[at].words for at in wanted[:count]) // WORDS_PER_CLAIM
            return count + (1 + claims // CLAIMS_PER_REQUEST) + 1

        return wanted[: max((count for count in range(len(wanted) + 1) if requests_for(count) <= left), default=0) or 1]
