"""What code settles without the fact-checker: copies, plain headings, courtesies and selections from a list."""

import re

from vouched.schemas.applicants import cv_id, cv_index
from vouched.schemas.drafts import Claim
from vouched.tasks.text.lists import label_of, labelled_patterns, pattern
from vouched.tasks.text.standing import HELD, ITEM_BREAK, pieces
from vouched.tasks.verify.claims.proposals import Proposal
from vouched.tasks.verify.claims.sources import Sources, cited

SECTIONS_OF = {
    "line": ("summary", "skills", "credentials", "education"),
    "summary": ("summary",),
    "headline": ("summary",),
}
LONGEST_ITEM = 4
# An item with one of these may speak for its neighbours too, as "exposure to Go" and "both basic" do.
SPANS_ITEMS = re.compile(r"[:;]|\. |\b(?:both|all|each|with|in|of|to|only|some|basic(?!\))|learning|not)\b")


def settled_by_code(proposal: Proposal, sources: Sources) -> Claim | None:
    if sources.unknown(proposal):
        return None
    if line_id := _copied_line(proposal, sources):
        return Claim.verbatim(sources.evidence[line_id]).having(text=proposal.text)
    is_settled = (
        (proposal.place == "letter" and is_courtesy(proposal.text))
        or (proposal.place == "heading" and _is_plain_heading(proposal, sources))
        or (proposal.place == "line" and _is_selection(proposal, sources))
    )
    return sources.claim(proposal, "checked") if is_settled else None


def is_courtesy(text: str) -> bool:
    """The whole sentence must be one of the listed ones, which have no gap for other words."""
    return bool(pattern("pure_courtesies").fullmatch(text.strip(" .,:!")))


def _bare(text: str) -> str:
    return " ".join(text.replace("**", "").lower().split()).rstrip(".:")


def _copied_line(proposal: Proposal, sources: Sources) -> str | None:
    """A line of the CV that it repeats word for word, in a place where that changes no meaning."""
    applicant = sources.applicant
    for line_id, line in applicant.evidence.items():
        if _bare(line.text) != _bare(proposal.text) or applicant.part(line_id) in ("section", "entry"):
            continue
        entry = applicant.whole_entry(line_id)
        if proposal.place == "bullet":
            is_in_place = proposal.under in entry and len(entry) > 1
        else:
            is_in_place = len(entry) == 1 and applicant.section(line_id) in SECTIONS_OF.get(proposal.place, ())
        if is_in_place and _stands_alone(sources, line_id):
            return line_id
    return None


def _stands_alone(sources: Sources, line_id: str) -> bool:
    """Its section's heading does not limit it, and no line leads to it or follows it in its paragraph."""
    line, index = sources.evidence[line_id], cv_index(line_id)
    before, after = sources.evidence.get(cv_id(index - 1)), sources.evidence.get(cv_id(index + 1))
    heading = sources.section_heading(line_id)
    is_led_to = line.level > 1 or bool(before and before.text.endswith(":") and before.text != heading)
    return not (is_led_to or (after and after.continues)) and all(piece.standing in HELD for piece in pieces(heading))


def _is_plain_heading(proposal: Proposal, sources: Sources) -> bool:
    """It claims nothing of any line, or no more than the heading that each of its lines has in the CV."""
    text, own = _bare(proposal.text), cited(proposal, sources.evidence)
    kinds = {label_of("plain_headings", part, whole=True) for part in re.split(r",? (?:and|&|und) |, ", text)}
    if kinds == {"any"} or {_bare(sources.section_heading(line_id)) for line_id in own} == {text}:
        return True
    papers = [line.text for key, line in own.items() if sources.applicant.section(key) == "credentials"]
    has_course = any(map(labelled_patterns("admissions")["untried"].search, papers))
    are_papers = all(map(pattern("credential_words").search, papers)) and not has_course
    return kinds == set(map(sources.applicant.section, own)) and are_papers


def _is_selection(proposal: Proposal, sources: Sources) -> bool:
    """Some items of one list of skills, under its own label, where no dropped item could qualify the others."""
    label, items = _as_list(proposal.text)
    for line_id, line in cited(proposal, sources.evidence).items():
        its_label, its_items = _as_list(line.text)
        is_list = all(len(item.split()) <= LONGEST_ITEM and not SPANS_ITEMS.search(item) for item in its_items)
        drops_a_remark = any("(" in item for item in its_items if item not in items)
        is_skills = sources.applicant.section(line_id) == "skills" and _stands_alone(sources, line_id)
        is_unqualified = all(piece.standing == "own" or "(" in piece.text for piece in pieces(line.text))
        if label == its_label and set(items) <= set(its_items) and is_list and is_skills and is_unqualified:
            return not drops_a_remark
    return False


def _as_list(text: str) -> tuple[str, list[str]]:
    label, _, items = _bare(text).rpartition(": ")
    return label, ITEM_BREAK.split(items)
