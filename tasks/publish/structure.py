"""From a draft to the structure of its lines, and from an edited file's lines to a draft."""

from vouched.schemas.applicants import Applicant, CvLine
from vouched.schemas.documents import Line, Lines
from vouched.schemas.drafts import Block, BlockKind, Claim, DocumentKind, Draft
from vouched.tasks.draft.job.layout import bold_lead
from vouched.tasks.understand.cv.corrections import with_earlier_corrections
from vouched.tasks.understand.cv.name import find_name
from vouched.tasks.understand.cv.rules import find_outline, label_lines

HEADING_LEVELS: dict[BlockKind, int] = {"title": 1, "heading": 2, "subheading": 3}


def structure_of(draft: Draft) -> Applicant:
    """Its `cv` has one line for each block, labelled as the block is or else by the rules that read any CV."""
    lines = tuple(map(_line, draft.blocks))
    name = find_name(lines)
    # A block has its entry's place in the original CV. Here that must be its place in the draft.
    starts = {block.entry: at for at, block in reversed(list(enumerate(draft.blocks))) if block.entry is not None}
    cv = tuple(
        CvLine(
            # Every entry opens with a subheading, so that rank says nothing of which role stands under which employer.
            line=line.having(kind="text", level=0, stands_out=True) if block.kind == "subheading" else line,
            part=block.part,
            section=block.section,
            entry=None if block.entry is None else starts[block.entry],
        )
        for line, block in zip(lines, draft.blocks, strict=True)
        if block.part and block.section
    )
    cv = cv if len(cv) == len(lines) else label_lines(lines, find_outline(lines))
    cv = with_earlier_corrections(cv, draft.corrected_roles)
    return Applicant(path="", name=name[1] if name else None, cv=cv, fingerprint="")


def draft_of(lines: Lines, document: DocumentKind) -> Draft:
    blocks: list[Block] = []
    for line in lines:
        if line.continues and blocks:
            blocks[-1] = blocks[-1].having(claims=(*blocks[-1].claims, Claim.verbatim(line)))
        else:
            claims = (Claim.verbatim(line),)
            blocks.append(Block(kind=_kind(line), level=max(1, line.level), claims=claims, label=bold_lead(line)))
    return Draft(document=document, blocks=tuple(blocks))


def _line(block: Block) -> Line:
    links = tuple(link for claim in block.claims for link in claim.links)
    if level := HEADING_LEVELS.get(block.kind):
        line = Line(text=block.text, kind="heading", level=level, links=links)
        return line.having(states="name") if block.kind == "title" else line
    return Line(text=block.text, kind="bullet" if block.kind == "bullet" else "text", level=block.level, links=links)


def _kind(line: Line) -> BlockKind:
    if line.kind == "heading":
        return next((kind for kind, level in HEADING_LEVELS.items() if level == line.level), "subheading")
    return "bullet" if line.kind == "bullet" else "paragraph"
