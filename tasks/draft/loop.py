"""The loop for one application: write, check in code, fact-check, mend, review, and revise if need be."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Any

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import InvalidAnswer, ModelFailure, Outage
from vouched.schemas.results import Application
from vouched.tasks.draft.common.attempts import Attempt, best_attempt
from vouched.tasks.draft.common.feedback import Feedback, rejections
from vouched.tasks.draft.forms import DocumentForm
from vouched.tasks.draft.job.form import JobForm
from vouched.tasks.draft.review.quality_gate import asked_again, gate_question
from vouched.tasks.draft.review.reviewer import reviewed
from vouched.tasks.draft.rounds import Round, best_round, is_finished, with_rounds
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.question import A, Question
from vouched.tasks.match.screen.findings import warned
from vouched.tasks.verify.claim_checker import ClaimChecker
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.fact_checker import Verdicts, fact_checker_question

# A round needs the fact-checker, the reviewer and the coordinator still, so nothing optional may use these up.
REQUESTS_KEPT = 6


@dataclass(frozen=True)
class RevisionLoop:
    """Writes a CV and a letter with the agents. `BidLoop` and `AnswersLoop` do the same for a bid and for a form."""

    application: Application
    applicant: Applicant
    brief: Brief
    caller: Gateway
    owner: CallOwner
    today: date
    _failures: list[ModelFailure] = field(default_factory=list)
    """Those that ended a step which the application can do without."""

    @cached_property
    def form(self) -> DocumentForm[Any]:
        return JobForm(self.applicant, self.brief, self.application.requirements, self.caller.settings, self.today)

    @cached_property
    def checker(self) -> ClaimChecker:
        return ClaimChecker(self.form.sources)

    async def run(self) -> Application:
        rounds, unfinished = await self.rounds()
        written = with_rounds(self.application, rounds)
        if unfinished:
            written = warned(written, f"Round {len(rounds) + 1} was not finished. {unfinished.message}")
        written = self.form.with_questions(written, best_round(rounds).attempt.writing)
        return written.having(is_cut_short=any(isinstance(failure, Outage) for failure in self._failures) or None)

    async def rounds(self) -> tuple[list[Round], ModelFailure | None]:
        """A failure after the first round ends the revising, and is returned with the rounds so far."""
        settings, feedback = self.caller.settings, Feedback()
        rounds = [await self._round(None, None)]
        try:
            while len(rounds) < settings.rounds and not is_finished(rounds, settings.threshold):
                last = rounds[-1]
                gone = (c for draft in last.drafts for c in draft.rejected if c not in last.attempt.faulted)
                feedback = await self._condensed(feedback.after_round(last.criticism, rejections(gone)))
                rounds.append(await self._round(last.attempt, feedback))
        except ModelFailure as error:
            self._failures.append(error)
            return rounds, error
        return rounds, None

    def attempt_at(self, writing: Any, proposals: Iterable[Proposal]) -> Attempt[Any]:
        """With the verdicts so far. A subclass may reject more."""
        return Attempt(writing, self.checker.claims(proposals))

    def fact_checker_question(self, writing: Any, waiting: list[Proposal]) -> Question[Verdicts]:
        """A subclass may add what the claims are to be read with."""
        return fact_checker_question(waiting, self.checker.sources)

    async def _round(self, last: Attempt[Any] | None, feedback: Feedback | None) -> Round:
        """What code vetoes is mended before the fact-checker is asked, so that one request can judge the rest."""
        attempts = [await self._written(last, feedback)]
        await self._mend(attempts)
        attempts[-1] = await self._fact_checked(attempts[-1])
        try:
            while await self._mend(attempts):
                attempts[-1] = await self._fact_checked(attempts[-1])
        except ModelFailure as error:  # An earlier attempt has been checked, and can be reviewed.
            self._failures.append(error)
        drafts = self.form.assemble(attempts)
        review = await self.caller.ask(self.form.reviewer_question(drafts), self.owner)
        return Round(best_attempt(attempts), reviewed(drafts, self.form.reviewer_view, review))

    async def _mend(self, attempts: list[Attempt[Any]]) -> bool:
        """Adds a patched attempt, if that is worth a request and the writer answers."""
        count = len(attempts)
        try:
            if self._is_worth_another(attempts):
                attempts.append(await self._written(attempts[-1], None))
        except ModelFailure as error:
            self._failures.append(error)
        return len(attempts) > count

    def _is_worth_another(self, attempts: list[Attempt[Any]]) -> bool:
        """Not if the writer has repeated itself, or could do nothing about the rejections."""
        last, has_tries = attempts[-1], len(attempts) < self.caller.settings.write_attempts
        is_repeated = any(last.faulted == earlier.faulted for earlier in attempts[:-1])
        return bool(last.faulted) and has_tries and not is_repeated and self._can_spare()

    async def _written(self, last: Attempt[Any] | None, feedback: Feedback | None) -> Attempt[Any]:
        """With the verdicts that code gives, and those that the fact-checker gave before."""
        *_, answer = await self._gated(self.form.writer_question(last, feedback))
        writing = self.form.writing_from(answer, last)
        self.checker.in_code(proposed := self.form.proposals(writing))
        return self.attempt_at(writing, proposed)

    async def _fact_checked(self, attempt: Attempt[Any]) -> Attempt[Any]:
        if waiting := self.checker.in_code(attempt.claims):
            with suppress(InvalidAnswer):  # None of its verdicts counts, so all of these claims are rejected.
                self.checker.settle(waiting, *await self._gated(self.fact_checker_question(attempt.writing, waiting)))
        return self.attempt_at(attempt.writing, attempt.claims)

    async def _gated(self, question: Question[A]) -> list[A]:
        """The first answer, and any that the quality gate asked for after it."""
        settings, ask = self.caller.settings, self.caller.ask
        answers = [await ask(question, self.owner)]
        with suppress(ModelFailure):
            while settings.quality_gate and len(answers) <= settings.retries_of(question.role) and self._can_spare(2):
                rating = await ask(gate_question(question, answers[-1]), self.owner)
                if rating.score >= settings.gate_threshold:
                    break
                answers.append(await ask(asked_again(question, answers[-1], rating), self.owner))
        return answers

    async def _condensed(self, feedback: Feedback) -> Feedback:
        limit = self.caller.settings.feedback_tokens
        with suppress(ModelFailure):
            if question := feedback.compressor_question(limit):
                return feedback.condensed(await self.caller.ask(question, self.owner), limit)
        return feedback

    def _can_spare(self, requests: int = 1) -> bool:
        return self.caller.requests_left(self.owner) - requests >= REQUESTS_KEPT
