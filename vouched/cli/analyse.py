"""`vouched analyse`: what a tender, a call or a contract asks, and what will hurt."""

from datetime import date
from pathlib import Path
from textwrap import shorten
from typing import Annotated, Any

from rich.console import Console
from typer import Argument, Option

from vouched.cli.options import (
    TWO_MODELS,
    AsJson,
    settings_for_models,
    with_flags,
)
from vouched.cli.terminal import evidence_as_data, plain, print_json, say, silence_parsers
from vouched.reports import wording
from vouched.schemas.analyses import Analysis, Subject
from vouched.schemas.applicants import Applicant
from vouched.schemas.briefs import Brief
from vouched.schemas.folder import ApplicantFiles, slug
from vouched.schemas.matches import Match
from vouched.schemas.results import Spend
from vouched.schemas.settings import Settings
from vouched.tasks.llm.call_log import CallLog
from vouched.tasks.match.screen.decide import match_all
from vouched.tasks.match.screen.profile import build_profile
from vouched.tasks.publish.analysis import PAGE, publish_analysis
from vouched.tasks.store.results_folder import create_results_folder
from vouched.tasks.understand.cv.applicant import read_applicant
from vouched.tasks.understand.package import read_package
from vouched.tasks.understand.tender.survey import survey

LISTS = ("criteria", "outline", "checklist", "changes", "dates", "terms")
"""The parts of a survey whose items get their line's text, document and page as keys of their own."""
MOST_SHOWN, LONGEST_ROW = 8, 150


@with_flags(*TWO_MODELS, "chunk_tokens")
def analyse_command(
    files: Annotated[
        list[Path], Argument(help="One tender, call or contract: its files, or their folder.", show_default=False)
    ],
    against: Annotated[
        list[Path] | None, Option(metavar="FILE…", help="An applicant's profile and other evidence, for the gates.")
    ] = None,
    out: Annotated[Path | None, Option(help="A folder for the report.", show_default="a new one in analyses/")] = None,
    as_json: AsJson = False,
    **flags: Any,
) -> int:
    silence_parsers()
    settings, log, applicant = settings_for_models(None, flags), CallLog(), None
    brief, passed_over = read_package(files)
    folder = out or (None if as_json else _usual_folder(brief))
    if folder:  # Before anything is paid for.
        create_results_folder(folder)
    if against:
        cv, *sources = map(str, against)
        applicant = read_applicant(Path(), ApplicantFiles(path=cv, cv=cv, sources=tuple(sources)))
    if settings.model:
        brief, gates, analysis = _with_model(brief, applicant, settings, folder, log)
    else:
        gates = match_all(brief, build_profile(applicant, date.today())) if applicant else ()
        analysis = Analysis(survey=survey(brief))

    warnings = (*map(str, brief.warnings), *(f"{item.path} is left out: {item.reason}." for item in passed_over))
    subject = Subject(
        **brief.model_dump(include={"title", "organisation", "deadline"}), requirements=gates, warnings=warnings
    )
    # An amendment changes the usual folder's name, and the team's entries must follow.
    earlier = [] if out else [it for it in Path("analyses").glob(f"{slug(brief.title)}--*") if it != folder]
    notices = publish_analysis(subject, analysis, log.calls, folder, folder, earlier=earlier) if folder else []
    if as_json:
        print_json(_as_data(subject, analysis))
    elif folder:
        _show(subject, analysis, notices)
        say(f"Cost: {wording.spent(Spend.of(log.calls))}", f"Report: {folder / PAGE}")
    return 1 if analysis.not_analysed else 0


def _with_model(
    brief: Brief, applicant: Applicant | None, settings: Settings, folder: Path | None, log: CallLog
) -> tuple[Brief, tuple[Match, ...], Analysis]:
    # These load pydantic-ai, which takes longer than an analysis by code.
    from vouched.tasks.advise.specialists.consult import analyse
    from vouched.tasks.llm.dispatch import CallOwner
    from vouched.tasks.llm.gateway import Gateway
    from vouched.tasks.match.with_model import assess, surveyed
    from vouched.tasks.understand.tender.corrections import in_agreement

    async def ask_agents() -> tuple[Brief, tuple[Match, ...], Analysis]:
        assessment = await assess(applicant, brief, gateway, CallOwner(), date.today()) if applicant else None
        found = (assessment and assessment.analysis) or await surveyed(brief, gateway)
        read, gates = (assessment.brief, assessment.matches) if assessment else (in_agreement(brief, found.survey), ())
        return read, gates, await analyse(read, found, gateway, CallOwner(), gates)

    gateway = Gateway(settings, folder, log)
    return gateway.run(ask_agents())


def _usual_folder(brief: Brief) -> Path:
    return Path("analyses") / f"{slug(brief.title)}--{brief.fingerprint[:8]}"


def _as_data(subject: Subject, analysis: Analysis) -> dict[str, object]:
    found = analysis.survey.model_dump(mode="json")
    flat = {
        name: [item.pop("source") | item for item in found.pop(key)]
        for name, key in {"requirements": "obligations", **{key: key for key in LISTS}}.items()
    }
    del found["buyer"], found["deadline"]  # The subject has both.
    gates = found.pop("gates")
    findings = [
        {"id": finding.finding_id}
        | finding.model_dump(exclude={"finding_id", "details"})
        | evidence_as_data(finding.evidence)
        for finding in analysis.findings
    ]
    return {
        **subject.model_dump(mode="json", exclude={"requirements", "has_report"}),
        "gates": [
            match.model_dump(include={"text", "priority", "status", "evidence"}) for match in subject.requirements
        ]
        or [{"text": gate["source"]["text"], "priority": "knockout", "status": None, "evidence": []} for gate in gates],
        **flat,
        **found,
        "findings": findings,
        **analysis.model_dump(mode="json", include={"recommendation", "advice", "not_analysed"}),
    }


def _show(subject: Subject, analysis: Analysis, notices: list[str]) -> None:
    say(subject.title, style="bold")
    found, finder = analysis.survey, "Code and the model found" if analysis.advice else "Code found"
    say(*filter(None, [", ".join(filter(None, [subject.organisation, found.reference]))]))
    say(f"Response due: {subject.deadline or 'no date found'}", f"{finder} {wording.survey_counts(found)}.")
    status = {match.source: f"{match.status}: " for match in subject.requirements}
    _list("Pass or fail", [f"{status.get(gate.source, '')}{gate.source.text}" for gate in found.gates])
    _list("Scored on", [f"{item.name}: {item.weight_in_words}".removesuffix(": ") for item in found.criteria])
    parts = [f"{part.heading} ({part.limit})" if part.limit else part.heading for part in found.outline]
    _list("The response", [*parts, *([f"At most {found.limit} in all"] if found.limit else [])])
    _list("Changed by amendment", [change.source.text for change in found.changes])
    _list("Before you send it", [item.text for item in found.checklist])
    say("")
    if advice := analysis.advice:
        Console().print(plain(f"{(analysis.recommendation or '').capitalize()}. ", "bold") + plain(advice.assessment))
        for number, concern in enumerate(advice.concerns, 1):
            Console().print(plain(f"{number}. {concern.text} ") + plain(" ".join(concern.findings), "dim"))
    say(*analysis.not_analysed, *subject.warnings, *notices, style="yellow")


def _list(title: str, rows: list[str]) -> None:
    if rows:
        say(f"\n{title}", style="bold")
        say(*(f"  {shorten(row, LONGEST_ROW, placeholder='…')}" for row in rows[:MOST_SHOWN]))
        say(*[f"  and {len(rows) - MOST_SHOWN} more, in the report"] * (len(rows) > MOST_SHOWN))
