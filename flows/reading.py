"""Fetch and read the inputs, but not those that an earlier run has read as they are now."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import partial
from pathlib import Path

from prefect import task
from prefect.cache_policies import NO_CACHE

from vouched.flows.runtime import progress
from vouched.flows.runtime.arguments import as_is
from vouched.flows.runtime.steps import run_step, text_kept_out
from vouched.flows.runtime.workers import Workers
from vouched.schemas.documents import Page
from vouched.schemas.folder import Inventory
from vouched.schemas.settings import Settings
from vouched.tasks.match.screen.reading_cache import EmbeddedInput, InputReader, Pages, ReadingCache, pages_of
from vouched.tasks.understand.inputs import InputFiles, UnreadableInput

INPUTS_PER_TASK = 25


@task(name="fetch", task_run_name="fetch links", cache_policy=NO_CACHE, persist_result=False)
async def fetch_links(urls: list[str], settings: Settings, kept_in: Path) -> dict[str, Page | str]:
    from vouched.tasks.ingest.fetch.fetcher import fetch_all  # Loads Playwright, which most runs do not need.

    progress.report("Fetching", 0, len(urls))
    with text_kept_out():
        return await fetch_all(urls, settings, kept_in, lambda: progress.report("Fetching", 1, len(urls)))


async def read_all(inventory: Inventory, reader: InputReader, workers: Workers, today: date) -> ReadingCache:
    results = reader.settings.results_folder(reader.folder)
    inputs: list[InputFiles] = [*inventory.applicants, *inventory.briefs]
    urls = list(dict.fromkeys(url for brief in inventory.briefs for url in brief.links.values()))
    pages = await fetch_links(as_is(urls), reader.settings, results / "fetched") if urls else {}

    progress.report("Reading", 0, len(inputs))
    readings = ReadingCache(results, reader, today)
    unread = run_step("read what is unchanged", partial(readings.take_known, inputs, pages))
    progress.report("Reading", len(inputs) - len(unread), len(inputs))

    for found in workers.run(_chunks(unread, pages, reader)):
        readings.take_new(found)
        progress.report("Reading", len(found), len(inputs))
    return readings


def _chunks(
    inputs: list[InputFiles], pages: Pages, reader: InputReader
) -> Iterator[tuple[str, partial[list[EmbeddedInput | UnreadableInput]]]]:
    for start in range(0, len(inputs), INPUTS_PER_TASK):
        chunk = [(files, pages_of(files, pages)) for files in inputs[start : start + INPUTS_PER_TASK]]
        yield f"read inputs {start + 1}-{start + len(chunk)}", partial(_read, reader, chunk)


def _read(reader: InputReader, chunk: Sequence[tuple[InputFiles, Pages]]) -> list[EmbeddedInput | UnreadableInput]:
    return [reader.read(files, pages) for files, pages in chunk]
