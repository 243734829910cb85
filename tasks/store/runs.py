"""The row that a run writes when it starts, and the one when it ends."""

import os
import secrets
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from vouched.schemas.errors import CannotRun
from vouched.schemas.folder import Inventory
from vouched.schemas.results import Application, Run
from vouched.schemas.settings import Settings
from vouched.schemas.sheets import PageStyle


def new_run(settings: Settings, inventory: Inventory, folder: Path) -> Run:
    now = datetime.now(UTC)
    return Run(
        run_id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}",
        started_at=now,
        model=settings.model,
        fast_model=settings.fast_model,
        version=version("vouched"),
        passed_over=inventory.passed_over,
        folder=os.path.relpath(folder.resolve(), settings.results_folder(folder).resolve()),
        look=settings.page_style(PageStyle()),
    )


def finished(run: Run, applications: tuple[Application, ...], fatal: CannotRun | None) -> Run:
    has_failures = any(item.error for item in applications) or any(item.is_error for item in run.passed_over)
    return run.having(
        finished_at=datetime.now(UTC),
        status="failed" if fatal else "partial" if has_failures or run.deferral else "completed",
        error=fatal.message if fatal else None,
    )
