"""Find what bids are scored on, and the weights."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

from vouched.schemas.analyses import Criterion
from vouched.tasks.understand.tender.grammar import FINITE, LABEL, without_number
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.wording import says

WEIGHT = re.compile(
    r"(?<![\d.])(?P<weight>\d{1,4}(?:\.\d+)?)\)? ?(?:(?P<share>%|per ?cent\b)|(?:points?|marks|pts)\b)", re.IGNORECASE
)
NAMED = re.compile(
    r"\W*(?:[\d.]+ )?(?:\w+ )?(?:factor|criteri(?:on|a)) (?:\d+|[A-Z]|[IVX]+)\b ?(?P<part>\(\w\))? ?[:.–—-]+ *", re.I
)
WEIGHT_COLUMN = re.compile(r"weight|points|marks|%|percent|max\w* score", re.IGNORECASE)
AROUND_A_WEIGHT = re.compile(
    r"(?:\W|\b(?:up to|max\w*|weight\w*|worth|possible|total|score[ds]?|is|are|at|of|a|carries|and)\b)+$", re.IGNORECASE
)
NO_CRITERION = re.compile(
    r"(?:(?:sub|grand|a|the) ?)?(?:total|maximum|minimum)\b|excellent|good|poor|(?:un)?acceptable", re.I
)
PROCEDURE = re.compile(
    r"\b(?:process|phase|stage|step|award|evaluation|criteria|factors|scoring|general|review)\b", re.I
)
PRICE = re.compile(r"(?:price|pricing|cost|fees?|commercial)\b", re.IGNORECASE)
MOST_WORDS = 12


def criteria_in(statements: list[Statement]) -> tuple[Criterion, ...]:
    """Those with weights or numbers, or else those that are only listed."""
    found = [*_in_tables(statements), *_in_lines(statements)]
    if len(found) < 2:
        scored = [item for item in statements if item.zone == "evaluation"]
        found = _listed(statements) or _headed(scored) or _in_a_sentence(scored) or found
    if found and not any(item.weight or PRICE.search(item.name) for item in found):
        found += _price(statements)
    return _without_group(once_each(found))


def _without_group(criteria: tuple[Criterion, ...]) -> tuple[Criterion, ...]:
    """ "Quality 70%" is left out where its parts are given too, so that the weights make a hundred."""
    excess = sum(item.weight or 0 for item in criteria) - 100
    groups = [item for item in criteria if item.weight == excess and re.match("quality|technical", item.name, re.I)]
    return tuple(item for item in criteria if [item] != groups)


def once_each(criteria: Iterable[Criterion]) -> tuple[Criterion, ...]:
    """A criterion that is listed, and then has a section of its own, is given once, with its latest weight."""
    found: dict[str, Criterion] = {}
    for item in criteria:
        name = re.sub(r"\W|\band\b", "", item.name.lower())
        if name not in found or item.weight is not None:
            found[name] = item
    return tuple(found.values())


def name_in(text: str) -> str:
    """The words that name a criterion or a part of the response, without a number before or an explanation after."""
    text = without_number(re.sub(r"^\W*(?:Sec\.|Section|Tab|Part) \w[\w.]*[ :–—-]+", "", NAMED.sub("", text, count=1)))
    labelled = LABEL.match(text)
    return re.sub(r" ?\([^)]*\d[^)]*\)?\W*$", "", labelled["label"] if labelled else text).strip("*:;,. ")


def _criterion(item: Statement, name: str, weight: re.Match[str] | None = None) -> Criterion:
    found = Criterion(source=item.source, section=item.section, name=name)
    return found.having(weight=float(weight["weight"]), unit="%" if weight["share"] else "points") if weight else found


def _is_name(name: str) -> bool:
    is_short = len(name.split()) <= MOST_WORDS and bool(re.search("[A-Za-z]{3}", name))
    return (
        is_short
        and not NO_CRITERION.match(name)
        and not name.endswith("least")
        and not re.search(r"\b(?:will|shall|must|may|be)\b", name)
    )


def _in_tables(statements: list[Statement]) -> Iterator[Criterion]:
    """A table's weights may be bare numbers, under a column that says what they are."""
    for item in statements:
        if not item.columns or not (
            item.zone == "evaluation" or says("evaluation zone", item.columns) or "eight" in item.columns
        ):
            continue
        cells = [cell.strip() for cell in item.text.split("|")]
        names = [name for cell in cells if not WEIGHT.fullmatch(cell) and _is_name(name := name_in(cell))]
        weight = next(filter(None, map(WEIGHT.search, reversed(cells))), None)
        if not weight and WEIGHT_COLUMN.search(item.columns):
            unit = "%" if re.search("%|percent", item.columns) else " points"
            weight = next(filter(None, (WEIGHT.fullmatch(cell + unit) for cell in reversed(cells[1:]))), None)
        is_total = any(NO_CRITERION.match(cell) for cell in cells[:2])
        if weight and names and not is_total and (name := AROUND_A_WEIGHT.sub("", WEIGHT.split(names[0])[0])):
            yield _criterion(item, name, weight)


def _in_lines(statements: list[Statement]) -> Iterator[Criterion]:
    for item, following in pairwise([*statements, *statements[-1:]]):
        named = NAMED.match(item.text)
        if item.columns or item.zone == "terms" or (named and named["part"]) or says("example", item.section):
            continue
        weighted = list(_weighted(item))
        is_scored = item.zone == "evaluation" or says("evaluation zone", f"{item.lead_in} {item.text}")
        shares = [found.weight or 0 for found in weighted]
        is_whole = len(shares) > 1 and sum(shares) == 100 and any(PRICE.search(found.name) for found in weighted)
        if weighted and (is_scored or is_whole or (item.is_heading and item.text.endswith(")"))):
            yield from weighted
        elif (named or (item.is_heading and is_scored)) and _is_name(name := name_in(item.text)):
            is_alone = not AROUND_A_WEIGHT.sub("", WEIGHT.sub("", following.text))
            weight = WEIGHT.search(following.text) if is_alone else None
            if named or weight:
                yield _criterion(item, name, weight)


def _weighted(item: Statement) -> Iterator[Criterion]:
    """Each weight goes with the words before it, or with those after it, as in "60% quality and 40% price"."""
    text = item.text if WEIGHT.match(item.text) else without_number(item.text)
    weights, between = list(WEIGHT.finditer(text)), WEIGHT.split(text)[:: WEIGHT.groups + 1]
    if len(weights) == 1:
        before, after = between
        is_label = bool(re.search(r"[(:–—-] ?(?:(?:up to|max\w*|weight\w*|worth|of):? )*$", before, re.IGNORECASE))
        is_short = len(text.split()) <= MOST_WORDS and not (before and re.match(r" [a-z]", after))
        name = _trimmed(name_in(_trimmed(before or after)))
        is_named = _is_name(name) or (is_label and item.is_item and _is_name(" ".join(name.split()[:MOST_WORDS])))
        if (is_label or is_short) and is_named and name[0].isupper() and not FINITE.search(name):
            yield _criterion(item, name, weights[0])
        return
    is_after = all(re.match(r" (?!and\b)[A-Za-z]", words) for words in between[1:]) and between[-1].count(" ") < 4
    for weight, words in zip(weights, between[is_after:], strict=False):
        name = _trimmed(re.split(r": |\bon ", _trimmed(words))[-1])
        if _is_name(name) and len(name.split()) <= MOST_WORDS // 2:
            yield _criterion(item, name, weight)


def _trimmed(words: str) -> str:
    return re.sub(r"^(?:\W|\b(?:and|for|on)\b)+", "", AROUND_A_WEIGHT.sub("", words[:200]))


def _listed(statements: list[Statement]) -> list[Criterion]:
    """The items after such words as "the following factors", up to the next item that is a section of its own."""
    for lead_in, group in groupby(statements, lambda item: item.lead_in):
        items = list(group)
        is_scored = items[0].zone == "evaluation" or re.search(r"evaluat|assess|scor|judg", lead_in)
        if is_scored and (says("criteria_follow", lead_in) or re.search(r"\b(?:on|against)\b[^,]{0,25}:$", lead_in)):
            top = [item for item in items if item.line.level <= items[0].line.level]
            names = [(item, name_in(item.text)) for item in top if not says("gate_section", item.section)]
            found = [_criterion(item, name) for item, name in names if not PROCEDURE.search(name) and len(name) < 200]
            if len(found) > 1:
                return found
    return []


def _headed(scored: list[Statement]) -> list[Criterion]:
    """The items, or else the sections, directly under a heading such as "Evaluation factors"."""

    def names_criteria(path: tuple[str, ...]) -> bool:
        return bool(path and re.search(r"criteria|factors", path[-1], re.IGNORECASE))

    items = [item for item in scored if item.is_item and names_criteria(item.path) and not item.lead_in]
    headings = [item for item in scored if item.is_heading and names_criteria(item.path[:-1])]
    groups = [list(group) for _, group in groupby(headings, lambda item: item.path[:-1])]
    for group in (items, *reversed(groups)):
        names = [(item, name_in(item.text)) for item in group]
        found = [_criterion(item, name) for item, name in names if _is_name(name) and not PROCEDURE.search(name)]
        if len(found) > 1:
            return found
    return []


def _in_a_sentence(scored: list[Statement]) -> list[Criterion]:
    """As in "Bids are evaluated on approach, experience and price"."""
    for item in scored:
        if listed := re.search(r"(?:(?:factors|criteria)[^:.]*:|(?:evaluated|assessed|scored) on) (.+,.+)", item.text):
            parts = re.split(r"[,;] (?:and )?| and (?=[^,;]*$)", listed[1])
            names = [without_number(part).strip(". ") for part in parts]
            if all(_is_name(name) and len(name.split()) <= MOST_WORDS // 2 for name in names):
                return [_criterion(item, name) for name in names]
    return []


def _price(statements: list[Statement]) -> list[Criterion]:
    """Price often has a section of its own beside the list of technical factors."""
    for item in statements:
        is_scored = any(says("evaluation zone", title) for title in item.path)
        if is_scored and item.section in item.text and (price := PRICE.search(item.section)):
            return [_criterion(item, price[0])]
    return []
