"""The HTML reports. Each is one file that asks nothing of the network."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from vouched.reports import wording
from vouched.reports.links import linked_parts
from vouched.schemas.outputs import Outputs
from vouched.schemas.results import Application, Batch, Call, Spend


def render_index(batch: Batch) -> str:
    calls = [call for call in batch.calls if call.run_id == batch.run.run_id]
    return templates().get_template("index.html").render(batch=batch, costs=by_agent(calls))


def render_application(application: Application, calls: list[Call], outputs: Outputs) -> str:
    template = templates().get_template("application.html")
    return template.render(application=application, costs=by_agent(calls), spend=Spend.of(calls), outputs=outputs)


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
    return environment
