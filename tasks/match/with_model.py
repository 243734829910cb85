"""Match a pair with a model's help: it parses the CV, analyses the brief and judges the requirements."""

import asyncio
from datetime import date
from typing import NamedTuple

from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.matches import Match
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.question import tokens_in
from vouched.tasks.llm.views import PublicView
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.matcher import apply_judgements, matcher_question, to_judge
from vouched.tasks.match.screen.profile import Profile, build_profile
from vouched.tasks.understand.cv.parser import apply_parse, parser_question
from vouched.tasks.understand.posting.analyst import analyst_question, apply_analysis


class Assessment(NamedTuple):
    """A pair's documents and matches, after the model's corrections."""

    applicant: Applicant
    brief: Brief
    profile: Profile
    matches: tuple[Match, ...]


async def parsed(applicant: Applicant, gateway: Gateway, applicant_id: str | None = None) -> Applicant:
    owner = CallOwner(applicant=applicant.path, applicant_id=applicant_id)
    return apply_parse(applicant, await gateway.ask(parser_question(applicant), owner))


async def analysed(brief: Brief, gateway: Gateway) -> Brief:
    """A brief that is too long for one request keeps the requirements that code found."""
    if tokens_in(line.text for line in brief.lines) > gateway.settings.chunk_tokens:
        return brief
    return apply_analysis(
        brief, await gateway.ask(analyst_question(PublicView.whole(brief)), CallOwner(brief=brief.path))
    )


async def assess(applicant: Applicant, brief: Brief, gateway: Gateway, owner: CallOwner, today: date) -> Assessment:
    applicant, brief = await asyncio.gather(parsed(applicant, gateway, owner.applicant_id), analysed(brief, gateway))
    profile = build_profile(applicant, today)
    matches = match_all(brief, profile)
    if to_judge(matches):
        question = matcher_question(applicant, matches, today, gateway.settings.source_tokens)
        matches = apply_judgements(applicant, matches, await gateway.ask(question, owner))
    return Assessment(applicant, brief, profile, matches)
