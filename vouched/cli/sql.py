"""`vouched sql`: run a query over the record, and print its rows."""

import csv
import json
import math
import sys
from collections.abc import Iterator
from decimal import Decimal
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any, Literal

import duckdb
from rich import box
from rich.console import Console
from rich.table import Table
from typer import Argument, Option

from vouched.cli.options import (
    Results,
)
from vouched.cli.terminal import plain
from vouched.reports.cells import as_text_cell
from vouched.schemas.errors import CannotRun
from vouched.tasks.store.database import catch_up, limit_memory, open_record
from vouched.tasks.store.interruptions import close_interrupted
from vouched.tasks.store.results_folder import results_in

ROWS_PER_FETCH = 1_000
LONGEST_TABLE = 2_000

Rows = Iterator[tuple[Any, ...]]


def sql_command(
    query: Annotated[str, Argument(help="DuckDB SQL. Try: show tables", show_default=False)],
    results: Results = Path("results"),
    format: Annotated[Literal["table", "csv", "json"], Option(help="json is a list of objects.")] = "table",
) -> None:
    results = results_in(results)
    close_interrupted(results)
    try:
        with open_record(results) as connection:
            limit_memory(connection)
            connection.execute(query)
            columns = [column[0] for column in connection.description or []]
            rows = chain.from_iterable(iter(lambda: connection.fetchmany(ROWS_PER_FETCH), []))
            {"table": _print_table, "csv": _print_csv, "json": _print_json}[format](columns, rows)
    except duckdb.Error as error:
        raise CannotRun(str(error)) from None
    sys.stdout.flush()
    catch_up(results)  # After the answer, which does not depend on it.


def _print_table(columns: list[str], all_rows: Rows) -> None:
    """A table is held whole, to measure its columns."""
    rows = list(islice(all_rows, LONGEST_TABLE))
    table = Table(box=box.SIMPLE_HEAD, show_edge=False)
    for index, name in enumerate(columns):
        is_number = any(isinstance(row[index], int | float | Decimal) for row in rows)
        table.add_column(plain(name), justify="right" if is_number else "left", overflow="fold")
    for row in rows:
        table.add_row(*(plain(_shown(value)) for value in row))
    console = Console()
    if not console.is_terminal:
        console.width = 10_000
    console.print(table)
    if next(all_rows, None):
        print(f"These are the first {LONGEST_TABLE:,} rows. --format csv or json gives all.", file=sys.stderr)


def _shown(value: Any) -> str:
    return "" if value is None else str(round(value, 6) if isinstance(value, float) else value)


def _print_csv(columns: list[str], rows: Rows) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in chain([tuple(columns)], rows):
        writer.writerow(map(as_text_cell, row))


def _print_json(columns: list[str], rows: Rows) -> None:
    if len(set(columns)) < len(columns):
        raise CannotRun("Two columns have the same name, which JSON cannot hold. Rename one with AS.")
    before = "[\n"
    for row in rows:
        item = dict(zip(columns, map(_json_value, row), strict=True))
        sys.stdout.write(f"{before}  {json.dumps(item, ensure_ascii=False, default=str)}")
        before = ",\n"
    print("[]" if before == "[\n" else "\n]")


def _json_value(value: Any) -> Any:
    if isinstance(value, Decimal | float):
        return float(value) if math.isfinite(value) else None
    return value.isoformat() if hasattr(value, "isoformat") else value
