"""Render an application's `report.html`, and load the templates of all HTML reports."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from vouched.reports import wording
from vouched.reports.comparison import compare, count_marks
from vouched.reports.coverage import commitments, open_obligations
from vouched.reports.downloads import downloads
from vouched.reports.links import linked_parts
from vouched.schemas.drafts import Claim
from vouched.schemas.matches import Match
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application, Call, Spend


def render_application(application: Application, calls: list[Call], outputs: Outputs) -> str:
    template = templates().get_template("application.html")
    return template.render(
        application=application,
        advice=application.advice,
        outputs=outputs,
        downloads=downloads(outputs.files),
        gaps=_gap_ids(application),
        analysed={finding.finding_id for finding in application.analysis.findings} if application.analysis else set(),
        compare=compare,
        count_marks=count_marks,
        rejected=_rejected(application),
        rounds=list({draft.round: draft for draft in application.drafts if draft.review_score is not None}.values()),
        costs=by_agent(calls),
        spend=Spend.of(calls),
    )


def _gap_ids(application: Application) -> dict[Match, list[str]]:
    """A concern cites a gap, and the gap is shown as its requirement's row."""
    gaps = [finding for finding in application.findings if finding.source == "gap"]
    return {
        match: [
            gap.finding_id
            for gap in gaps
            if match.source in gap.evidence[:1] and gap.summary.endswith(f": {match.text}")
        ]
        for match in application.requirements
    }


def _rejected(application: Application) -> dict[tuple[str, Claim], list[int]]:
    """Each rejected claim of a document once, with the rounds in which it was made."""
    rounds: dict[tuple[str, Claim], list[int]] = {}
    for draft in application.drafts:
        for claim in dict.fromkeys(draft.rejected):
            rounds.setdefault((draft.document, claim), []).append(draft.round)
    return rounds


def by_agent(calls: list[Call]) -> dict[tuple[str, str], Spend]:
    agents = dict.fromkeys((call.role, call.model) for call in calls)
    return {agent: Spend.of([call for call in calls if (call.role, call.model) == agent]) for agent in agents}


@cache
def templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("vouched.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"wording": wording, "linked_parts": linked_parts}
    environment.globals |= {"commitments": commitments, "open_obligations": open_obligations}
    return environment
