"""What code can do for a form alone: under each question, the applicant's best lines and a blank."""

import re
from collections import Counter

from vouched.schemas.applicants import WORK_SECTIONS, Applicant, cv_index
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.schemas.questionnaires import FormQuestion
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.draft.common.own_lines import under_their_roles
from vouched.tasks.draft.job.relevance import relevance, worth
from vouched.tasks.draft.questionnaire.bidders_answers import BidderOutliner
from vouched.tasks.draft.questionnaire.layout import answers_draft, blank, choice
from vouched.tasks.draft.questionnaire.personal import given_answer, lines_on, topic_of
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.words import terms

LINES_SHOWN = 3
ASKS_FOR_A_CASE = re.compile(r"(?i)\b(?:why|tell us|a time|example|statement|letter|achievement|proud)\b")
"""Such a question is answered from the applicant's best work, even if it shares no word with it."""
ASKS_FOR_A_RESULT = re.compile(r"(?i)\b(?:result|outcome|impact|achieve|improve|proud)")


def outline_answers(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> Draft:
    outliner, questions = outliner_for(applicant, brief, matches), questions_of(brief)
    title = PublicView.of(brief).heading if brief.setting == "job" else brief.title
    draft = answers_draft(title, ((item, outliner.answer(item)) for item in questions))
    return draft.having(is_outline=True)


def outliner_for(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> "AnswerOutliner | BidderOutliner":
    return AnswerOutliner(applicant, brief, matches) if brief.setting == "job" else BidderOutliner(applicant, brief)


def questions_of(brief: Brief) -> tuple[FormQuestion, ...]:
    return brief.questionnaire.questions if brief.questionnaire else ()


class AnswerOutliner:
    """Finds the applicant's lines for a question that no model has answered. It prefers those not yet shown."""

    def __init__(self, applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> None:
        self.applicant, self.brief, self.evidence = applicant, brief, applicant.evidence
        relevant = relevance(applicant, brief, matches)
        points = worth(applicant, relevant)
        self.achievements = {key for key in points if points[key] > relevant[key]}
        self._shown: set[str] = set()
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
        """Those that share most with the question. An open question is filled up with the applicant's best work."""
        asked = terms(" ".join([question.text, *question.options]))
        holding = ([key for key in self.points if term in terms(self.evidence[key].text)] for term in asked)
        # A word that many lines have, as "patients" in a nurse's CV, picks none of them.
        shared = Counter(key for keys in holding if len(keys) <= LINES_SHOWN for key in keys)
        found = [key for key, count in shared.items() if count == max(shared.values())]
        if ASKS_FOR_A_CASE.search(question.text) and not question.options:
            found += (key for key in self.points if self.applicant.section(key) in WORK_SECTIONS and key not in found)
        wants_a_result = bool(ASKS_FOR_A_RESULT.search(question.text))

        def rank(key: str) -> tuple[int, bool, bool, int, int]:
            is_wanted = wants_a_result and key in self.achievements
            return -shared[key], not is_wanted, key in self._shown, -self.points[key], cv_index(key)

        best = sorted(found, key=rank)[:LINES_SHOWN]
        self._shown.update(best)
        return best
