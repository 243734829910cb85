"""Each figure of a claim must be borne out by its lines, and must count the same thing there."""

import re
from collections.abc import Iterator

from vouched.tasks.text.lists import labelled_patterns
from vouched.tasks.text.quantities import SECONDS, Figure
from vouched.tasks.text.vocabulary import Word, located_words, vocabulary_of, vocabulary_with
from vouched.tasks.verify.claims.arithmetic import direction, figures_in, stating
from vouched.tasks.verify.claims.case import ClaimInContext, overlap
from vouched.tasks.verify.claims.proposals import IN_A_BID
from vouched.tasks.verify.claims.unsure import Unsure, surest
from vouched.tasks.verify.exact.sums import may_be_worked_out
from vouched.tasks.verify.exact.tenure import is_calendar_year, is_tenure, may_be_years, misdated, overstated

ENDS_NOUN = "an?|so|per|in|on|at|for|to|from|with|by|of|the|that|each|every|across|through|und|im|für"
COUNTED = re.compile(rf"(?:(?:[ -]|, (?=\w+-))(?!(?:{ENDS_NOUN})\b)[^\W\d]+){{1,4}}")
PHRASE_END = re.compile(r"[,;:](?!\d)|\b(?:and|while|und)\b")
COUNTED_BY_NAME = re.compile(r" (?:languages|states|countries|cities|subjects|systems|time zones|sites|offices)\b")
LIST_OF_NAMES = re.compile(r"(?<=[a-z] )(?:[A-Z]\w+, )*[A-Z]\w+(?:,? and |/)[A-Z]\w+")
RATE_END = re.compile(r"[,;:](?!\d)|\b(?:and|with|by|through|using|while)\b")
NAMES_A_KIND = re.compile(r"-(?:way|factor|phase|dimensional)\b")
NEIGHBOURS = 3


def unfounded_figure(case: ClaimInContext) -> str | None:
    wanting = (figure for figure in figures_in(case.text) if not _needs_no_source(case, figure))
    return surest(_objection(case, figure) for figure in wanting)


def borrowed_figure(case: ClaimInContext) -> str | None:
    """A doubt: a line has the number, and by its wording says something else of it."""
    for figure in (figure for figure in figures_in(case.text) if not _needs_no_source(case, figure)):
        holders = [(key, found) for key, line in case.body.items() for found in stating(figure, case.text, line)]
        is_other = (_seems_other(case, figure, *holder) for holder in holders)
        if holders and all(is_other) and not is_tenure(case, figure) and not is_calendar_year(figure, case.text):
            return f"In its lines, “{figure.spelling}” seems to count something else."
    return None


def years_at_other_work(case: ClaimInContext) -> str | None:
    """A doubt: the career is long enough, and the roles that seem to be meant are not."""
    unstated = (
        figure
        for figure in figures_in(case.text)
        if is_tenure(case, figure) and not any(stating(figure, case.text, line) for line in case.lines.values())
    )
    return next(filter(None, (overstated(case, figure, by_wording=True) for figure in unstated)), None)


def other_rate(case: ClaimInContext) -> str | None:
    """Sixty orders a month are not sixty a week."""
    counts = (figure.end for figure in figures_in(case.text))
    ends = [found.start() if (found := RATE_END.search(case.text, end)) else len(case.text) for end in counts]
    phrases = [range(figure.start, end) for figure, end in zip(figures_in(case.text), ends, strict=True)]
    return _reason_of(found for found in _new_rates(case) if any(found.start() in phrase for phrase in phrases))


def other_frequency(case: ClaimInContext) -> str | None:
    """A doubt: a rate that stands beside no figure, such as "weekly" for "monthly", or for "on Fridays"."""
    return _reason_of(_new_rates(case))


def _new_rates(case: ClaimInContext) -> Iterator[re.Match[str]]:
    stated = _rates(" ".join(case.lines.values()))
    if stated or (case.proposal.place in IN_A_BID and figures_in(case.text)):  # Nor is a total a yearly one.
        for period, found in _rates(case.text).items():
            if period not in stated and not re.search(r"\b(?:in|within|over|for|of) $", case.text[: found.start()]):
                yield found


def _reason_of(rates: Iterator[re.Match[str]]) -> str | None:
    return next((f"Its lines give another rate than “{found[0]}”." for found in rates), None)


def _rates(text: str) -> dict[str, re.Match[str]]:
    return {period: found for period, cue in labelled_patterns("rates").items() if (found := cue.search(text))}


def _needs_no_source(case: ClaimInContext, figure: Figure) -> bool:
    """As in "one year" for "a year", "every three months" for "quarterly", and "two languages" for two by name."""
    if figure.spelling.isalpha() and NAMES_A_KIND.match(case.text, figure.end):
        return True
    if figure.value == 1 and not figure.spelling[0].isdigit() and figure.unit in ("", *SECONDS):
        return not figure.unit or bool(
            re.search(rf"\b(?:an?|one|first|same) {figure.unit}", " ".join(case.lines.values()))
        )
    for period, found in _rates(case.text).items():
        if found.start() < figure.start < found.end():
            return period in _rates(" ".join(case.lines.values()))
    if listed := re.match(r"(?: [a-z-]+){1,3}(?::| \(| [–—-]|—)([^.;)]+)", case.text[figure.end :]):
        return not figure.unit and len(re.split(r",? and |, ", listed[1])) == figure.value
    if figure.unit or not COUNTED_BY_NAME.match(case.text, figure.end):
        return False
    lists = (names for text in case.body.values() for names in LIST_OF_NAMES.findall(text))
    return any(len(re.split(r",? and |, |/", names)) == figure.value for names in lists)


def _objection(case: ClaimInContext, figure: Figure) -> str | None:
    if any(stating(figure, case.text, note) for note in case.notes_at(figure.start)):
        return None
    if is_calendar_year(figure, case.text):
        return misdated(case, figure)
    holders = [(key, found) for key, line in case.lines.items() for found in stating(figure, case.text, line)]
    if is_tenure(case, figure) and case.sources.jobs_named_in(case.text):  # The same years in any line prove nothing.
        holders = [(key, found) for key, found in holders if overlap(case.words, case.lines[key]) >= 2]
    if any(_counts_the_same(case, figure, line_id, found) for line_id, found in holders):
        return None
    if case.may_be_the_postings(figure.start) and any(
        stating(figure, case.text, line.text) for line in case.sources.brief.lines.values()
    ):
        return Unsure(f"Only the posting has “{figure.spelling}”, so it must not be said of the applicant.")
    if is_tenure(case, figure):
        reason = overstated(case, figure)
        return Unsure(reason) if reason and holders and not case.sources.jobs_named_in(case.text) else reason
    if any(
        re.search(rf"\ba {re.escape(figure.spelling)}\b", line) for line in case.lines.values() if figure.unit == "th"
    ):
        return None  # "A third in suit" is the line's "a third of them", and no ordinal.
    is_twice = figure.value == 2 and not figure.unit and any("twice" in line.lower() for line in case.lines.values())
    if is_twice or may_be_worked_out(case, figure) or may_be_years(case, figure):
        return Unsure(f"No line states “{figure.spelling}”. If it was worked out, check the sum.")
    if holders:
        line_id, found = holders[0]
        line = case.lines[line_id]
        is_turned = direction(case.text, figure) and direction(line, found)
        own = vocabulary_of(*(other.text for other in case.sources.evidence.values()))
        is_unheard_of = not overlap(case.words, line) and not any(map(own.echoes, _counted(case.text, figure)))
        if found.value == figure.value and (found.unit != figure.unit or is_turned or is_unheard_of):
            return f"In its lines, “{figure.spelling}” belongs to something else: “{line}”"
        return Unsure(f"In its lines, “{figure.spelling}” seems to count something else: “{line}”")
    return f"Its lines lack the number “{figure.spelling}”."


def _counts_the_same(case: ClaimInContext, figure: Figure, line_id: str, found: Figure) -> bool:
    line = case.lines[line_id]
    if is_tenure(case, figure) and line_id in case.body and _is_borrowed(case, figure, line_id, found):
        return False
    if not found.spelling:
        return True
    directions = {direction(case.text, figure), direction(line, found)} - {""}
    if len(directions) == 2 and (figure.unit or "by" not in directions):
        return False
    counted, counted_there = _counted(case.text, figure), _counted(line, found)
    if figure.unit or not counted or not counted[-1].text.endswith("s"):
        return True
    if found.unit not in ("", "th", "x"):  # Seven cases are not 7%, and a 25-minute talk is not 25 talks.
        return any(word.text.lower().startswith(found.unit.removesuffix("s")) for word in counted)
    if counted_there and not overlap(case.words, line):  # Twelve shops are not twelve patents.
        return False
    if line_id not in case.body:  # A heading's figures describe the employer.
        return any(map(vocabulary_with(counted_there).echoes, counted))
    return True


def _seems_other(case: ClaimInContext, figure: Figure, line_id: str, found: Figure) -> bool:
    """Another noun after it may be a synonym, unless the line has that noun too, somewhere else."""
    if not found.spelling:
        return _is_borrowed(case, figure, line_id, found)
    line = case.lines[line_id]
    counted, counted_there = _counted(case.text, figure), _counted(line, found)
    near = vocabulary_with([*counted_there, *_beside(line, found, 1)])
    is_plural = counted and counted[-1].text.endswith("s") and not figure.unit
    if is_plural and counted_there and vocabulary_of(line).holds(counted[-1]) and not any(map(near.echoes, counted)):
        return True
    return _is_borrowed(case, figure, line_id, found) or _is_misread(case, figure, line_id, found)


def _is_misread(case: ClaimInContext, figure: Figure, line_id: str, found: Figure) -> bool:
    """A version's number taken for a count, or the whole of "two of the 17" for the part."""
    line = case.lines[line_id]
    before, before_there = case.text[: figure.start], line[: found.start]
    if (
        version := re.search(r"\b([A-Z]\w+) $", before_there)
        if re.fullmatch(r"\d\.\d", found.spelling) and found.start > 20
        else None
    ):
        return version[1] not in before
    parts = [
        other for other in figures_in(line) if re.fullmatch(r" of (?:the|our|its) ", line[other.end : found.start])
    ]
    is_hedged = re.search(r"\b(?:of|among)\b[^,]{0,12}$", before) or labelled_patterns("admissions")["shared"].search(
        before
    )
    return bool(parts) and not is_hedged and not any(other.unit == "%" for other in figures_in(case.text))


def _is_borrowed(case: ClaimInContext, figure: Figure, line_id: str, found: Figure) -> bool:
    """Whether the claim takes the figure from this line, and what it says of the figure from another."""
    line, rivals = case.lines[line_id], [text for other, text in case.body.items() if other != line_id]
    here, elsewhere = vocabulary_of(line), vocabulary_of(*rivals)
    counted_there = _counted(line, found)
    if not rivals or any(map(vocabulary_with(counted_there).echoes, _counted(case.text, figure)[-1:])):
        return False
    for noun in _counted(case.text, figure)[-1:]:
        if here.holds(noun) and not elsewhere.holds(noun):
            return False
        is_dropped = counted_there and not any(map(vocabulary_of(case.text).echoes, counted_there))
        if is_dropped and not figure.unit and elsewhere.holds(noun) and not here.echoes(noun):
            return True
    beside = _beside(case.text, figure)
    if overlap(case.words, line) < 2 and overlap((word for word in case.words if not elsewhere.holds(word)), line) < 1:
        return any(overlap(beside, text) >= overlap(beside, line) for text in rivals)
    used = {other.value for other in figures_in(case.text)}
    return any(
        other.unit == figure.unit
        and other.value not in used
        and overlap(beside, " ".join(word.text for word in _beside(text, other))) >= 2
        for text in rivals
        if overlap(beside, text) > overlap(beside, line) + 0.5
        for other in figures_in(text)
    )


def _counted(text: str, figure: Figure) -> tuple[Word, ...]:
    found = COUNTED.match(text, figure.end)
    return located_words(found[0]) if found else ()


def _beside(text: str, figure: Figure, count: int = NEIGHBOURS) -> list[Word]:
    """The nearest words on both sides, within the figure's own phrase."""
    start = max((found.end() for found in PHRASE_END.finditer(text, 0, figure.start)), default=0)
    end = found.start() if (found := PHRASE_END.search(text, figure.end)) else len(text)
    before = [word for word in located_words(text) if start <= word.start < figure.start]
    after = [word for word in located_words(text) if figure.end <= word.start < end]
    return before[-count:] + after[:count]
