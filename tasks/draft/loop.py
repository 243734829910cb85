"""The loop for one application: write, check in code, fact-check, review, and again."""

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
from vouched.tasks.draft.forms import DocumentForm, form_for
from vouched.tasks.draft.job.letter import without_orphans
from vouched.tasks.draft.review.quality_gate import asked_again, gate_question
from vouched.tasks.draft.review.reviewer import reviewed
from vouched.tasks.draft.rounds import Round, is_finished, with_rounds
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.question import A, Question
from vouched.tasks.match.screen.findings import warned
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.fact_checker import NO_VERDICT, ClaimChecker, fact_checker_question

# A round needs the fact-checker, the reviewer and the coordinator still, so nothing optional may use these up.
REQUESTS_KEPT = 6


@dataclass(frozen=True)
class RevisionLoop:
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
        return form_for(self.application, self.applicant, self.brief, self.caller.settings.source_tokens)

    @cached_property
    def checker(self) -> ClaimChecker:
        view = self.form.view
        return ClaimChecker(
            Sources(self.applicant, view.brief, self.today, view.notes, self.form.plans, self.brief.shared_notes)
        )

    async def run(self) -> Application:
        """A failure after the first round ends the revising, and the best round so far is shipped."""
        settings, feedback = self.caller.settings, Feedback()
        rounds = [await self._round(feedback, None)]
        try:
            while len(rounds) < settings.rounds and not is_finished(rounds, settings.threshold):
                last = rounds[-1]
                feedback = feedback.after_round(last.criticism, rejections(c for d in last.drafts for c in d.rejected))
                feedback = await self._condensed(feedback)
                rounds.append(await self._round(feedback, last.attempt))
        except ModelFailure as error:
            self._failures.append(error)
            written = warned(
                with_rounds(self.application, rounds), f"Round {len(rounds) + 1} was not finished. {error.message}"
            )
        else:
            written = with_rounds(self.application, rounds)
        return written.having(is_cut_short=any(isinstance(failure, Outage) for failure in self._failures) or None)

    async def _round(self, feedback: Feedback, last: Attempt[Any] | None) -> Round:
        attempts = [await self._attempt(feedback, last)]
        try:
            while len(attempts) < self.caller.settings.write_attempts and self._is_worth_another(attempts):
                attempts.append(await self._attempt(feedback, attempts[-1]))
        except ModelFailure as error:  # The attempts so far have been checked, and can be reviewed.
            self._failures.append(error)
        drafts = self.form.assemble(attempts)
        review = await self.caller.ask(self.form.reviewer_question(drafts), self.owner)
        return Round(best_attempt(attempts), reviewed(drafts, self.form.reviewer_view, review))

    def _is_worth_another(self, attempts: list[Attempt[Any]]) -> bool:
        """Not if the writer has repeated itself, or could do nothing about the rejections."""
        last = attempts[-1]
        is_repeated = any(last.rejected == earlier.rejected for earlier in attempts[:-1])
        return any(claim.reason != NO_VERDICT for claim in last.rejected) and not is_repeated and self._can_spare()

    async def _attempt(self, feedback: Feedback, last: Attempt[Any] | None) -> Attempt[Any]:
        earlier = (last.writing, last.rejected) if last else None
        *_, writing = await self._gated(self.form.writer_question(feedback, earlier))
        proposed = self.form.proposals(writing)
        if waiting := self.checker.in_code(proposed):
            with suppress(InvalidAnswer):  # None of its verdicts counts, so all of these claims are rejected.
                self.checker.settle(waiting, *await self._gated(fact_checker_question(waiting, self.checker.sources)))
        return Attempt(writing, without_orphans(self.checker.claims(proposed)))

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
