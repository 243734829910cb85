"""Apply the surveyor's corrections. They are untrusted: each name, weight, date and limit must be in the cited line."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from vouched.schemas.analyses import Change, ChecklistKind, Criterion, KeyDate, Limit, OutlinePart, Survey
from vouched.schemas.briefs import Brief, Particular, Requirement
from vouched.schemas.documents import Quote
from vouched.tasks.text.dates import calendar_dates
from vouched.tasks.text.quantities import plain_digits
from vouched.tasks.understand.tender.amendments import changes_in, superseded_by
from vouched.tasks.understand.tender.criteria import WEIGHT, name_in, once_each
from vouched.tasks.understand.tender.dates import dates_in, response_deadline
from vouched.tasks.understand.tender.gates import as_requirement
from vouched.tasks.understand.tender.outline import MOST_GUIDANCE, heading_in
from vouched.tasks.understand.tender.statements import Statement
from vouched.tasks.understand.tender.survey import Markup, with_changes
from vouched.tasks.understand.tender.surveyor import Corrections, Headed, Length, Part, Scored

Answers = Sequence[tuple[Part, Corrections]]
UNITS = {"words": r"word", "pages": r"page|side", "characters": r"character"}


def corrected(markup: Markup, answers: Answers) -> Markup:
    """An answer can change only what is in its own part."""
    markup = _with_marks(_with_changes(_with_dates(markup, answers), answers), answers)
    for part, answer in answers:
        markup = _with_limit(_with_outline(_with_criteria(markup, part, answer), part, answer), part, answer)
    return replace(
        markup,
        buyer=_named(markup, markup.buyer, [(part, answer.buyer) for part, answer in answers]),
        reference=_named(markup, markup.reference, [(part, answer.reference) for part, answer in answers]),
    )


def in_agreement(brief: Brief, survey: Survey) -> Brief:
    """The brief with the survey's buyer, deadline and gates, so that nothing later goes by another reading."""
    gates, superseded = {gate.source for gate in survey.gates}, superseded_by(survey.changes)
    others: list[Requirement] = [
        item.having(priority="must") if item.priority == "knockout" else item
        for item in brief.requirements
        if item.source not in gates | superseded
    ]
    obliging = {item.source for item in survey.obligations}
    was_gate = {item.source for item in brief.requirements if item.priority == "knockout"}
    return _with_deadline(brief, survey).having(
        organisation=survey.buyer or brief.organisation,
        requirements=(
            *(as_requirement(gate.source, "knockout") for gate in survey.gates),
            *(item for item in others if item.source in obliging or item.source not in was_gate),
        ),
    )


def _with_deadline(brief: Brief, survey: Survey) -> Brief:
    """A deadline that the survey has no date for, such as one with no year, is kept."""
    due = survey.deadline
    if (due and due.date == brief.deadline) or not (due or brief.deadline in {day.date for day in survey.dates}):
        return brief
    others = tuple(item for item in brief.particulars if item.name != "deadline")
    return brief.having(
        deadline=due.date if due else None,
        particulars=(Particular(name="deadline", source=due.source), *others) if due else others,
        warnings=tuple(item for item in brief.warnings if item.code != "ambiguous_deadline"),
    )


def _with_dates(markup: Markup, answers: Answers) -> Markup:
    known = {(day.source, day.date) for day in markup.dates}
    said = [
        KeyDate(source=item.source, section=item.section, date=day.date, kind=day.kind)
        for part, answer in answers
        for day in answer.dates
        if (item := part.lines.get(day.line))
        and ((item.source, day.date) in known or any(day.date in readings for readings in calendar_dates(item.text)))
    ]
    if not said:
        return markup
    statements = [item for item in markup.statements if not item.is_aside]
    dates = dates_in(statements, said)
    affirmed = tuple(day for day in dates if day in said)
    deadline = response_deadline(affirmed) or response_deadline(dates)
    due = {day.source for day in dates if day.kind == "deadline" and not day.is_superseded}
    checks: dict[str, ChecklistKind] = {key: kind for key, kind in markup.checks.items() if kind != "deadline"}
    checks.update({item.key: "deadline" for item in statements if item.source in due})
    return replace(markup, dates=dates, deadline=deadline, checks=checks, changes=changes_in(statements, dates))


def _with_changes(markup: Markup, answers: Answers) -> Markup:
    changes = {change.source: change for change in markup.changes}
    place = {item.key: at for at, item in enumerate(markup.statements)}
    for part, answer in answers:
        citable = part.lines | part.earlier
        for said in answer.changes:
            if not (item := part.lines.get(said.line)):
                continue
            cited = [citable[key] for key in said.supersedes if key in citable]
            old = tuple(other.source for other in cited if _can_amend(item, other, place))
            if said.kind == "none":
                changes.pop(item.source, None)
            elif old or item.amendment:
                changes[item.source] = Change(source=item.source, section=item.section, kind=said.kind, supersedes=old)
    ordered = tuple(changes.pop(item.source) for item in markup.statements if item.source in changes)
    gone = superseded_by(ordered)
    dates = tuple(day.having(is_superseded=True) if _is_restated(day, markup, gone) else day for day in markup.dates)
    deadline = markup.deadline if markup.deadline in dates else response_deadline(dates)
    duties = with_changes(markup.duties, markup.statements, ordered)
    return replace(markup, changes=ordered, duties=duties, dates=dates, deadline=deadline)


def _can_amend(item: Statement, other: Statement, place: dict[str, int]) -> bool:
    is_later_file = item.line.document != other.line.document and place[item.key] > place[other.key]
    return item.amendment > other.amendment or (item.amendment == other.amendment and is_later_file)


def _is_restated(day: KeyDate, markup: Markup, gone: set[Quote]) -> bool:
    """An amendment that changes only the hour or the address leaves the date standing."""
    return day.source in gone and any(other.kind == day.kind and other.date != day.date for other in markup.dates)


def _with_marks(markup: Markup, answers: Answers) -> Markup:
    duties, gates, checks = dict(markup.duties), set(markup.gates), dict(markup.checks)
    for part, answer in answers:
        for key, mark in [(key, it.mark) for it in answer.marks for key in it.lines if key in part.lines]:
            gates.discard(key)
            if mark == "none":
                duties.pop(key, None)
            elif mark == "gate":
                duties[key] = "eligibility"
                gates.add(key)
            else:
                duties[key] = mark
        for key, kind in [(key, it.kind) for it in answer.checklist for key in it.lines if key in part.lines]:
            if kind == "none":
                checks.pop(key, None)
            else:
                checks[key] = kind
    return replace(markup, duties=duties, gates=frozenset(gates), checks=checks)


def _with_criteria(markup: Markup, part: Part, answer: Corrections) -> Markup:
    if answer.criteria is None:
        return markup
    own, place = {item.source for item in part.lines.values()}, _places(markup)
    found = [item for item in markup.criteria if item.source not in own]
    found += [_criterion(said, part) for said in answer.criteria if said.line in part.lines]
    return replace(markup, criteria=once_each(sorted(found, key=lambda item: place[item.source])))


def _criterion(said: Scored, part: Part) -> Criterion:
    item = part.lines[said.line]
    name = _as_written(said.name, item.text) or name_in(item.text)
    found = Criterion(source=item.source, section=item.section, name=name)
    weighed = part.lines.get(said.weight_line or "", item)
    if said.weight is None or said.weight not in _numbers(weighed.text):
        return found
    written = [weight for weight in WEIGHT.finditer(weighed.text) if float(weight["weight"]) == said.weight]
    is_share = written[0]["share"] if written else re.search("%|percent", weighed.columns)
    return found.having(weight=said.weight, unit="%" if is_share else "points")


def _with_outline(markup: Markup, part: Part, answer: Corrections) -> Markup:
    if answer.outline is None:
        return markup
    own, place = {item.source for item in part.lines.values()}, _places(markup)
    others = [item for item in markup.outline if item.source not in own]
    before = [item for item in others if place[item.source] < min(map(place.__getitem__, own))]
    said = [_heading(item, part, markup) for item in answer.outline if item.line in part.lines]
    found: dict[str, OutlinePart] = {}
    for item in (*before, *said, *others[len(before) :]):
        found.setdefault(item.heading.lower(), item)
    return replace(markup, outline=tuple(found.values()))


def _heading(said: Headed, part: Part, markup: Markup) -> OutlinePart:
    item, keys = part.lines[said.line], list(part.lines)
    guidance = next((known.guidance for known in markup.outline if known.source == item.source), ())
    if said.last_line in part.lines:
        below = keys[keys.index(said.line) + 1 : keys.index(said.last_line or "") + 1]
        guidance = tuple(part.lines[key].source for key in below[:MOST_GUIDANCE])
    return OutlinePart(
        source=item.source,
        section=item.section,
        heading=_as_written(said.heading, item.text) or heading_in(item.text),
        guidance=guidance,
        limit=_limit(said.limit, part),
        sent_in=said.sent_in,
    )


def _with_limit(markup: Markup, part: Part, answer: Corrections) -> Markup:
    is_own = markup.limit and markup.limit.source in {item.source for item in part.lines.values()}
    if answer.limit and answer.limit.most == 0 and is_own:
        return replace(markup, limit=None)
    limit = _limit(answer.limit, part)
    return replace(markup, limit=limit) if limit and limit.source not in superseded_by(markup.changes) else markup


def _limit(said: Length | None, part: Part) -> Limit | None:
    if not said or said.most < 1 or not (item := part.lines.get(said.line)):
        return None
    has_unit = re.search(UNITS[said.unit], f"{item.text} {item.columns}", re.IGNORECASE)
    is_stated = has_unit and said.most in _numbers(item.text)
    return Limit(most=said.most, unit=said.unit, source=item.source) if is_stated else None


def _named(markup: Markup, known: str | None, said: list[tuple[Part, str]]) -> str | None:
    """The first part has the cover. A later one only fills a gap, since its forms and annexes name other bodies."""
    for part, words in said:
        written = _as_written(words, " ".join(item.text for item in part.lines.values()))
        if written and (not known or markup.statements[0].key in part.lines):
            return written
    return known


def _as_written(words: str, text: str) -> str | None:
    found = re.search(rf"(?<!\w){re.escape(words.strip())}(?!\w)", text, re.IGNORECASE)
    return found[0] if found and words.strip() else None


def _numbers(text: str) -> Iterator[float]:
    return map(float, re.findall(r"\d+(?:\.\d+)?", re.sub(r"(?<=\d),(?=\d{3})", "", plain_digits(text))))


def _places(markup: Markup) -> dict[Quote, int]:
    return {item.source: at for at, item in reversed(list(enumerate(markup.statements)))}
