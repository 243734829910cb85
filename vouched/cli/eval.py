"""`vouched eval`: measure the product on labelled cases, and compare it with a saved run."""

from datetime import date
from enum import StrEnum
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import ValidationError
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Option

from vouched.cli.options import (
    TWO_MODELS,
    AsJson,
    settings_for_models,
    with_flags,
)
from vouched.cli.terminal import plain, print_json, say, silence_parsers
from vouched.reports import wording
from vouched.schemas.errors import CannotRun
from vouched.schemas.evaluation import Evaluation, Measure, Part
from vouched.schemas.results import Spend
from vouched.schemas.settings import Settings
from vouched.tasks.evaluate.cases import Cases
from vouched.tasks.evaluate.evaluator import Evaluator
from vouched.tasks.llm.gateway import Gateway

BASELINE = "baseline.json"
PartName = StrEnum("PartName", get_args(Part))  # type: ignore[misc]


@with_flags(*TWO_MODELS, "embedding_model")
def eval_command(
    cases: Annotated[Path | None, Option(help="A folder of labelled cases.", show_default="Vouched's own")] = None,
    part: Annotated[list[PartName] | None, Option(help="Measure only this. May be repeated.")] = None,
    sample: Annotated[int | None, Option(min=1, help="Use only this many rows of each file of labels.")] = None,
    save: Annotated[Path | None, Option(metavar="FILE", help="Keep the figures, to compare with later.")] = None,
    compare: Annotated[
        Path | None, Option(metavar="FILE", help="A saved run.", show_default="the cases' baseline.json")
    ] = None,
    details: Annotated[bool, Option("--details", help="Show each miss, and figures by kind and by CV.")] = False,
    as_json: AsJson = False,
    **flags: Any,
) -> None:
    silence_parsers()
    settings, folder = settings_for_models(None, flags), cases or Path(str(files("vouched.cases")))
    if not folder.is_dir():
        raise CannotRun(f"There is no folder {folder}.")
    if save and not save.absolute().parent.is_dir():
        raise CannotRun(f"--save: there is no folder {save.parent}.")
    saved = compare or (folder / BASELINE if (folder / BASELINE).is_file() else None)
    before = _load(saved) if saved else None

    now = _measure(Cases(folder, sample), [name for name in get_args(Part) if not part or name in part], settings)
    if as_json:
        print_json(now.model_dump(mode="json") | {"saved": before.model_dump(mode="json") if before else None})
    else:
        _show(now, before, saved, details=details)
    if save:
        try:
            save.write_text(now.having(misses=()).model_dump_json(indent=2) + "\n", encoding="utf-8")
        except OSError as error:
            raise CannotRun(f"{save} cannot be written ({error.strerror}).") from None


def _measure(cases: Cases, parts: list[Part], settings: Settings) -> Evaluation:
    gateway = Gateway(settings)
    evaluator = Evaluator(cases, settings, gateway, date.today())
    gateway.run(evaluator.run(parts))
    if not (measures := evaluator.tally.measures()):
        raise CannotRun(f"{cases.folder} holds no labels for {', '.join(parts)}. See docs/evaluation.md for the files.")
    return Evaluation(
        version=version("vouched"),
        model=settings.model,
        fast_model=settings.fast_model,
        measures=tuple(sorted(measures, key=lambda item: (get_args(Part).index(item.part), item.is_detail, item.name))),
        spend=Spend.of(gateway.log.calls),
        misses=tuple(evaluator.tally.misses),
    )


def _load(file: Path) -> Evaluation:
    try:
        return Evaluation.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        raise CannotRun(f"{file} is not a run that `vouched eval --save` wrote.") from None


def _show(now: Evaluation, before: Evaluation | None, saved: Path | None, *, details: bool) -> None:
    if details:
        say(*now.misses, style="dim")
    earlier = {(item.part, item.name): item for item in (before.measures if before else ())}
    table = Table("Figure", box=box.SIMPLE_HEAD)
    for heading in ("Cases", "Now", *(("Saved", "Change") if before else ())):
        table.add_column(heading, justify="right")
    last_part = None
    for item in (item for item in now.measures if details or not item.is_detail):
        compared = _compared(item, earlier.get((item.part, item.name))) if before else ()
        if item.part != last_part:
            table.add_row(item.part.title(), style="bold")
        table.add_row(plain(f"  {item.name}"), f"{item.count:,}", _value(item), *compared)
        last_part = item.part
    Console().print(table)
    say(f"Now: {now.model or 'code alone'}. Cost: {wording.spent(now.spend)}")
    if before and saved:
        say(f"Saved ({saved.name}): {before.model or 'code alone'}. Cost: {wording.spent(before.spend)}")


def _value(measure: Measure) -> str:
    return f"{measure.value:.3f}" if measure.part == "ranking" else f"{measure.value:.1%}"


def _compared(now: Measure, before: Measure | None) -> tuple[str, Text]:
    if before is None:
        return "–", Text()
    change = now.value - before.value
    style = "green" if (change < 0) == now.lower_is_better else "red"
    shown = f"{change:+.3f}" if now.part == "ranking" else f"{100 * change:+.1f}"
    count = "" if before.count == now.count else f" of {before.count:,}"
    return _value(before) + count, Text(shown if change else "", style)
