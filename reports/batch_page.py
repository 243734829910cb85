"""The report of a whole batch: one file that asks nothing of the network."""

import base64
import hashlib
from importlib.resources import files

from vouched.reports.batch_data import pairs_as_json, report_address, tags, verdict_word
from vouched.reports.gaps import common_gaps
from vouched.reports.heat_map import heat_map
from vouched.reports.names import applicant_names
from vouched.reports.news import news_of
from vouched.reports.pages import by_agent, templates
from vouched.schemas.results import Batch, Spend

ROWS_PER_PAGE = 25


def render_index(batch: Batch) -> str:
    script = files("vouched.reports").joinpath("templates/batch.js").read_text(encoding="utf-8")
    names, news = applicant_names(batch), news_of(batch)
    ranked = enumerate(batch.applications, start=1)
    template = templates().get_template("index.html")
    return template.render(
        batch=batch,
        names=names,
        news=news,
        without_script=[(rank, pair) for rank, pair in ranked if rank <= ROWS_PER_PAGE or pair.drafts],
        heat=heat_map(batch.applications),
        gaps=common_gaps(batch.applications),
        costs=by_agent([call for call in batch.calls if call.run_id == batch.run.run_id]),
        costs_of_all_runs=by_agent(list(batch.calls)),
        spend_of_all_runs=Spend.of(list(batch.calls)),
        report_address=report_address,
        verdict_word=verdict_word,
        tags=tags,
        rows_per_page=ROWS_PER_PAGE,
        pairs_json=pairs_as_json(batch.applications, names, news),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
