"""Read the questions of an application form, as people paste them, each with its limit and its options."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from itertools import takewhile
from pathlib import Path

from vouched.schemas.documents import Line, Lines
from vouched.schemas.errors import UnreadableDocument
from vouched.schemas.questionnaires import AnswerLimit, FormQuestion, Questionnaire
from vouched.tasks.ingest.read.files import read_document
from vouched.tasks.ingest.scan.guard import Guard
from vouched.tasks.text.sentences import sentences
from vouched.tasks.understand.posting.answer_limits import is_for_every_answer, is_only_a_limit, limit_in

MOST_QUESTIONS = 60
LONGEST_OPTION, LONGEST_LABEL = 6, 8
"""In words."""

NUMBER = re.compile(r"(?:(?:Q|Question|Frage) ?\d{1,2}[.):]?|\d{1,2}(?:[a-z]|\.\d)?[.):])(?: [–-])?(?:\s+|$)", re.I)
TICK_BOX = re.compile(r"\[ ?[xX]? ?\]|\( ?\)|[☐☑☒□❑◯⚪○◉]")
LETTER = re.compile(r" [a-h]\) ")
MARKS_OF_A_FIELD = re.compile(r" ?\*(?= |$)| 0 ?/ ?[\d,]+(?: \w+)?$")
"""The star of a required field, and the counter under an empty one."""
YES_OR_NO = re.compile(r"(?:^|(?<=[?:*)]) )[(\[]?(?:Yes ?[/|,]? ?No|Y ?/ ?N)[)\]]?$", re.IGNORECASE)
OPENS_A_LIST = re.compile(r"\W*(?:please )?(?:select|choose|tick|check)(?: one| an option| all that apply)?\W*", re.I)
# What a web form shows around its fields, and what is copied along with them.
FURNITURE = re.compile(
    r"\W*(?:(?:your )?answer(?: here)?|required|optional|indicates a required \w+|submit(?: application)?)?[\W_]*", re.I
)
ASKS = re.compile(
    r"(?:[^,.]{1,60}, )?(?:(?:please|briefly) )*"
    r"(?:describe|tell|explain|give|outline|share|list|provide|summari[sz]e|state|write|discuss|walk|talk|demonstrate"
    r"|what|why|how|when|where|which|who|do you|are you|have you)\b",
    re.IGNORECASE,
)
AGREES = re.compile(r"I (?:\w+ )?(?:confirm|agree|consent|certify|declare|understand)\b")


def read_questionnaire(folder: Path, path: str, guard: Guard | None = None) -> Questionnaire:
    try:
        document = read_document(folder, path)
    except UnreadableDocument as error:
        return Questionnaire(path=path, error=error.message)
    questions, problem = find_questions(document.lines), None
    if not questions:
        problem = f"{path}: no question was found in it. Put each on a line of its own."
    elif len(questions) > MOST_QUESTIONS:
        questions, problem = (), f"{path}: it has more than {MOST_QUESTIONS} questions. Keep those that need writing."
    return Questionnaire(
        path=path,
        questions=questions,
        warnings=document.warnings + (guard.warnings(document.lines) if guard else ()),
        error=problem,
        saved_at=datetime.fromtimestamp((folder / path).stat().st_mtime, UTC),
    )


@dataclass
class _Row:
    """A paragraph, a heading or a list's item, without its marks."""

    text: str
    heading: int = 0
    depth: int = 0
    """From 1 for an item that is numbered or has a bullet."""

    @property
    def asks(self) -> bool:
        return "?" in self.text or any(map(ASKS.match, sentences(self.text)))

    @property
    def is_label(self) -> bool:
        """As "Notice period" is, unlike a sentence."""
        return len(self.text.split()) <= LONGEST_LABEL and not self.text.endswith((".", "!")) and not self.asks


@dataclass
class _Found:
    """A question while its lines are collected."""

    row: _Row
    shared_limit: AnswerLimit
    """The one that was given for every answer above it."""
    options: list[str] = field(default_factory=list)
    has_a_list: bool = False
    """A line such as "Select…" has announced options."""


def find_questions(lines: Lines) -> tuple[FormQuestion, ...]:
    rows = _rows(lines)
    found: list[_Found] = []
    last, shared = None, AnswerLimit()
    for at, row in enumerate(rows):
        later = rows[at + 1 :]
        if limit_in(row.text) and not (row.asks and "?" in row.text) and _is_shared_limit(row, last):
            shared = limit_in(row.text)
        elif last and OPENS_A_LIST.fullmatch(row.text):
            last.has_a_list = True
        elif last and (options := _options(row, last)):
            last.options += options
        elif last and _goes_on(row, last, later):
            last.row.text += f" {row.text}"
        elif _is_a_title(row, later, is_first=not at):
            last = None
        elif row.asks or row.is_label or row.depth or row.heading or limit_in(row.text) or _is_a_choice(row, later):
            found.append(last := _Found(row, shared))
    # A limit for all answers may also stand below them.
    below = AnswerLimit() if any(item.shared_limit for item in found) else shared
    return tuple(_question(item, below) for item in found)


def _rows(lines: Lines) -> list[_Row]:
    """Lines that hold a planted instruction are left out."""
    paragraphs: list[Line] = []
    for line in (line for line in lines if not line.is_flagged):
        if line.continues and paragraphs:
            paragraphs[-1] = paragraphs[-1].having(text=f"{paragraphs[-1].text} {line.text}")
        else:
            paragraphs.append(line)
    rows: list[_Row] = []
    for line in paragraphs:
        row = _Row(line.text, line.level * (line.kind == "heading"), max(line.level, 1) * (line.kind == "bullet"))
        if hashes := re.match(r"(#+) ", row.text):  # Markdown, in a text file.
            row = _Row(row.text[hashes.end() :], len(hashes[1]))
        row.text = re.sub(r"\*\*|_{3,}|\.{5,}", "", row.text).strip(" *|")
        if rows and not rows[-1].text:  # "Question 2" stood on a line of its own.
            row.depth = rows.pop().depth
        if number := NUMBER.match(row.text):
            rows.append(_Row(row.text[number.end() :], depth=row.depth or 1))
        elif not FURNITURE.fullmatch(row.text):
            rows.append(row)
    return [row for row in rows if row.text]


def _is_shared_limit(row: _Row, last: _Found | None) -> bool:
    """A limit that stands under no question is for those that follow."""
    is_under_none = last is None and (is_only_a_limit(row.text) or not (row.asks or row.depth or row.heading))
    return is_for_every_answer(row.text) or (is_under_none and (is_only_a_limit(row.text) or not row.is_label))


def _options(row: _Row, last: _Found) -> list[str]:
    if TICK_BOX.match(row.text):
        ticked = [text.strip() for text in TICK_BOX.split(row.text) if text.strip()]
        return [] if AGREES.match(" ".join(ticked)) else ticked
    if YES_OR_NO.fullmatch(row.text):
        return ["Yes", "No"]
    if not row.is_label or row.heading or len(row.text.split()) > LONGEST_OPTION or limit_in(row.text):
        return []
    is_listed = row.depth > last.row.depth and not limit_in(last.row.text)
    is_in_a_menu = last.has_a_list and not row.depth and not row.text.endswith(":")
    return [row.text] if is_listed or is_in_a_menu or row.text.lower() in ("yes", "no", "prefer not to say") else []


def _goes_on(row: _Row, last: _Found, later: list[_Row]) -> bool:
    """Whether it is the rest of the last question, its limit, or guidance on it."""
    if is_only_a_limit(row.text):
        return True
    if row.heading or last.options or _is_a_choice(row, later):
        return False
    if row.depth:  # Points to cover, unless the question above only introduces them.
        return row.depth > last.row.depth and (bool(last.row.depth or limit_in(last.row.text)) or not row.asks)
    if row.text[0].islower() or row.text[0] == "(":
        return True
    if limit_in(row.text) and limit_in(last.row.text):
        return False
    if last.row.heading or (last.row.depth and any(other.depth == last.row.depth for other in later)):
        return not row.is_label
    return not (row.asks or row.is_label)


def _is_a_title(row: _Row, later: list[_Row], *, is_first: bool) -> bool:
    """Whether it heads or introduces questions, and is none itself."""
    if row.depth or "?" in row.text or limit_in(row.text) or not later:
        return False
    below = later[0]
    if is_only_a_limit(below.text) and not is_first:
        return False
    if TICK_BOX.match(below.text) or OPENS_A_LIST.fullmatch(below.text) or YES_OR_NO.fullmatch(below.text):
        return False
    names_the_form = is_first and bool(re.search(r"(?i)\b(?:application|questions|form)\b", row.text))
    if row.heading and not row.asks:
        under = takewhile(lambda other: not 0 < other.heading <= row.heading, later)
        return names_the_form or any(other.asks or other.depth or other.is_label for other in under)
    return names_the_form or (not row.heading and bool(below.depth) and (below.asks or (is_first and row.is_label)))


def _is_a_choice(row: _Row, later: list[_Row]) -> bool:
    """A statement to agree to, or one with boxes under it."""
    has_boxes = bool(later and TICK_BOX.match(later[0].text)) and not AGREES.search(later[0].text)
    return has_boxes or bool(AGREES.match(TICK_BOX.sub("", row.text).strip()))


def _question(found: _Found, shared_below: AnswerLimit) -> FormQuestion:
    marks = LETTER if len(LETTER.findall(found.row.text)) > 1 and not limit_in(found.row.text) else TICK_BOX
    text, *inline = filter(None, (part.strip() for part in marks.split(found.row.text)))
    if any(len(option.split()) > LONGEST_OPTION or "?" in option for option in inline):  # They are its parts.
        text, inline = found.row.text, []
    if YES_OR_NO.search(text):
        text, inline = YES_OR_NO.sub("", text) or text, ["Yes", "No"]
    options = (*inline, *found.options) or (("Yes", "No") if AGREES.match(text) else ())
    limit = limit_in(found.row.text) or found.shared_limit or shared_below
    return FormQuestion(text=MARKS_OF_A_FIELD.sub("", text), limit=limit, options=options)
