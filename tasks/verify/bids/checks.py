"""The checks of a bid's sentence. Each gives its reason or None, and an `Unsure` reason is a doubt.

A promise may be the writer's own idea, but it takes every figure and name from a line. What the sentence says of the
bidder's record goes through the checks of a CV instead: see `rules.py` one folder up.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from vouched.tasks.text.links import addresses
from vouched.tasks.text.lists import pattern
from vouched.tasks.text.quantities import CURRENCIES, Figure, plain_digits
from vouched.tasks.verify.bids.clauses import FUTURE, Clause, speaks_of_the_buyer, tells_of_the_past
from vouched.tasks.verify.bids.library import earlier_buyer
from vouched.tasks.verify.bids.past_tense import is_in_the_past, parts_in_the_past
from vouched.tasks.verify.bids.placeholders import not_a_label
from vouched.tasks.verify.bids.statement import Statement, stated_figures
from vouched.tasks.verify.claims.arithmetic import stating
from vouched.tasks.verify.claims.case import overlap, quoted
from vouched.tasks.verify.claims.names import has_name
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.unsure import Unsure, surest
from vouched.tasks.verify.exact import credentials, figures
from vouched.tasks.verify.exact.names import missing_names

NO_PRICE = "“{}” is not a price from the notes. Leave a placeholder for it."
PRICE = re.compile(r"\b(?:pric|fee|cost|charg|rate|total|quot|request|seek|ask|offer)\w*|\bfor$", re.IGNORECASE)
BOUND = re.compile(
    r"\b(?:within|under|below|up to|at least|no more than|exceed|maximum|ceiling|cap|limit|your)\b", re.IGNORECASE
)
NEARBY = 30
"""In characters."""


def objection(statement: Statement) -> str | None:
    checks = (not_a_label, _without_a_record, _new_link, _new_name, _new_figure, _price, _credential, earlier_buyer)
    return surest(check(statement) for check in (*checks, _borrowed_past, _borrowed, _moved_figure))


def with_lines_of_its_names(statement: Statement) -> Proposal:
    """Adds the lines that hold its names, and the buyer's lines with its figures, where it forgot to cite them."""
    sources, found = statement.sources, []

    def closest(keys: list[str], least: float = 0) -> list[str]:
        texts = sources.evidence | sources.plans | sources.brief.lines
        scores = {key: overlap(statement.words, texts[key].text) for key in keys}
        return sorted((key for key in keys if scores[key] >= least), key=lambda key: -scores[key])[:1]

    for name in (name for record in statement.records for name in missing_names(record)):
        found += closest([key for key, line in sources.evidence.items() if has_name(line.text, name)], least=2)
    for name in _unknown_names(statement):
        groups = (sources.brief.lines, sources.plans, sources.evidence)
        holding = ([key for key, line in lines.items() if has_name(line.text, name)] for lines in groups)
        found += closest(next(filter(None, holding), []))
    for (text, _), figure in _unknown_figures(statement):
        lines = (sources.plans | sources.brief.lines).items()
        found += closest([key for key, line in lines if stating(figure, text, plain_digits(line.text))], least=2)
    return replace(statement.proposal, cites=tuple(dict.fromkeys([*statement.proposal.cites, *found])))


def unnoted_money(statement: Statement) -> str | None:
    """For the section on price, where any sum would be read as the price, unless it is plainly the buyer's ceiling."""
    sums = (figure for figure in stated_figures(statement.text) if figure.unit in CURRENCIES)
    wrong = (it for it in sums if not _is_in(statement, it, statement.text, "N") and not _is_bound(statement.text, it))
    return next((NO_PRICE.format(figure.spelling) for figure in wrong), None)


def _without_a_record(statement: Statement) -> str | None:
    if statement.lines_from("C") or not statement.records:
        return None
    reason = "It says what the applicant has or did, and rests on no line of theirs."
    return reason if any(tells_of_the_past(record.text) for record in statement.records) else Unsure(reason)


def _new_link(statement: Statement) -> str | None:
    urls = [link.url for line in statement.sources.rests_on(statement.proposal).values() for link in line.links]
    known = addresses(" ".join([*statement.lines.values(), *urls]))
    new = [written for address, written in addresses(statement.proposal.text).items() if address not in known]
    return f"Its lines lack the link {quoted(new)}." if new else None


def _unknown_names(statement: Statement) -> list[str]:
    names = (name for clause in statement.rest for name in statement.names(clause.text))
    return [name for name in names if not any(has_name(line, name) for line in statement.lines.values())]


def _new_name(statement: Statement) -> str | None:
    new = _unknown_names(statement)
    return f"No line has the name {quoted(new)}. Use ordinary words in lower case, or a placeholder." if new else None


def _unknown_figures(statement: Statement) -> Iterator[tuple[Clause, Figure]]:
    for clause in statement.rest:
        figures_there = stated_figures(clause.text)
        yield from ((clause, it) for it in figures_there if not _is_in(statement, it, clause.text, "B", "C", "N"))


def _new_figure(statement: Statement) -> str | None:
    """In "the two people", the writer may have counted what the lines name. "We will add two" is a new promise."""
    reasons = [figures.other_rate(statement.part(clause.text)) for clause in statement.rest]
    for (text, subject), figure in _unknown_figures(statement):
        reason = f"Its lines lack the number “{figure.spelling}”. Say it without one, or leave a placeholder."
        is_definite = subject != "promise" or re.search(r"\b[Tt]he(?:se)? $", text[: figure.start])
        reasons.append(Unsure(reason) if figure.spelling.lower() in ("two", "three") and is_definite else reason)
    return surest(reasons)


def _price(statement: Statement) -> str | None:
    """Neither the buyer's budget nor a sum from an earlier bid is the price of this one."""
    for text, subject in statement.clauses:
        text = plain_digits(text)
        for figure in (it for it in stated_figures(text) if it.unit in CURRENCIES and subject != "buyer"):
            if _is_in(statement, figure, text, "N") or tells_of_the_past(text):
                continue
            is_priced = PRICE.search(text[: figure.start].rstrip()) or re.match(" (?:per|an?) ", text[figure.end :])
            if is_priced and not (_is_bound(text, figure) and _is_in(statement, figure, text, "B")):
                reason = NO_PRICE.format(figure.spelling)
                is_present = re.search(r"\b(?:I|[Mm]y|is|are)\b", text) and not re.search(r"\bw(?:as|ere)\b", text)
                # "A stipend of $900 a month" may be a rate that the buyer sets.
                is_their_rate = any(f"{figure.spelling} per " in line for line in statement.lines_from("B"))
                is_the_buyers = is_their_rate and not PRICE.search(text[: figure.start].rstrip())
                return reason if (subject == "promise" or is_present) and not is_the_buyers else Unsure(reason)
    return None


def _credential(statement: Statement) -> str | None:
    """A certificate that only the buyer names may be promised or quoted, but not shown as held."""
    for text, subject in statement.rest:
        for name in _names_of_others(statement, text):
            is_own = re.search(rf"\b[Mm]y (?:[\w-]+ ){{0,2}}{re.escape(name)}", text)
            is_shown = is_own or subject == "unclear" or (subject == "promise" and not FUTURE.search(text))
            if is_shown and any(_is_credential_in(line, name) for line in (text, *statement.lines_from("B", "N"))):
                return f"The applicant's lines show no such credential: “{name}”."
    unclear = (statement.part(text) for text, subject in statement.rest if subject == "unclear")
    return surest(map(credentials.shown_as_held, unclear))


def _is_credential_in(line: str, name: str) -> bool:
    at = line.find(name)
    return at >= 0 and bool(pattern("credential_words").search(line, max(0, at - NEARBY), at + len(name) + NEARBY))


def _borrowed_past(statement: Statement) -> str | None:
    """What is told in the past tense reads as the bidder's record, so it takes no figure or name from other lines.

    The exceptions are history that a note tells, and history that the tender tells and the sentence gives to the buyer.
    """
    buyer = statement.sources.brief.organisation
    for text in parts_in_the_past(statement.rest, buyer):
        may_tell = ("N", "B") if speaks_of_the_buyer(statement.text, buyer) else ("N",)
        history = [line for line in statement.lines_from(*may_tell) if is_in_the_past(line) and not FUTURE.search(line)]
        numbers = [
            figure.spelling
            for figure in stated_figures(text)
            if _is_in(statement, figure, text, "B", "N")
            and not any(stating(figure, text, line) for line in (*statement.lines_from("C"), *history))
        ]
        names = [it for it in _names_of_others(statement, text) if not any(has_name(line, it) for line in history)]
        if borrowed := [*names, *numbers]:
            return (
                f"It tells of the past, and the applicant's lines lack {quoted(borrowed)}. "
                "Make it a promise, or say that it is the buyer's."
            )
    return None


def _borrowed(statement: Statement) -> str | None:
    """A doubt: beside the bidder's record or in the past tense, the buyer's name or figure may be read as theirs."""
    is_past = re.search(r"\b(?:was|were|ha(?:s|ve) been)\b", statement.text)
    if not (statement.records or statement.lines_from("C") or is_past):
        return None
    for text in (clause.text for clause in statement.rest if clause.subject != "promise"):
        numbers = [it.spelling for it in stated_figures(text) if not _is_in(statement, it, text, "C")]
        if borrowed := [*_names_of_others(statement, text), *numbers]:
            return Unsure(f"The applicant's lines lack {quoted(borrowed)}, which must not be said of their record.")
    return None


def _moved_figure(statement: Statement) -> str | None:
    """A doubt: a past result or an earlier bid's figure is promised, or a line has the figure for something else."""
    for text in (clause.text for clause in statement.rest if clause.subject == "promise"):
        for figure in stated_figures(text):
            holders = [line for line in statement.lines_from("B", "N") if stating(figure, text, line)]
            if not any(overlap(statement.words, line) >= 1 for line in holders):
                return Unsure(f"Neither the brief nor the notes seem to plan “{figure.spelling}” for this.")
    return None


def _names_of_others(statement: Statement, text: str) -> list[str]:
    own = [*statement.lines_from("C"), statement.lines["B0"]]
    return [name for name in statement.names(text) if not any(has_name(line, name) for line in own)]


def _is_in(statement: Statement, figure: Figure, text: str, *letters: str) -> bool:
    return any(stating(figure, text, line) for line in statement.lines_from(*letters))


def _is_bound(text: str, figure: Figure) -> bool:
    return bool(BOUND.search(text, max(0, figure.start - 2 * NEARBY), figure.start))
