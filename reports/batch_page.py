"""Render `index.html`, the ranked list of all pairs."""

import base64
import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.resources import files
from typing import NamedTuple

from vouched.reports import batch_data
from vouched.reports.heat_map import heat_map
from vouched.reports.names import applicant_names
from vouched.reports.news import news_of
from vouched.reports.pages import by_agent, templates
from vouched.schemas.findings import Gap, OpenQuestion
from vouched.schemas.posting_texts import PostingText
from vouched.schemas.results import Application, Batch, Spend
from vouched.schemas.summaries import Summary

ROWS_PER_PAGE = 25
MOST_EXPLAINED = 10_000
"""The page carries the evidence of this many of the best pairs, and of every written application."""
SCRIPTS = (
    *("data", "search", "choosing", "address"),
    *("elements", "row", "details", "comparison", "overview", "table", "heat_map", "start"),
)
"""The files of `templates/ranking/`, which are joined in this order."""


class Stored(NamedTuple):
    """How to get what a batch does not hold."""

    applications: Callable[[list[str]], Iterable[Application]]
    """Whole applications, by their ids."""
    posting_text: Callable[[str | None], PostingText]
    """By `brief_id`."""


def render_index(
    batch: Batch,
    gaps: Mapping[str, list[Gap]],
    questions: Mapping[str, list[OpenQuestion]],
    stored: Stored,
    controls: str,
    *,
    is_handed_over: bool = False,
) -> str:
    pairs, names, news, script = batch.applications, applicant_names(batch), news_of(batch), _script()
    by_posting: dict[str, list[Application]] = {}
    for pair in pairs:
        by_posting.setdefault(batch_data.posting_key(pair), []).append(pair)
    texts = ((key, stored.posting_text(own[0].brief_id)) for key, own in by_posting.items())
    template = templates(controls).get_template("index.html")
    return template.render(
        batch=batch,
        is_handed_over=is_handed_over,
        names=names,
        news=news,
        data=batch_data,
        posting_count=len(by_posting),
        to_compare={key: _label(own[0]) for key, own in by_posting.items() if own[1:]},
        without_script=[pair for index, pair in enumerate(pairs) if index < ROWS_PER_PAGE or pair.drafts],
        row_of={pair.application_id: index for index, pair in enumerate(pairs)},
        heat=heat_map(pairs),
        gaps=gaps,
        questions=questions,
        costs=by_agent([call for call in batch.calls if call.run_id == batch.run.run_id]),
        costs_of_all_runs=by_agent(list(batch.calls)),
        spend_of_all_runs=Spend.of(list(batch.calls)),
        rows_per_page=ROWS_PER_PAGE,
        most_explained=MOST_EXPLAINED,
        rows_json=batch_data.rows_as_json(pairs, _explained(batch, stored), names, news),
        texts_base64=batch_data.texts_as_base64(texts),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _script() -> str:
    """In a block, so that its names do not meet those of another script."""
    folder = files("vouched.reports").joinpath("templates/ranking")
    parts = (folder.joinpath(f"{name}.js").read_text(encoding="utf-8") for name in SCRIPTS)
    return "\n".join(['"use strict"; {', *parts, "}"])


def _label(pair: Application) -> str:
    return " · ".join(filter(None, [pair.title or pair.brief, pair.organisation]))


def _explained(batch: Batch, stored: Stored) -> Iterator[Application]:
    pairs = [pair for rank, pair in enumerate(batch.applications, start=1) if rank <= MOST_EXPLAINED or pair.drafts]
    yield from (pair for pair in pairs if not isinstance(pair, Summary))
    if ids := [pair.application_id for pair in pairs if isinstance(pair, Summary)]:
        yield from stored.applications(ids)
