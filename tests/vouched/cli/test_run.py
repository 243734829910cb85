"""Commands that cannot start, and the installed program as a whole."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.conftest import Vouched
from tests.model_server import Refusal
from tests.samples import CV, POSTING, write_files
from vouched.tasks.store.results_folder import create_results_folder, locked


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--model", "gpt"], "Unknown model 'gpt'. Name it as PROVIDER:MODEL"),
        (["--model", "test"], "Unknown model 'test'"),
        (["--model", "nobody:model"], "Unknown model: nobody:model"),
        (["--model", "anthropic:claude-haiku-4-5"], "Set the ANTHROPIC_API_KEY environment variable."),
        (["--fast-model", "ollama:qwen3"], "needs --model too"),
        (["--top", "-1"], "top: Input should be greater than or equal to 0"),
        (["--only", "harb"], "matches no pair. It is a glob: try '*harb*'"),
    ],
)
def test_a_wrong_flag_gives_one_message_and_writes_nothing(folder, flags, message):
    output = Vouched(folder).run(*flags, status=2).output
    assert message in output
    assert output.count("\n") == 1
    assert not (folder / "results").exists()


def test_a_missing_folder_or_cv_is_named(folder):
    assert "There is no folder" in Vouched(folder / "nowhere").run(status=2).output
    (folder / "cv.md").unlink()
    assert "jobs/harbor.md: no CV is beside it or above it" in Vouched(folder).run(status=2).output


def test_results_never_go_into_a_folder_that_holds_other_files(folder):
    assert "holds other files" in Vouched(folder).run("--out", folder / "jobs", status=2).output
    assert [file.name for file in (folder / "jobs").iterdir()] == ["harbor.md"]


def test_a_second_run_on_the_same_results_is_refused(folder):
    create_results_folder(folder / "results")
    with locked(folder / "results"):
        assert "Another run is writing" in Vouched(folder).run(status=2).output


def test_a_run_needs_no_server_is_quiet_and_leaves_no_text_in_prefect(folder, model, tmp_path):
    write_files(folder, {"cv.md": CV.replace("chess", "cvmarker"), "jobs/harbor.md": POSTING + "\njobmarker\n"})
    model.agents["reviewer"] = lambda _: Refusal(400, "cannot read cvmarker")
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PREFECT_")}

    result = subprocess.run(
        [sys.executable, "-m", "vouched", "run", folder, "--model", "openai-chat:gpt-6.1-terra"],
        env=environment | {"PREFECT_HOME": str(tmp_path / "prefect")},
        capture_output=True,
        text=True,
    )

    assert result.returncode == 1
    assert result.stderr == "Reading: 2 of 2\nScreening: 1 of 1\nWriting: 1 of 1\nReports: 1 of 1\n"
    assert "cannot read cvmarker" in result.stdout
    with closing(sqlite3.connect(tmp_path / "prefect" / "prefect.db")) as database:
        stored = "\n".join(database.iterdump())
    assert "ModelFailure" in stored
    assert [word for word in ("cvmarker", "jobmarker", "Ada Quill", "test-key") if word in stored] == []


def test_help_and_sql_do_not_import_the_slow_libraries():
    code = "import sys, vouched.cli, vouched.cli.sql; print({'prefect', 'pydantic_ai', 'pandera'} & {*sys.modules})"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
