"""The free stages, mapped over chunks: a task run costs more than screening a pair does."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from prefect import Task, task, unmapped
from prefect.cache_policies import NO_CACHE

from vouched.flows import progress
from vouched.flows.arguments import as_is
from vouched.schemas.documents import Page
from vouched.schemas.folder import ApplicantFiles, BriefFiles, Inventory, Pair
from vouched.schemas.results import Application
from vouched.schemas.settings import Settings
from vouched.tasks.read.inputs import read_input
from vouched.tasks.scan.guard import Guard
from vouched.tasks.screen.library import Library
from vouched.tasks.screen.meaning import load_embedder
from vouched.tasks.screen.pairs import screen

R = TypeVar("R")
INPUTS_PER_TASK = 25
PAIRS_PER_TASK = 250


@task(name="read", cache_policy=NO_CACHE, persist_result=False)
def read_chunk(
    chunk: Sequence[ApplicantFiles | BriefFiles],
    folder: Path,
    pages: dict[str, Page | str],
    guard: Guard | None,
    settings: Settings,
    today: date,
) -> Library:
    readings = (read_input(folder, files, pages, guard) for files in chunk)
    kept_in = settings.results_folder(folder) / "cache" / "meanings"
    return Library.of(readings, load_embedder(settings.embedding_model), today, kept_in)


@task(name="screen", cache_policy=NO_CACHE, persist_result=False)
def screen_chunk(chunk: Sequence[Pair], library: Library, run_id: str, today: date) -> list[Application]:
    return [screen(pair, library, run_id, today) for pair in chunk]


@task(name="fetch", cache_policy=NO_CACHE, persist_result=False)
async def fetch_links(urls: list[str], settings: Settings, kept_in: Path) -> dict[str, Page | str]:
    from vouched.tasks.fetch.fetcher import fetch_all  # Loads Playwright, which most runs do not need.

    progress.report("Fetching", 0, len(urls))
    return await fetch_all(urls, settings, kept_in, lambda: progress.report("Fetching", 1, len(urls)))


async def read_all(folder: Path, inventory: Inventory, settings: Settings, guard: Guard | None, today: date) -> Library:
    urls = list(dict.fromkeys(url for brief in inventory.briefs for url in brief.links.values()))
    pages = await fetch_links(as_is(urls), settings, settings.results_folder(folder) / "fetched") if urls else {}
    inputs = [*inventory.applicants, *inventory.briefs]
    return Library.joined(
        _in_chunks("Reading", read_chunk, inputs, INPUTS_PER_TASK, folder, pages, guard, settings, today)
    )


def screen_all(inventory: Inventory, library: Library, run_id: str, today: date) -> list[Application]:
    chunks = _in_chunks("Screening", screen_chunk, inventory.pairs, PAIRS_PER_TASK, library, run_id, today)
    return [application for chunk in chunks for application in chunk]


def _in_chunks(stage: str, work: Task[..., R], items: Sequence[Any], size: int, *shared: Any) -> list[R]:
    progress.report(stage, 0, len(items))
    chunks = [items[start : start + size] for start in range(0, len(items), size)]
    futures = work.map(list(map(as_is, chunks)), *(unmapped(as_is(value)) for value in shared))
    results: list[R] = []
    for chunk, future in zip(chunks, futures, strict=True):
        results.append(future.result())
        progress.report(stage, len(chunk), len(items))
    return results
