"""Work out what a tender's amendments change, and which earlier lines no longer hold."""

import re
from collections.abc import Iterable

from vouched.schemas.analyses import Change, ChangeKind, KeyDate
from vouched.schemas.documents import Quote
from vouched.tasks.understand.tender.conflicts import claims_by_subject
from vouched.tasks.understand.tender.grammar import binds, without_number
from vouched.tasks.understand.tender.sections import number_of
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.terms import AMOUNT, LENGTH, limits_in

CLAUSE = r"(?:section|sec\.|clause|paragraph|article|item)s? (?P<numbers>\d[\d.]*(?:(?:, | and )\d[\d.]*)*)"
REFERS = re.compile(rf"\b{CLAUSE}", re.IGNORECASE)
WHOLE_CLAUSE = re.compile(
    rf"(?:(?:delete|remove|replace) (?=\w+\.? \d)|(?=[^.]*(?:\.\d[^.]*)*\b(?:is|are|been) (?:hereby |now )?"
    rf"(?:deleted|removed|withdrawn|replaced|\w+ to read)))(?:RF[PQ],? )?{CLAUSE}"
    r"(?![^.]*\b(?:sentence|words?|bullet|paragraph)\b)(?!\S*\()",
    re.IGNORECASE,
)
OLD_WORDS = re.compile(r"\b(?:replace|delete|from) (?:the \w+ )?(?:[\"“](.+?)[\"”]|(.+?) (?:with|to|by) )", re.I)
DELETES = re.compile(r"\b(?:deleted?|removed?|withdrawn|no longer (?:required|appl\w+))\b", re.IGNORECASE)
REPLACES = re.compile(r"\b(?:replac|chang|increas|reduc|decreas|extend|amend(?!ment)|revis)\w+|\bto read\b", re.I)
ADDS = re.compile(r"\b(?:(?:is|are|been) (?:hereby )?added|(?:is|are) now)\b|^Add\b", re.IGNORECASE)
DENIES = re.compile(r"\b(?:not|unable|unchanged)\b|\bno (?!longer|later|more)", re.IGNORECASE)


def changes_in(statements: list[Statement], dates: tuple[KeyDate, ...]) -> tuple[Change, ...]:
    """A main document that was issued again under an amendment's number counts as the original."""
    amending = [item for item in statements if item.amendment > statements[0].amendment and not item.is_heading]
    restated = _restated(statements, dates) if amending else {}
    found: dict[str, Change] = {}
    for item in amending:
        earlier = [other for other in statements if other.amendment < item.amendment]
        old = tuple(dict.fromkeys([*restated.get(item.source, ()), *(it.source for it in _named(item, earlier))]))
        if (kind := _kind(item, old)) and not any(item.text == other.text for other in earlier):
            found.setdefault(item.text, Change(source=item.source, section=item.section, kind=kind, supersedes=old))
    return tuple(found.values())


def superseded_by(changes: Iterable[Change]) -> set[Quote]:
    return {old for change in changes for old in change.supersedes}


def referred_to(item: Statement, earlier: list[Statement]) -> list[Statement]:
    """The lines of the clauses whose numbers it gives, in the first document that has them."""
    numbers = [
        number_of(number)
        for reference in REFERS.finditer(item.text)
        for number in re.findall(r"\d+(?:\.\d+)*", reference["numbers"])
    ]
    found: list[Statement] = []
    clause: tuple[str, ...] = ()
    for other in earlier if numbers else ():
        clause = number_of(other.text) or (clause if other.line.continues or other.lead_in else ())
        within = (clause, *map(number_of, other.path))
        if any(number and own[: len(number)] == number for number in numbers for own in within):
            found.append(other)
    return [other for other in found if other.line.document == found[0].line.document]


def _kind(item: Statement, old: tuple[Quote, ...]) -> ChangeKind | None:
    is_said = not DENIES.search(item.text)
    if is_said and DELETES.search(item.text) and not REPLACES.search(item.text) and (old or REFERS.search(item.text)):
        return "deletes"
    if old or (is_said and REPLACES.search(item.text) and not ADDS.search(item.text) and REFERS.search(item.text)):
        return "replaces"
    is_new = binds(item.text) and not re.search(r"\bas stated\b", item.text, re.IGNORECASE)
    return "adds" if is_new or (is_said and ADDS.search(item.text)) else None


def _restated(statements: list[Statement], dates: tuple[KeyDate, ...]) -> dict[Quote, list[Quote]]:
    """From an amendment's date, limit or count to the earlier lines that give another."""
    found: dict[Quote, list[Quote]] = {}
    for claims in claims_by_subject(statements, dates).values():
        latest = max(reversed(claims), key=lambda claim: claim.amendment)
        found.setdefault(latest.source, []).extend(
            claim.source
            for claim in claims
            if claim.amendment < latest.amendment and claim.value != latest.value and claim.source != latest.source
        )
    return found


def _named(item: Statement, earlier: list[Statement]) -> list[Statement]:
    """The earlier lines that it points at, by their clause's number or by the words that it replaces."""
    if DENIES.search(item.text.partition(":")[0]) or not (DELETES.search(item.text) or REPLACES.search(item.text)):
        return []
    clause = referred_to(item, earlier)
    if not (words := OLD_WORDS.search(item.text)) or REFERS.match(words[1] or words[2]):
        return clause if WHOLE_CLAUSE.match(without_number(item.text)) else []
    old = words[1] or words[2]
    if old.isdigit() and (length := LENGTH.search(item.text)):
        old = f"{old} {length['unit']}"
    holding = [it for it in clause or earlier if re.search(rf"(?<![\w,.]){re.escape(old)}(?![\d]|[,.]\d)", it.text)]
    holding = [it for it in holding if limits_in(it.text)] if LENGTH.fullmatch(old) else holding
    # Where the same words stand in several places and no clause is named, code cannot tell which is meant.
    is_exact = bool(words[1] or LENGTH.fullmatch(old) or AMOUNT.fullmatch(old))
    return holding if clause or (is_exact and len(holding) == 1) else []
