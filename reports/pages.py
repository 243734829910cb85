"""Render an application's `report.html`, and load the templates of all HTML reports."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined

from vouched.reports import wording, working
from vouched.reports.coverage import commitments, open_obligations
from vouched.reports.document_view import DocumentView, document_views
from vouched.reports.links import linked_parts
from vouched.reports.recommendation import recommend
from vouched.reports.source_notes import SourceNotes, in_plain_words
from vouched.schemas.drafts import Claim
from vouched.schemas.matches import Match
from vouched.schemas.outputs import Outputs
from vouched.schemas.posting_texts import PostingText
from vouched.schemas.results import Application, Call, Spend


def render_application(
    application: Application,
    calls: list[Call],
    outputs: Outputs,
    controls: str = "",
    *,
    posting: PostingText = PostingText(),  # noqa: B008  (It is frozen.)
    far: str | None = None,
    is_handed_over: bool = False,
) -> str:
    """`far` says how far the job is from the applicant's home, if that means a move.

    The reader of a page that `is_handed_over` has no folder to run Vouched on, and is not told to.
    """
    script = files("vouched.reports").joinpath("templates/application.js").read_text(encoding="utf-8")
    views = document_views(application, outputs)
    template = templates(controls).get_template("application.html")
    return template.render(
        application=application,
        advice=application.advice,
        outputs=outputs,
        views=views,
        posting=posting,
        far=far,
        is_handed_over=is_handed_over,
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
        gaps=_gap_ids(application),
        analysed={finding.finding_id for finding in application.analysis.findings} if application.analysis else set(),
        notes=SourceNotes(application),
        in_plain_words=in_plain_words,
        rejected=_rejected(application, views),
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


def _rejected(application: Application, views: list[DocumentView]) -> list[tuple[str, Claim]]:
    """Each once, with its document. One that a file has after all is shown there, with its status."""
    in_the_files = {claim.text for view in views for block in view.version.draft.blocks for claim in block.claims}
    rejected = {(draft.document, claim.text): claim for draft in application.drafts for claim in draft.rejected}
    return [(document, claim) for (document, text), claim in rejected.items() if text not in in_the_files]


def by_agent(calls: list[Call]) -> dict[tuple[str, str], Spend]:
    agents = dict.fromkeys((call.role, call.model) for call in calls)
    return {agent: Spend.of([call for call in calls if (call.role, call.model) == agent]) for agent in agents}


@cache
def templates(controls: str = "") -> Environment:
    """`controls` is empty for a file. For a page of `vouched open`, it is the path that all pages are under."""
    environment = Environment(
        loader=PackageLoader("vouched.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"wording": wording, "linked_parts": linked_parts, "controls": controls}
    environment.globals |= {"recommend": recommend, "score_steps": working.steps, "verdict_rule": working.verdict_rule}
    environment.globals["is_handed_over"] = False
    environment.globals |= {"commitments": commitments, "open_obligations": open_obligations}
    return environment
