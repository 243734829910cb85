"""The HTML reports. Each is one file that asks nothing of the network."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from vouched.reports import wording
from vouched.reports.links import linked_parts
from vouched.schemas.results import Application, Batch, Call, Spend


def render_index(batch: Batch) -> str:
    calls = [call for call in batch.calls if call.run_id == batch.run.run_id]
    return _templates().get_template("index.html").render(batch=batch, costs=_by_agent(calls))


def render_application(application: Application, calls: list[Call], files: dict[str, str]) -> str:
    """`files` gives the file name of each document."""
    template = _templates().get_template("application.html")
    return template.render(application=application, costs=_by_agent(calls), spend=Spend.of(calls), files=files)


def _by_agent(calls: list[Call]) -> dict[tuple[str, str], Spend]:
    agents = dict.fromkeys((call.role, call.model) for call in calls)
    return {agent: Spend.of([call for call in calls if (call.role, call.model) == agent]) for agent in agents}


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader("vouched.reports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals |= {"wording": wording, "linked_parts": linked_parts}
    return environment
