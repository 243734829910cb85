"""Match a pair with a model's help: it parses the CV, analyses the brief and judges the requirements."""

import asyncio
from datetime import date
from typing import NamedTuple

from vouched.schemas.analyses import Analysis
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import ModelFailure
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
from vouched.tasks.understand.tender.corrections import corrected, in_agreement
from vouched.tasks.understand.tender.survey import as_survey, mark_up
from vouched.tasks.understand.tender.surveyor import Corrections, Part, parts_of, surveyor_question


class Assessment(NamedTuple):
    """A pair's documents and matches, after the model's corrections."""

    applicant: Applicant
    brief: Brief
    profile: Profile
    matches: tuple[Match, ...]
    analysis: Analysis | None = None
    """The survey of a brief that is no job posting."""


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


async def surveyed(brief: Brief, gateway: Gateway) -> Analysis:
    """A tender's survey as the model corrects it. A part that it fails on keeps what code found."""
    markup = mark_up(brief)
    parts = parts_of(markup, gateway.settings.chunk_tokens)
    calls = (gateway.ask(surveyor_question(part, markup), CallOwner(brief=brief.path)) for part in parts)
    answers: list[tuple[Part, Corrections]] = []
    not_analysed = []
    for part, answer in zip(parts, await asyncio.gather(*calls, return_exceptions=True), strict=True):
        if isinstance(answer, ModelFailure):
            not_analysed.append(f"Only code surveyed {part.name}. {answer.message}")
        elif isinstance(answer, BaseException):
            raise answer
        else:
            answers.append((part, answer))
    return Analysis(survey=as_survey(corrected(markup, answers)), not_analysed=tuple(not_analysed))


async def assess(applicant: Applicant, brief: Brief, gateway: Gateway, owner: CallOwner, today: date) -> Assessment:
    readings = parsed(applicant, gateway, owner.applicant_id), analysed(brief, gateway)
    analysis = None
    if brief.setting == "job":
        applicant, brief = await asyncio.gather(*readings)
    else:
        applicant, brief, analysis = await asyncio.gather(*readings, surveyed(brief, gateway))
        brief = in_agreement(brief, analysis.survey)
    profile = build_profile(applicant, today)
    matches = match_all(brief, profile)
    if to_judge(matches):
        question = matcher_question(applicant, matches, today, gateway.settings.source_tokens)
        matches = apply_judgements(applicant, matches, await gateway.ask(question, owner))
    return Assessment(applicant, brief, profile, matches, analysis)
