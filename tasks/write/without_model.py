"""What code can write alone: the CV's own lines in a better order, and an outline for the letter."""

from itertools import groupby

from vouched.schemas.applicants import Applicant, cv_index
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.tasks.language.lists import label_of
from vouched.tasks.language.quantities import quantities
from vouched.tasks.language.words import terms
from vouched.tasks.write.layout import Edits, assemble_cv, bullet_lists
from vouched.tasks.write.letter import as_letter

BULLETS_KEPT_ANYWAY = 3
POINTS_IN_OUTLINE = 3
OUTLINE_LABEL = (
    "Letter outline, not a finished letter. It lists your own lines that fit this brief best. "
    "Write the letter from them, and delete the prompts in brackets."
)


def relevance(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> dict[str, int]:
    """For each bullet: 3 for each requirement that it is evidence for, 2 a key term, 1 any other shared term."""
    key_terms = frozenset(term for text in brief.key_terms for term in terms(text))
    all_terms = frozenset(term for line in brief.relevant.values() for term in terms(line.text))
    evidence = applicant.evidence
    return {
        line_id: 3 * sum(evidence[line_id].quote() in match.evidence for match in matches if match.status == "met")
        + len(terms(evidence[line_id].text) & key_terms)
        + len(terms(evidence[line_id].text) & all_terms)
        for bullets in bullet_lists(applicant)
        for line_id in bullets
    }


def write_without_model(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> tuple[Draft, Draft]:
    points = relevance(applicant, brief, matches)
    order = sorted(points, key=lambda line_id: -points[line_id])
    leave_out = frozenset(
        line_id
        for bullets in bullet_lists(applicant)
        for line_id in sorted(bullets, key=order.index)[BULLETS_KEPT_ANYWAY:]
        if not points[line_id] and not _is_achievement(applicant.evidence[line_id].text)
    )
    cv = assemble_cv(applicant, Edits(order=tuple(order), leave_out=leave_out))
    return cv, outline_letter(applicant, brief, matches)


def _is_achievement(text: str) -> bool:
    """A measured result or a time in charge counts with any employer, whatever words the brief uses."""
    return any(quantity.unit for quantity in quantities(text)) or label_of("ownership", text) is not None


def outline_letter(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> Draft:
    points, evidence = relevance(applicant, brief, matches), applicant.evidence
    best = sorted((line_id for line_id in points if points[line_id]), key=lambda line_id: -points[line_id])
    chosen = best[:POINTS_IN_OUTLINE]
    blocks = [
        Block(kind="paragraph", fixed=f"[Say that you are applying for {brief.title}, and why this employer.]"),
        Block(kind="paragraph", fixed="[Make your case from this evidence.]"),
    ]
    for role, run in groupby(sorted(chosen, key=cv_index), applicant.entry_heading):
        blocks += [Block(kind="subheading", claims=(Claim.verbatim(evidence[line_id]),)) for line_id in role[:1]]
        blocks += [Block(kind="bullet", claims=(Claim.verbatim(evidence[line_id]),)) for line_id in run]
    proof = {quote for match in matches if match.status == "met" for quote in match.evidence}
    others = [
        line
        for line_id, line in evidence.items()
        if line.quote() in proof and line_id not in points and applicant.part(line_id) != "entry"
    ]
    if others:
        blocks.append(Block(kind="paragraph", fixed="[These lines meet a requirement too.]"))
        blocks += [Block(kind="bullet", claims=(Claim.verbatim(line),)) for line in others[:POINTS_IN_OUTLINE]]
    gaps = [match for match in matches if match.priority != "nice" and match.status in ("missing", "partial")]
    if gaps:
        blocks.append(Block(kind="paragraph", fixed="[The report lists gaps. Decide whether to address one.]"))
    blocks.append(Block(kind="paragraph", fixed="[Close: thank them, and ask for a conversation.]"))
    label = Block(kind="note", fixed=OUTLINE_LABEL)
    return Draft(document="letter", blocks=(label, *as_letter(applicant, blocks)), is_outline=True)
