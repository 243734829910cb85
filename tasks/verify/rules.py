"""The checks in code. Each gives the reason to reject a claim, or None.

Passing them is not enough: a new claim ships only once the fact-checker supports it too.
"""

from collections.abc import Callable
from dataclasses import replace

from vouched.schemas.drafts import ClaimKind
from vouched.tasks.verify.bids import commitments, placeholders
from vouched.tasks.verify.claims.case import ClaimInContext
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.claims.voice import singular
from vouched.tasks.verify.doubts import additions, credit, kinds, ownership, reservations, scope, style
from vouched.tasks.verify.exact import figures, names, roles, titles

Check = Callable[[ClaimInContext], str | None]

NOTHING_NEW: tuple[Check, ...] = (names.new_links, names.new_names, figures.unfounded_figure)
OF_TRUTH: dict[ClaimKind, tuple[Check, ...]] = {
    "fact": (
        *NOTHING_NEW,
        figures.other_rate,
        titles.padded_title,
        roles.moved_between_roles,
        reservations.flipped_negation,
        reservations.lost_qualifier,
        titles.new_credential,
        ownership.stronger_role,
        credit.taken_from_others,
        scope.wider_scope,
        scope.lost_narrowing,
        additions.new_outcome,
        additions.new_consequence,
        additions.ungrounded,
        additions.new_phrase,
    ),
    "brief": (kinds.not_about_brief, commitments.speaks_for_the_bidder, *NOTHING_NEW, additions.ungrounded),
    "intent": (kinds.not_intent, *NOTHING_NEW),
    "commitment": (
        commitments.without_a_plan,
        commitments.not_the_future,
        commitments.carries_a_fact,
        names.new_links,
        names.new_names,
        commitments.unplanned_figure,
        commitments.misplaced_figure,
        figures.other_rate,
        commitments.reversed_plan,
        commitments.beyond_the_plan,
    ),
    "placeholder": (placeholders.not_a_label, commitments.unplanned_figure, names.new_links, placeholders.new_name),
}
OF_STYLE: tuple[Check, ...] = (
    style.private_note,
    style.shared_note,
    style.malformed,
    style.doubtful_opening,
    style.cliche,
    style.spoils_the_bullet,
)


def first_objection(proposal: Proposal, sources: Sources) -> str | None:
    """For Vouched's own writer, of whom style is asked too."""
    of_style = (style.private_note, style.shared_note, style.cliche) if proposal.kind == "placeholder" else OF_STYLE
    return _first_of(OF_TRUTH[proposal.kind] + of_style, proposal, sources)


def objection_to_truth(proposal: Proposal, sources: Sources) -> str | None:
    return _first_of(OF_TRUTH[proposal.kind], proposal, sources)


def _first_of(checks: tuple[Check, ...], proposal: Proposal, sources: Sources) -> str | None:
    if unknown := sources.unknown(proposal):
        return f"It cites {len(unknown)} line(s) that do not exist."
    if proposal.kind in ("fact", "brief") and not sources.support(proposal):
        return f"It rests on no line of the {'applicant' if proposal.kind == 'fact' else 'brief'}."
    if proposal.place in IN_A_BID:
        proposal = replace(proposal, text=singular(proposal.text, sources.applicant.name))
    case = ClaimInContext(proposal, sources)
    return next(filter(None, (check(case) for check in checks)), None)
