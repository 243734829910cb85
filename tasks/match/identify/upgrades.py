"""Keep a result current when its files were only renamed, or are only read differently by a newer Vouched."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from vouched.schemas.results import Application
from vouched.tasks.match.screen.findings import with_finding

READ_DIFFERENTLY = (
    "Some applications were written by an earlier version of Vouched, which read their files differently. "
    "They are left as they are. `vouched run --rewrite` writes them again."
)


def with_paths(before: Application, applicant: str, brief: str) -> Application:
    """Quotes and warnings name their files. What a hand-over hides goes by those names, so they must follow."""
    moves = [(old, new) for old, new in ((before.brief, brief), (before.applicant, applicant)) if old != new]
    if not (moves and before.drafts):
        return before

    def moved(value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {name: moved(item, name) for name, item in value.items()}
        if isinstance(value, tuple):
            return [moved(item) for item in value]
        for old, new in moves if key in ("document", "summary") else ():
            if value == old or value.startswith((f"{old}/", f"{old}: ")):
                return new + value.removeprefix(old)
        return value

    return Application.model_validate(moved(before.model_dump()))


def as_read_now(before: Application, inputs: str, files_hash: str, files: Iterable[Path]) -> Application:
    """Gives an earlier result today's fingerprint if its files are the same, so that it is not written again."""
    if before.stale or before.inputs in (None, inputs):
        return before
    if before.files_hash is None and _are_older(files, before.run_id):  # Up to 0.3.0, files were not hashed.
        if before.drafts:
            before = before.having(
                findings=with_finding(before.findings, "warning", "low", READ_DIFFERENTLY, (), "version")
            )
    elif before.files_hash != files_hash:
        return before
    return before.having(inputs=inputs, ranked_inputs=before.ranked_inputs and inputs)


def _are_older(files: Iterable[Path], run_id: str) -> bool:
    try:
        started = datetime.strptime(run_id[:15], "%Y%m%d-%H%M%S").replace(tzinfo=UTC) + timedelta(seconds=1)
        return all(file.stat().st_mtime < started.timestamp() for file in files)
    except (ValueError, OSError):
        return False
