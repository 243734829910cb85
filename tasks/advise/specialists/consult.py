"""Ask the four specialists about a brief, merge their findings, and ask the coordinator for advice."""

import asyncio

from vouched.schemas.analyses import Analysis
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import ModelFailure
from vouched.schemas.findings import Finding
from vouched.schemas.matches import Match
from vouched.tasks.advise.specialists.chunks import chunks_of
from vouched.tasks.advise.specialists.coordinator import Dossier, coordinator_question, to_page
from vouched.tasks.advise.specialists.merging import PREFIXES, consolidated
from vouched.tasks.advise.specialists.reading import AnalysedBrief
from vouched.tasks.advise.specialists.specialist import specialist_question, to_findings
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.views import PublicView


async def analyse(
    brief: Brief, surveyed: Analysis, gateway: Gateway, owner: CallOwner, gates: tuple[Match, ...] = ()
) -> Analysis:
    """Only the coordinator's call depends on the applicant, so applicants share the specialists' calls."""
    reading = AnalysedBrief(PublicView.whole(brief), surveyed.survey)
    findings, failures = await _consult(reading, gateway, CallOwner(brief=brief.path))
    not_analysed = (*surveyed.not_analysed, *(f"{part} {failure.message}" for part, failure in failures.items()))
    analysis = surveyed.having(findings=consolidated(findings, reading), not_analysed=not_analysed)
    dossier = Dossier(reading, analysis.findings, gates, tuple(failures))
    try:
        answer = await gateway.ask(coordinator_question(dossier, gateway.settings.chunk_tokens), owner)
    except ModelFailure as failure:
        return analysis.having(not_analysed=(*not_analysed, f"There is no recommendation. {failure.message}"))
    advice, recommendation = to_page(dossier, answer)
    return analysis.having(advice=advice, recommendation=recommendation)


async def _consult(
    reading: AnalysedBrief, gateway: Gateway, owner: CallOwner
) -> tuple[list[Finding], dict[str, ModelFailure]]:
    """The findings, and each failure under a sentence that names what went unread."""
    work = [(domain, chunk) for chunk in chunks_of(reading, gateway.settings.chunk_tokens) for domain in PREFIXES]
    calls = (gateway.ask(specialist_question(domain, chunk), owner) for domain, chunk in work)
    findings: list[Finding] = []
    failures: dict[str, ModelFailure] = {}
    for (domain, chunk), answer in zip(work, await asyncio.gather(*calls, return_exceptions=True), strict=True):
        if isinstance(answer, ModelFailure):
            failures[f"The {domain} specialist did not analyse {chunk.name}."] = answer
        elif isinstance(answer, BaseException):
            raise answer
        else:
            findings += to_findings(domain, chunk, reading, answer)
    if failures and len(failures) == len(work):
        raise next(iter(failures.values()))
    return findings, failures
