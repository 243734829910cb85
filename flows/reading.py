"""Fetch and read the inputs, but not those that an earlier run has read as they are now."""

from datetime import date
from pathlib import Path

from prefect import task
from prefect.cache_policies import NO_CACHE

from vouched.flows.runtime import progress
from vouched.flows.runtime.stages import as_is, stage, text_kept_out
from vouched.flows.runtime.workers import Chunk, Workers, in_chunks, map_chunks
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


@stage("read what is unchanged")
def read_unchanged(readings: ReadingCache, inputs: list[InputFiles], pages: Pages) -> list[InputFiles]:
    """Returns the other inputs."""
    return readings.take_known(inputs, pages)


@stage("read inputs", "read inputs {chunk.span}")
def read_inputs(chunk: Chunk[InputFiles, list[Pages]], reader: InputReader) -> list[EmbeddedInput | UnreadableInput]:
    return list(map(reader.read, chunk.items, chunk.documents))


async def read_all(inventory: Inventory, reader: InputReader, workers: Workers, today: date) -> ReadingCache:
    results = reader.settings.results_folder(reader.folder)
    inputs: list[InputFiles] = [*inventory.applicants, *inventory.briefs]
    urls = list(dict.fromkeys(url for brief in inventory.briefs for url in brief.links.values()))
    pages = await fetch_links(as_is(urls), reader.settings, results / "fetched") if urls else {}

    progress.report("Reading", 0, len(inputs))
    readings = ReadingCache(results, reader, today)
    unread = read_unchanged(readings, as_is(inputs), as_is(pages))
    progress.report("Reading", len(inputs) - len(unread), len(inputs))

    chunks = in_chunks(unread, INPUTS_PER_TASK, lambda some: [pages_of(files, pages) for files in some])
    for found in map_chunks(workers, read_inputs, chunks, reader=reader):
        readings.take_new(found)
        progress.report("Reading", len(found), len(inputs))
    return readings
