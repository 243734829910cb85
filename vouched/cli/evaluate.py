"""`vouched eval`: measure the product on labelled cases, and compare it with a saved run."""

import asyncio
import json
from collections.abc import Sequence
from datetime import date
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple, get_args

from pydantic import ValidationError
from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from vouched.cli.terminal import plain
from vouched.reports import wording
from vouched.schemas.errors import CannotRun, VouchedError
from vouched.schemas.evaluation import Evaluation, Measure, Part
from vouched.schemas.results import Call, Spend
from vouched.schemas.settings import Settings
from vouched.tasks.evaluate.cases import Cases
from vouched.tasks.evaluate.evaluator import Evaluator
from vouched.tasks.llm.caller import Caller
from vouched.tasks.llm.models import connect

BASELINE = "baseline.json"


class Request(NamedTuple):
    cases: Path | None
    parts: Sequence[str]
    sample: int | None
    save: Path | None
    compare: Path | None
    details: bool
    as_json: bool


def eval_command(request: Request, settings: Settings) -> None:
    folder = request.cases or Path(str(files("vouched.cases")))
    if not folder.is_dir():
        raise CannotRun(f"There is no folder {folder}.")
    if request.save and not request.save.absolute().parent.is_dir():
        raise CannotRun(f"--save: there is no folder {request.save.parent}.")
    saved = request.compare or (folder / BASELINE if (folder / BASELINE).is_file() else None)
    before = _load(saved) if saved else None

    now = _measure(
        Cases(folder, request.sample), [part for part in get_args(Part) if part in (request.parts or [part])], settings
    )
    if request.as_json:
        data = now.model_dump(mode="json") | {"saved": before.model_dump(mode="json") if before else None}
        print(json.dumps(data, ensure_ascii=False, indent=2))
    else:
        _show(Console(), now, before, saved, details=request.details)
    if request.save:
        try:
            request.save.write_text(now.having(misses=()).model_dump_json(indent=2) + "\n", encoding="utf-8")
        except OSError as error:
            raise CannotRun(f"{request.save} cannot be written ({error.strerror}).") from None


def _measure(cases: Cases, parts: list[Part], settings: Settings) -> Evaluation:
    calls: list[Call] = []
    evaluator = Evaluator(cases, settings, Caller(connect(settings), settings, calls.append), date.today())
    try:
        asyncio.run(evaluator.run(parts))
    except VouchedError as error:
        raise CannotRun(f"{error.message} Spent so far: {wording.spent(Spend.of(calls))}.") from None
    if not (measures := evaluator.tally.measures()):
        raise CannotRun(f"{cases.folder} holds no labels for {', '.join(parts)}. See docs/evaluation.md for the files.")
    return Evaluation(
        version=version("vouched"),
        model=settings.model,
        fast_model=settings.fast_model,
        measures=tuple(sorted(measures, key=lambda item: (get_args(Part).index(item.part), item.is_detail, item.name))),
        spend=Spend.of(calls),
        misses=tuple(evaluator.tally.misses),
    )


def _load(file: Path) -> Evaluation:
    try:
        return Evaluation.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        raise CannotRun(f"{file} is not a run that `vouched eval --save` wrote.") from None


def _show(console: Console, now: Evaluation, before: Evaluation | None, saved: Path | None, *, details: bool) -> None:
    for miss in now.misses if details else ():
        console.print(plain(miss, "dim"), soft_wrap=True)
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
    console.print(table)
    console.print(plain(f"Now: {now.model or 'code alone'}. Cost: {wording.spent(now.spend)}"), soft_wrap=True)
    if before and saved:
        line = f"Saved ({saved.name}): {before.model or 'code alone'}. Cost: {wording.spent(before.spend)}"
        console.print(plain(line), soft_wrap=True)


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
