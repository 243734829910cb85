"""The checks in code. A veto is final. A doubt goes by wording, so the fact-checker is shown it and decides.

Passing them is not enough: a new claim ships only once the fact-checker supports it too.
"""

from collections.abc import Callable
from dataclasses import replace

from vouched.tasks.verify.bids import checks, placeholders
from vouched.tasks.verify.bids.statement import Statement
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.claims.unsure import Unsure, surest
from vouched.tasks.verify.claims.voice import singular
from vouched.tasks.verify.doubts import additions, credit, kinds, ownership, reservations, scope
from vouched.tasks.verify.exact import credentials, figures, names, notes, posting, roles, titles

Rule = Callable[[ClaimInContext], str | None]
"""Gives its reason, or None. A rule among the vetoes gives an `Unsure` reason to raise only a doubt."""

NOTHING_NEW: tuple[Rule, ...] = (names.new_links, names.new_names, figures.unfounded_figure)
VETOES: tuple[Rule, ...] = (
    credentials.shown_as_held,
    *NOTHING_NEW,
    figures.other_rate,
    titles.padded_title,
    roles.moved_name_or_figure,
    credentials.new_credential,
)
DOUBTS: tuple[Rule, ...] = (
    roles.moved_work,
    figures.borrowed_figure,
    figures.other_frequency,
    figures.years_at_other_work,
    reservations.flipped_negation,
    reservations.lost_qualifier,
    titles.reworded_title,
    ownership.stronger_role,
    credit.taken_from_others,
    scope.wider_scope,
    scope.lost_narrowing,
    additions.new_item,
    additions.new_outcome,
    additions.new_consequence,
    additions.ungrounded,
    additions.new_phrase,
    additions.big_word,
    additions.inserted_word,
    additions.swapped_word,
)
# These need true citations and the notes, so they are not for a document whose lines code had to find.
FOR_THE_WRITER: tuple[Rule, ...] = (notes.private_note, notes.shared_note, placeholders.stray_markup)


def veto_for_the_writer(proposal: Proposal, sources: Sources) -> str | None:
    """Why a claim of Vouched's own writer cannot ship, whatever the fact-checker would say."""
    if sources.unknown(proposal):
        return "It cites a line that does not exist."
    case = _case(proposal, sources)
    if proposal.kind == "fact" and proposal.place != "heading" and not sources.support(proposal):
        return "It rests on no line of the applicant."
    return _first_final((roles.cites_another_role, *_vetoes(case), *FOR_THE_WRITER), case)


def veto_in_any_document(proposal: Proposal, sources: Sources) -> str | None:
    """For a claim of any document."""
    case = _case(proposal, sources)
    return _first_final(_vetoes(case), case)


def doubt(proposal: Proposal, sources: Sources) -> str | None:
    """What is suspect in a claim that has no veto: what an exact check is unsure of, or its wording."""
    if proposal.place == "heading":
        return None
    if proposal.place in IN_A_BID:
        return _in_a_bid(_case(proposal, sources), (*VETOES, *DOUBTS))
    of_kind = DOUBTS if proposal.kind == "fact" else (kinds.uncited_fact,)
    case = _case(proposal, sources)
    return _first_of((*_vetoes(case), kinds.borrowed_from_posting, *of_kind), case)


def _vetoes(case: ClaimInContext) -> tuple[Rule, ...]:
    proposal = case.proposal
    if proposal.place in IN_A_BID:
        return (_in_a_bid,)
    if proposal.place == "heading":
        return (credentials.shown_as_held, *NOTHING_NEW, titles.padded_title, credentials.new_credential)
    return (*VETOES, posting.not_in_posting) if case.sources.brief.lines else VETOES


def _in_a_bid(case: ClaimInContext, for_facts: tuple[Rule, ...] = VETOES) -> str | None:
    """What a bid's sentence says of the applicant's record is checked as any fact is."""
    statement = Statement(case.proposal, case.sources)
    return surest([checks.objection(statement), *(rule(fact) for fact in statement.records for rule in for_facts)])


def _case(proposal: Proposal, sources: Sources) -> ClaimInContext:
    if proposal.place in IN_A_BID:
        proposal = replace(proposal, text=singular(proposal.text, sources.applicant.name))
    return ClaimInContext(proposal, sources)


def _first_final(rules: tuple[Rule, ...], case: ClaimInContext) -> str | None:
    """A heading has no doubts, so there every reason is final."""
    has_doubts = case.proposal.place != "heading"
    reasons = filter(None, (rule(case) for rule in rules))
    return next((str(reason) for reason in reasons if not (has_doubts and isinstance(reason, Unsure))), None)


def _first_of(rules: tuple[Rule, ...], case: ClaimInContext) -> str | None:
    return next(filter(None, (rule(case) for rule in rules)), None)
