"""Compare a bid with the buyer's limits on its length."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from vouched.schemas.analyses import Survey, Term
from vouched.schemas.documents import Quote
from vouched.schemas.drafts import Draft
from vouched.tasks.draft.bid.outline import BID
from vouched.tasks.text.quantities import figures

WORDS_PER_PAGE = 500
UNIT = re.compile(r"\b(?:(word)|page|side)s?\b", re.IGNORECASE)
EACH_SECTION = re.compile(r"\b(?:each|per) (?:section|answer|question)\b", re.IGNORECASE)
OTHER_PAPERS = re.compile(r"\b(?:r[eé]sum[eé]s?|CVs?|letters?|appendi\w+|attachments?|annex\w*)\b", re.IGNORECASE)


class Excess(NamedTuple):
    summary: str
    limit: Quote


def most_words(term: Term) -> int | None:
    unit, numbers = UNIT.search(term.value) or UNIT.search(term.source.text), figures(term.value)
    if term.kind != "limit" or not unit or not numbers or isinstance(count := numbers[0].value, str):
        return None
    return round(count * (1 if unit[1] else WORDS_PER_PAGE))


def over_limits(drafts: Sequence[Draft], survey: Survey | None) -> list[Excess]:
    bids = [draft for draft in drafts if draft.document not in ("cv", "letter")]
    found = []
    for term in survey.terms if survey and bids else ():
        if most := most_words(term):
            estimate = "" if "word" in term.value.lower() else f", at {WORDS_PER_PAGE} words a page"
            found += [
                Excess(f"{name} has {count} words, which is over the limit of {term.value}{estimate}.", term.source)
                for name, text in _governed(term, bids)
                if (count := len(text.split())) > most
            ]
    return list(dict.fromkeys(found))


def _governed(term: Term, drafts: Sequence[Draft]) -> list[tuple[str, str]]:
    """The documents or sections that a limit is for, by what its line says before the number. Each has its name."""
    line, main = term.source.text, drafts[-1]
    subject = line.partition(term.value)[0] or line
    whole = {draft.document.replace("_", " "): draft.text for draft in drafts}
    sections = list(_sections(main))
    if own := [(title, text) for title, text in sections if title == line or EACH_SECTION.search(line)]:
        return [(f"The section “{title}”", text) for title, text in own]
    if named := [(f"The {name}", text) for name, text in whole.items() if name in subject.lower()]:
        return named
    if own := [(title, text) for title, text in sections if title.lower() in subject.lower()]:
        return [(f"The section “{title}”", text) for title, text in own]
    if "summary" in subject.lower():
        return [(f"The {name}", text) for name, text in whole.items() if "summary" in name]
    is_for_others = OTHER_PAPERS.search(subject) and not re.search(BID, subject, re.IGNORECASE)
    return [] if is_for_others else [(f"The {main.document.replace('_', ' ')}", main.text)]


def _sections(draft: Draft) -> Iterator[tuple[str, str]]:
    starts = [index for index, block in enumerate(draft.blocks) if block.kind == "heading"]
    for start, end in zip(starts, [*starts[1:], None], strict=False):
        yield draft.blocks[start].text, " ".join(block.text for block in draft.blocks[start + 1 : end])
