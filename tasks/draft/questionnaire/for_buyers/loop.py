"""Answer a buyer's questionnaires a few questions at a time, with the checks of a bid."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Draft
from vouched.schemas.questionnaires import Questionnaire
from vouched.tasks.draft.questionnaire.answers import QUESTIONS_AT_ONCE, AnswersDocument, questions_for_a_model
from vouched.tasks.draft.questionnaire.layout import answers_draft
from vouched.tasks.draft.questionnaire.loop import AnswersLoop
from vouched.tasks.draft.questionnaire.without_model import outline_answers, questions_of
from vouched.tasks.draft.questionnaire.writer import WrittenAnswer
from vouched.tasks.text.words import terms
from vouched.tasks.verify.bids.statement import kind_in_a_bid
from vouched.tasks.verify.claims.proposals import Proposal

TENDER_LINES_A_QUESTION = 3


@dataclass(frozen=True)
class BiddersAnswer(WrittenAnswer):
    """An answer whose sentences are held to the rules for a bid's."""

    bidder: str | None
    buyer: str | None

    @property
    def proposals(self) -> tuple[Proposal, ...]:
        return tuple(
            replace(item, place="section", kind=kind_in_a_bid(item.text, item.cites, self.bidder, self.buyer))
            for item in super().proposals
        )


class BuyersQuestions(AnswersDocument):
    """The loop's `DocumentForm` for some of a buyer's questions."""

    instructions = __package__

    def written(self, paragraphs: tuple[str, ...]) -> WrittenAnswer:
        return BiddersAnswer(paragraphs, self.sources.applicant.name, self.sources.brief.organisation)


class BuyersLoop(AnswersLoop):
    """Writes the answers to all the forms of one tender."""

    @cached_property
    def form(self) -> AnswersDocument:
        tokens = self.caller.settings.source_tokens
        return BuyersQuestions(self.applicant, self.brief, self.application.requirements, tokens, self.today)

    async def answers(self) -> Draft:
        """If a batch fails, so does the whole. The next run has the earlier batches from the cache."""
        outline = outline_answers(self.applicant, self.brief, self.application.requirements)
        answers, drafts = dict(zip(questions_of(self.brief), outline.answers, strict=True)), []
        for brief in self._batches():
            drafts.append(await AnswersLoop.answers(replace(self, brief=brief)))
            answers.update(zip(questions_of(brief), drafts[-1].answers, strict=True))
        rejected = tuple(dict.fromkeys(claim for draft in drafts for claim in draft.rejected))
        return answers_draft(self.brief.title, answers.items()).having(rejected=rejected)

    def _batches(self) -> Iterator[Brief]:
        """The brief with some of its questions, and only those of its lines that bear on them."""
        asked, lines = list(questions_for_a_model(self.applicant, self.brief).values()), self.brief.lines
        forms = {question.cell.document for question in questions_of(self.brief) if question.cell}
        others = [at for at, line in enumerate(lines) if not line.is_flagged and line.document not in forms]
        for start in range(0, len(asked), QUESTIONS_AT_ONCE):
            batch, shown = tuple(asked[start : start + QUESTIONS_AT_ONCE]), set()
            for wanted in (terms(question.text) for question in batch):
                shared = {at: count for at in others if (count := len(wanted & terms(lines[at].text))) > 1}
                shown.update(sorted(shared, key=shared.__getitem__, reverse=True)[:TENDER_LINES_A_QUESTION])
            form = Questionnaire(path=self.brief.path, questions=batch)
            yield self.brief.having(questionnaire=form, about_the_work=tuple(sorted(shown)))
