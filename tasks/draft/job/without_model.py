"""What code can write alone: the CV's own lines in a better order, and an outline for the letter."""

from itertools import groupby

from vouched.schemas.applicants import Applicant, cv_index
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.matches import Match
from vouched.tasks.draft.job.layout import Edits, assemble_cv, bullet_lists
from vouched.tasks.draft.job.letter import as_letter
from vouched.tasks.draft.job.relevance import dispensable, relevance, worth

BULLETS_KEPT_ANYWAY = 3
POINTS_IN_OUTLINE = 3
OUTLINE_LABEL = (
    "Letter outline, not a finished letter. It lists your own lines that fit this brief best. "
    "Write the letter from them, and delete the prompts in brackets."
)


def tailor_without_model(applicant: Applicant, brief: Brief, matches: tuple[Match, ...]) -> tuple[Draft, ...]:
    points = relevance(applicant, brief, matches)
    order = sorted(points, key=lambda line_id: -points[line_id])
    lists = (sorted(bullets, key=order.index) for bullets in bullet_lists(applicant))
    leave_out = dispensable(applicant, points) & {line_id for ids in lists for line_id in ids[BULLETS_KEPT_ANYWAY:]}
    cv = assemble_cv(applicant, Edits(order=tuple(order), leave_out=leave_out, relevance=worth(applicant, points)))
    return cv, outline_letter(applicant, brief, matches)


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
