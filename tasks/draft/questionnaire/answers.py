"""An application form's part in the writing loop."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from itertools import groupby

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.schemas.questionnaires import FormQuestion
from vouched.schemas.results import Application
from vouched.tasks.draft.common.attempts import Attempt, best_attempt, is_faulted, with_rejected
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.draft.common.feedback import Feedback
from vouched.tasks.draft.common.orphans import without_orphans
from vouched.tasks.draft.questionnaire.bidders_answers import BidderOutliner
from vouched.tasks.draft.questionnaire.layout import answers_draft, blank, choice
from vouched.tasks.draft.questionnaire.personal import given_answer, lines_on, topic_of
from vouched.tasks.draft.questionnaire.without_model import outliner_for, questions_of
from vouched.tasks.draft.questionnaire.writer import Answers, FormAnswers, WrittenAnswer, writer_question
from vouched.tasks.draft.review.reviewer import Review, reviewer_question
from vouched.tasks.llm.excerpts import narrowed_evidence
from vouched.tasks.llm.question import Question, numbered, tagged
from vouched.tasks.llm.views import ReviewerView, WriterView
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources

QUESTIONS_AT_ONCE = 25
"""Of a buyer's questionnaire, which may have hundreds."""
NOT_THEIR_WORD = "Only the applicant knows this, and the sentence cites no line in which they say it."


def questions_for_a_model(applicant: Applicant, brief: Brief) -> dict[str, FormQuestion]:
    """By id. Not those that the applicant has answered, nor personal ones on which their lines say nothing."""
    questions = {f"Q{number}": question for number, question in enumerate(questions_of(brief), start=1)}
    if brief.setting != "job":
        outliner = BidderOutliner(applicant, brief)
        return {key: question for key, question in questions.items() if not outliner.settled(question)}
    lines = citable_notes(brief) | applicant.evidence
    return {
        key: question
        for key, question in questions.items()
        if not given_answer(question, applicant, brief)
        and (not (topic := topic_of(question)) or lines_on(topic, lines))
    }


@dataclass(frozen=True)
class AnswersAttempt(Attempt[Answers]):
    """An attempt at a form, for which one sentence may be enough."""

    by_question: Mapping[str, dict[Proposal, Claim]]
    """Each answer's own verdicts, since a sentence may fit one answer's limit and not another's."""

    @property
    def has_prose(self) -> bool:
        return len(self.rejected) < len(self.claims) or not self.claims


class AnswersDocument:
    """Asks for the answers, and makes one document of what passed. It is the loop's `DocumentForm` for them."""

    instructions = __package__
    """The package that has the writer's and the reviewer's."""

    def __init__(
        self, applicant: Applicant, brief: Brief, matches: tuple[Match, ...], source_tokens: int, today: date
    ) -> None:
        view = WriterView.of(applicant, brief, source_tokens)
        self.sources = Sources(applicant, view.brief, today, view.notes, citable_notes(brief), brief.shared_notes)
        self.reviewer_view = ReviewerView.of(brief)
        self._new_outliner = partial(outliner_for, applicant, brief, matches)
        self.questions, self.asked = questions_of(brief), questions_for_a_model(applicant, brief)
        wanted = [*(item.text for item in self.asked.values()), *(line.text for line in view.brief.lines.values())]
        self._documents = tagged(
            applicant=numbered(self.sources.town | narrowed_evidence(applicant, wanted, source_tokens)),
            language=[courtesies_for(applicant).language.partition(".")[0]],
            posting=[view.brief.heading, *numbered(view.brief.lines)],
            requirements_not_to_claim=(match.text for match in matches if match.status == "missing"),
            notes=numbered(self.sources.plans),
            other_notes=(line.text for line in view.notes if line not in self.sources.plans.values()),
        )

    def writer_question(self, last: Attempt[Answers] | None, feedback: Feedback | None) -> Question[FormAnswers]:
        if last is None:
            return replace(writer_question(self._documents, self.asked), package=self.instructions)
        earlier = tagged(
            your_answers=_with_reasons(last, only_faulted=feedback is None),
            earlier_feedback=feedback.earlier if feedback else (),
            criticism=feedback.latest if feedback else (),
        )
        return replace(writer_question(self._documents, self.asked, earlier), package=self.instructions)

    def written(self, paragraphs: tuple[str, ...]) -> WrittenAnswer:
        return WrittenAnswer(paragraphs)

    def writing_from(self, answer: FormAnswers, last: Attempt[Answers] | None) -> Answers:
        new = {it.question: self.written(tuple(it.paragraphs)) for it in answer.answers if it.question in self.asked}
        return (last.writing if last else {}) | new

    def proposals(self, writing: Answers) -> tuple[Proposal, ...]:
        return tuple(proposal for answer in writing.values() for proposal in answer.proposals)

    def attempt(self, writing: Answers, claims: Mapping[Proposal, Claim]) -> AnswersAttempt:
        """Rejects, beyond the checks, a guess at something personal and the sentences that pass a limit."""
        judged, by_question = dict(claims), {key: dict(claims) for key in writing}
        for key, answer in writing.items():
            # A sentence that has no verdict yet takes up room too, so that one request mends both kinds of fault.
            standing = [item for item in answer.proposals if not is_faulted(claims[item])]
            for proposal, reason in self._objections(self.asked[key], standing):
                rejected = claims[proposal].having(status="rejected", reason=reason)
                judged[proposal] = by_question[key][proposal] = rejected
        return AnswersAttempt(writing, judged, by_question)

    def assemble(self, attempts: Sequence[Attempt[Answers]]) -> tuple[Draft, ...]:
        best, outliner = best_attempt(attempts), self._new_outliner()
        assert isinstance(best, AnswersAttempt), "the loop makes every attempt with `attempt`"
        answers = []
        for number, question in enumerate(self.questions, start=1):
            key = f"Q{number}"
            checked = _checked_answer(question, best.writing.get(key), best.by_question.get(key, {}))
            answers.append((question, checked or outliner.answer(question)))
        return (with_rejected(answers_draft(self.sources.brief.heading, answers), attempts, "letter", "section"),)

    def reviewer_question(self, drafts: tuple[Draft, ...]) -> Question[Review]:
        """The reviewer is shown only what a model wrote, so not the applicant's pay or identity."""
        (draft,) = drafts
        starts = [at for at, block in enumerate(draft.blocks) if block.kind == "subheading"]
        answers = (draft.blocks[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True))
        shown = (blocks for number, blocks in enumerate(answers, start=1) if f"Q{number}" in self.asked)
        written = draft.having(blocks=tuple(block for blocks in shown for block in blocks))
        return replace(reviewer_question(self.reviewer_view, (written,)), package=self.instructions)

    def with_questions(self, application: Application, writing: Answers) -> Application:
        return application

    def _objections(self, question: FormQuestion, sentences: list[Proposal]) -> Iterator[tuple[Proposal, str]]:
        if topic := topic_of(question):
            stated = lines_on(topic, self.sources.plans | self.sources.evidence).keys()
            yield from ((item, NOT_THEIR_WORD) for item in sentences if stated.isdisjoint(item.cites))
            sentences = [item for item in sentences if not stated.isdisjoint(item.cites)]
        whole = _text_of(sentences)
        size = f"{len(whole.split())} words and {len(whole):,} characters"
        for count, item in enumerate(sentences, start=1):
            if not question.limit.allows(_text_of(sentences[:count])):
                yield item, f"It is past the limit of {question.limit}. The whole answer has {size}."


def _checked_answer(
    question: FormQuestion, written: WrittenAnswer | None, claims: Mapping[Proposal, Claim]
) -> list[Block]:
    """Empty unless a sentence with a source has passed."""
    sentences = without_orphans({item: claims[item] for item in written.proposals} if written else {})
    passed = {item: claim for item, claim in sentences.items() if claim.status != "rejected"}
    if not written or not any(claim.evidence for claim in passed.values()):
        return []
    paragraphs = [
        Block(kind="paragraph", claims=tuple(map(passed.__getitem__, run)))
        for _, run in groupby(passed, lambda item: item.paragraph)
    ]
    rest = [blank("the rest of the answer, which your documents do not give")] * written.is_partial
    return [*choice(question), *paragraphs, *rest]


def _text_of(sentences: Iterable[Proposal]) -> str:
    paragraphs = groupby(sentences, lambda item: item.paragraph)
    return "\n\n".join(" ".join(item.text for item in run) for _, run in paragraphs)


def _with_reasons(attempt: Attempt[Answers], *, only_faulted: bool) -> Iterator[str]:
    for key, answer in attempt.writing.items():
        faulted = [claim for item in answer.proposals if is_faulted(claim := attempt.claims[item])]
        if faulted or not only_faulted:
            yield f"{key}: " + "\n".join(answer.paragraphs)
            yield from (f"  Rejected: “{claim.text}” {claim.reason}" for claim in faulted)
