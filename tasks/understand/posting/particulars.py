"""A brief's title, employer, place, pay and deadline, and how to apply."""

import re
from itertools import pairwise

from vouched.schemas.briefs import Brief, Particular
from vouched.schemas.documents import DocumentWarning, Line, Lines
from vouched.tasks.text.lists import labelled_patterns, pattern, word_set
from vouched.tasks.text.towns import towns_in
from vouched.tasks.understand.posting.deadlines import Deadline
from vouched.tasks.understand.posting.labels import PARTS, TOP, field_of, labelled
from vouched.tasks.understand.posting.pay import country_of_pay, pay_range_of
from vouched.tasks.understand.posting.place import PLACE, work_mode
from vouched.tasks.understand.posting.zones import heading_kind


def title_and_organisation(lines: Lines) -> tuple[str, str | None]:
    """The organisation is None where the brief does not make it plain."""
    stated = {line.states: line.text for line in lines[:2]}
    if "title" in stated and "organisation" in stated:
        return stated["title"], stated["organisation"]
    top = [line for line in lines[:6] if not field_of(line.text)][:3] or list(lines[:1])
    headings = [line for line in top if line.kind == "heading" and not heading_kind(line.text)]
    heading = ([line for line in top if line.states == "title"] or headings or top)[0]
    opens_with_title = heading == lines[0] and pattern("job_titles").search(heading.text)
    above = lines[:3] if opens_with_title else lines[:TOP]
    named = next((value for value in labelled(above, "title") if _is_title(value)), None)
    title, _, employer = (named if named and heading.states != "title" else heading.text).partition(" at ")
    neighbours = [
        line
        for line in lines[: lines.index(heading) + 2]
        if line != heading and line.kind != "bullet" and line.text != named and not field_of(line.text)
    ]
    # "About Acme" names the employer, and "About the role" does not.
    texts = (
        re.sub(r"^About (?=[A-Z])(?!Us\b|The\b|This\b|You\b|Our\b)", "", line.text) for line in reversed(neighbours)
    )
    # Where a label gives the title, the top line is the employer's name if the text goes on to use it.
    is_used = sum(heading.text.casefold() in line.text.casefold() for line in lines) > 1
    banner = [heading.text] if named and is_used and not pattern("job_titles").search(heading.text) else []
    candidates = [next(labelled(lines[:TOP], "organisation"), employer), *banner, *texts]
    organisation = next(filter(_is_name, map(_without_place, candidates)), None)
    if organisation and organisation.isupper():
        spellings = re.findall(re.escape(organisation), "\n".join(line.text for line in lines), re.IGNORECASE)
        organisation = next((spelling for spelling in spellings if not spelling.isupper()), organisation)
    return _without_shouting(title)[:120], organisation


def _is_title(text: str) -> bool:
    """Not a sentence about the job, nor its terms, as in "Position: Full-time"."""
    return len(text.split()) <= 14 and not re.search(r"[a-z]{4}\.$|(?i:^(?:full|part).time\W*$)", text)


def _without_place(text: str) -> str:
    return re.sub(r", [A-Z][\w ]+, [A-Z]\w+$", "", PARTS.split(text)[0])


def _is_name(text: str) -> bool:
    return (
        0 < len(text.split()) <= 8
        and not re.search(r"[:!?$(]|\d{3}|\b(?:is|are|we|you|(?:full|part).time|careers?|posting|jobs)\b", text, re.I)
        and not (text.endswith(".") and text.split()[-1].islower())
        and not PLACE.fullmatch(text)
        and not heading_kind(text)
    )


def _without_shouting(text: str) -> str:
    """Short words in a line of capitals may be abbreviations, and stay as they are."""
    if not text.isupper():
        return text
    small = word_set("function_words") - {"it", "us"}
    return " ".join(
        word.lower() if word.lower() in small else word if len(word) <= 3 else word.title() for word in text.split()
    )


def with_particulars(brief: Brief, deadline: Deadline | None) -> Brief:
    """The brief with its pay and place in forms that compare, and with the line that gives each particular.

    A `deadline` replaces the one that the brief has.
    """
    lines = list(brief.numbered.values())
    towns = towns_in(brief.place or "", country_of_pay(brief.pay or ""))
    giving = {
        "pay": next((line for line in lines if brief.pay and brief.pay in line.text), None),
        "place": next((line for line in lines if brief.place and brief.place in line.text), None),
        "how_to_apply": _how_to_apply(lines),
    }
    found = (Particular.model_validate({"name": name, "source": line.quote()}) for name, line in giving.items() if line)
    dated = [item for item in brief.particulars if item.name == "deadline"]
    if deadline:
        dated = [Particular(name="deadline", source=deadline.source)]
        warnings = [item for item in brief.warnings if item.code not in ("ambiguous_deadline", "deadline_without_year")]
        warnings += [DocumentWarning(code=deadline.doubt, document=brief.path)] if deadline.doubt else []
        brief = brief.having(deadline=deadline.day, warnings=tuple(warnings))
    return brief.having(
        particulars=(*dated, *found),
        towns=towns,
        work_mode=work_mode(brief.place, lines),
        pay_range=pay_range_of(brief.pay, lines, towns[0].country if towns else None),
    )


def _how_to_apply(lines: list[Line]) -> Line | None:
    cues = labelled_patterns("how_to_apply")
    headed = (line for before, line in pairwise(lines) if cues["heading"].fullmatch(before.text.strip(" :")))
    return next(headed, None) or next((line for line in lines if cues["line"].search(line.text)), None)
