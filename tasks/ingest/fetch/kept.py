"""Store fetched pages between runs."""

import hashlib
from pathlib import Path

from vouched.schemas.documents import Page
from vouched.tasks.store.results_folder import write_whole


def kept_page(folder: Path, url: str) -> Page | None:
    try:
        return Page.model_validate_json(_file(folder, url).read_bytes())
    except (OSError, ValueError):
        return None


def keep_page(folder: Path, url: str, page: Page) -> None:
    write_whole(_file(folder, url), page.model_dump_json().encode())


def _file(folder: Path, url: str) -> Path:
    return folder / f"{hashlib.sha256(url.encode()).hexdigest()[:32]}.json"
