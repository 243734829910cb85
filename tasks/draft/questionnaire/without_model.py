"""What code can do for a form alone: under each question, the applicant's best lines and a blank."""

import re

from vouched.schemas.applicants import WORK_SECTIONS, Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.schemas.questionnaires import FormQuestion
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.common.own_lines import under_their_roles
from vouched.tasks.draft.job.relevance import relevance, worth
from vouched.tasks.draft.questionnaire.layout import answers_draft, blank, choice
from vouched.tasks.draft.questionnaire.personal import given_answer, lines_on, topic_of
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.words import terms

LINES_SHOWN = 3
ASKS_FOR_A_CASE = re.compile(r"(?i)\b(?:why|describe|tell|example|statement|summary|letter|achievement|proud)\b")
"""Such a question is answered from the applicant's best work, even if it shares no word with it."""


def outline_answers(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> Draft:
    outliner, questions = AnswerOutliner(applicant, brief, matches), questions_of(brief)
    draft = answers_draft(PublicView.of(brief).heading, ((item, outliner.answer(item)) for item in questions))
    return draft.having(is_outline=True)


def questions_of(brief: Brief) -> tuple[FormQuestion, ...]:
    return brief.questionnaire.questions if brief.questionnaire else ()


class AnswerOutliner:
    """Finds the applicant's lines for a question that no model has answered."""

    def __init__(self, applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> None:
        self.applicant, self.brief, self.evidence = applicant, brief, applicant.evidence
        points = worth(applicant, relevance(applicant, brief, matches))
        self.points = {key: count for key, count in points.items() if applicant.part(key) in ("bullet", "text")}

    def answer(self, question: FormQuestion) -> list[Block]:
        if given := given_answer(question, self.applicant, self.brief):
            return [*choice(question), Block(kind="paragraph", claims=(given,))]
        if topic := topic_of(question):
            lines = lines_on(topic, citable_notes(self.brief) | self.evidence)
            claims = (Claim.verbatim(it).having(kind="note" if key[0] == "N" else "fact") for key, it in lines.items())
            shown = [Block(kind="bullet", claims=(claim,)) for claim in claims][:LINES_SHOWN]
            return [*(choice(question) or [blank(topic)]), *shown]
        shown = under_their_roles(self.applicant, self._best_for(question))
        return [*(choice(question) or [blank("your answer, from these lines" if shown else "your answer")]), *shown]

    def _best_for(self, question: FormQuestion) -> list[str]:
        """First the lines that share most with the question, and of equals those that do most for the posting."""
        asked = terms(" ".join([question.text, *question.options]))
        shared = {key: len(asked & terms(self.evidence[key].text)) for key in self.points}
        is_open = ASKS_FOR_A_CASE.search(question.text) and not question.options
        found = [
            key
            for key, points in self.points.items()
            if shared[key] or (is_open and points and self.applicant.section(key) in WORK_SECTIONS)
        ]
        return sorted(found, key=lambda key: (-shared[key], -self.points[key]))[:LINES_SHOWN]
