"""Add the lines that a claim plainly rests on and does not cite, so that a forgotten id rejects nothing true."""

from dataclasses import replace

from vouched.tasks.text.standing import HELD, pieces
from vouched.tasks.verify.bids.checks import with_lines_of_its_names
from vouched.tasks.verify.bids.statement import Statement
from vouched.tasks.verify.claims.aliases import respelled
from vouched.tasks.verify.claims.case import ClaimInContext, overlap
from vouched.tasks.verify.claims.names import has_name
from vouched.tasks.verify.claims.proposals import IN_A_BID, Proposal
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.claims.voice import singular
from vouched.tasks.verify.exact.credentials import new_credential
from vouched.tasks.verify.exact.names import is_stated, missing_names
from vouched.tasks.verify.exact.posting import unknown_of_employer


def with_forgotten_lines(proposal: Proposal, sources: Sources) -> Proposal:
    """What stands under no role may take a name from any line that holds it. A letter may so take the town, and
    what it says of the employer from any line of the posting."""
    if proposal.place in IN_A_BID:
        in_singular = replace(proposal, text=singular(proposal.text, sources.applicant.name))
        return replace(proposal, cites=with_lines_of_its_names(Statement(in_singular, sources)).cites)
    if proposal.place not in ("headline", "summary", "heading", "line", "letter"):
        return proposal
    case = ClaimInContext(proposal, sources)
    lines = sources.town if proposal.place == "letter" else sources.evidence
    held = {key: _held_part(line.text) for key, line in lines.items() if _counts(sources, key)}
    found = []
    for name in missing_names(case):
        holding = [key for key, text in held.items() if is_stated(case, respelled(name, [text]), [text])]
        found += sorted(holding, key=lambda key: -overlap(case.words, held[key]))[:1]
    for name in unknown_of_employer(case):
        others = (sources.brief.lines | sources.town).items()
        found += [key for key, line in others if has_name(line.text, respelled(name, [line.text]))][:1]
    named = replace(proposal, cites=tuple(dict.fromkeys([*proposal.cites, *found])))
    return _with_credential(named, sources) if proposal.kind == "fact" else named


def _with_credential(proposal: Proposal, sources: Sources) -> Proposal:
    """A degree or a licence holds everywhere, so the line that shows it may be added to any such claim."""
    case = ClaimInContext(proposal, sources)
    if not new_credential(case):
        return proposal
    papers = [key for key in sources.evidence if sources.applicant.section(key) in ("credentials", "education")]
    papers.sort(key=lambda key: -overlap(case.words, sources.evidence[key].text))
    fuller = (replace(proposal, cites=(*proposal.cites, key)) for key in papers if _counts(sources, key))
    return next((other for other in fuller if not new_credential(ClaimInContext(other, sources))), proposal)


def _held_part(line: str) -> str:
    return ", ".join(piece.text for piece in pieces(line) if piece.standing in HELD)


def _counts(sources: Sources, line_id: str) -> bool:
    """A section's heading holds nothing, and nor does a line under one such as "In progress"."""
    heading = sources.section_heading(line_id)
    return sources.applicant.part(line_id) != "section" and _held_part(heading) == heading
