"""Assemble the documents from the claims that passed. This is where the pipeline fails closed."""

from itertools import groupby

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.drafts import Block, Claim, Draft
from vouched.schemas.results import Application
from vouched.tasks.advise.findings import with_finding
from vouched.tasks.check.proposals import Proposal
from vouched.tasks.write.layout import Edits, assemble_cv
from vouched.tasks.write.letter import as_letter
from vouched.tasks.write.relevance import dispensable, relevance
from vouched.tasks.write.without_model import outline_letter
from vouched.tasks.write.writer import Writing

FEWEST_SENTENCES = 3
NO_LETTER = "Too little of the model's letter passed the checks, so the letter is an outline."


def with_drafts(
    application: Application,
    applicant: Applicant,
    brief: Brief,
    writing: Writing,
    claims: dict[Proposal, Claim],
) -> Application:
    passed = {proposal: claim for proposal, claim in claims.items() if claim.status != "rejected"}
    summary = [claim for proposal, claim in claims.items() if proposal.place == "summary"]
    # A summary that has lost its opening no longer says who the applicant is, so their own stays.
    has_opening = bool(summary) and summary[0].status != "rejected"
    edits = Edits(
        order=tuple(writing.order),
        leave_out=dispensable(applicant, relevance(applicant, brief, application.requirements))
        & set(writing.leave_out),
        reworded={proposal.cites[0]: claim for proposal, claim in passed.items() if proposal.place == "bullet"},
        summary=tuple(claim for claim in summary if has_opening and claim.status != "rejected"),
    )
    cv = assemble_cv(applicant, edits).having(rejected=_rejected(claims, "bullet", "summary"))

    sentences = {proposal: claim for proposal, claim in passed.items() if proposal.place == "letter"}
    findings = application.findings
    if len(sentences) >= FEWEST_SENTENCES and any(claim.kind == "fact" for claim in sentences.values()):
        letter = _letter(applicant, sentences)
    else:
        letter = outline_letter(applicant, brief, application.requirements)
        findings = with_finding(findings, "warning", "high", NO_LETTER)
    letter = letter.having(rejected=_rejected(claims, "letter"))
    return application.having(drafts=(cv, letter), findings=findings)


def _letter(applicant: Applicant, sentences: dict[Proposal, Claim]) -> Draft:
    paragraphs = (
        Block(kind="paragraph", claims=tuple(sentences[proposal] for proposal in run))
        for _, run in groupby(sentences, lambda proposal: proposal.paragraph)
    )
    return Draft(document="letter", blocks=as_letter(applicant, paragraphs))


def _rejected(claims: dict[Proposal, Claim], *places: str) -> tuple[Claim, ...]:
    return tuple(claim for proposal, claim in claims.items() if proposal.place in places and claim.status == "rejected")
