"""Answer a form through the loop that writes the letter."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

from vouched.schemas.drafts import Draft
from vouched.schemas.errors import InvalidAnswer
from vouched.tasks.draft.loop import RevisionLoop
from vouched.tasks.draft.questionnaire.answers import AnswersAttempt, AnswersDocument
from vouched.tasks.draft.questionnaire.writer import Answers
from vouched.tasks.draft.rounds import best_round
from vouched.tasks.llm.question import Question, tagged
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.fact_checker import NO_VERDICT, Verdicts

IN_CONTEXT = (
    "These claims are answers on an application form. Read each as the answer to its question: it is unsupported if "
    "it agrees to, or implies, something in the question that the lines do not say. A question is no evidence."
)


class AnswersLoop(RevisionLoop):
    """Writes, checks, mends and reviews the answers to one application's form."""

    @cached_property
    def form(self) -> AnswersDocument:
        tokens = self.caller.settings.source_tokens
        return AnswersDocument(self.applicant, self.brief, self.application.requirements, tokens, self.today)

    async def answers(self) -> Draft:
        """Of the best round. The review's score is left out, since an application's is that of its CV and letter."""
        rounds, _ = await self.rounds()
        best = best_round(rounds)
        if not best.attempt.has_prose and not best.attempt.faulted:
            raise InvalidAnswer(NO_VERDICT)
        return best.drafts[0].having(review_score=None)

    def attempt_at(self, writing: Answers, proposals: Iterable[Proposal]) -> AnswersAttempt:
        return self.form.attempt(writing, self.checker.claims(proposals))

    def fact_checker_question(self, writing: Answers, waiting: list[Proposal]) -> Question[Verdicts]:
        question, keys = super().fact_checker_question(writing, waiting), {}
        for key, answer in writing.items():
            keys[key] = " ".join(f"K{waiting.index(item) + 1}" for item in answer.proposals if item in waiting)
        asked = tagged(questions=(f"{ids}: {self.form.asked[key].text}" for key, ids in keys.items() if ids))
        return replace(question, prompt=f"{question.prompt}\n\n{asked}\n\n{IN_CONTEXT}")
