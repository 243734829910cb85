"""`vouched sql`: run a query over the record, and print its rows."""

import csv
import json
import math
import sys
from decimal import Decimal
from pathlib import Path
from typing import Any

import duckdb
from rich import box
from rich.console import Console
from rich.table import Table

from vouched.schemas.errors import CannotRun
from vouched.tasks.record.database import catch_up, open_record
from vouched.tasks.record.results_folder import is_results_folder
from vouched.terminal import plain

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def sql_command(query: str, results: Path, format: str) -> None:
    if not is_results_folder(results) and is_results_folder(results / "results"):
        results = results / "results"
    catch_up(results)
    with open_record(results) as connection:
        try:
            connection.execute(query)
            columns, rows = [column[0] for column in connection.description or []], connection.fetchall()
        except duckdb.Error as error:
            raise CannotRun(str(error)) from None
    {"table": _print_table, "csv": _print_csv, "json": _print_json}[format](columns, rows)


def _print_table(columns: list[str], rows: list[tuple[Any, ...]]) -> None:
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


def _shown(value: Any) -> str:
    return "" if value is None else str(round(value, 6) if isinstance(value, float) else value)


def _print_csv(columns: list[str], rows: list[tuple[Any, ...]]) -> None:
    """Text that a spreadsheet would run as a formula gets the apostrophe that keeps it text."""
    writer = csv.writer(sys.stdout, lineterminator="\n")
    for row in [tuple(columns), *rows]:
        writer.writerow(f"'{v}" if isinstance(v, str) and v.startswith(FORMULA_STARTS) else v for v in row)


def _print_json(columns: list[str], rows: list[tuple[Any, ...]]) -> None:
    if len(set(columns)) < len(columns):
        raise CannotRun("Two columns have the same name, which JSON cannot hold. Rename one with AS.")
    objects = [dict(zip(columns, map(_json_value, row), strict=True)) for row in rows]
    print(json.dumps(objects, ensure_ascii=False, indent=2, default=str))


def _json_value(value: Any) -> Any:
    if isinstance(value, Decimal | float):
        return float(value) if math.isfinite(value) else None
    return value.isoformat() if hasattr(value, "isoformat") else value
