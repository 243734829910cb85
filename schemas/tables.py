"""The columns of the record's Parquet tables. They are a stored format: see docs/storage.md.

A column named in `nested` holds JSON, so that a whole result is one row of one file.
"""

from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar, get_args

import pandera.pyarrow as pandera
import pyarrow as pa
from pydantic import TypeAdapter

from vouched.schemas.base import FrozenModel
from vouched.schemas.folder import Setting
from vouched.schemas.matches import Verdict
from vouched.schemas.results import IDENTITY, ApplicationStatus, RunStatus

TEXT, TIME = pa.string(), pa.timestamp("us", tz="UTC")
PERCENT, NOT_NEGATIVE = pandera.Check.in_range(0, 100), pandera.Check.ge(0)


@dataclass(frozen=True)
class Table:
    """One table's columns, and the checks on their values."""

    name: str
    required: dict[str, pa.DataType]
    optional: dict[str, pa.DataType]
    checks: dict[str, pandera.Check]
    nested: tuple[str, ...] = ()

    def build(self, rows: list[dict[str, Any]]) -> pa.Table:
        """`entry` orders the rows of the whole record, whatever the clock did."""
        types = {"entry": pa.int64()} | self.required | self.optional | dict.fromkeys(self.nested, TEXT)
        schema = pa.schema(pa.field(name, kind, nullable=name in self.optional) for name, kind in types.items())
        table = pa.Table.from_pylist(rows, schema=schema)
        # Arrow and Parquet enforce the types and the nulls. Pandera takes milliseconds a column, so it has the rest.
        columns = {
            name: pandera.Column(checks=check, nullable=name in self.optional)
            for name, check in self.checks.items()
            if table[name].null_count < len(rows)
        }
        if columns:
            pandera.DataFrameSchema(columns).validate(table)
        return table


RUNS = Table(
    "runs",
    required={"run_id": TEXT, "started_at": TIME, "status": TEXT, "version": TEXT},
    optional={"finished_at": TIME, "model": TEXT, "fast_model": TEXT, "error": TEXT, "folder": TEXT},
    checks={"status": pandera.Check.isin(get_args(RunStatus))},
    nested=("passed_over", "look", "deferral"),
)

CALLS = Table(
    "calls",
    required={
        **dict.fromkeys(["run_id", "role", "model", "outcome"], TEXT),
        "started_at": TIME,
        "seconds": pa.float64(),
    },
    optional={
        **dict.fromkeys(["application_id", "applicant", "applicant_id", "brief"], TEXT),
        **dict.fromkeys(["input_tokens", "output_tokens", "cached_tokens"], pa.int64()),
        **dict.fromkeys(["cost_usd", "expected_usd"], pa.float64()),
    },
    checks=dict.fromkeys(["seconds", "cost_usd"], NOT_NEGATIVE),
)

APPLICATIONS = Table(
    "applications",
    required={
        **dict.fromkeys(["application_id", "run_id", "applicant", "brief", "setting", "status"], TEXT),
        **dict.fromkeys(["stale", "in_folder"], pa.bool_()),
        "arrived_in": TEXT,
    },
    optional={
        **dict.fromkeys(["applicant_name", "title", "organisation", "pay", "place", "work_mode", "error"], TEXT),
        **dict.fromkeys(["verdict", "model", "fast_model", "inputs", "ranked_inputs", "copy_of", "loop"], TEXT),
        **dict.fromkeys(["deferred_in", "url", "unwanted", "wanted_title", *sorted(IDENTITY)], TEXT),
        "is_cut_short": pa.bool_(),
        **dict.fromkeys(["screen_score", "score"], pa.float64()),
        **dict.fromkeys(["review_score", "position"], pa.int64()),
        "deadline": pa.date32(),
    },
    checks={
        "setting": pandera.Check.isin(get_args(Setting)),
        "status": pandera.Check.isin(get_args(ApplicationStatus)),
        "verdict": pandera.Check.isin(get_args(Verdict)),
        **dict.fromkeys(["screen_score", "score", "review_score"], PERCENT),
    },
    nested=(
        *("working", "requirements", "findings", "drafts", "advice", "particulars", "analysis", "pay_range", "towns"),
        "unconfirmed",
    ),
)


V = TypeVar("V", bound=FrozenModel)


def value_of(row: dict[str, Any], table: Table, kind: type[V]) -> V:
    """A column that was added after a row was written is null in it, and takes its default."""
    plain = {name: value for name, value in row.items() if name not in table.nested}
    nested = {
        name: json_adapter(kind, name).validate_json(row[name]) for name in table.nested if row.get(name) is not None
    }
    return kind.model_validate(plain | nested)


@cache
def json_adapter(kind: type[FrozenModel], field: str) -> TypeAdapter[Any]:
    return TypeAdapter(kind.model_fields[field].rebuild_annotation())
