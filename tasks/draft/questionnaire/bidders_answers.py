"""What code can do for a buyer's questionnaire: copy an approved answer, or give a blank and the best evidence."""

import math
import re
from collections import Counter
from datetime import date

from vouched.schemas.applicants import Applicant, cv_index
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Block, Claim
from vouched.schemas.questionnaires import FormQuestion
from vouched.tasks.draft.questionnaire.layout import blank, choice
from vouched.tasks.draft.questionnaire.library import Answer, AnswerLibrary
from vouched.tasks.llm.views import PublicView
from vouched.tasks.text.words import terms
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.rules import veto_for_the_writer

LINES_SHOWN = 3
BIDDER = r"(?:company|organi[sz]ation|business|firm|bidder|tenderer|supplier|vendor|applicant|entity)"
ITS_NAME = re.compile(
    rf"(?:full )?(?:(?:legal|registered|{BIDDER}(?:['’]s)?) )+name\W*"
    rf"|(?:\w+ ){{0,2}}name of (?:the |your )?{BIDDER}\W*",
    re.IGNORECASE,
)
LEGAL_FORM = re.compile(r"\b(?:Ltd|Limited|LL[CP]|Inc|Corp|Corporation|plc|CIC|GmbH)\.?$", re.IGNORECASE)
SIGNS = re.compile(r"(?:\w+ )?signature\b.*|signed\b.{0,30}|date\W*", re.IGNORECASE)


class BidderOutliner:
    """Answers a buyer's questions with no model."""

    def __init__(self, applicant: Applicant, brief: Brief) -> None:
        self.applicant, self.library = applicant, AnswerLibrary(applicant)
        self.sources = Sources(applicant, PublicView.whole(brief), date.today())
        self.lines = {key: line for key, line in applicant.evidence.items() if _is_a_statement(line)}
        questions = brief.questionnaire.questions if brief.questionnaire else ()
        self._times_asked = Counter(map(_in_its_form, questions))

    def settled(self, question: FormQuestion) -> list[Block]:
        """The answer or the blank of a question that is not for a model. Empty for any other."""
        wants = question.cell.wants if question.cell else "text"
        if wants == "price":
            return [blank("price")]
        if SIGNS.fullmatch(question.text):
            return [blank("date" if question.text.lower().startswith("date") else "signature")]
        if wants != "text":
            return [*(choice(question) or [blank("a number or a date")]), *self._evidence_for(question)]
        copied = self._approved(question) or (self._name(question) if ITS_NAME.fullmatch(question.text) else [])
        # A form that asks for "Company name" twice means two companies, such as the bidder and a referee.
        if copied and self._times_asked[_in_its_form(question)] > 1:
            return [blank("your answer"), *self._evidence_for(question)]
        return copied

    def answer(self, question: FormQuestion) -> list[Block]:
        return self.settled(question) or [blank("your answer"), *self._evidence_for(question)]

    def _approved(self, question: FormQuestion) -> list[Block]:
        """Whole or not at all: it must keep the limit and pass code's checks, so it names no earlier buyer."""
        answer = self.library.answer_to(question.text)
        blocks = self._copied(answer)
        cited = {key: line for key, line in answer.items() if key in self.sources.evidence}
        claims = (Proposal("section", "fact", line.text, (key,)) for key, line in cited.items())
        fits = question.limit.allows("\n".join(block.text for block in blocks))
        return blocks if fits and not any(veto_for_the_writer(claim, self.sources) for claim in claims) else []

    def _copied(self, answer: Answer) -> list[Block]:
        whole = [*(item.line for item in self.applicant.cv), *self.applicant.sources]
        blocks: list[Block] = []
        for key, line in answer.items():
            claim = Claim.verbatim(whole[cv_index(key)]).having(text=line.text)
            if line.continues and blocks:
                blocks[-1] = blocks[-1].having(claims=(*blocks[-1].claims, claim))
            else:
                blocks.append(Block(kind="paragraph", fixed="•" * (line.kind == "bullet"), claims=(claim,)))
        return blocks

    def _name(self, question: FormQuestion) -> list[Block]:
        """The name on a profile may be only a trading name."""
        name, lines = self.applicant.name, [item.line for item in self.applicant.cv if item.part == "name"]
        if not (name and lines):
            return [blank("your name")]
        claim = Claim.verbatim(lines[0]).having(text=name)
        if re.search("(?i)legal|registered", question.text) and not LEGAL_FORM.search(name):
            return [blank("your legal name"), Block(kind="bullet", claims=(claim,))]
        return [Block(kind="paragraph", claims=(claim,))]

    def _evidence_for(self, question: FormQuestion) -> list[Block]:
        """The library's answer to it, or else the lines that share its rarest words."""
        points: Counter[str] = Counter()
        for term in sorted(terms(question.text)):
            holding = [key for key, line in self.lines.items() if term in terms(line.text)]
            points.update({key: round(100 * math.log(1 + len(self.lines) / len(holding))) for key in holding})
        best = [key for key, count in points.most_common(LINES_SHOWN) if 3 * count > 2 * max(points.values())]
        approved = [key for key in self.library.answer_to(question.text) if key in self.lines]
        return [Block(kind="bullet", claims=(Claim.verbatim(self.lines[key]),)) for key in approved or best]


def _in_its_form(question: FormQuestion) -> tuple[str, str]:
    return question.cell.document if question.cell else "", question.text.lower().rstrip(" :*")


def _is_a_statement(line: Line) -> bool:
    return line.kind != "heading" and not line.text.endswith("?")
