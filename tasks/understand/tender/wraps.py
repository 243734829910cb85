"""Mend the sentences that a tender's layout broke, so that a duty is cited whole, with its subject and its date."""

import re

from vouched.schemas.documents import Line, Lines
from vouched.tasks.ingest.read.common.plain import UNFINISHED
from vouched.tasks.text.lists import word_set
from vouched.tasks.understand.tender.sections import heading_of

SHORTEST_WRAP = 45
LONGEST_SENTENCE = 1500
ENDED = re.compile(r"[.!?:;][\"”’)*]*$|[;,] (?:and|or)$")
LABELLED = re.compile(r"[A-Z][\w /-]{1,35}: |(?:\d+(?:\.\d+)+|\(\w{1,4}\)) ")


def mended(lines: Lines) -> Lines:
    found: list[Line] = []
    for line in lines:
        if found and _goes_on(found[-1], line):
            found[-1] = found[-1].having(text=f"{found[-1].text} {line.text}", links=found[-1].links + line.links)
        else:
            found.append(line)
    return tuple(found)


def _goes_on(before: Line, line: Line) -> bool:
    if line.kind != "text" or before.kind not in ("text", "bullet") or before.is_flagged or line.is_flagged:
        return False
    if before.states or ENDED.search(before.text) or LABELLED.match(line.text) or len(before.text) > LONGEST_SENTENCE:
        return False
    if line.text[0].islower() and not re.match(r"\S+@", line.text):
        return len(before.text.split()) > 3 or bool(UNFINISHED.search(before.text))
    if heading_of(line) or before.stands_out != line.stands_out:
        return False
    if line.text.split()[0].lower() in word_set("function_words") and not UNFINISHED.search(before.text):
        return False
    is_prose = len(before.text) >= SHORTEST_WRAP and not heading_of(before) and not LABELLED.match(before.text)
    return bool(UNFINISHED.search(before.text)) or (is_prose and len(re.findall(r" [a-z]", before.text)) >= 3)
