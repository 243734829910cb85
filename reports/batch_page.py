"""Render `index.html`, the ranked list of all pairs."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files

from vouched.reports.batch_data import pairs_as_json, report_address, tags, verdict_word
from vouched.reports.heat_map import heat_map
from vouched.reports.names import applicant_names
from vouched.reports.news import news_of
from vouched.reports.pages import by_agent, templates
from vouched.schemas.findings import Gaps, OpenQuestion
from vouched.schemas.results import Application, Batch, Spend
from vouched.schemas.summaries import Summary, requirement_counts

ROWS_PER_PAGE = 25
MOST_EXPLAINED = 10_000
"""The page carries the evidence of this many of the best pairs, and of every written application."""

Lookup = Callable[[list[str]], Iterable[Application]]
"""Gives whole applications by their ids."""


def render_index(
    batch: Batch, gaps: Gaps, questions: Mapping[str, list[OpenQuestion]], look_up: Lookup, controls: str = ""
) -> str:
    script = files("vouched.reports").joinpath("templates/batch.js").read_text(encoding="utf-8")
    names, news = applicant_names(batch), news_of(batch)
    ranked = enumerate(batch.applications, start=1)
    template = templates(controls).get_template("index.html")
    return template.render(
        batch=batch,
        names=names,
        news=news,
        without_script=[(rank, pair) for rank, pair in ranked if rank <= ROWS_PER_PAGE or pair.drafts],
        heat=heat_map(batch.applications),
        gaps=gaps,
        questions=questions,
        costs=by_agent([call for call in batch.calls if call.run_id == batch.run.run_id]),
        costs_of_all_runs=by_agent(list(batch.calls)),
        spend_of_all_runs=Spend.of(list(batch.calls)),
        report_address=report_address,
        verdict_word=verdict_word,
        tags=tags,
        rows_per_page=ROWS_PER_PAGE,
        pairs_json=pairs_as_json(batch.applications, _explained(batch, look_up), names, news),
        most_explained=MOST_EXPLAINED,
        requirement_counts=requirement_counts,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _explained(batch: Batch, look_up: Lookup) -> Iterator[Application]:
    pairs = [pair for rank, pair in enumerate(batch.applications, start=1) if rank <= MOST_EXPLAINED or pair.drafts]
    yield from (pair for pair in pairs if not isinstance(pair, Summary))
    if ids := [pair.application_id for pair in pairs if isinstance(pair, Summary)]:
        yield from look_up(ids)
