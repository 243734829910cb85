"""Label each line of a brief with its kind of section, such as duties or musts: see `brief_sections.txt`."""

import re
from functools import lru_cache
from itertools import groupby, takewhile

from vouched.schemas.documents import Line, Lines
from vouched.tasks.text.lists import label_of, pattern
from vouched.tasks.text.skills import skill_names
from vouched.tasks.understand.posting.wording import cue_in, is_plainly_something_else

ASKING = ("must", "nice")
LONGEST_HEADING = 70
LONGEST_LEAD_IN = 120
CHOICES_FOLLOW = re.compile(
    r"\b(?:one|two|three|any|either) (?:or more )?of(?::$| (?:the following|these)\b[^:]*[:.]$)", re.IGNORECASE
)
MOST_DUTIES = 0.4
QUALIFICATION = re.compile(
    r"\byears\b|\bdegree\b|\blicen[cs]e\b|\bcertifi|^(?:Have|Can|Know|Current|Evidence of|Skill in)\b"
)
VERB_AS_NOUN = re.compile(r"\w+ (?:of|on|in)\b")


def zones(lines: Lines) -> list[str]:
    """For each line, `heading`, `flagged` or the kind of its section."""
    found, zone = [], "unknown"
    for line in lines:
        label, colon, _ = line.text.partition(":")
        if line.is_flagged:
            found.append("flagged")
        elif kind := _opens(line, zone):
            zone = kind
            found.append("heading")
        elif colon and line.kind == "bullet" and zone == "must" and heading_kind(label) == "nice":
            found.append("nice")
        elif colon and line.kind != "bullet" and (kind := heading_kind(label)):
            # "Salary: $50,000" speaks for its own line, and "Requirements: …" for what follows too.
            zone = kind if kind in ASKING and (kind == "must" or zone != "must") else zone
            found.append(kind)
        elif zone not in ("employer", "other", *ASKING) and pattern("boilerplate").search(line.text):
            found.append("other")
        else:
            is_listed_skill = zone in ASKING and line.kind == "bullet" and skill_names(line.text)
            is_employers = zone != "other" and not is_listed_skill and pattern("employer_voice").search(line.text)
            found.append("employer" if is_employers else zone)
    found = _without_cookie_notices(lines, found)
    return _with_unheaded_requirements(lines, _without_duties(lines, _with_lists_ended(lines, found)))


@lru_cache(maxsize=5_000)
def heading_kind(text: str) -> str | None:
    return label_of("brief_sections", text.strip(" :.!?…*-–"), whole=True) if len(text) < LONGEST_HEADING else None


def without_label(text: str) -> str:
    """The text after any headings that open it, such as "Requirements: Education:"."""
    *labels, last = text.split(":")
    count = sum(1 for _ in takewhile(heading_kind, labels if last.strip() else labels[:-1]))
    return text.split(":", count)[-1].strip() if count else text


def _opens(line: Line, zone: str) -> str | None:
    """The kind of section that this line heads, if it heads one."""
    text = line.text
    is_lead_in = text.endswith(":") and not CHOICES_FOLLOW.search(text) and "of the following" not in text
    if line.kind == "bullet" and not is_lead_in and not (text.isupper() and " " in text and len(text) > 12):
        return None
    if CHOICES_FOLLOW.search(text) and line.kind != "heading":
        return None
    # "Knowledge of employee benefits" only ends like a heading.
    if (kind := heading_kind(text)) and not (kind == "other" and cue_in(text) == "plain"):
        return kind
    if text.isupper() and cue_in(text) == "plain" and len(text.split()) > 3:
        return None
    looks_like_one = (text.isupper() and len(text) > 12) or (line.stands_out and not text.endswith((".", ":")))
    if line.kind == "heading" or (looks_like_one and len(text) < LONGEST_HEADING and line.kind != "row"):
        return label_of("heading_hints", text) or ("other" if zone == "other" and text.isupper() else "unknown")
    # Procedure is full of lead-ins that mention requirements. One that speaks to the reader starts a list.
    if is_lead_in and (
        zone != "other" or (len(text) < LONGEST_LEAD_IN and re.search(r"\b(?:you|we)\b", text, re.IGNORECASE))
    ):
        return label_of("heading_hints", text)
    return None


def _without_cookie_notices(lines: Lines, found: list[str]) -> list[str]:
    """A notice goes on to the end of its paragraph: "You must accept them to continue"."""
    result, is_notice = [], False
    for line, zone in zip(lines, found, strict=True):
        opens_one = "ookies" in line.text and label_of("not_asked", line.text) == "cookies" and line.kind != "bullet"
        is_notice = opens_one or (is_notice and line.continues)
        result.append("other" if is_notice and zone != "flagged" else zone)
    return result


def _with_lists_ended(lines: Lines, found: list[str]) -> list[str]:
    """A list of requirements also ends at two lines in a row that ask nothing, or at one after its bullets."""
    is_aside = [
        zone == "employer" or (zone in ASKING and is_plainly_something_else(line.text, is_bullet=line.kind == "bullet"))
        for line, zone in zip(lines, found, strict=True)
    ]
    result, has_ended = list(found), False
    for index, (line, zone) in enumerate(zip(lines, found, strict=True)):
        has_ended = has_ended and zone != "heading"
        is_in_the_list = zone in ASKING and index and found[index - 1] != "heading"
        if is_in_the_list and is_aside[index] and not line.text.endswith(":") and line.kind != "bullet":
            follows_bullets = lines[index - 1].kind == "bullet"
            has_ended = has_ended or follows_bullets or any(is_aside[index + 1 : index + 2])
        if zone in ASKING and is_aside[index] and pattern("boilerplate").search(line.text):
            result[index] = "other"
        elif zone in ASKING and has_ended:
            result[index] = "unknown"
    return result


def _without_duties(lines: Lines, found: list[str]) -> list[str]:
    """In a text that has lost its bullets, three duties in a row are a list of duties whose heading was missed."""
    is_duty = [
        zone in ASKING and line.kind != "bullet" and _is_duty(line.text)
        for line, zone in zip(lines, found, strict=True)
    ]
    runs = [list(run) for _, run in groupby(is_duty)]
    in_list = (duty and len(run) >= 3 for run in runs for duty in run)
    return ["work" if duty else zone for zone, duty in zip(found, in_list, strict=True)]


def _is_duty(text: str) -> bool:
    return bool(pattern("duty_verbs").match(text) and not VERB_AS_NOUN.match(text) and not cue_in(text))


def _with_unheaded_requirements(lines: Lines, found: list[str]) -> list[str]:
    """A list under a heading that says nothing is known by its items."""
    result: list[str] = []
    last_list = ""
    for (zone, is_list), run in groupby(zip(lines, found, strict=True), lambda at: (at[1], at[0].kind == "bullet")):
        texts = [line.text for line, _ in run]
        if is_list:
            zone = last_list = _kind_of_list(texts, zone, last_list)
        result += ["work" if zone == "unknown" else zone] * len(texts)
    return result


def _kind_of_list(texts: list[str], zone: str, last_list: str) -> str:
    if zone not in ("work", "unknown"):
        return zone
    asking = sum(bool(cue_in(text) or QUALIFICATION.search(text)) for text in texts) / len(texts)
    duties = sum(map(_is_duty, texts)) / len(texts)
    gives = any(label_of("not_asked", text) or pattern("boilerplate").search(text) or "$" in text[:3] for text in texts)
    if zone == "unknown" and last_list == "must" and duties < MOST_DUTIES and not gives:
        return "nice" if asking < 0.5 else "must"
    is_asking = asking >= 0.5 or (zone == "unknown" and asking >= 0.2 and duties < MOST_DUTIES and not gives)
    return "must" if is_asking else zone
