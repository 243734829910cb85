"""The parts of a letter that code supplies."""

from collections.abc import Iterable

from vouched.schemas.applicants import Applicant
from vouched.schemas.drafts import Block, Claim


def as_letter(applicant: Applicant, body: Iterable[Block]) -> tuple[Block, ...]:
    contact = [item.line for item in applicant.cv if item.section == "contact" and item.part in ("text", "bullet")]
    contact = [line for line in contact if not line.is_flagged]
    name = [applicant.name.title() if applicant.name.isupper() else applicant.name] if applicant.name else []
    return (
        *(Block(kind="title", fixed=text) for text in name),
        *(Block(kind="paragraph", claims=(Claim.verbatim(line),)) for line in contact),
        Block(kind="paragraph", fixed="Dear Hiring Manager,"),
        *body,
        *(Block(kind="paragraph", fixed=text) for text in ["Sincerely,", *name]),
    )
