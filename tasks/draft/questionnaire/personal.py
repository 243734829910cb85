"""The questions that only the applicant can answer, and what their own lines say of each."""

import re
from datetime import date

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.documents import Line
from vouched.schemas.drafts import Claim
from vouched.schemas.questionnaires import FormQuestion
from vouched.tasks.draft.common.citable_notes import citable_notes
from vouched.tasks.text.words import terms
from vouched.tasks.understand.posting.answer_limits import limit_in

PAY, START, IDENTITY = "the pay that you want", "when you can start", "your own answer, if you wish to give one"
PAY_WISH = (
    r"(?:salary|pay|compensation|remuneration|rate) (?:range )?(?:expect|requir|wish)\w*"
    r"|(?:desired|expected|target) (?:\w+ ){0,2}(?:salary|pay|compensation|rate)"
)
# By what the blank asks for: how a question on it is worded, and how a line that answers it is. A question that none of
# these finds goes to the writer, which is told to leave such things blank, and whose sentences still need their lines.
TOPICS = {
    PAY: (rf"{PAY_WISH}|(?:your|what|current) (?:\w+ )?(?:salary|compensation)|^salary|gehalt\w*", PAY_WISH),
    START: (
        r"notice period|(?:much|of) notice|start(?:ing)? date|(?:can|could|able to|available to) (?:you )?start",
        r"notice|(?:can|could|to) start|start date|available (?:from|in|now|immediately)",
    ),
    "your right to work": (
        right_to_work := r"(?:right|authori[sz]ed|eligible|entitled) to work|work (?:permit|authori[sz]ation)"
        r"|(?-i:visa)|visa (?:status|type|sponsor\w*)|(?:require|need)\w* (?:\S+ ){0,6}sponsorship|citizen(?:ship)?",
        right_to_work,
    ),
    "why you left or would leave": (
        r"(?:why|reasons?) (?:\S+ ){0,6}(?:leave|leaving|left)",
        r"left|leav(?:e|ing)|redundan\w+|laid off",
    ),
    IDENTITY: (
        r"gender|sex|race|racial|ethnic\w*|hispanic|veteran|disabilit\w+|disabled|sexual orientation|religion|pronouns"
        r"|age|date of birth|marital|convict\w+|criminal|reasonable adjustments?",
        "",
    ),
}
# "Describe your work with disabled children" asks for experience, whatever else it names.
ASKS_FOR_EXPERIENCE = re.compile(r"\b(?:experience|example|a time|how (?:would|have|did|do) you)\b", re.IGNORECASE)
LABELLED = re.compile(r"(?P<label>[^:.]{3,40}): (?P<value>.+)")


def topic_of(question: FormQuestion) -> str | None:
    """What only the applicant knows, in the words for its blank. None for any other question."""
    if question.cell:  # A buyer asks an organisation.
        return None
    if ASKS_FOR_EXPERIENCE.search(question.text) and not _says(PAY_WISH, question.text):
        return None
    topic = next((topic for topic, (asking, _) in TOPICS.items() if _says(asking, question.text)), None)
    is_an_essay = topic == IDENTITY and limit_in(question.text).words  # Such as one on what inclusion means to them.
    return None if is_an_essay else topic


def given_answer(question: FormQuestion, applicant: Applicant, brief: Brief) -> Claim | None:
    """The applicant's own answer in a note or a source, such as "Notice period: one month". It is copied.

    A source may be about someone else or an earlier job, as the "Email:" and "Start date:" of a reference are. So it
    answers only a personal question, with a label that names the same topic.
    """
    topic, asked = topic_of(question), terms(question.text)
    notes = _notes_with_pay_wish(brief)
    for line in (*notes, *(line for line in applicant.sources if topic and not line.is_flagged)):
        found = LABELLED.fullmatch(line.text)
        label = found["label"] if found else ""
        is_its_label = bool(terms(label)) and (terms(label) <= asked if topic else terms(label) == asked)
        if topic == PAY:  # What they earn now, or would settle for, is not what they ask for.
            is_its_label = _says(PAY_WISH, label) and not _says("current|last|previous", question.text)
        elif topic == START:
            is_past = any(int(year) < date.today().year for year in re.findall(r"\b(?:19|20)\d\d\b", line.text))
            is_its_label = _says(TOPICS[topic][0], label) and not is_past
        elif topic:
            is_its_label = is_its_label and _says(TOPICS[topic][0], label)
        if is_its_label and question.limit.allows(line.text):
            return Claim.verbatim(line).having(kind="note" if line in notes else "fact")
    return None


def lines_on(topic: str, lines: dict[str, Line]) -> dict[str, Line]:
    """Those that a written answer on this topic may rest on. No model writes about pay or identity."""
    wording = TOPICS[topic][1]
    return {key: line for key, line in lines.items() if topic not in (PAY, IDENTITY) and _says(wording, line.text)}


def _notes_with_pay_wish(brief: Brief) -> list[Line]:
    """A letter may use no note on a salary. A form may have one that calls it a wish, and is not private otherwise."""
    masked = tuple(line.having(text=re.sub(rf"(?i)^(?:{PAY_WISH}):", "Wish:", line.text)) for line in brief.notes)
    citable = (brief.notes[int(key[1:]) - 1] for key in citable_notes(brief.having(notes=masked)))
    return [line for line in citable if line not in brief.shared_notes]


def _says(wording: str, text: str) -> bool:
    return bool(re.search(rf"\b(?:{wording})\b", text, re.IGNORECASE))
