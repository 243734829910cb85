"""Rewrite the record without one person. This is the only thing that changes a row once it is written."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.compute as compute
import pyarrow.parquet as parquet

from vouched.tasks.publish.forget.person import Person
from vouched.tasks.store.compaction import remove_leftovers, rows_in, write_rows
from vouched.tasks.store.parts import parts_of, without_readers
from vouched.tasks.store.results_folder import sync_folder

WITHHELD = "The message named an applicant who has been forgotten."
SECONDS_FOR_READERS = 10

Edit = Callable[[pa.Table, Person], pa.Table]


def redact_record(results: Path, person: Person) -> None:
    """Each file is replaced whole, oldest first, so a crash never makes an earlier result current again."""
    edits: dict[str, Edit] = {"runs": _runs, "calls": _calls, "applications": _applications}
    with without_readers(results, SECONDS_FOR_READERS):
        remove_leftovers(results)
        for table, edit in edits.items():
            for _, _, file in parts_of(results, table):
                if any(not edit(rows, person).equals(rows) for rows in rows_in(file)):
                    write_rows(file, parquet.read_schema(file), (edit(rows, person) for rows in rows_in(file)))
            sync_folder(results / "record" / table)


def _applications(rows: pa.Table, person: Person) -> pa.Table:
    is_of_their_application = compute.is_in(rows["application_id"], pa.array(person.application_ids, pa.string()))
    is_anothers = compute.is_in(rows["applicant_name"], pa.array(person.others_names, pa.string()))
    theirs = compute.and_not(is_of_their_application, is_anothers)
    return _without_messages(rows.filter(compute.invert(theirs)), person)


def _calls(rows: pa.Table, person: Person) -> pa.Table:
    """The figures stay, so that the totals do."""

    def unsigned(call: dict[str, Any]) -> dict[str, Any]:
        if call.get("applicant_id"):
            is_theirs = call["applicant_id"] in person.ids
        elif call["application_id"]:
            is_theirs = call["application_id"] in person.application_ids
        else:
            is_theirs = call["applicant"] in person.paths
        if is_theirs or (call["applicant"] is None and call["brief"] in person.briefs):
            return call | dict.fromkeys(["application_id", "applicant", "applicant_id", "brief"])
        return call

    return pa.Table.from_pylist(list(map(unsigned, rows.to_pylist())), rows.schema)


def _runs(rows: pa.Table, person: Person) -> pa.Table:
    def others(passed_over: str) -> str:
        items = json.loads(passed_over)
        kept = [
            item
            for item in items
            if not (
                person.owns(item["path"]) or person.is_in_name_of(item["path"]) or person.is_named_in(item["reason"])
            )
        ]
        return passed_over if kept == items else json.dumps(kept, ensure_ascii=False)

    rows = _changed(rows, "passed_over", others)
    rows = _changed(rows, "folder", lambda folder: None if person.is_named_in(folder) else folder)
    return _without_messages(rows, person)


def _without_messages(rows: pa.Table, person: Person) -> pa.Table:
    """The whole message goes, since one that names a person may quote them too."""
    return _changed(rows, "error", lambda error: WITHHELD if person.is_named_in(error) else error)


def _changed(rows: pa.Table, column: str, change: Callable[[str], str | None]) -> pa.Table:
    if column not in rows.column_names:  # The file is older than the column.
        return rows
    texts, field = rows[column].to_pylist(), rows.field(column)
    changed = {text: text and change(text) for text in set(texts)}
    return rows.set_column(rows.column_names.index(column), field, pa.array(map(changed.get, texts), field.type))
