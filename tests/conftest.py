import atexit
import gc
import json
import os
import shutil
import ssl
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.model_server import ModelServer
from tests.reused_duckdb import empty_database
from tests.samples import CV, POSTING, write_files
from tests.web_server import WebServer
from vouched.cli import app
from vouched.reports import word
from vouched.tasks.match.screen.meaning import Embedder
from vouched.tasks.publish import read_back
from vouched.tasks.store import database

OUTSIDE_SETTINGS = ("VOUCHED_", "PREFECT_", "OPENAI_", "ANTHROPIC_", "GOOGLE_", "GEMINI_", "OLLAMA_")

# Before Prefect is imported, so that no test sees the developer's keys, settings or server.
for name in [name for name in os.environ if name.startswith(OUTSIDE_SETTINGS)]:
    del os.environ[name]
HOME = tempfile.TemporaryDirectory(prefix="vouched-prefect-", ignore_cleanup_errors=True)
atexit.register(HOME.cleanup)
os.environ["VOUCHED_LIBREOFFICE"] = "off"  # It takes seconds to start, so only its own test uses it.
os.environ["PREFECT_HOME"] = HOME.name
os.environ["PREFECT_CLIENT_CSRF_SUPPORT_ENABLED"] = "false"  # Or each client asks for a token that no server gives.
os.environ["PREFECT_LOGGING_HANDLERS_CONSOLE_LEVEL"] = "CRITICAL"
# Every HTTP client loads all root certificates, which took a fifth of the suite's time.
ssl.create_default_context = cache(ssl.create_default_context)
gc.set_threshold(100_000)  # Loading libraries makes millions of objects, and hardly any garbage.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process that a test starts compiles all of Vouched again.
import_module("vouched.flows")  # Sets Prefect's defaults.
Embedder._of_line = cache(Embedder._of_line)  # Hundreds of tests read the same CV and posting.
word.render_docx = cache(word.render_docx)  # And they write the same documents from them.
read_back.page_texts, read_back.text_heights = cache(read_back.page_texts), cache(read_back.text_heights)
database._empty_database = empty_database
os.fsync = lambda _: None  # Only a power cut could tell, and the wait for the disk is long.


def pytest_collection_modifyitems(items):
    """Files with whole runs go first, and tests/tasks last, so that both workers end on short files, and together."""
    with_runs = {item.path for item in items if {"prefect_server", "stored"} & {*item.fixturenames}}
    items.sort(key=lambda item: (item.path not in with_runs, item.nodeid.startswith("tests/tasks/")))


def pytest_collection_finish():
    gc.freeze()  # The libraries stay until the end, so the garbage collector need not go through them again.


@pytest.fixture(scope="session")
def prefect_server():
    """One server for each worker, since each takes seconds to start. Recording task runs and events would take most
    of its time, so it does neither: tests/flows/runtime/test_watching.py has a server that does."""
    from prefect.events.clients import NullEventsClient
    from prefect.events.worker import EventsWorker
    from prefect.settings import PREFECT_LOGGING_TO_API_ENABLED, temporary_settings

    from vouched.flows.runtime import server as servers

    with ExitStack() as stack:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(servers, "PROGRAM", "tests.lean_prefect")
            server = stack.enter_context(servers.Server())

        EventsWorker.set_client_override(NullEventsClient)
        stack.enter_context(server.connected())
        stack.enter_context(temporary_settings({PREFECT_LOGGING_TO_API_ENABLED: False}))

        # Every run takes this server for the user's own, and would check again that it answers.
        own, check = servers._users_server(), servers._check_users_server
        patch = stack.enter_context(pytest.MonkeyPatch.context())
        patch.setattr(servers, "_check_users_server", lambda: servers._users_server() == own or check())
        yield


@pytest.fixture(autouse=True)
def database_only_where_it_is_tested(request, monkeypatch):
    """Copying the record into results.duckdb takes a quarter of a small run. `vouched sql` reads the record itself, so
    only tests that are marked `database` make the copy."""
    if not request.node.get_closest_marker("database"):
        monkeypatch.setattr(database, "_update", lambda *_: None)


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "applications", {"cv.md": CV, "jobs/harbor.md": POSTING})


@pytest.fixture
def model(monkeypatch):
    with ModelServer() as server:
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "test-key")
        yield server


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr("vouched.tasks.ingest.fetch.client.SECONDS_BETWEEN_PAGES", 0)
    with WebServer() as server:
        yield server


@dataclass
class Vouched:
    """The command line, on one folder."""

    folder: Path

    @property
    def results(self):
        return self.folder / "results"

    def command(self, *arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False, env={"COLUMNS": "200"})

    def run(self, *flags, status=0):
        result = self.command("run", self.folder, *flags)
        assert result.exit_code == status, result.output
        return result

    def run_with_model(self, *flags, status=0):
        return self.run("--model", "openai-chat:gpt-6.1-terra", *flags, status=status)

    def sql(self, query):
        result = self.command("sql", query, "--out", self.results, "--format", "json")
        assert result.exit_code == 0, result.output
        return [tuple(row.values()) for row in json.loads(result.stdout)]

    def file(self, name, brief="harbor", applicant=""):
        (found,) = self.results.glob(f"applications/{applicant}*--{brief}--*/{name}")
        return found

    def read(self, name, **which):
        return self.file(name, **which).read_text(encoding="utf-8")


@pytest.fixture
def vouched(folder, prefect_server, monkeypatch):
    monkeypatch.setattr("vouched.tasks.llm.gateway.RETRY_DELAYS", [0.01, 0.01, 0.01])
    return Vouched(folder)


@pytest.fixture(scope="session")
def written_once(tmp_path_factory):
    from tests.edited import Written

    return Written(tmp_path_factory.mktemp("written") / "applications").write()


@pytest.fixture
def written(written_once, tmp_path):
    """A copy of one application whose CV and letter a model wrote, for a test to edit."""
    return type(written_once)(shutil.copytree(written_once.folder, tmp_path / "written"))
