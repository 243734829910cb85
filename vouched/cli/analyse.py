"""`vouched analyse`: what a tender, a call or a contract asks, and what will hurt."""

import asyncio
import json
from datetime import date
from pathlib import Path

from rich.console import Console

from vouched.cli.terminal import plain
from vouched.reports import wording
from vouched.schemas.analyses import Analysis, Subject
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.errors import CannotRun, VouchedError
from vouched.schemas.folder import ApplicantFiles, slug
from vouched.schemas.matches import Match
from vouched.schemas.results import Call, Spend
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.profile import build_profile
from vouched.tasks.publish.analysis import PAGE, publish_analysis
from vouched.tasks.store.results_folder import create_results_folder
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.package import read_package
from vouched.tasks.understand.tender.survey import survey


def analyse_command(
    files: list[Path], against: list[Path], out: Path | None, settings: Settings, *, as_json: bool
) -> int:
    """Returns the exit status."""
    calls: list[Call] = []
    try:
        brief, passed_over = read_package(files)
        folder = out or (None if as_json else _usual_folder(brief))
        if folder:  # Before anything is paid for.
            create_results_folder(folder)
        paths = [str(file) for file in against]
        applicant = (
            read_applicant(Path(), ApplicantFiles(path=paths[0], cv=paths[0], sources=tuple(paths[1:])))
            if paths
            else None
        )
        if settings.model:
            gates, analysis = asyncio.run(_with_model(brief, applicant, settings, calls))
        else:
            gates = match_all(brief, build_profile(applicant, date.today())) if applicant else ()
            analysis = Analysis(survey=survey(brief))
    except VouchedError as error:
        raise CannotRun(
            error.message + (f" Spent so far: {wording.spent(Spend.of(calls))}." if calls else "")
        ) from None

    warnings = (*map(str, brief.warnings), *(f"{item.path} is left out: {item.reason}." for item in passed_over))
    subject = Subject(
        **brief.model_dump(include={"title", "organisation", "deadline"}), requirements=gates, warnings=warnings
    )
    notices = publish_analysis(subject, analysis, calls, folder, folder) if folder else []
    if as_json:
        print(json.dumps(_as_data(subject, analysis), ensure_ascii=False, indent=2))
    elif folder:
        _show(Console(), subject, analysis, notices)
        Console().print(plain(f"Cost: {wording.spent(Spend.of(calls))}\nReport: {folder / PAGE}"), soft_wrap=True)
    return 1 if analysis.not_analysed else 0


async def _with_model(
    brief: Brief, applicant: Applicant | None, settings: Settings, calls: list[Call]
) -> tuple[tuple[Match, ...], Analysis]:
    from vouched.tasks.advise.specialists.consult import analyse
    from vouched.tasks.llm.caller import Caller
    from vouched.tasks.llm.dispatch import CallOwner
    from vouched.tasks.llm.models import connect
    from vouched.tasks.match.with_model import assess

    caller = Caller(connect(settings), settings, calls.append)
    async with caller.connected():
        gates = (await assess(applicant, brief, caller, CallOwner(), date.today())).matches if applicant else ()
        return gates, await analyse(brief, survey(brief), caller, CallOwner(), gates)


def _usual_folder(brief: Brief) -> Path:
    return Path("analyses") / f"{slug(brief.title)}--{brief.fingerprint[:8]}"


def _as_data(subject: Subject, analysis: Analysis) -> dict[str, object]:
    found = analysis.survey.model_dump(mode="json")
    flat = {
        name: [item.pop("source") | item for item in found.pop(key)]
        for name, key in (("requirements", "obligations"), ("dates", "dates"), ("terms", "terms"))
    }
    findings = [
        {"id": finding.finding_id}
        | finding.model_dump(exclude={"finding_id", "details"})
        | {
            "evidence": [quote.text for quote in finding.evidence],
            "sources": [q.model_dump() for q in finding.evidence],
        }
        for finding in analysis.findings
    ]
    return {
        **subject.model_dump(mode="json", exclude={"requirements", "has_report"}),
        "gates": [
            match.model_dump(include={"text", "priority", "status", "evidence"}) for match in subject.requirements
        ],
        **flat,
        **found,
        "findings": findings,
        **analysis.model_dump(mode="json", include={"recommendation", "advice", "not_analysed"}),
    }


def _show(console: Console, subject: Subject, analysis: Analysis, notices: list[str]) -> None:
    console.print(plain(subject.title, "bold"))
    console.print(plain(f"Response due: {subject.deadline or 'no date found'}"))
    console.print(plain(f"Code found {wording.survey_counts(analysis.survey)}."))
    if analysis.advice:
        console.print(
            plain(f"\n{(analysis.recommendation or '').capitalize()}. ", "bold") + plain(analysis.advice.assessment)
        )
        for number, concern in enumerate(analysis.advice.concerns, 1):
            console.print(plain(f"{number}. {concern.text} ") + plain(" ".join(concern.findings), "dim"))
    for line in (*analysis.not_analysed, *subject.warnings, *notices):
        console.print(plain(line, "yellow"), soft_wrap=True)
