"""Run the stages on labelled cases. It starts no Prefect flow and uses no cache, so each run measures anew."""

import asyncio
from collections.abc import Collection
from copy import copy
from dataclasses import dataclass, field
from datetime import date
from itertools import groupby, pairwise

from vouched.schemas.analyses import Analysis
from vouched.schemas.applicants import Applicant
from vouched.schemas.documents import Line
from vouched.schemas.drafts import CheckedClaim
from vouched.schemas.errors import OutOfBudget
from vouched.schemas.evaluation import AnalysisCase, ClaimCase, MatchCase, Part, RankingCase, SkillCase
from vouched.schemas.matches import Match
from vouched.schemas.settings import Settings
from vouched.tasks.advise.specialists.consult import analyse
from vouched.tasks.evaluate import judges
from vouched.tasks.evaluate.analyses import judge_analysis
from vouched.tasks.evaluate.cases import Cases
from vouched.tasks.evaluate.tally import Tally
from vouched.tasks.llm.dispatch import CallOwner
from vouched.tasks.llm.gateway import Gateway
from vouched.tasks.llm.views import PublicView
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.library import DocumentLibrary
from vouched.tasks.match.screen.meaning import load_embedder
from vouched.tasks.match.screen.profile import build_profile
from vouched.tasks.match.screen.score import score
from vouched.tasks.match.with_model import assess, parsed, surveyed
from vouched.tasks.text.cleaning import clean
from vouched.tasks.text.sentences import split_paragraphs
from vouched.tasks.understand.tender.survey import survey
from vouched.tasks.verify.any_document import DocumentCheck
from vouched.tasks.verify.claims.sources import Sources
from vouched.tasks.verify.second_opinion import fact_checked


@dataclass
class Evaluator:
    cases: Cases
    settings: Settings
    gateway: Gateway
    today: date
    tally: Tally = field(default_factory=Tally)

    async def run(self, parts: Collection[Part]) -> None:
        if "reading" in parts:
            await self._reading()
        if "requirements" in parts or "matching" in parts:
            await self._pairs(parts)
        if "ranking" in parts:
            self._ranking()
        if "claims" in parts:
            await self._claims()
        if "analysis" in parts:
            await self._analyses()
        if self.gateway.budget.has_refused_a_request:  # Claims that were left unchecked would falsify the figures.
            raise OutOfBudget

    async def _analyses(self) -> None:
        async def analysed(case: AnalysisCase) -> Analysis:
            brief = self.cases.rfp(case.rfp)
            if not self.settings.model:
                return Analysis(survey=survey(brief))
            gateway = copy(self.gateway)
            gateway.settings = self.settings.model_copy(
                update={"chunk_tokens": case.chunk_tokens or self.settings.chunk_tokens}
            )
            return await analyse(brief, await surveyed(brief, gateway), gateway, CallOwner())

        cases = self.cases.rows("analyses.jsonl", AnalysisCase)
        for case, analysis in zip(cases, await asyncio.gather(*map(analysed, cases)), strict=True):
            judge_analysis(self.tally, case, analysis)

    async def _reading(self) -> None:
        async def understood(read: object) -> Applicant | None:
            if not isinstance(read, Applicant):
                return None
            return await parsed(read, self.gateway) if self.settings.model else read

        cases = self.cases.readings()
        results = await asyncio.gather(*(understood(read) for read, _ in cases))
        for (read, truth), result in zip(cases, results, strict=True):
            judges.judge_reading(self.tally, read.path, result, truth)

    async def _pairs(self, parts: Collection[Part]) -> None:
        async def matched(case: MatchCase) -> tuple[Match, ...]:
            applicant, brief = self.cases.applicant(case.cv), self.cases.brief(case.posting)
            if self.settings.model:
                return (await assess(applicant, brief, self.gateway, CallOwner(), self.today)).matches
            return match_all(brief, build_profile(applicant, self.today))

        cases = self.cases.rows("matches.jsonl", MatchCase)
        for case, matches in zip(cases, await asyncio.gather(*map(matched, cases)), strict=True):
            if "requirements" in parts:
                judges.judge_requirements(self.tally, case, matches)
            if "matching" in parts:
                judges.judge_matching(self.tally, case, matches)
        for sentence in self.cases.rows("skillspan.jsonl", SkillCase) if "requirements" in parts else ():
            judges.judge_key_terms(self.tally, sentence)

    def _ranking(self) -> None:
        """By `screen_score`, which is code's alone. Closed postings are counted in."""
        if not (cases := self.cases.rows("ranking.jsonl", RankingCase)):
            return
        applicants = [self.cases.applicant(case.cv) for case in cases]
        for name in (name for case in cases for name in case.grades):
            self.cases.brief(name)
        embedder = load_embedder(self.settings.embedding_model)
        library = DocumentLibrary.of([*applicants, *self.cases.postings()], embedder, self.today)
        for case, applicant in zip(cases, applicants, strict=True):
            profile, totals = library.profiles[applicant.path], {}
            for path, brief in library.briefs.items():
                if case.only_graded and path.removeprefix("postings/") not in case.grades:
                    continue
                if result := score(match_all(brief, profile), brief, profile, library.likeness(applicant.path, path)):
                    totals[path.removeprefix("postings/")] = result.total
            judges.judge_ranking(self.tally, case, sorted(totals, key=totals.__getitem__, reverse=True))

    async def _claims(self) -> None:
        """As `vouched check` would, given only each claim and its CV."""

        async def check_all(cv: str, cases: list[ClaimCase]) -> list[tuple[ClaimCase, list[CheckedClaim]]]:
            check, starts = DocumentCheck(Sources(self.cases.applicant(cv), PublicView("", None, {}), self.today)), [0]
            for case in cases:
                line = Line(text=clean(case.claim), kind="bullet" if case.where == "bullet" else "text")
                check.add(tuple(split_paragraphs([line])))
                starts.append(len(check.claims))
            claims = await fact_checked(check, self.gateway) if self.settings.model else check.claims
            return [(case, claims[start:end]) for case, (start, end) in zip(cases, pairwise(starts), strict=True)]

        rows = sorted(self.cases.rows("claims.jsonl", ClaimCase), key=lambda case: case.cv)
        by_cv = [check_all(cv, list(cases)) for cv, cases in groupby(rows, lambda case: case.cv)]
        for case, claims in (result for results in await asyncio.gather(*by_cv) for result in results):
            judges.judge_claim(self.tally, case, claims)
