"""`vouched open` on a copy of one small run's results, and Chromium to use it with."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial

import httpx
import pytest
from playwright.sync_api import expect

from tests.chromium import chromium
from tests.samples import CV, POSTING, write_files
from vouched.background.child import carry_out
from vouched.background.messages import RunEnd
from vouched.flows.launch import run_batch
from vouched.schemas.settings import Settings
from vouched.tasks.workspace.choosing import choose_one
from vouched.web.guard import TOKEN_HEADER
from vouched.web.serving import listening, server_for
from vouched.web.site import Site

DESKTOP, PHONE = {"width": 1280, "height": 900}, {"width": 375, "height": 740}
PLANTED = "<img src=x onerror=alert(1)>"
FILES = {
    "cv.md": CV,
    "jobs/harbor.md": POSTING.replace("- Terraform", "- Terraform\n- Experience of reconciling payments"),
    "jobs/lantern.txt": f"Data Engineer {PLANTED}\n\nLantern Foods\n\nRequirements\n\n- SQL\n- Airflow\n- Terraform\n",
    "jobs/moss.md": "# Platform Engineer\n\nMoss Bank\n\n## Requirements\n\n- Python\n- Terraform\n- Go\n- Kafka\n",
}
expect.set_options(timeout=20_000)


class Served:
    """A server in this process. `restart` gives a new one, which knows only what is on disk."""

    def __init__(self, folder, settings=None):
        self.folder, self.results, self.settings = folder, folder / "results", settings or Settings()
        self._start()

    def _start(self):
        listener = listening(0)
        self.site = Site(self.folder, self.settings, listener.getsockname()[1])
        self._server = server_for(self.site)
        self._thread = threading.Thread(target=copy_context().run, args=(self._server.run, [listener]), daemon=True)
        self._thread.start()

    def stop(self):
        self._server.should_exit = True
        self._thread.join()

    def restart(self, settings=None):
        self.stop()
        self.settings = settings or self.settings
        self._start()

    def url(self, path=""):
        return f"http://127.0.0.1:{self.site.port}{self.site.root}{path}"

    def address(self, path=""):
        """With the token, as the command prints it."""
        return f"{self.url(path)}?token={self.site.token}"

    def id_of(self, posting):
        return choose_one(self.results, f"{posting}.*").application_id

    def report(self, posting="harbor"):
        (folder,) = self.results.glob(f"applications/*--{posting}--*")
        return f"applications/{folder.name}/report.html"

    def get(self, path=""):
        return httpx.get(self.address(path), trust_env=False, timeout=60)

    def post(self, action, **body):
        headers = {TOKEN_HEADER: self.site.token}
        return httpx.post(self.url(f"actions/{action}"), json=body, headers=headers, trust_env=False, timeout=60)


@pytest.fixture(scope="session")
def ranked_folder(tmp_path_factory, prefect_server):
    """Three postings, of which Harbor's is written for, with no model. Tests get copies of it."""
    folder = write_files(tmp_path_factory.mktemp("web") / "applications", FILES)
    with ThreadPoolExecutor(1) as thread:  # Playwright may have an event loop running on this one.
        thread.submit(copy_context().run, run_batch, folder, Settings(only="harbor.md")).result()
    return folder


@pytest.fixture
def served(ranked_folder, tmp_path):
    server = Served(shutil.copytree(ranked_folder, tmp_path / "applications"))
    yield server
    server.stop()


@pytest.fixture
def asked_runs(monkeypatch):
    """No run starts. Gives the settings of each that was asked for, which ends as if nothing had changed."""
    asked = []

    class NotedRun:
        message = "Starting"

        def __init__(self, folder, settings, goes_on, is_dry):
            asked.append(settings)

        def wait(self):
            return RunEnd(error=None)

    monkeypatch.setattr("vouched.web.runs.ChildRun", NotedRun)
    return asked


@pytest.fixture
def runs_in_process(monkeypatch, tmp_path_factory, prefect_server):
    """Real runs, but on the tests' own Prefect server, since a child process takes ten seconds to start one."""
    context = copy_context()

    class RunInProcess:
        message = "Starting"

        def __init__(self, folder, settings, goes_on, is_dry):
            scratch = tmp_path_factory.mktemp("dry") if is_dry else None
            self.wait = partial(context.copy().run, carry_out, folder, settings, scratch)

    monkeypatch.setattr("vouched.web.runs.ChildRun", RunInProcess)


@pytest.fixture(scope="module")
def browser():
    """It reaches only loopback."""
    with chromium(["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]) as started:
        yield started


@pytest.fixture
def page(browser):
    """Fails the test on an error in a script, a breach of the page's policy, or a request to any other host."""
    problems = []

    def note_message(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            problems.append(f"console: {message.text}")

    def note_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "data:")):
            problems.append(f"request: {request.url}")

    with browser.new_context(viewport=DESKTOP) as context:
        context.set_default_timeout(20_000)
        context.on("console", note_message)
        context.on("weberror", lambda failure: problems.append(f"script: {failure.error}"))
        context.on("request", note_request)
        yield context.new_page()
    assert problems == []
