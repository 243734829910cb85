"""What code puts before a bid's text: the cover, and the frame of the covering letter."""

from collections.abc import Iterable

from vouched.schemas.analyses import Survey
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, DocumentKind, Draft
from vouched.tasks.draft.bid.section import COVER_PAGE, Section
from vouched.tasks.draft.common.courtesies import courtesies_for
from vouched.tasks.draft.job.letter import as_letter


def has_a_cover_page(brief: Brief) -> bool:
    """Only where the buyer speaks of one. Anywhere else it would use up one of the pages allowed."""
    return any(COVER_PAGE.search(line.text) for line in brief.lines)


def cover(document: DocumentKind, applicant: Applicant, brief: Brief, survey: Survey) -> list[Block]:
    kind = "" if document == "document" else f"{document.replace('_', ' ').capitalize()}: "
    facts = {"To:": survey.buyer or brief.organisation, "Reference:": survey.reference, "From:": applicant.name}
    labelled = (Block(kind="paragraph", fixed=f"{label} {text}", label=label) for label, text in facts.items() if text)
    return [Block(kind="title", fixed=f"{kind}{brief.title}"), *labelled]


def rest_of_cover_page(applicant: Applicant, asked_for: list[Block], sections: Iterable[Section]) -> list[Block]:
    """The contact details, what the buyer asks for there, and the contents.

    A cover that lists the contents is given a page of its own.
    """
    lines = (item.line for item in applicant.cv if item.section == "contact" and item.part != "name")
    contact = [Block(kind="paragraph", claims=(Claim.verbatim(line),)) for line in lines if not line.is_flagged]
    contents = [Block(kind="bullet", fixed=section.heading) for section in sections]
    return [*contact, *asked_for, Block(kind="paragraph", fixed="Contents", label="Contents"), *contents]


def heading_block(section: Section) -> Block:
    if not section.source:
        return Block(kind="heading", fixed=section.heading)
    claim = Claim(text=section.heading, kind="brief", status="verbatim", evidence=(section.source,))
    return Block(kind="heading", claims=(claim,))


def covering_letter(body: list[Block], applicant: Applicant, brief: Brief, survey: Survey) -> Draft:
    """It has no date, since a bid is sent long after it is drafted."""
    buyer = survey.buyer or brief.organisation
    is_in_title = (survey.reference or "") in brief.title
    subject = brief.title if is_in_title else f"{brief.title}, {survey.reference}"
    addressee = "Evaluation Panel" if courtesies_for(applicant).language == "English" else ""
    above = [*filter(None, [buyer]), f"Re: {subject}"]
    return Draft(document="letter", blocks=as_letter(applicant, body, above, addressee))
