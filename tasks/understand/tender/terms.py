"""Sums of money, limits on a response's length, and award criteria."""

import re
from collections.abc import Iterator

from vouched.schemas.analyses import Term
from vouched.tasks.text.lists import entries
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.wording import says

MONEY = r"(?:[$€£]|\b(?:USD|EUR|GBP|CAD|AUD)) ?\d(?:[\d,.]*\d)?(?: ?(?:million|billion|thousand)\b|(?:[kKmM]|bn)\b)?"
SMALL = "|".join(word for value, *words in map(str.split, entries("number_words")) if value.isdigit() for word in words)
COUNT = rf"(?:\b(?:{SMALL})(?:-(?:{SMALL}))?\b(?: \(\d+\))?|\(\d+\)|(?<![\d.,])\d+(?:[,.]\d+)*)"
AMOUNT = re.compile(rf"{MONEY}|(?<![\d,.])\d[\d,.]*(?: million)? (?:dollars|euros|pounds|USD|EUR|GBP)\b")
LENGTH = re.compile(rf"{COUNT}[ -]{{1,2}}(?:(?:single|double)-\w+ |A4 )?(?P<unit>page|word|character)s?\b", re.I)
WEIGHT = re.compile(r"(?<![\d.])\d{1,4}(?:\.\d+)? ?(?:%|percent\b|per cent\b|points\b|marks\b|pts\b)", re.IGNORECASE)
NAMED_CRITERION = re.compile(r"\W*(?:evaluation )?(?:factor|criteri(?:on|a)) \d+ ?(?:\(\w\))? ?[:.–—-]", re.IGNORECASE)
TOTAL = re.compile(r"total(?: points| score| marks| weight)?\W*\d", re.IGNORECASE)
LONGEST_CRITERION = 110
MOST_WORDS_IN_NAME = 8


def terms_in(statements: list[Statement]) -> tuple[Term, ...]:
    found = [
        Term(source=item.line.quote(), section=item.section, kind="amount", value=amount[0])
        for item in statements
        for amount in AMOUNT.finditer(item.text)
    ]
    found += [
        Term(source=item.line.quote(), section=item.section, kind="limit", value=limit[0])
        for item in statements
        for limit in limits_in(item.text)
    ]
    return tuple(dict.fromkeys([*found, *_criteria(statements)]))


def limits_in(text: str) -> list[re.Match[str]]:
    return [
        length
        for length in LENGTH.finditer(text)
        if says("limits", text[max(0, length.start() - 50) : length.end() + 15])
    ]


def _criteria(statements: list[Statement]) -> Iterator[Term]:
    """One that is listed, and then has a section of its own, is given once."""
    found: dict[str, Term] = {}
    for item, following in zip(statements, [*statements[1:], None], strict=False):
        weights = [weight[0] for weight in WEIGHT.finditer(item.text)]
        if NAMED_CRITERION.match(item.text) and (weights or len(item.text) < LONGEST_CRITERION):
            weights = weights[:1] or [following.text if following and WEIGHT.fullmatch(following.text) else ""]
        elif not weights and _is_unweighted(item):
            weights = [""]
        elif not weights or not _is_weighted(item):
            continue
        for number, weight in enumerate(weights):
            name = re.sub(r"\([^)]*\)|[\W\d]|\bsec\b", "", WEIGHT.sub("", item.text).lower()) + str(number)
            if name not in found or item.is_heading or item.amendment or not found[name].value:
                found[name] = Term(source=item.line.quote(), section=item.section, kind="criterion", value=weight)
    yield from found.values()


def _is_unweighted(item: Statement) -> bool:
    if says("criteria_follow", item.lead_in):
        return says("criteria_section", item.section) and not says("gate_section", item.section)
    return says("criteria_named", item.text) and says("response", item.text) and not item.text.endswith(":")


def _shares_out_the_marks(text: str) -> bool:
    """Price and other things, with percentages that make a hundred, are criteria under any heading."""
    shares = [float(share) for share in re.findall(r"(\d+(?:\.\d+)?) ?(?:%|per ?cent\b)", text)]
    is_brief = len(text.split()) <= MOST_WORDS_IN_NAME * len(shares)
    return len(shares) > 1 and sum(shares) == 100 and is_brief and says("price", text) and says("merit", text)


def _is_weighted(item: Statement) -> bool:
    if says("example", item.text) or WEIGHT.fullmatch(item.text) or TOTAL.match(item.text):
        return False
    if item.is_heading and re.search(rf"\({WEIGHT.pattern}\)$", item.text):
        return True
    if _shares_out_the_marks(item.text):
        return True
    is_labelled = re.search(rf"(?:[(:|–—-] ?|^){WEIGHT.pattern}", item.text, re.IGNORECASE)
    is_listed = bool(is_labelled) or len(item.text.split()) <= MOST_WORDS_IN_NAME
    is_weighed = re.search(r"\b(?:weight\w*|worth|scored|carries)\b", item.text, re.IGNORECASE)
    return bool(is_listed or is_weighed) and says(
        "criteria_section", f"{item.section} {item.lead_in} {item.columns} {item.text}"
    )
