"""Find where a job is, and whether it is remote, hybrid or on site."""

import re
from collections.abc import Sequence
from itertools import chain

from vouched.schemas.briefs import WorkMode
from vouched.schemas.documents import Line
from vouched.tasks.text.lists import label_of
from vouched.tasks.text.places import places
from vouched.tasks.text.towns import towns_in
from vouched.tasks.understand.posting.labels import PARTS, TOP, labelled

PLACE = re.compile(
    r"[A-Z][\w .'-]+, (?:[A-Z]{2}\b|United States|United Kingdom).*|Remote\b[^.$]*|United States|.* Area"
)
TOWN_AND_STATE = re.compile(
    r"\b(?:in|at|our|of) ((?:[A-Z][a-z.]+ ){0,2}[A-Z][a-z]+, ([A-Z]{2}|[A-Z]\w+(?: [A-Z]\w+)?))\b"
)
ABOUT_THE_JOB = re.compile(r"\b(?:position|role|job|you|on.?site|hiring|seeking|join)\b", re.IGNORECASE)
MENTIONS_A_MODE = re.compile(r"remote|hybrid|site|in.person|office|home|telework|report to| our ")
MODES: tuple[WorkMode, ...] = ("hybrid", "on-site", "remote")
"""Where a posting says several, the first of these holds: "remote" is often a job board's label and no more."""


def find_place(lines: Sequence[Line]) -> str | None:
    """The posting's own words for it: under a label, near the title, or in a sentence about the job."""
    parts = (part for line in lines[1:4] for part in PARTS.split(line.text) if len(part) < 60 and ":" not in part)
    in_sentences = (
        found[1]
        for line in lines
        for found in TOWN_AND_STATE.finditer(line.text)
        if (found[2] in places() or found[2] in places().values()) and ABOUT_THE_JOB.search(line.text)
    )
    stated = [*labelled(lines[:TOP], "place"), *filter(PLACE.fullmatch, parts), *labelled(lines[TOP:], "place")]
    with_a_town = next(filter(towns_in, stated), None)
    if stated and stated[0].lower().startswith("remote") and work_mode(stated[0], lines) != "remote":
        return with_a_town or next(in_sentences, stated[0])
    return with_a_town or next(chain(stated, in_sentences), None)


def work_mode(place: str | None, lines: Sequence[Line]) -> WorkMode | None:
    """None if the posting does not say."""
    texts = [text for text in (place or "", *(line.text for line in lines)) if MENTIONS_A_MODE.search(text.lower())]
    headings = {place, *(line.text for line in lines[:2])}
    pieces = [
        piece.strip()
        for text in texts
        for piece in (text, *re.split(r"[:|·(;,/]| [–-] | or " if text in headings else r"[:|·]", text))
    ]
    said = {label_of("work_modes", piece) for piece in pieces}
    return next((mode for mode in MODES if mode in said), None)
