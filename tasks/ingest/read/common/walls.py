"""Recognise a login page, cookie notice or list of jobs that was saved in place of a posting."""

import re
from collections.abc import Sequence
from typing import NoReturn

from vouched.schemas.documents import Line
from vouched.schemas.errors import NotAPosting
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.sentences import sentences

ADVICE = "Open the posting in your browser, and save it or print it to PDF."
CAUSES = {
    "job_list": "it is a list of jobs, not one posting. Add each posting, or a link to it, by itself.",
    "empty_shell": f"it is an empty shell: its text is loaded by scripts, and is not in the page. {ADVICE}",
    "cookie_wall": f"it is a cookie wall, with no posting behind it. {ADVICE}",
    "login_wall": f"it is a login wall, with no posting behind it. {ADVICE}",
    "robot_check": f"it is a check for robots, with no posting behind it. {ADVICE}",
}
# "You should try again later" is worded like a requirement, so only the rest of such a line can make it one.
TO_A_VISITOR = re.compile(r"\byou(?:'ll)? (?:\w+ )?(?:must|should|need)\b(?! (?:have|hold|possess))", re.IGNORECASE)
OPENS_A_CLAUSE = re.compile(
    r"(?:^\W*(?:\w+ly )?|[,:;!–-] |\b(?:that|but) )(?:(?:the|this|that|our) (?:\S+ ){0,3})?$", re.I
)
LONGEST_NOTICE = 250
FEWEST_WORDS = 30
LONGEST_WALL = 250
FEWEST_JOBS_IN_LIST = 3


def refuse(cause: str) -> NoReturn:
    raise NotAPosting(CAUSES[cause])


def says_closed(lines: list[Line]) -> bool:
    texts = (line.text for line in lines if len(line.text) < LONGEST_NOTICE)
    return any(_is_a_closing_notice(sentence) for text in texts for sentence in sentences(text))


def _is_a_closing_notice(sentence: str) -> bool:
    """Either a whole phrase, or the job as the subject of a state such as "has been filled". After a condition, as in
    "until the position is filled", it is a future event."""
    parts = labelled_patterns("closed")
    if not (found := parts["whole"].search(sentence) or parts["state"].search(sentence)):
        return False
    before = sentence[: found.start()]
    # The subject opens a clause. In "In this role you see that every order is filled" the job is not the subject.
    subjects = parts["subject"].finditer(before)
    is_about_the_job = found.re is parts["whole"] or any(
        OPENS_A_CLAUSE.search(before, 0, at.start()) for at in subjects
    )
    return bool(is_about_the_job and not parts["condition"].search(before))


def asks_something(lines: Sequence[Line]) -> bool:
    """Whether the text asks something of a candidate. What a site asks of its visitor does not count."""
    texts = (TO_A_VISITOR.sub("", line.text) for line in lines if not label_of("walls", line.text))
    return _has_job_section(lines) or any(label_of("requirement_cues", text) in ("strong", "plain") for text in texts)


def refuse_text(lines: list[Line]) -> None:
    """For any format. A text that asks something of a candidate under a heading is a posting, whatever else it says."""
    if _has_job_section(lines):
        return
    if _is_job_list(lines):
        refuse("job_list")
    walls = [line for line in lines if label_of("walls", line.text)]
    is_mostly_wall = _prose_words(lines) < LONGEST_WALL and 4 * _prose_words(walls) >= _prose_words(lines)
    if walls and is_mostly_wall and not asks_something(lines):
        refuse(label_of("walls", " ".join(line.text for line in walls)) or "empty_shell")


def refuse_page(content: list[Line], whole_page: str) -> None:
    """`whole_page` still has the banners and dialogs, which say why there is no content."""
    refuse_text(content)
    if not asks_something(content) and _prose_words(content) < FEWEST_WORDS:
        refuse(label_of("walls", whole_page) or "empty_shell")


def _has_job_section(lines: Sequence[Line]) -> bool:
    sections = labelled_patterns("brief_sections")
    labels = (line.text.partition(":")[0].strip() for line in lines)
    return any(
        sections[kind].fullmatch(label) for label in labels if len(label) < 60 for kind in ("must", "nice", "work")
    )


def _is_job_list(lines: list[Line]) -> bool:
    jobs = [line for line in lines if len(line.text.split()) <= 14 and pattern("job_titles").search(line.text)]
    jobs = [line for line in jobs if not line.text.endswith(".") and line.text[0].isupper()]
    is_announced = any(pattern("job_lists").search(line.text) for line in lines[:8] if len(line.text) < 80)
    are_links = sum(bool(line.links) for line in jobs) > FEWEST_JOBS_IN_LIST
    return len(jobs) >= max(FEWEST_JOBS_IN_LIST, len(lines) / 8) and (is_announced or are_links)


def _prose_words(lines: list[Line]) -> int:
    """Menus are lines of a few words. Text in a script without spaces counts by its length."""
    counts = (max(len(line.text.split()), len(line.text.encode()) // 8) for line in lines)
    return sum(count for count in counts if count >= 6)
