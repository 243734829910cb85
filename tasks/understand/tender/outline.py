"""Find the headings that a response must have, or the questions that it must answer, and the limits on its length."""

import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby, takewhile

from vouched.schemas.analyses import Limit, OutlinePart
from vouched.schemas.documents import Quote
from vouched.tasks.text.lists import label_of
from vouched.tasks.understand.tender.criteria import NAMED, PRICE, name_in
from vouched.tasks.understand.tender.grammar import FINITE, is_about_the_buyer, is_imperative, without_number
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.terms import LABELLED_LENGTH, LENGTH, as_limit, limit_of, limits_in
from vouched.tasks.understand.tender.wording import says

BID = r"\b(?:response|proposal|bid|tender|application|submi\w+|case for support|narrative|quote|quotation)s?\b"
PARTS = r"\b(?:sections|headings|parts|order|outline|structure|format|questions|tabs)\b"
NAMES_PARTS = re.compile(
    rf"{BID}.{{0,60}}\b(?:these|this|following) (?:\w+ ){{0,2}}{PARTS}"
    rf"|\b(?:these|this|following) (?:\w+ )?{PARTS}.{{0,20}}\b(?:in|for) (?:your|the) (?:\w+ )?{BID}"
    rf"|{BID}.{{0,60}}\bin the order\b"
    rf"|{BID} (?:must|shall|should) be (?:organi[sz]ed|structured)\b"
    rf"|^\W*(?:[\d.]+ )?(?:{BID} (?:outline|structure|questions)|(?:outline|structure) of (?:the|your) {BID})\W*$",
    re.IGNORECASE,
)
NAMES_CONTENTS = re.compile(
    rf"{BID} (?:must|shall|should) (?:include|contain|consist of|address)\b.{{0,60}}:$"
    rf"|\bfollowing\b.{{0,40}}\bin (?:your|the) {BID}:$|^\W*(?:[\d.]+ )?{BID} contents?\W*$",
    re.IGNORECASE,
)
NUMBER = re.compile(r"(?:Section|Tab|Part|Question|Volume) \w{1,4}\b|[A-Z]?Q\d{1,2}\b|\(?(?:\d{1,2}|[A-Za-z])[.):] ")
QUESTION_NUMBER = re.compile(r"(?:[A-Z]?Q|Question |Method Statement )\d", re.IGNORECASE)
EACH = re.compile(r"\b(?:each|per) (?:section|answer|question|response)\b", re.IGNORECASE)
PROCEDURE = re.compile(r"\b(?:format|instruction|oral|verbal|interview|criteria|requirement|question|conflict)", re.I)
USUAL_PART = re.compile(rf"cover|introduction|executive summary|budget|{PRICE.pattern}", re.IGNORECASE)
OPTIONAL = re.compile(r"\bmay (?:also )?include\b")
BRACKETED_FIGURES = re.compile(
    r"(?> ?[(\[][^)\]]*(?:words?|pages?|characters|\d ?%|points|marks)[^)\]]*[)\]])+\W*$", re.I
)
ONLY_A_LIMIT = re.compile(
    r"\W*(?:\d[\d,]* (?:word|char|page)|max|up to|limit|no more|weight"
    r"|(?:word|page|character) |you can write|(?:your )?(?:answer|response)\b)",
    re.I,
)
NEAR = 10
"""How many lines can stand between a question and its limit."""
LONGEST_HEADING = 25
FEWEST_PARTS, MOST_PARTS, MOST_GUIDANCE = 2, 30, 40


def outline_in(statements: list[Statement]) -> tuple[OutlinePart, ...]:
    """The first that is found, from the surest sign to the weakest."""
    own = [item for item in statements if item.zone != "terms"]
    limited = _with_limits([item for item in own if item.amendment <= own[0].amendment])
    within = {line for part in limited for line in part.guidance}
    listed = [part for part in _listed(own, NAMES_PARTS) if part.source not in within]
    sections = _sections(own)
    if limited and {part.source for part in limited} < {part.source for part in sections}:
        limited = sections
    candidates = (max(listed, limited, key=len), _in_a_sentence(own, sections), sections, _listed(own, NAMES_CONTENTS))
    parts = next((found for found in candidates if FEWEST_PARTS <= len(found) <= MOST_PARTS), [])
    each = next((limit for item in own if (limit := limit_of(item)) and _is_for_each(item)), None)
    return tuple(part.having(limit=part.limit or _limit_by_name(part, own) or each) for part in parts)


def whole_limit(statements: list[Statement], outline: Iterable[OutlinePart], superseded: set[Quote]) -> Limit | None:
    """The limit on the whole response, or on its technical part. An amendment's wins."""
    of_parts = [part.limit for part in outline if part.limit]
    taken = superseded | {limit.source for limit in of_parts}
    found = []
    for item in statements:
        if item.zone != "terms" and (limit := limit_of(item)) and item.source not in taken and not _is_for_each(item):
            part = label_of("response_parts", subject := _subject_of_limit(item))
            is_named = part in ("response", "technical response", "narrative") and not OPTIONAL.search(subject)
            is_bare = not part and re.search(r"\b(?:page|word) limit", item.text, re.IGNORECASE)
            if (is_named or is_bare) and all(limit.most > own.most for own in of_parts if own.unit == limit.unit):
                found.append((item.amendment, limit))
    return max(found, key=lambda at: at[0])[1] if found else None


def _is_for_each(item: Statement) -> bool:
    return any(EACH.search(sentence) and LENGTH.search(sentence) for sentence in item.text.split(". "))


def heading_in(text: str) -> str:
    """A question whole, or else the name of a part. Neither has its limit or its weight."""
    cells = [cell.strip() for cell in text.split("|") if re.search("[A-Za-z]{3}", cell) and not NUMBER.fullmatch(cell)]
    text = BRACKETED_FIGURES.sub("", next(iter(cells), text))
    name, whole = name_in(text), without_number(text)
    is_labelled = len(name) < len(whole) - 2 and not is_imperative(name)
    return name if is_labelled or not _asks(text) else whole


def _asks(text: str) -> bool:
    return "?" in text or (is_imperative(text) and says("asks", text))


def _part(item: Statement, below: Iterable[Statement], heading: str = "") -> OutlinePart:
    lines = [item, *list(below)[:MOST_GUIDANCE]]
    heading = heading or heading_in(item.text)
    limits = (limit for line in lines if (limit := limit_of(line)) and _is_own_limit(line, heading))
    return OutlinePart(
        source=item.source,
        section=item.section,
        heading=heading,
        guidance=tuple(line.source for line in lines[1:]),
        limit=next(limits, None),
    )


def _is_own_limit(item: Statement, heading: str) -> bool:
    """Not the limit on each résumé, or on the whole response, that a part's text may also give."""
    named = label_of("response_parts", _subject_of_limit(item).replace(heading, ""))
    return not named or named == label_of("response_parts", heading) or bool(ONLY_A_LIMIT.match(item.text))


def _subject_of_limit(item: Statement) -> str:
    """The words of its sentence before the limit, without those that say what is not counted."""
    length = next(iter(limits_in(item.text)), LABELLED_LENGTH.search(item.text))
    before = item.text[: length.start()].rpartition(". ")[2] if length else ""
    return re.sub(r"\b(?:excluding|including|not counting)\b[^,)]*", "", before)


def _limit_by_name(part: OutlinePart, statements: list[Statement]) -> Limit | None:
    for item in statements:
        if len(lengths := limits_in(item.text)) == 1 and item.source != part.source:
            subject = item.text[: lengths[0].start()].lower()
            if re.match(rf"(?:the |your )?{re.escape(part.heading.lower())}\b", subject):
                return limit_of(item)
    return None


def _listed(statements: list[Statement], introduces: re.Pattern[str]) -> list[OutlinePart]:
    """The longest list that follows such words as "Your response must have these sections"."""
    found: list[list[OutlinePart]] = []
    for at, item in enumerate(statements):
        if introduces.search(item.text) and not re.search(r"\b(?:forms|documents)\b", item.text):
            run = list(takewhile(lambda it: _is_item(it) or it.line.continues, statements[at + 1 :]))
            items = [it for it in run if _is_item(it) and not it.line.continues]
            top = min((it.line.level for it in items), default=0)
            starts = [index for index, it in enumerate(run) if it in items and it.line.level == top]
            parts = [
                _part(run[start], run[start + 1 : end])
                for start, end in zip(starts, [*starts[1:], None], strict=False)
                if _can_head(run[start].text)
            ]
            if 2 * len(parts) > len(starts):
                found.append(parts)
    return max(found, key=len, default=[])


def _is_item(item: Statement) -> bool:
    return item.line.kind == "bullet" or (item.line.kind != "heading" and bool(item.is_item or NUMBER.match(item.text)))


def _can_head(text: str) -> bool:
    """A condition or a statement of the buyer's, set over the bidder's text, would read as the bidder's claim."""
    name = heading_in(text)
    is_claim = FINITE.search(name) or re.search(r"\b(?:holds?|certified|accredited)\b", name, re.IGNORECASE)
    return _asks(text) or (not name[:1].islower() and len(name.split()) <= LONGEST_HEADING and not is_claim)


def _with_limits(statements: list[Statement]) -> list[OutlinePart]:
    """Questions and headings that each have a limit, in their own line or in a short one after it."""
    found: dict[str, OutlinePart] = {}
    for at, item in enumerate(statements):
        if limit_of(item) and not _is_for_each(item):
            head = statements[start := _start_of_question(statements, at)]
            if _asks(head.text) or ((head.is_heading or head.is_item or head.columns) and _can_head(head.text)):
                after = takewhile(partial(_belongs, head), statements[at + 1 :])
                found.setdefault(head.key, _part(head, [*statements[start + 1 : at + 1], *after]))
    is_sure = len(found) > FEWEST_PARTS or all(part.limit and part.limit.unit != "pages" for part in found.values())
    return list(found.values()) if is_sure else []


def _start_of_question(statements: list[Statement], at: int) -> int:
    """Where the heading or the question is that the limit in this line is for."""
    item, before = statements[at], range(at - 1, max(at - NEAR, -1), -1)
    since_last_limit = list(takewhile(lambda index: not limit_of(statements[index]), before))
    if not (item.line.continues or ONLY_A_LIMIT.match(without_number(item.text))):
        is_headed = (
            since_last_limit and statements[at - 1].is_heading and QUESTION_NUMBER.match(statements[at - 1].text)
        )
        return at - 1 if is_headed else at
    found = at
    for index in since_last_limit:
        other = statements[index]
        if NUMBER.match(other.text) or (other.is_heading and not statements[found].text.endswith("?")):
            return index
        if other.is_heading:
            break
        if _asks(other.text) and not other.line.continues:
            found = index
    return found


def _belongs(head: Statement, item: Statement) -> bool:
    if head.is_heading:
        return item.path[: len(head.path)] == head.path
    return item.line.continues or (item.line.kind == "bullet" and item.line.level > head.line.level)


def _sections(statements: list[Statement]) -> list[OutlinePart]:
    """Sections side by side that each ask the bidder to describe something, with those for its cover and its price."""
    families: dict[tuple[str, ...], list[tuple[bool, OutlinePart]]] = {}
    for (document, path), group in groupby(statements, lambda item: (item.line.document, item.path)):
        lines, name = list(group), name_in(path[-1]) if path else ""
        is_for_the_bid = lines[0].zone in ("response", "evaluation") or any(says("response", it.text) for it in lines)
        asks = any(map(_wants_words, lines))
        if name and name in lines[0].text and is_for_the_bid and lines[0].zone != "work" and not PROCEDURE.search(name):
            family = ("factors",) if NAMED.match(path[-1]) else path[:-1]
            if asks or USUAL_PART.match(name):
                families.setdefault((document, *family), []).append((asks, _part(lines[0], lines[1:], name)))
    best = max(families.values(), key=lambda family: sum(asks for asks, _ in family), default=[])
    parts: dict[str, OutlinePart] = {}
    for _, part in best:
        parts.setdefault("price" if PRICE.match(part.heading) else part.heading, part)
    return list(parts.values()) if sum(asks for asks, _ in best) >= FEWEST_PARTS else []


def _wants_words(item: Statement) -> bool:
    is_told = is_imperative(item.text) or bool(re.search(r"\b(?:shall|must|should)\b", item.text))
    is_asked = "?" in item.text and says("bidder", item.text)
    return is_asked or (is_told and says("asks", item.text) and not is_about_the_buyer(item.text))


def _in_a_sentence(statements: list[Statement], sections: list[OutlinePart]) -> list[OutlinePart]:
    """As in "a technical proposal of no more than four pages, and a staffing plan of no more than three pages"."""
    named = max((list(_named_with_limits(item)) for item in statements), key=len, default=[])
    return [*named, *(part for part in sections if PRICE.match(part.heading))] if len(named) >= FEWEST_PARTS else []


def _named_with_limits(item: Statement) -> Iterator[OutlinePart]:
    for length in limits_in(item.text):
        if named := re.search(r"\ban? ((?:[\w-]+ ){1,3})of (?:\w+ ){2,3}$", item.text[: length.start()]):
            heading = named[1].strip()
            yield OutlinePart(source=item.source, section=item.section, heading=heading, limit=as_limit(length, item))
