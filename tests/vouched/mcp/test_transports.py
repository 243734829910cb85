"""The real command, with a real client. Each run here is a process, so there are few."""

import os
import re
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import httpx
import pytest
from fastmcp.client.transports import StdioTransport, StreamableHttpTransport
from mcp import MCPError

from tests.assistant import MODEL, connected, serving
from tests.conftest import Vouched
from tests.model_server import TOKENS_IN
from tests.samples import write_files
from tests.scripted_agents import writer
from vouched.tasks.store.results_folder import create_results_folder, locked

PROJECT = Path(__file__).parents[3]


def environment():
    from prefect.settings import get_current_settings

    return os.environ | {"PREFECT_API_URL": get_current_settings().api.url}


@contextmanager
def over_http(folder, *flags):
    command = [sys.executable, "-m", "vouched", "mcp", folder, "--http", "--port", "0", *flags]
    with subprocess.Popen(command, cwd=PROJECT, env=environment(), stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.fullmatch(r"Serving (http://127.0.0.1:\d+/mcp) with this token: (\S+)\n", server.stderr.readline())
        finally:
            server.terminate()


def assert_is_written(assistant, session, model):
    best = assistant.draft_best(session_id=session)
    cv, letter = best["documents"]
    assert (best["review_score"], best["stale"]) == (88, False)
    assert "At Tallow Systems I built the invoicing service" in letter["content"]
    assert Path(cv["pdf"]).read_bytes().startswith(b"%PDF")
    assert Path(letter["docx"]).read_bytes().startswith(b"PK")

    (feedback,) = assistant.feedback_document_list(session_id=session)
    assert "thin on customers" in assistant.document_get(document_id=feedback["id"])["content"]
    assert model.who_saw("zeppelins") == {"reviewer"}

    cost = assistant.cost_summary(session_id=session)
    assert (cost["calls"], cost["input_tokens"]) == (len(model.requests), len(model.requests) * TOKENS_IN)
    assert cost["cost_usd"] > cost["shared"]["cost_usd"] > 0
    assert [(row["provider"], row["model"]) for row in cost["by_model"]] == [("openai-chat", "gpt-6.1-terra")]


def test_over_stdio_a_run_outlasts_a_timeout_reports_progress_and_lets_others_answer(folder, model, prefect_server):
    write_files(folder, {"jobs/damaged.pdf": "Not a PDF."})
    is_writing, may_answer = threading.Event(), threading.Event()

    def held_writer(prompt):
        is_writing.set()
        may_answer.wait(120)
        return writer(prompt)

    async def note(progress, _total, message):
        steps.append((progress, message))
        may_answer.set()

    steps = []
    model.agents["writer"] = held_writer
    arguments = ["-m", "vouched", "mcp", str(folder), "--model", MODEL]
    transport = StdioTransport(sys.executable, arguments, env=environment(), cwd=str(PROJECT), keep_alive=False)
    with connected(transport) as assistant:
        session = assistant.filled()
        with pytest.raises(MCPError, match="imed out"):
            assistant.call("session_run", {"session_id": session}, timeout=0.5)
        assert is_writing.wait(120)

        other = assistant.filled("grace")
        assert assistant.session_run(session_id=session, wait_seconds=0)["status"] == "running"
        assert "Another run" in assistant.refusal("session_run", session_id=other)
        assert assistant.session_rename(session_id=session, name="Renamed")["id"] == session
        assert assistant.session_result(session_id=session)["status"] == "screened"
        assert assistant.cost_summary(session_id=session)["shared"]["calls"] == 2
        assert assistant.draft_document_list(session_id=session) == []

        outcome = assistant.call("session_run", {"session_id": session}, progress_handler=note)
        assert (outcome["status"], [one["status"] for one in outcome["applications"]]) == ("completed", ["tailored"])
        assert "damaged" not in str(outcome)
        assert [progress for progress, _ in steps] == list(range(1, len(steps) + 1))
        assert any(message.startswith("Writing") for _, message in steps)
        assert (model.roles().count("writer"), outcome["cost"]["calls"]) == (1, len(model.requests))
        assert_is_written(assistant, session, model)


def test_over_http_only_the_token_opens_it(tmp_path, prefect_server):
    with over_http(tmp_path) as announced:
        url, token = announced.groups()
        right = {"authorization": f"Bearer {token}"}
        attempts = [
            {},
            {"authorization": f"Bearer {token[:-1]}"},
            right | {"host": "rebound.example"},
            right | {"origin": "https://elsewhere.example"},
        ]
        answers = [httpx.post(url, json={}, headers=headers, trust_env=False) for headers in attempts]
        assert [answer.status_code for answer in answers] == [401, 401, 421, 403]

        with connected(StreamableHttpTransport(url, auth=token)) as assistant:
            assert "no result yet" in assistant.refusal("session_result", session_id=assistant.filled())


def test_a_run_says_so_when_another_holds_the_lock(folder, prefect_server, monkeypatch):
    monkeypatch.setenv("PREFECT_API_URL", environment()["PREFECT_API_URL"])
    create_results_folder(folder / "results")
    with locked(folder / "results"), serving(folder) as assistant:
        assert "Another run is writing" in assistant.refusal("session_run", session_id=assistant.filled())


@pytest.mark.parametrize(
    ("flags", "words"), [(["--http", "--port", "0"], "at least 16"), (["--port", "0"], "needs --http")]
)
def test_it_does_not_start_with_a_weak_token_or_a_stray_port(folder, monkeypatch, flags, words):
    monkeypatch.setenv("VOUCHED_MCP_TOKEN", "short")
    result = Vouched(folder).command("mcp", folder, *flags)
    assert (result.exit_code, words in result.output) == (2, True)
