"""Names and links that a claim has and its lines lack."""

from collections.abc import Iterable

from vouched.tasks.text.links import addresses
from vouched.tasks.text.skills import skill_names
from vouched.tasks.verify.claims.case import ClaimInContext, quoted
from vouched.tasks.verify.claims.names import has_name, is_skill, names_in


def new_links(case: ClaimInContext) -> str | None:
    urls = [link.url for line in case.sources.support(case.proposal).values() for link in line.links]
    known = addresses(" ".join([*case.lines.values(), *urls]))
    new = [written for address, written in addresses(case.proposal.text).items() if address not in known]
    return f"Its lines lack the link {quoted(new)}." if new else None


def new_names(case: ClaimInContext) -> str | None:
    if not (new := missing_names(case)):
        return None
    sources = case.sources
    own, posting = ([line.text for line in lines.values()] for lines in (sources.evidence, sources.brief.lines))
    if borrowed := [name for name in new if is_stated(case, name, posting) and not is_stated(case, name, own)]:
        return f"The posting has {quoted(borrowed)}, and the applicant's documents do not."
    return f"Its lines lack the name {quoted(new)}."


def missing_names(case: ClaimInContext) -> list[str]:
    def is_known(name: str) -> bool:
        notes = [] if is_skill(name) else case.notes_at(case.text.find(name))
        return is_stated(case, name, [*case.lines.values(), *notes])

    return [name for name in names_in(case, case.text) if not is_known(name)]


def is_stated(case: ClaimInContext, name: str, lines: Iterable[str]) -> bool:
    """Who has used Epic has used an EHR. But a term that the posting screens for needs the applicant's own word."""
    holding = [line for line in lines if has_name(line, name)]
    if is_skill(name) and not name.islower() and skill_names(name) <= case.sources.posting_skills:
        return any(name in line or skill_names(name) <= skill_names(line) for line in holding)
    return bool(holding)
