"""Scheduled runs, end to end, with real servers and workers on loopback. It takes about a quarter of an hour.

Run: uv run python -m benchmarks.unattended SCRATCH [yaml] [schedule] [run]
It checks what is committed, installed from a wheel. SCRATCH is a new folder, and keeps the logs and screenshots.
"""

import json
import os
import random
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import httpx
from playwright.sync_api import sync_playwright

from tests.model_server import ModelServer
from tests.samples import CV, POSTING, write_files
from vouched.tasks.ingest.fetch.browser import NAMES

CHECKOUT = Path(__file__).parents[1]
SCRATCH = Path(sys.argv[1]).absolute()
CLONE, BIN = SCRATCH / "clone", SCRATCH / "env" / "bin"
NEW_POSTING = POSTING.replace("Backend", "Platform").replace("Harbor", "Lantern")
STARTED = time.monotonic()


def say(line: str) -> None:
    print(f"{time.monotonic() - STARTED:4.0f} s  {line}", flush=True)


def until(what: str, found: Callable[[], Any], seconds: int = 400) -> Any:
    for _ in range(seconds):
        with suppress(httpx.TransportError):
            if result := found():
                say(what)
                return result
        time.sleep(1)
    raise SystemExit(f"Not within {seconds} s: {what}. The logs are in {SCRATCH}.")


class Site:
    """One PREFECT_HOME, with its port and its processes."""

    def __init__(self, name: str, cwd: Path) -> None:
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        self.name, self.cwd, self.url, self.home = name, cwd, f"http://127.0.0.1:{self.port}", SCRATCH / f"{name}-home"
        outside = ("PREFECT_", "VOUCHED_", "PYTHONPATH", "VIRTUAL_ENV")
        self.env = {key: value for key, value in os.environ.items() if not key.startswith(outside)}
        self.env |= {"PREFECT_HOME": str(self.home), "PATH": f"{BIN}{os.pathsep}{os.environ['PATH']}"}

    @contextmanager
    def running(self, *command: object) -> Iterator[subprocess.Popen[bytes]]:
        with (SCRATCH / f"{self.name}.log").open("ab") as log:
            process = subprocess.Popen(list(map(str, command)), cwd=self.cwd, env=self.env, stdout=log, stderr=log)
        try:
            yield process
        finally:
            process.terminate()
            process.wait()

    def do(self, *command: object) -> None:
        with self.running(*command) as process:
            assert process.wait() == 0, command

    def read(self, kind: str) -> list[dict[str, Any]]:
        return httpx.post(f"{self.url}/api/{kind}/filter", json={}, timeout=30).json()

    def runs(self, state: str) -> list[dict[str, Any]]:
        return [run for run in self.read("flow_runs") if run["state_name"] == state]

    def processes(self) -> list[Path]:
        """Linux only."""
        found = []
        for file in Path("/proc").glob("[0-9]*/environ"):
            with suppress(OSError):
                found += [file] * (f"PREFECT_HOME={self.home}\0".encode() in file.read_bytes())
        return found

    def assert_not_stored(self, *words: str) -> None:
        with closing(sqlite3.connect(self.home / "prefect.db")) as database:
            assert not [row for row in database.iterdump() if any(word in row.lower() for word in words)]
        say(f"Prefect's database has none of {', '.join(words)}")

    def look_at(self, run: dict[str, Any]) -> None:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=next(filter(None, map(shutil.which, NAMES))))
            page = browser.new_page(viewport={"width": 1200, "height": 800})
            page.route(lambda url: not url.startswith(self.url), lambda route: route.abort())
            for tab, words in {"Logs": "Reports: ", "Task Runs": "publish", "Artifacts": "vouched-summary"}.items():
                page.goto(f"{self.url}/v2/runs/flow-run/{run['id']}", timeout=120_000)
                page.get_by_role("tab", name=tab).click(timeout=120_000)
                page.get_by_role("tabpanel").get_by_text(words).first.wait_for(timeout=120_000)
                page.screenshot(path=SCRATCH / f"{self.name}-{tab.split()[0].lower()}.png")
        say(f"the UI shows {run['name']!r}: {run['state']['message']}")


def status_of(brief: str, folder: Path) -> list[str]:
    query = f"select status from applications where brief = '{brief}'"
    command = [BIN / "vouched", "sql", query, "--out", folder / "results", "--format", "json"]
    return [row["status"] for row in json.loads(subprocess.check_output(command))]


def install() -> None:
    SCRATCH.mkdir(parents=True)
    for command in (
        ["git", "clone", "--quiet", CHECKOUT, CLONE],
        ["uv", "build", "--quiet", "--out-dir", "dist", CLONE],
        ["uv", "export", "--quiet", "--frozen", "--no-dev", "--no-emit-project", "--project", CLONE, "-o", "locked"],
        ["uv", "venv", "--quiet", "--python", sys.executable, "env"],
    ):
        subprocess.run(command, cwd=SCRATCH, check=True)
    packages = ["--compile-bytecode", "--requirements", "locked", *SCRATCH.glob("dist/*.whl")]
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", "env", *packages], cwd=SCRATCH, check=True)
    say("installed the wheel")


def from_prefect_yaml() -> None:
    site, folder, file = Site("yaml", CLONE), CLONE / "data" / "example", CLONE / "prefect.yaml"
    site.env |= {"PREFECT_API_URL": f"{site.url}/api", "DO_NOT_TRACK": "1", "VOUCHED_TOP": "1"}
    file.write_text(file.read_text().replace("0 6 * * *", "* * * * *"))
    with site.running("prefect", "server", "start", "--port", site.port, "--analytics-off"):
        until("prefect server start answers", lambda: httpx.get(f"{site.url}/api/health").is_success)
        site.do("prefect", "work-pool", "create", "vouched", "--type", "process")
        site.do("prefect", "--no-prompt", "deploy", "--all")
        with site.running("prefect", "worker", "start", "--pool", "vouched"):
            first = until("a scheduled run completed", lambda: site.runs("Completed"))[0]
            assert "3 tailored" in first["state"]["message"]  # VOUCHED_TOP, for each of three applicants.
            write_files(folder, {"jobs/lantern.md": NEW_POSTING})
            until("a later one took up the new posting", lambda: status_of("jobs/lantern.md", folder))
            write_files(folder, {"jobs/torn.pdf": "not a PDF"})
            partial = until("an unreadable posting made one Partial", lambda: site.runs("Partial"))[0]
            write_files(folder, {"vouched.toml": "top = "})
            until("a wrong vouched.toml made one CouldNotRun", lambda: site.runs("CouldNotRun"))
        site.look_at(partial)
    site.assert_not_stored("halvorsen", "arriaga", "lantern", "torn.pdf", "data/example/")


def from_vouched_schedule() -> None:
    folder = write_files(SCRATCH / "Quillmarker" / "applications", {"cv.md": CV, "jobs/harbor.md": POSTING})
    site, may_answer = Site("schedule", folder.parent), threading.Event()
    command = ["vouched", "schedule", folder.name, "--cron", "* * * * *", "--port", site.port]
    command += ["--model", "openai-chat:gpt-6.1-terra"]
    with ModelServer() as model:
        site.env |= {"OPENAI_BASE_URL": f"{model.url}/v1", "OPENAI_API_KEY": "keymarker"}
        write = model.agents["writer"]
        model.agents["writer"] = lambda prompt: may_answer.wait() and write(prompt)
        try:
            with site.running(*command) as schedule:
                until("a scheduled run is waiting for the writer", lambda: "writer" in model.roles())
                schedule.kill()
                until("kill -9 left no process", lambda: not site.processes(), seconds=60)
        finally:
            may_answer.set()
        time.sleep(125)  # Two runs are missed.
        with site.running(*command):
            until("after a restart, a run completed", lambda: site.runs("Completed"))
            assert status_of("jobs/harbor.md", folder) == ["tailored"]
            assert (len(site.read("deployments")), len(site.runs("Crashed") + site.runs("Cancelled")) >= 1) == (1, True)
            assert "Missed runs, dropped" in (SCRATCH / "schedule.log").read_text()
            write_files(folder, {"jobs/lantern.md": NEW_POSTING})
            runs = until(
                "a later one wrote for the new posting",
                lambda: [run for run in site.runs("Completed") if "2 tailored" in run["state"]["message"]],
            )
            assert status_of("jobs/lantern.md", folder) == ["tailored"]
            site.look_at(runs[0])
    until("SIGTERM left no process", lambda: not site.processes(), seconds=90)
    site.assert_not_stored("quill", "harbor", "lantern", "keymarker", str(SCRATCH).lower())


def with_no_server() -> None:
    site = Site("run", SCRATCH)
    postings = {f"jobs/{number}.md": POSTING.replace("Harbor", f"Harbor {number}") for number in range(100)}
    folder = write_files(SCRATCH / "many", {"cv.md": CV, **postings})
    run = ["vouched", "run", folder, "--top", 100, "--budget", 100, "--model", "openai-chat:gpt-6.1-terra", "--out"]

    def count(query: str) -> list[Any]:
        with closing(sqlite3.connect(site.home / "prefect.db")) as database:
            return database.execute(query).fetchall()

    with ModelServer() as model:
        site.env |= {"OPENAI_BASE_URL": f"{model.url}/v1", "OPENAI_API_KEY": "keymarker"}
        with site.running(*run, "first") as first, site.running(*run, "second") as second:
            assert (first.wait(), second.wait()) == (0, 0)
        ((state, recorded),) = count("select state_name, count(*) from task_run group by 1")
        ((calls,),) = count("select count(*) from task_run where name like '%for application%'")
        say(f"two first runs at once: {recorded} task runs {state}, {calls} for {len(model.requests)} requests")
        assert calls == len(model.requests)

        dice = random.Random(0)
        for attempt, stop in enumerate([signal.SIGKILL, signal.SIGINT, signal.SIGTERM] * 3):
            asked = len(model.requests)
            with site.running(*run, f"stopped-{attempt}") as process:
                while attempt >= 3 and len(model.requests) == asked and process.poll() is None:
                    time.sleep(0.1)
                time.sleep(dice.uniform(2, 8))
                process.send_signal(stop)
                assert process.wait() in (-stop, 128 + stop)
            until(f"{stop.name} left no process", lambda: not site.processes(), seconds=150)
    assert "Traceback" not in (SCRATCH / "run.log").read_text()
    with site.running("vouched", "ui", "--port", site.port) as ui:
        until("vouched ui shows none as running", lambda: site.runs("Crashed") and not site.runs("Running"))
        until("nor any task run", lambda: not count("select 1 from task_run where state_type = 'RUNNING'"))
        site.look_at(site.runs("Completed")[0])
        ui.kill()
    until("kill -9 of the UI left no process", lambda: not site.processes(), seconds=60)


if __name__ == "__main__":
    # A background job ignores SIGINT, as would its children, and Prefect's worker stops by sending itself one.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    install()
    parts = {"yaml": from_prefect_yaml, "schedule": from_vouched_schedule, "run": with_no_server}
    for part in sys.argv[2:] or parts:
        parts[part]()
